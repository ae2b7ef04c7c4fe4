package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Argo's Rollouts in plans, simulations and diffs. The numbers follow Argo's {@code utils/replicaset/canary.go}. */
class ArgoRolloutsTest {
    private static final String NODE = """
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {node.kubernetes.io/instance-type: m6i.xlarge, topology.kubernetes.io/region: us-east-1,
                topology.kubernetes.io/zone: us-east-1a, eks.amazonaws.com/nodegroup: apps}
            status: {allocatable: {cpu: 3920m, memory: 14Gi, pods: '58'}}
            ---
            """;
    private static final String HPA = """
            apiVersion: autoscaling/v2
            kind: HorizontalPodAutoscaler
            metadata: {name: api}
            spec:
              scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api}
              minReplicas: 6
              maxReplicas: 30
              metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
            ---
            """;
    private static final String UPDATE = "events: [{at: 1m, apply: new.yaml}]";

    @TempDir
    Path folder;

    private static String template(int version) {
        return "template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: 'app:" + version
                + "', resources: {requests: {cpu: 100m}}}]}}";
    }

    private static String rollout(String pods, String strategy) {
        return """
                apiVersion: argoproj.io/v1alpha1
                kind: Rollout
                metadata: {name: api}
                spec:
                  replicas: 10
                  %s
                  strategy: {%s}
                ---
                """.formatted(pods, strategy);
    }

    private static String deployment(int replicas, int version) {
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: api}, spec: {replicas: " + replicas
                + ", selector: {matchLabels: {app: api}}, " + template(version) + "}}\n---\n";
    }

    private static String reference(String scaleDown) {
        return "workloadRef: {apiVersion: apps/v1, kind: Deployment, name: api, scaleDown: " + scaleDown + "}";
    }

    private static String replicaSet(int version, int replicas) {
        return """
                apiVersion: apps/v1
                kind: ReplicaSet
                metadata:
                  name: api-h%d
                  annotations: {rollout.argoproj.io/revision: '%d', rollout.argoproj.io/desired-replicas: '10'}
                  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api, controller: true}]
                spec: {replicas: %d, %s}
                ---
                """.formatted(version, version, replicas, template(version));
    }

    private static String pods(int version, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> """
                apiVersion: v1
                kind: Pod
                metadata:
                  name: api-h%1$d-%2$d
                  labels: {app: api, rollouts-pod-template-hash: h%1$d}
                  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-h%1$d, controller: true}]
                spec: {nodeName: n1, containers: [{name: app, image: 'app:%1$d', resources: {requests: {cpu: 100m}}}]}
                status: {phase: Running}
                ---
                """.formatted(version, index))
                .collect(Collectors.joining());
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private JsonNode plan(String objects) throws IOException {
        return Run.bellows("plan", file("cluster.yaml", NODE + objects), "-o", "json")
                .json();
    }

    /** Pods take 20 seconds to start. */
    private JsonNode simulate(String objects, String keys, int seconds) throws IOException {
        String scenario =
                "{apiVersion: bellows.dev/v1, kind: Scenario, spec: {timing: instant, podTimes: {startup: 20s},"
                        + " duration: " + seconds + "s, " + keys + "}}";
        return Run.bellows("simulate", file("cluster.yaml", NODE + objects), file("run.yaml", scenario), "-o", "json")
                .json();
    }

    private static int running(JsonNode simulation) {
        return simulation.at("/pods/running").asInt()
                + simulation.at("/pods/pending").asInt();
    }

    private JsonNode diff(String cluster, String change) throws IOException {
        return Run.bellows(
                        "diff", file("cluster.yaml", NODE + cluster), "--after", file("new.yaml", change), "-o", "json")
                .json();
    }

    @Test
    void standsForItsReplicas() {
        CaseAnswer answer = CaseAnswer.of("workloads/rollout", "plan cluster.yaml rollout.yaml");

        assertEquals(56, answer.number("/pods/total"));
        assertEquals(17, answer.added());
    }

