package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Who pays, in plans, simulations and diffs. */
class CostByTest {
    private static final String NODE_POOL = """
            apiVersion: karpenter.sh/v1
            kind: NodePool
            metadata: {name: general}
            spec:
              template:
                spec:
                  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
                  requirements:
                  - {key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge]}
                  - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
            ---
            """;

    private static String scenario(boolean groups, int committed) {
        return """
                apiVersion: bellows.dev/v1
                kind: Scenario
                spec:
                  duration: 1h
                  pricing: {cloud: aws, region: us-east-1, commitments: [%s]}
                  nodeGroups: [%s]
                ---
                """.formatted(
                        committed == 0 ? "" : "{hourly: " + committed / 10.0 + ", discount: 0.3}",
                        groups ? "{name: main, instanceType: m6i.xlarge, maxSize: 50}" : "");
    }

    private static String workload(String kind, String name, String labels, String replicas, int millicores) {
        return """
                apiVersion: apps/v1
                kind: %s
                metadata: {name: %s, namespace: shop}
                spec:
                  %s
                  selector: {matchLabels: {app: %2$s}}
                  template:
                    metadata: {labels: {app: %2$s%s}}
                    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: %dm, memory: %5$dMi}}}]}
                ---
                """.formatted(kind, name, replicas, labels, millicores);
    }

    /** The autoscalers are 1 for node groups, 2 for a NodePool and 3 for both. */
    private static String shop(int autoscalers, int committed, int replicas) {
        return scenario(autoscalers != 2, committed)
                + (autoscalers > 1 ? NODE_POOL : "")
                + workload("Deployment", "web", ", team: front", "replicas: " + replicas, 1000)
                + workload("Deployment", "api", "", "replicas: " + replicas, 500)
                + workload("DaemonSet", "logs", ", team: platform", "", 100);
    }

    private static Run run(String command, String input, String... options) {
        String[] args =
                Stream.concat(Stream.of(command, "-"), Stream.of(options)).toArray(String[]::new);
        return Run.of(new Environment(Map.of(), false), input, args);
    }

    /** Most of this node's price is its GPUs, and one pod holds all eight. */
    @Test
    void gpuChargeback() {
        CaseAnswer answer = CaseAnswer.of("changes/gpu-chargeback", "simulate input.yaml --duration 1h");
        CaseAnswer plan = CaseAnswer.of("changes/gpu-chargeback", "plan input.yaml --cost-by namespace");

        assertTrue(answer.number("/cost/byNamespace/ml") > 0.6 * answer.number("/cost/total"));
        assertEquals(answer.number("/cost/byNamespace/ml"), plan.number("/costBy/payers/ml"), 1e-6);
    }

    @ParameterizedTest
    @CsvSource({"plan, 1", "plan, 2", "plan, 3", "simulate, 1", "simulate, 2"})
    void chargesPodsOnNewNodesByTheirRequests(String command, int autoscalers) {
        JsonNode split = run(command, shop(autoscalers, 0, 6), "--cost-by", "label:team", "-o", "json")
                .json()
                .get("costBy");

        double front = split.at("/payers/front").asDouble();
        assertEquals(front / 2, split.get("unlabelled").asDouble(), front / 50);
        assertTrue(front > split.get("total").asDouble() / 5);
        assertTrue(split.at("/payers/platform").asDouble() > 0);
    }

    @Property(tries = 12, seed = "1")
    void partsAddUp(
            @ForAll boolean plan,
            @ForAll @IntRange(min = 1, max = 3) int autoscalers,
            @ForAll @IntRange(max = 12) int committed,
            @ForAll @IntRange(min = 1, max = 20) int replicas,
            @ForAll @IntRange(max = 2) int payer) {
        String by = new String[] {"namespace", "workload", "label:team"}[payer];
        JsonNode answer = run(
                        plan ? "plan" : "simulate",
                        shop(autoscalers, committed, replicas),
                        "--cost-by",
                        by,
                        "-o",
                        "json")
                .json();

        JsonNode split = answer.get("costBy");
        assertAddsUp(answer.at(plan ? "/cost/hourlyAfter" : "/cost/total"), split);
    }

