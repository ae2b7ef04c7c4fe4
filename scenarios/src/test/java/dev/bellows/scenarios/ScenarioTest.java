package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.HEAD;
import static dev.bellows.scenarios.Examples.SCENARIO;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.load;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.PricingModel;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private static final String TWO_GROUPS = HEAD + """
              pricing: {podRates: {cpu: 0.03, memory: 0.004}}
              nodeGroups:
              - {name: spot, hourlyPrice: 0.1, capacity: &size {cpu: 4, memory: 16Gi}}
              - {name: dear, hourlyPrice: 0.15, capacity: *size}
            """;

    @Test
    void plansWhatItLoads() {
        Scenario scenario = load(
                SCENARIO
                        + "  autoscaler: {min-replica-count: 2}\n  duration: 24h\n  events: [{at: 1h, interrupt: {nodeGroup: pool}}]",
                deployment("web", 10));

        Plan plan = scenario.plan();

        assertEquals("test", scenario.name());
        assertEquals(3, plan.nodeGroups().get(0).after());
        assertEquals(OptionalDouble.of(0.75), plan.cost().hourlyAfter());
        assertEquals(
                List.of(
                        "in.yaml:6: Scenario test: spec.autoscaler.min-replica-count: the flag min-replica-count is not modelled; the result is as if it were at its default, 0"),
                plan.warnings());
    }

    @Test
    void aScenarioBuiltInCodeIsPricedByItsModel() {
        Cluster cluster = load(SCENARIO.replace("hourlyPrice: 0.25, ", ""), deployment("web", 10))
                .cluster();
        PricingModel flat = new PricingModel() {
            @Override
            public OptionalDouble nodePrice(NodeSpec node) {
                return OptionalDouble.of(2);
            }

            @Override
            public OptionalDouble podPrice(Resources requests) {
                return OptionalDouble.of(0.5);
            }
        };

        Plan plan = Scenario.builder(cluster)
                .autoscaler(AutoscalerSettings.defaults().with(Flag.EXPANDER, "price"))
                .pricing(flat)
                .build()
                .plan();

        assertEquals(OptionalDouble.of(6), plan.cost().hourlyAfter());
    }

    @Test
    void optionsWinOverTheFile() {
        Scenario scenario = Examples.loader(
                        SCENARIO
                                + "  seed: 5\n  startTime: 2026-03-01T01:00:00+01:00\n  autoscaler: {--expander: random}",
                        deployment("web", 1))
                .seed(9)
                .namespace("shop")
                .set("autoscaler.expander", "priority,price")
                .set("Deployment/shop/web:spec.replicas", "4")
                .load();

        assertEquals(9, scenario.seed());
        assertEquals(Instant.parse("2026-03-01T00:00:00Z"), scenario.cluster().now());
        assertEquals(List.of("priority", "price"), scenario.autoscaler().get(Flag.EXPANDER));
        assertEquals("shop", scenario.cluster().workloads().get(0).ref().namespace());
        assertEquals(List.of("web=4"), Examples.workloads(scenario));
    }

    @Test
    void optionsAloneCanMakeAScenario() {
        Scenario scenario = Examples.loader(deployment("web", 5))
                .set("nodeGroups", "[{name: a, capacity: {cpu: 2, memory: 8Gi}}]")
                .load();

        assertEquals(3, scenario.plan().nodeGroups().get(0).after());
    }

    @Test
    void nowIsTheNewestTimestampElseFixed() {
        String pod =
                "{apiVersion: v1, kind: Pod, metadata: {name: a, creationTimestamp: '2024-05-06T07:08:09Z'}, spec: {containers: [{name: a}]}}";

        assertEquals(
                Instant.parse("2024-05-06T07:08:09Z"),
                load(SCENARIO, pod).cluster().now());
        assertEquals(
                Instant.parse("2026-01-05T00:00:00Z"), load(SCENARIO).cluster().now());
    }

    @Test
    void readsFlagsInEverySpellingAndIsSilentOnThoseWithoutBearing() {
        Scenario scenario = load(SCENARIO + """
                  autoscaler:
                    --max-nodes-total: 20.0
                    balance_similar_node_groups: yes
                    expander: [most-pods, random]
                    balancing-ignore-label: [a, b]
                    gpu-total: t4:0:8
                    cores-total: 0:100
                    v: 4
                    max-binpacking-time: 10h
                    node-deletion-delay-timeout: 120s
                    scale-down-candidates-pool-ratio: 0.10
                    salvo-scale-up: no
                """);

        assertEquals(
                "{balance-similar-node-groups=[true], balancing-ignore-label=[a, b], cores-total=[0:100], expander=[most-pods,random], gpu-total=[t4:0:8], max-nodes-total=[20]}",
                scenario.autoscaler().given().toString());
        assertEquals(List.of(), scenario.warnings());
    }

    @ParameterizedTest
    @CsvSource({"2, spot", "1, ghost"})
    void thePriceExpandersPenaltyCanBeSet(String penalty, String chosen) {
        Plan plan = Examples.loader(
                        TWO_GROUPS + "  - {name: ghost, hourlyPrice: 0.09, exists: false, capacity: *size}",
                        deployment("web", 4))
                .set("autoscaler.expander", "price")
                .set("priceExpander.notExistPenalty", penalty)
                .load()
                .plan();

        assertEquals(chosen, plan.rounds().get(0).chosen());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kube-system | kube-system | {priorities: "50: [dear]\\n10: [.*]"}     | dear | ''
            ops         | ops         | {priorities: '{"50": [dear], "9": [.*]}'} | dear | ''
            kube-system | ops         | {priorities: "50: [dear]"}                | spot | looks for it in kube-system
            kube-system | kube-system | {priorities: "high: [dear]"}              | spot | must be a whole number
            kube-system | kube-system | {priorities: "50: dear"}                  | spot | expected a list
            kube-system | kube-system | {priorities: "50: [dear"}                 | spot | broken YAML
            kube-system | kube-system | {other: a}                                | spot | has no key "priorities"
            """)
    void prioritiesComeFromTheConfigMapAndABadOneOnlyWarns(
            String autoscalerIn, String mapIn, String data, String chosen, String warning) {
        Plan plan = load(
                        TWO_GROUPS + "  autoscaler: {expander: 'priority,price', namespace: " + autoscalerIn + "}",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-priority-expander, namespace: "
                                + mapIn + "}, data: " + data + "}",
                        deployment("web", 4))
                .plan();

        assertEquals(chosen, plan.rounds().get(0).chosen());
        assertEquals(
                warning.isEmpty(), plan.warnings().isEmpty(), plan.warnings().toString());
        assertTrue(plan.warnings().toString().contains(warning), plan.warnings().toString());
    }

    @Test
    void anotherToolsScenarioIsJustAnObject() {
        assertEquals(
                "test",
                load("{apiVersion: chaos.example.com/v1, kind: Scenario, metadata: {name: other}}", SCENARIO)
                        .name());
    }

    @Test
    void aRepeatedKeyInAnObjectWarns() {
        Scenario scenario = load(SCENARIO, deployment("web", 1).replace("replicas: 1", "replicas: 1,\n replicas: 2"));

        assertEquals(List.of("web=2"), Examples.workloads(scenario));
        assertTrue(
                scenario.warnings()
                        .get(0)
                        .startsWith("in.yaml:9: Deployment web: spec.replicas: replaces the value on line 8"),
                scenario.warnings().toString());
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource({"autoscaling.agones.dev/v1, FLEETAUTOSCALER, FleetAutoscaler", "serving.knative.dev/v1, Servce, Service"
    })
    void aMisspeltCustomKindIsNotPassedOverInSilence(String version, String typed, String meant) {
        List<String> warnings = Examples.load(
                        Examples.SCENARIO, "{apiVersion: " + version + ", kind: " + typed + ", metadata: {name: a}}")
                .warnings();

        assertEquals(1, warnings.size());
        assertTrue(warnings.get(0).endsWith("did you mean " + meant + "?"), warnings.get(0));
    }
}