    /** The update starts at 60 seconds. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            canary: {maxUnavailable: 0}                                                    | 70=13 200=10           | 3
            canary: {maxSurge: 0, maxUnavailable: 2}                                       | 70=10 300=10           | 0
            canary: {steps: [{setWeight: 45}, {pause: {}}]}                                | 300=11                 | 3
            canary: {trafficRouting: {}, steps: [{setWeight: 25}, {pause: {duration: 60}}]} | 130=13 185=20 195=10  | 10
            canary: {trafficRouting: {}, minPodsPerReplicaSet: 4, steps: [{setWeight: 5}, {pause: {}}]} | 300=14    | 10
            canary: {trafficRouting: {}, steps: [{setCanaryScale: {replicas: 15}}, {pause: {duration: 1m}}]} | 100=25 300=10 | 15
            canary: {trafficRouting: {}, dynamicStableScale: true, steps: [{setWeight: 40}, {pause: {duration: 1m}}]} | 70=14 100=10 150=16 170=10 | 6
            blueGreen: {scaleDownDelaySeconds: 100}                                        | 70=20 175=20 185=10    | 10
            blueGreen: {previewReplicaCount: 2, autoPromotionSeconds: 60}                  | 130=12 150=20 195=10   | 10
            blueGreen: {previewReplicaCount: 2, autoPromotionEnabled: false}               | 600=12                 | 10
            """)
    void aNewTemplateTakesTheRoomOfItsStrategy(String strategy, String podsBySecond, int surge) throws IOException {
        String cluster = rollout(template(1), strategy) + pods(1, 10);

        assertEquals(
                surge,
                diff(cluster, rollout(template(2), strategy))
                        .at("/rollouts/0/surgePods")
                        .asInt());
        for (String point : podsBySecond.split(" ", -1)) {
            int[] pair =
                    Stream.of(point.split("=", -1)).mapToInt(Integer::parseInt).toArray();
            assertEquals(pair[1], running(simulate(cluster, UPDATE, pair[0])), point);
        }
    }

    @ParameterizedTest
    @CsvSource({"never, 14", "onsuccess, 10", "progressively, 10"})
    void takesOverFromADeployment(String scaleDown, int pods) throws IOException {
        String objects = rollout(reference(scaleDown), "canary: {}") + deployment(4, 1);

        assertEquals(pods, plan(objects).at("/pods/total").asInt());
        assertEquals(14, running(simulate(objects, "events: []", 10)));
        assertEquals(pods, running(simulate(objects, "events: []", 60)));
    }

    @Test
    void followsTheTemplateOfItsDeployment() throws IOException {
        String cluster = deployment(0, 1) + rollout(reference("never"), "blueGreen: {}") + pods(1, 10);

        assertEquals(
                10, diff(cluster, deployment(0, 2)).at("/rollouts/0/surgePods").asInt());
        assertEquals(20, running(simulate(cluster, UPDATE, 70)));
    }

    @Test
    void doubtsAnInputWithoutThatDeployment() throws IOException {
        assertTrue(plan(rollout(reference("never"), "")).toString().contains("rollout-template-missing"));
    }

    @Test
    void itsReplicaSetsStandForIt() throws IOException {
        String dump = replicaSet(1, 0) + replicaSet(2, 4) + pods(2, 4) + HPA;
        String demand = "demand: [{workload: rollout/default/api, rate: 100, cpuPerRequest: 10ms}]";

        assertEquals(6, plan(dump).at("/pods/total").asInt());
        assertEquals(20, running(simulate(dump, demand, 900)));
        assertEquals(10, plan(dump + rollout(template(2), "")).at("/pods/total").asInt());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            events: [{at: 1m, scale: {workload: replicaset/api-h2, replicas: 7}}]                            | 7
            events: [{at: 1m, scale: {workload: rs/api-h1, replicas: 3}}]                                    | 7
            events: [{at: 1m, scale: {workload: rollout/api, replicas: 9}}, {at: 2m, delete: rs/api-h1}]     | 9
            events: [{at: 1m, delete: rs/default/api-h2}]                                                    | 0
            workloads: [{name: rs/api-h2, startup: 1h}], events: [{at: 1m, scale: {workload: rollout/api, replicas: 5}}] | 5
            """)
    void theNameOfAReplicaSetMeansItsRollout(String keys, int pods) throws IOException {
        String dump = replicaSet(1, 0) + replicaSet(2, 4) + pods(2, 4);

        assertEquals(pods, running(simulate(dump, keys, 600)));
        assertEquals(
                pods,
                running(simulate(dump + rollout(template(2), "").replace("replicas: 10", "replicas: 4"), keys, 600)));
    }

    @ParameterizedTest
    @CsvSource({"Rollout, api", "ReplicaSet, api-h2"})
    void theDemandsOfItsReplicaSetsAddUp(String kind, String target) throws IOException {
        String dump = replicaSet(1, 0)
                + replicaSet(2, 4)
                + pods(2, 4)
                + HPA.replace("kind: Rollout, name: api", "kind: " + kind + ", name: " + target);
        String demand =
                "demand: [{workload: rs/api-h2, rate: 60, cpuPerRequest: 10ms}, {workload: rs/api-h1, rate: 40}]";

        assertEquals(20, running(simulate(dump, demand, 900)));
    }

    @ParameterizedTest
    @CsvSource({"00:30:00, 12", "00:02:00, 10"})
    void aDumpsPauseEndsWhenItsTimeIsUp(String since, int pods) throws IOException {
        String dump = rollout(
                        template(2), "canary: {trafficRouting: {}, steps: [{setWeight: 20}, {pause: {duration: 1h}}]}")
                .replace(
                        "---",
                        "status: {currentPodHash: h2, stableRS: h1, currentStepIndex: 1, pauseConditions:"
                                + " [{reason: CanaryPauseStep, startTime: '2026-01-05T" + since + "Z'}]}\n---");
        String start = "startTime: '2026-01-05T01:00:00Z'";

        assertEquals(pods, running(simulate(dump + pods(1, 10) + pods(2, 2), start, 600)));
        assertEquals(
                pods, running(simulate(SnapshotFiles.of(dump) + "\n---\n" + pods(1, 10) + pods(2, 2), start, 600)));
    }

    @Test
    void applyingAReplicaSetChangesTheRolloutThatItStandsFor() throws IOException {
        file("new.yaml", replicaSet(2, 7).replaceAll("  ownerReferences.*\n", ""));

        assertEquals(7, running(simulate(replicaSet(1, 0) + replicaSet(2, 4) + pods(2, 4), UPDATE, 600)));
    }

    @Test
    void itsAnalysesAreNoDoubt() throws IOException {
        String analysis = """
                apiVersion: argoproj.io/v1alpha1
                kind: %s
                metadata: {name: check, ownerReferences: [%s]}
                spec: {metrics: [{name: m, provider: {job: {spec: {%s}}}}]}
                ---
                """;
        String objects = rollout(template(1), "")
                + analysis.formatted("AnalysisTemplate", "", template(1))
                + analysis.formatted(
                        "AnalysisRun", "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api}", template(1));

        assertEquals(
                List.of(),
                plan(objects)
                        .get("diagnostics")
                        .valueStream()
                        .filter(one -> one.get("code").asString().equals("kind-not-modelled"))
                        .toList());
    }

    @Test
    void aDumpInAnUpdateCarriesOnFromItsStep() throws IOException {
        String strategy =
                "canary: {trafficRouting: {}, steps: [{pause: {}}, {setWeight: 20}, {pause: {duration: 1m}}]}";
        String dump = rollout(template(2), strategy)
                        .replace("---", "status: {currentPodHash: h2, stableRS: h1, currentStepIndex: 2}\n---")
                + replicaSet(1, 10)
                + replicaSet(2, 2)
                + pods(1, 10)
                + pods(2, 2);

        assertEquals(12, plan(dump).at("/pods/total").asInt());
        assertEquals(12, running(simulate(dump, "events: []", 50)));
        assertEquals(20, running(simulate(dump, "events: []", 90)));
        assertEquals(10, running(simulate(dump, "events: []", 200)));
    }

    @Test
    void aScaleEventAndSetReachIt() throws IOException {
        String objects = rollout(template(1), "");

        assertEquals(3, running(simulate(objects, "events: [{at: 1m, scale: {workload: ro/api, replicas: 3}}]", 90)));
        JsonNode plan = Run.plan(NODE + objects, "--set", "rollout/api:spec.replicas=7", "-o", "json")
                .json();
        assertEquals(7, plan.at("/pods/total").asInt());
        assertFalse(plan.toString().contains("doubt"), plan::toString);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            canary: {}, blueGreen: {}                          | spec.strategy.blueGreen
            bluegreen: {}                                      | spec.strategy.bluegreen
            canary: {steps: [{setWeight: 120}]}                | steps[0].setWeight
            canary: {steps: [{setweight: 20}]}                 | steps[0].setweight
            canary: {steps: [{pause: {duration: soon}}]}       | pause.duration
            canary: {steps: [{setCanaryScale: {replicas: 1}}]} | setCanaryScale
            canary: {dynamicStableScale: true}                 | dynamicStableScale
            canary: {maxSurge: 0, maxUnavailable: 0}           | maxUnavailable
            blueGreen: {previewReplicaCount: -1}               | previewReplicaCount
            """)
    void refusesAMalformedStrategy(String strategy, String field) throws IOException {
        Run run = Run.bellows("plan", file("rollout.yaml", rollout(template(1), strategy)));

        run.assertRefused(field);
        run.assertRefused("rollout.yaml:7");
    }
}