    private static void assertAddsUp(JsonNode total, JsonNode split) {
        double[] parts = Stream.concat(
                        split.get("payers").valueStream(),
                        Stream.of("unlabelled", "idle", "unusedCommitment").map(split::get))
                .mapToDouble(JsonNode::asDouble)
                .toArray();
        assertTrue(total.isNumber());
        assertEquals(total.asDouble(), DoubleStream.of(parts).sum(), 1e-5);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, false", "1, 5, false", "2, 5, false", "3, 0, false", "1, 5, true"})
    void saysWhoPaysForAChange(int autoscalers, int committed, boolean simulated) {
        String input = shop(autoscalers, committed, 2).replace("  duration: 1h\n", simulated ? "  duration: 2h\n" : "");
        JsonNode answer = run(
                        "diff",
                        input,
                        "--set",
                        "deploy/shop/web:spec.replicas=20",
                        "--cost-by",
                        "label:team",
                        "--runs",
                        "2",
                        "-o",
                        "json")
                .json();

        for (String side : List.of("before", "after", "delta")) {
            assertAddsUp(
                    answer.get(side).get("hourlyCost"), answer.get("costBy").get(side));
        }
        assertTrue(answer.at("/costBy/delta/payers/front").asDouble() > 0.5);
        assertEquals(committed > 0, answer.at("/costBy/delta/unusedCommitment").asDouble() < 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "simulate", "diff"})
    void showsWhatNoPayerIsChargedApart(String command) {
        Run run = run(command, shop(1, 50, 2), "--cost-by", "label:team");

        run.assertSays("(no label team)");
        run.assertSays("(idle)");
        run.assertSays("(unused commitment)");
    }

    /** Two pods each fill a node that lists at 1. A commitment of 2 covers 4 of that, and never spot. */
    @ParameterizedTest
    @CsvSource({"plan", "simulate", "diff"})
    void givesACommitmentsDiscountOnlyToPodsOnDemand(String command) {
        String input = """
        apiVersion: bellows.dev/v1
        kind: Scenario
        spec:
          duration: 1h
          pricing: {commitments: [{hourly: 2, discount: 0.5}]}
          nodeGroups:
          - {name: main, minSize: 1, maxSize: 1, hourlyPrice: 1, size: 1, capacity: {cpu: 1, memory: 1000Mi}}
          - {name: spot, minSize: 1, maxSize: 1, hourlyPrice: 1, spot: true, size: 1, capacity: {cpu: 1, memory: 1000Mi}}
        ---
        """ + workload("Deployment", "web", "", "replicas: 2", 1000);
        JsonNode split = run(command, input, "--cost-by", "namespace", "-o", "json")
                .json()
                .at(command.equals("diff") ? "/costBy/after" : "/costBy");

        assertEquals(0.5 + 1, split.at("/payers/shop").asDouble(), 0.01);
        assertEquals(0, split.get("idle").asDouble(), 0.01);
        assertEquals(1.5, split.get("unusedCommitment").asDouble(), 1e-6);
    }

    @Test
    void namesAWorkloadWithItsKind() {
        run("plan", shop(1, 0, 2), "--cost-by", "workload").assertSays("DaemonSet/shop/logs");
    }

    @Test
    void addsNothingUnlessAsked() {
        assertFalse(run("plan", shop(1, 0, 2), "-o", "json").json().has("costBy"));
    }

    @ParameterizedTest
    @CsvSource({"team, 'namespace, workload or label:KEY'", "label:, one label's key", "label:team=a, one label's key"})
    void refusesOtherPayers(String by, String message) {
        run("plan", shop(1, 0, 2), "--cost-by", by).assertRefused(message);
    }
}
