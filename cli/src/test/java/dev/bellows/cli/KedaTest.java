package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.JsonLine;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import dev.bellows.scenarios.kubernetes.SnapshotTemplates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** KEDA's objects, from their manifests to the answers. */
class KedaTest {
    private static final String TEMPLATE =
            "{metadata: {labels: {app: w}}, spec: {containers: [{name: c, resources: {requests: {cpu: 1}}}]}}";
    private static final String PROMETHEUS = "triggers: [{type: prometheus, metadata: {threshold: '10'}}]";
    private static final String FIFTY = "demand: [{workload: deployment/w, metrics: {s0-prometheus: 50}}]";

    @Test
    void wakesADumpedWorkloadFromZero() {
        CaseAnswer answer = CaseAnswer.of("workloads/keda-from-zero", "simulate scenario.yaml cluster.yaml keda.yaml");
        assertEquals(8, answer.number("/demand/0/lastReplicas"));
        assertTrue(answer.number("/demand/0/unservedShare") < 0.1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: prometheus, metadata: {threshold: '12.5'}                               | s0-prometheus        | 4
            type: prometheus, name: load, metadata: {threshold: '10'}                     | load                 | 5
            type: prometheus, metadata: {threshold: '10', activationThreshold: '50'}      | s0-prometheus        | 0
            type: rabbitmq, metadata: {queueName: a.b, mode: QueueLength, value: '25'}    | s0-rabbitmq-a-b      | 2
            type: rabbitmq, metadata: {queueName: a}                                      | s0-rabbitmq          | 3
            type: aws-sqs-queue, metadata: {queueURL: 'https://sqs.example.com/1/jobs'}   | s0-aws-sqs-jobs      | 10
            type: kafka, metadata: {consumerGroup: g, lagThreshold: '7'}                  | s0-kafka-g-topics    | 8
            type: gcp-pubsub, metadata: {subscriptionName: s, value: '50'}                | s0-gcp-ps-s          | 1
            type: azure-blob, metadata: {blobCount: '25'}                                 | s0-azure-blob-in     | 2
            type: selenium-grid, metadata: {activationThreshold: '50'}                    | s0-selenium-grid     | 0
            type: external, name: own, metadata: {targetValue: '25'}                      | own                  | 2
            """)
    void eachScalerReadsItsOwnKeysAlsoFromASnapshot(String trigger, String metric, int replicas) {
        String object = scaledObject("", "triggers: [{" + trigger + "}]");
        String rest = deployment(0) + scenario("demand: [{workload: deployment/w, metrics: {" + metric + ": 50}}]");
        assertEquals(replicas, demand(object + rest).get("lastReplicas").asInt());
        assertEquals(
                replicas, demand(trimmed(object) + rest).get("lastReplicas").asInt());
    }

    @Test
    void aSnapshotKeepsNoAddressQueryOrCredential() {
        String kept = trimmed(scaledObject("", """
                triggers: [{type: prometheus, authenticationRef: {name: LEAK},
                  metadata: {serverAddress: LEAK, query: LEAK, host: LEAK, password: LEAK, queueURL: LEAK, thresholdFromEnv: LEAK}}]"""));
        assertFalse(kept.contains("LEAK"), kept);
        assertTrue(kept.contains("thresholdFromEnv"), kept);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                          | ""                                      | 0 | 0 | 5
            ""                                          | minReplicaCount: 7,                     | 0 | 7 | 7
            ""                                          | minReplicaCount: 7, idleReplicaCount: 0, | 0 | 0 | 7
            ""                                          | minReplicaCount: 0, idleReplicaCount: 0, | 0 | 0 | 5
            ""                                          | maxReplicaCount: 3,                     | 9 | 3 | 3
            autoscaling.keda.sh/paused: 'true'          | maxReplicaCount: 3,                     | 9 | 9 | 9
            autoscaling.keda.sh/paused: 'false'         | ""                                      | 9 | 9 | 5
            autoscaling.keda.sh/paused-replicas: '2'    | ""                                      | 9 | 2 | 2
            autoscaling.keda.sh/paused-scale-in: 'true' | ""                                      | 9 | 9 | 9
            autoscaling.keda.sh/paused-scale-out: 'true' | ""                                     | 2 | 2 | 2
            "" | advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleUp: {selectPolicy: Disabled}}}}, | 0 | 0 | 1
            """)
    void boundsAndPauses(String annotation, String spec, int before, int planned, int simulated) {
        String input = deployment(before) + scaledObject(annotation, spec + PROMETHEUS) + scenario(FIFTY);
        assertEquals(planned, new CaseAnswer(run("plan", input).json()).added(), "one node for each pod");
        assertEquals(simulated, demand(input).get("lastReplicas").asInt());
    }

    /** The cron scaler is active from its start until its end, and the last poll before that starts the cool-down. */
    @ParameterizedTest
    @CsvSource({"300, 1470", "60, 1230"})
    void aCronWindowNeedsNoDemand(int cooldown, int restsAt) {
        JsonNode demand = demand(
                deployment(0)
                        + scenario("")
                        + scaledObject(
                                "",
                                "cooldownPeriod: " + cooldown
                                        + ", triggers: [{type: cron, metadata: {timezone: Asia/Kolkata, start: 40 5 * * *, end: 50 5 * * *, desiredReplicas: '4'}}]"));
        JsonNode scalings = demand.get("scalings");
        assertEquals(4, demand.get("peakReplicas").asInt());
        assertEquals(0, demand.get("lastReplicas").asInt());
        assertEquals(600, scalings.get(0).get("atSeconds").asInt());
        assertEquals(restsAt, scalings.get(scalings.size() - 1).get("atSeconds").asInt());
    }

    @Test
    void aCronWindowSaysNothingOfWhatPodsUse() {
        String cron = "{type: cron, metadata: {timezone: UTC, start: 0 0 * * *, end: 0 9 * * *, desiredReplicas: '4'}}";
        String cpu = "{type: cpu, metricType: Utilization, metadata: {value: '50'}}";
        String rest = deployment(4) + scenario("");
        String vpa = object(
                "autoscaling.k8s.io/v1", "VerticalPodAutoscaler", "name: w", "targetRef: {kind: Deployment, name: w}");
        JsonNode demand = demand(rest + vpa + scaledObject("", "triggers: [" + cron + "]"));
        assertEquals(1000, demand.at("/lastRequests/cpuMillis").asInt());
        run("simulate", rest + scaledObject("", "triggers: [" + cron + ", " + cpu + "]"), "--fail-on=cost>1000")
                .assertRefused("[metric-without-demand]");
    }

    @Test
    void aTriggerWithoutAMetricIsADoubt() {
        String input = deployment(2) + scaledObject("", PROMETHEUS) + scenario(FIFTY.replace("s0-", "s1-"));
        assertEquals(2, demand(input).get("lastReplicas").asInt());
        run("simulate", input, "--fail-on=cost>1000").assertRefused("[trigger-without-metric]");
    }

    /** KEDA's {@code getScaledObjectState} and its HPA go by the formula alone. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            formula: (a + b) / 2, target: '5'                           | 7
            formula: a + b, target: '10', activationTarget: '70'        | 0
            formula: 'count([a, b], {# > 30}) > 1 ? 9 : 3', target: '1' | 3
            formula: 'now().Hour() * a', target: '1'                    | 1
            """)
    void aFormulaStandsForItsTriggersAlsoInASnapshot(String modifiers, int replicas) {
        String object = scaledObject(
                "",
                "advanced: {scalingModifiers: {" + modifiers + "}}, triggers: ["
                        + "{type: prometheus, name: a, metadata: {}}, {type: redis, name: b, metadata: {}}]");
        String rest = deployment(1) + scenario("demand: [{workload: deployment/w, metrics: {a: 50, b: 20}}]");
        assertEquals(replicas, demand(object + rest).get("lastReplicas").asInt());
        assertEquals(
                replicas, demand(trimmed(object) + rest).get("lastReplicas").asInt());
    }

    /** The rules are those of the Kafka scaler's {@code getTotalLag}. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topic: orders                                             | 900 | 6
            topic: orders                                             | 69  | 7
            topic: orders, allowIdleConsumers: 'true'                 | 90  | 9
            topic: orders, ensureEvenDistributionOfPartitions: 'true' | 40  | 6
            topic: orders, partitionLimitation: '0,4-20'              | 900 | 3
            topic: other                                              | 90  | 9
            """)
    void aKafkaTriggerStopsAtItsPartitionsAlsoInASnapshot(String metadata, int lag, int replicas) {
        String objects = scaledObject("", "triggers: [{type: kafka, name: lag, metadata: {" + metadata + "}}]")
                + object(
                        "kafka.strimzi.io/v1",
                        "KafkaTopic",
                        "name: t, namespace: kafka",
                        "topicName: orders, partitions: 6, replicas: 3");
        String rest = deployment(0) + scenario("demand: [{workload: deployment/w, metrics: {lag: " + lag + "}}]");
        assertEquals(replicas, demand(objects + rest).get("lastReplicas").asInt());
        assertEquals(
                replicas, demand(trimmed(objects) + rest).get("lastReplicas").asInt());
        assertEquals(0, run("simulate", objects + rest, "--fail-on=cost>1000").code());
    }

    /** The rules are those of {@code doFallback}. A demand says that the trigger works again. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replicas: 6                                    | rate: 0             | 6
            replicas: 2                                    | rate: 0             | 2
            replicas: 2, behavior: currentReplicasIfHigher | rate: 0             | 4
            replicas: 6, behavior: currentReplicasIfLower  | rate: 0             | 4
            replicas: 6                                    | metrics: {load: 30} | 3
            """)
    void aTriggerThatFailsInADumpFallsBack(String fallback, String demand, int replicas) {
        String object = scaledObject(
                        "",
                        "fallback: {failureThreshold: 3, " + fallback + "}, "
                                + PROMETHEUS.replace("type:", "name: load, type:"))
                + "status: {health: {s0-prometheus: {status: Failing, numberOfFailures: 40}}}\n";
        String rest = deployment(4) + scenario("demand: [{workload: deployment/w, " + demand + "}]");
        assertEquals(replicas, demand(object + rest).get("lastReplicas").asInt());
        assertEquals(
                replicas, demand(trimmed(object) + rest).get("lastReplicas").asInt());
    }

    @ParameterizedTest
    @CsvSource({"false, 60", "true, 600"})
    void aCachedMetricIsAsOldAsTheLastPoll(boolean cached, int scalesAt) {
        JsonNode demand = demand(deployment(1)
                + scaledObject(
                        "",
                        "pollingInterval: 600, "
                                + PROMETHEUS.replace("type:", "useCachedMetrics: " + cached + ", type:"))
                + scenario(FIFTY.replace("50", "{steps: [{at: 0s, value: 10}, {at: 1m, value: 30}]}")));
        assertEquals(scalesAt, demand.at("/scalings/0/atSeconds").asInt());
    }

    @Test
    void aDumpsHpaTellsTheTargetOfAnExternalScaler() {
        String hpa = object(
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                "name: keda-hpa-w",
                "scaleTargetRef: {kind: Deployment, name: w}, maxReplicas: 9, metrics: [{type: External,"
                        + " external: {metric: {name: s0-http-w}, target: {type: AverageValue, averageValue: '25'}}}]");
        String input = deployment(0)
                + hpa
                + scaledObject("", "triggers: [{type: external-push, metadata: {}}]")
                + scenario(FIFTY.replace("prometheus", "http-w"));
        assertEquals(2, demand(input).get("lastReplicas").asInt());
    }

    @Test
    void kedasHpaWithoutItsScaledObjectIsADoubt() {
        String hpa = object(
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                "name: keda-hpa-w, ownerReferences: [{kind: ScaledObject, name: w, controller: true}]",
                "scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: w}, maxReplicas: 9, metrics: [{type: External,"
                        + " external: {metric: {name: s0-prometheus}, target: {type: AverageValue, averageValue: '25'}}}]");
        String input = deployment(0) + hpa + scenario(FIFTY);
        run("simulate", input, "--fail-on=cost>1000").assertRefused("[scaled-object-not-in-input]");
        assertEquals(
                0,
                run("simulate", input + scaledObject("", PROMETHEUS), "--fail-on=cost>1000")
                        .code());
    }

    /** Where the dump has the Deployment that the operator made, that is the workload. */
    @ParameterizedTest
    @CsvSource({"false", "true"})
    void itScalesAnOperatorsObject(boolean dumped) {
        String input = object("postgresql.cnpg.io/v1", "Pooler", "name: p", "instances: 1")
                + (dumped ? deployment(1).replace("app: w", "cnpg.io/poolerName: p") : "")
                + scaledObject("", PROMETHEUS)
                        .replace("Ref: {name: w}", "Ref: {apiVersion: postgresql.cnpg.io/v1, kind: Pooler, name: p}")
                + scenario(FIFTY.replace("deployment/w", "pooler/p"));
        assertEquals(5, demand(input).get("lastReplicas").asInt());
    }

    @Test
    void aQueueDoesNotStandInForAMistypedMetric() {
        String objects = deployment(0) + scaledObject("", PROMETHEUS);
        String demand =
                "demand: [{workload: deployment/w, queue: {timePerMessage: 1s}, metrics: {s0-promethus: 50%s}}]";
        run("simulate", objects + scenario(demand.formatted("")))
                .assertRefused("while s0-prometheus would be the queue's length");
        assertEquals(
                0,
                run("simulate", objects + scenario(demand.formatted(", s0-prometheus: {perMessage: 1}")))
                        .code());
    }

    @Test
    void anEventDeletesItAndTheReplicasAreRestored() {
        JsonNode demand = demand(deployment(2)
                + scaledObject("", "advanced: {restoreToOriginalReplicaCount: true}, " + PROMETHEUS)
                + scenario(FIFTY + ", events: [{at: 20m, delete: scaledobject/w}]"));
        assertEquals(5, demand.get("peakReplicas").asInt());
        assertEquals(2, demand.get("lastReplicas").asInt());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            triggers: []                                                     | spec.triggers
            triggers: [{type: prometheus, metadata: {}}]                     | spec.triggers[0].metadata.threshold
            triggers: [{type: redis, metadata: {listLength: many}}]          | spec.triggers[0].metadata.listLength
            triggers: [{type: redis, metricType: Utilization, metadata: {}}] | spec.triggers[0].metricType
            triggers: [{type: cpu, metadata: {value: '50'}}]                 | spec.triggers[0].metricType
            triggers: [{type: cron, metadata: {timezone: Mars}}]             | spec.triggers[0].metadata.timezone
            minReplicaCount: 101, triggers: [{type: redis, metadata: {}}]    | spec.minReplicaCount
            idleReplicaCount: 0, triggers: [{type: redis, metadata: {}}]     | spec.idleReplicaCount
            fallback: {failureThreshold: 3}, triggers: [{type: redis, metadata: {}}] | spec.fallback.replicas
            advanced: {scalingModifiers: {formula: a}}, triggers: [{type: redis, name: a, metadata: {}}] | spec.advanced.scalingModifiers.target
            advanced: {scalingModifiers: {formula: b, target: '1'}}, triggers: [{type: redis, name: a, metadata: {}}] | spec.advanced.scalingModifiers.formula
            pollingInterval: 30s, triggers: [{type: redis, metadata: {}}]    | spec.pollingInterval
            """)
    void aMalformedObjectIsRefusedAtItsField(String spec, String field) {
        Run run = run("simulate", scaledObject("", spec) + deployment(0) + scenario(FIFTY));
        run.assertRefused(field);
        run.assertRefused(":5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            demand: [{workload: scaledjob/j, queue: {timePerMessage: 1m, backlog: 7}, rate: 0}]                   | 3 | 0
            demand: [{workload: scaledjob/j, metrics: {s0-redis: 2}}], workloads: [{name: scaledjob/j, runTime: 7m}] | 2 | 2
            demand: [{workload: scaledjob/j, metrics: {s0-redis: 0}}]                                             | 0 | 0
            """)
    void aScaledJobStartsJobsForItsMessages(String spec, int peak, int last) {
        JsonNode demand = demand(scaledJob("maxReplicaCount: 3") + scenario(spec));
        assertEquals(peak, demand.get("peakReplicas").asInt());
        assertEquals(last, demand.get("lastReplicas").asInt());
    }

    @ParameterizedTest(name = "{0} -> {1}, {2}, from a snapshot: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            args: [a]          | args: [a]          |                              | false | 2
            args: [a]          | args: [b]          |                              | false | 0
            image: x           | image: y           |                              | false | 0
            maxReplicaCount: 3 | maxReplicaCount: 4 |                              | false | 0
            args: [a]          | args: [b]          | rollout: {strategy: gradual} | false | 2
            args: [a]          | args: [a]          |                              | true  | 2
            image: x           | image: y           |                              | true  | 0
            """)
    void aChangedSpecDeletesTheRunningJobs(
            String was, String becomes, String rollout, boolean snapshot, int left, @TempDir Path folder)
            throws IOException {
        String first = scaledJob("maxReplicaCount: 3" + (rollout == null ? "" : ", " + rollout))
                .replace("name: c,", "name: c, image: x, args: [a],");
        Path next = Files.writeString(folder.resolve("next.yaml"), first.replace(was, becomes));
        Document whole = SnapshotFiles.objects(first).get(0);
        String start = snapshot
                ? "---\n"
                        + JsonLine.of(SnapshotTemplates.marked(
                                new FieldTrimmer(container -> Map.of())
                                        .trim(whole)
                                        .orElseThrow(),
                                whole.root().at("spec", "jobTargetRef", "template")))
                        + "\n"
                : first;
        JsonNode demand = demand(start
                + scenario(
                        "demand: [{workload: scaledjob/j, metrics: {s0-redis: {steps: [{at: 0s, value: 2}, {at: 1m, value: 0}]}}}],"
                                + " workloads: [{name: scaledjob/j, runTime: 1h}], events: [{at: 10m, apply: '" + next
                                + "'}]"));
        assertEquals(left, demand.get("lastReplicas").asInt());
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "3, 3"})
    void aDumpedJobIsOneOfItsScaledJob(int min, int pods) {
        String labelled = TEMPLATE.replace("app: w", "scaledjob.keda.sh/name: j");
        String input = scaledJob("minReplicaCount: " + min)
                + object(
                        "batch/v1",
                        "Job",
                        "name: j-1, ownerReferences: [{kind: ScaledJob, name: j, controller: true}]",
                        "template: " + labelled)
                + object(
                        "v1",
                        "Pod",
                        "name: j-1-a, labels: {scaledjob.keda.sh/name: j}, ownerReferences: [{kind: Job, name: j-1, controller: true}]",
                        "containers: [{name: c, resources: {requests: {cpu: 1}}}]")
                + scenario(
                        "demand: [{workload: scaledjob/j, metrics: {s0-redis: 0}}], workloads: [{name: scaledjob/j, runTime: 7m}]");
        assertEquals(pods, new CaseAnswer(run("plan", input).json()).added());
        assertEquals(pods, demand(input).get("peakReplicas").asInt());
        assertEquals(min, demand(input).get("lastReplicas").asInt());
    }

    private static String object(String apiVersion, String kind, String metadata, String spec) {
        return "---\napiVersion: %s\nkind: %s\nmetadata: {%s}\nspec: {%s}\n"
                .formatted(apiVersion, kind, metadata, spec);
    }

    private static String deployment(int replicas) {
        return object(
                "apps/v1",
                "Deployment",
                "name: w",
                "replicas: " + replicas + ", selector: {matchLabels: {app: w}}, template: " + TEMPLATE);
    }

    private static String scaledObject(String annotations, String spec) {
        return object(
                "keda.sh/v1alpha1",
                "ScaledObject",
                "name: w, annotations: {" + annotations + "}",
                "scaleTargetRef: {name: w}, " + spec);
    }

    private static String scaledJob(String spec) {
        return object(
                "keda.sh/v1alpha1",
                "ScaledJob",
                "name: j",
                spec + ", jobTargetRef: {template: " + TEMPLATE
                        + "}, triggers: [{type: redis, metadata: {listLength: '1'}}]");
    }

    private static String scenario(String spec) {
        return object(
                "bellows.dev/v1",
                "Scenario",
                "name: s",
                "startTime: '2026-01-05T00:00:00Z', duration: 30m, nodeGroups: [{name: g, maxSize: 20, hourlyPrice: 1, capacity: {cpu: 1500m, memory: 4Gi}}], "
                        + spec);
    }

    private static String trimmed(String objects) {
        return SnapshotFiles.objects(objects).stream()
                .map(object -> "---\n"
                        + JsonLine.of(new FieldTrimmer(container -> Map.of())
                                .trim(object)
                                .orElseThrow()) + "\n")
                .collect(Collectors.joining());
    }

    private static JsonNode demand(String input) {
        return run("simulate", input).json().at("/demand/0");
    }

    private static Run run(String command, String input) {
        return run(command, input, "--output=json");
    }

    private static Run run(String command, String input, String option) {
        return Run.of(new Environment(Map.of(), false), input, new String[] {command, "-", option});
    }
}
