package dev.bellows.cli;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeastCostExplanationTest {
    private static final String SCENARIO = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            metadata: {name: sizes}
            spec:
              autoscaler: {expander: least-cost}
              pricing: {podRates: {cpu: 0.1, memory: 0}}
              nodeGroups:
                - {name: small, hourlyPrice: 0.4, capacity: {cpu: 4, memory: 16Gi}}
                - {name: large, hourlyPrice: 1.4, capacity: {cpu: 16, memory: 64Gi}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 12
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers:
                    - {name: web, resources: {requests: {cpu: 1, memory: 1Gi}}}
            """;

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "--explain | least-cost nodesPrice neededPrice sparePrice podsPrice ratio score small 1.2000 1.2000 0.0000",
                "--seed=1 | the room that its pods need costs 1.20 an hour and the room left idle 0.00, against 1.05 and 0.1941.",
                "--set=expanderOptions.least-cost.growth=1 | Its nodes cost more now (1.40 against 1.20), but later pods",
                "--set=nodeGroups[small].exists=false | small would have to be created first, which multiplies its score by 1.05",
                "--set=nodeGroups[small].maxSize=2 | , for pods worth 0.80 against 1.20.",
            })
    void saysWhyInMoney(String option, String text) {
        Run.plan(SCENARIO, option).assertSays(text);
    }
}
