package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.kubernetes.operator.ShippedKinds;
import dev.bellows.simulator.model.Resources;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Operators' kinds, shipped and declared: in manifests, in dumps and in snapshots. */
class OperatorKindsTest {
    private static final String SCENARIO = """
            ---
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              nodeGroups: [{name: g, instanceType: m6i.4xlarge, maxSize: 20}]
            """;
    private static final String NODE = """
            ---
            {apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 16, memory: 64Gi, pods: 99}}}
            """;
    private static final String PROMETHEUS_DUMP = NODE + """
            ---
            {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: k8s, uid: a}, spec: {resources: {requests: {memory: 1Gi}}}}
            ---
            apiVersion: apps/v1
            kind: StatefulSet
            metadata: {name: prometheus-k8s, uid: b}
            spec:
              replicas: 1
              template:
                metadata: {labels: {app.kubernetes.io/name: prometheus, prometheus: k8s}}
                spec: {containers: [{name: prometheus, resources: {requests: {memory: 1Gi}}}, {name: config-reloader, resources: {requests: {cpu: 100m}}}]}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: prometheus-k8s-0
              labels: {app.kubernetes.io/name: prometheus, prometheus: k8s}
              ownerReferences: [{kind: StatefulSet, name: prometheus-k8s, controller: true}]
            spec: {nodeName: n1, containers: [{name: prometheus, resources: {requests: {memory: 1Gi}}}, {name: config-reloader, resources: {requests: {cpu: 100m}}}]}
            """;
    private static final String POOL_DUMP = NODE + """
            ---
            {apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: b, uid: a, labels: {strimzi.io/cluster: c}}, spec: {replicas: 1}}
            ---
            {apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: c, uid: b}, spec: {kafka: {resources: {requests: {cpu: 2}}}}}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: c-b-0
              labels: {strimzi.io/cluster: c, strimzi.io/name: c-kafka, strimzi.io/pool-name: b}
              ownerReferences: [{kind: StrimziPodSet, name: c-b, controller: true}]
            spec: {nodeName: n1, containers: [{name: kafka, resources: {requests: {cpu: 2}}}, {name: agent, resources: {requests: {memory: 64Mi}}}]}
            """;
    private static final String CACHE = """
            {apiVersion: db.example.com/v1, kind: Cache, metadata: {name: c}, spec: {tiers: [
              {name: hot, replicas: 2, resources: {requests: {cpu: 1}}}, {name: cold, replicas: 3, resources: {requests: {cpu: 2}}}]}}
            """;

    /** Each workload as name, replicas, millicores and MiB. */
    private static String workloads(String input, String... settings) {
        Scenario.Loader loader = Scenario.loader().text("in.yaml", input);
        for (int i = 0; i < settings.length; i += 2) {
            loader = loader.set(settings[i], settings[i + 1]);
        }
        return loader.load().cluster().workloads().stream()
                .map(one -> one.ref().name() + " " + one.replicas() + " "
                        + one.shape().requests().get(Resources.CPU) + " "
                        + (one.shape().requests().get(Resources.MEMORY) >> 20))
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            monitoring.coreos.com | Prometheus | replicas: 2, shards: 3, resources: {requests: {memory: 400Mi}} | x 6 10 450
            monitoring.coreos.com | Prometheus | thanos: {resources: {requests: {cpu: 1}}}, containers: [{name: config-reloader, resources: {requests: {cpu: 5m}}}] | x 1 1005 50
            monitoring.coreos.com | Alertmanager | replicas: 3 | x 3 10 250
            kafka.strimzi.io | Kafka | kafka: {replicas: 3, resources: {limits: {cpu: 2}}}, zookeeper: {replicas: 1}, entityOperator: {userOperator: {}} | x-entity-operator 1 0 0, x-kafka 3 2000 0, x-zookeeper 1 0 0
            kafka.strimzi.io | KafkaConnect | resources: {requests: {cpu: 1}} | x 3 1000 0
            postgresql.cnpg.io | Cluster | instances: 3, resources: {requests: {cpu: 1}}, affinity: {podAntiAffinityType: required} | x 3 1000 0
            postgresql.cnpg.io | Pooler | instances: 2 | x 2 0 0
            elasticsearch.k8s.elastic.co | Elasticsearch | nodeSets: [{name: a, count: 3}, {name: b, count: 2, podTemplate: {spec: {containers: [{name: elasticsearch, resources: {limits: {memory: 8Gi}}}]}}}] | x-a 3 100 2048, x-b 2 0 8192
            kibana.k8s.elastic.co | Kibana | count: 1 | x 1 0 2048
            kibana.k8s.elastic.co | Kibana | count: 1, resources: {requests: {memory: 3Gi}}, podTemplate: {spec: {containers: [{name: kibana, resources: {requests: {cpu: 1, memory: 1Gi}}}]}} | x 1 1000 3072
            elasticsearch.k8s.elastic.co | Elasticsearch | nodeSets: [{name: a, count: 3, resources: {limits: {cpu: 2, memory: 8Gi}}}] | x-a 3 2000 8192
            monitoring.coreos.com | ThanosRuler | replicas: 2 | x 2 10 250
            monitoring.coreos.com | PrometheusAgent | shards: 2 | x 2 10 50
            kafka.strimzi.io | KafkaMirrorMaker2 | replicas: 2, resources: {requests: {cpu: 1}} | x 2 1000 0
            kafka.strimzi.io | KafkaBridge | replicas: 2 | x 2 0 0
            ray.io | RayService | rayClusterConfig: {enableInTreeAutoscaling: true, headGroupSpec: {template: {spec: {containers: [{name: h}]}}}, workerGroupSpecs: [{groupName: w, replicas: 3, template: {spec: {containers: [{name: w}]}}}]} | x-head 1 500 512, x-w 3 0 0
            ray.io | RayJob | rayClusterSpec: {headGroupSpec: {template: {spec: {containers: [{name: h}]}}}} | x-head 1 0 0, x-submitter 1 500 200
            ray.io | RayJob | submissionMode: SidecarMode, rayClusterSpec: {headGroupSpec: {template: {spec: {containers: [{name: h}]}}}} | x-head 1 500 200
            ray.io | RayJob | clusterSelector: {ray.io/cluster: c}, submitterPodTemplate: {spec: {containers: [{name: own, resources: {requests: {cpu: 2}}}]}} | x-submitter 1 2000 0
            ray.io | RayCluster | enableInTreeAutoscaling: true, headGroupSpec: {template: {spec: {containers: [{name: h}]}}}, workerGroupSpecs: [{groupName: w, replicas: 1, minReplicas: 2, numOfHosts: 4, template: {spec: {containers: [{name: w}]}}}] | x-head 1 500 512, x-w 8 0 0
            sparkoperator.k8s.io | SparkApplication | type: Scala, driver: {memory: 512m}, executor: {instances: 4, cores: 2, memory: 10g} | x-driver 1 1000 896, x-executor 4 2000 11264
            sparkoperator.k8s.io | SparkApplication | type: Python, sparkConf: {spark.executor.instances: "2"}, driver: {coreRequest: 200m, memoryOverhead: 1g}, executor: {memory: 10g} | x-driver 1 200 2048, x-executor 2 1000 14336
            """)
    void aShippedKindStandsForItsPodsAlsoInASnapshot(String group, String kind, String spec, String expected) {
        String object = "{apiVersion: %s/v1, kind: %s, metadata: {name: x}, spec: {config: hunter2, %s}}\n"
                .formatted(group, kind, spec);
        String snapshot = SnapshotFiles.of(object);

        assertEquals(expected, workloads(object + SCENARIO));
        assertEquals(expected, workloads(snapshot + SCENARIO));
        assertFalse(snapshot.contains("hunter2"), snapshot);
    }

    @Test
    void eachShippedKindHasADeclarationThatAScenarioCouldHold() throws java.io.IOException {
        for (var kind : ShippedKinds.KINDS) {
            try (var file = ShippedKinds.class.getResourceAsStream(kind.groups().get(0) + ".yaml")) {
                String text = new String(file.readAllBytes(), java.nio.charset.StandardCharsets.UTF_8);
                assertTrue(text.contains("kind: " + kind.name()), kind.name());
                assertEquals("", workloads(SCENARIO + text.indent(2)));
            }
        }
    }

    @Test
    void anOperatorsStatefulSetFollowsItsResource() {
        String input = PROMETHEUS_DUMP + SCENARIO;

        assertEquals("prometheus-k8s 1 100 1024", workloads(input));
        assertEquals("prometheus-k8s 3 100 1024", workloads(input, "prometheus/k8s:spec.replicas", "3"));
        assertEquals("prometheus-k8s 4 100 1024", workloads(input, "sts/prometheus-k8s:spec.replicas", "4"));
        assertEquals("prometheus-k8s 1 100 2048", workloads(input, "prom/k8s:spec.resources.requests.memory", "2Gi"));
    }

    @Test
    void anObjectMayHaveOnlyAGenerateName() {
        String object =
                "{apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, metadata: {generateName: am-}, spec: {}}\n";

        assertEquals("am-00001 1 10 250", workloads(object + SCENARIO));
    }

    @Test
    void moreReplicasAreCopiesOfTheRunningPods() {
        String input = POOL_DUMP + SCENARIO;

        assertEquals("b 3 2000 64", workloads(input, "knp/b:spec.replicas", "3"));
        assertEquals("b 1 4000 64", workloads(input, "kafka/c:spec.kafka.resources.requests.cpu", "4"));
        assertTrue(Scenario.loader().text("in.yaml", input).load().cluster().pods().stream()
                .allMatch(pod -> pod.workload().orElseThrow().name().equals("b")));
    }

    /** Its autoscaler has taken the workers from three to one, which only the RayCluster says. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RayService | rayClusterConfig | activeServiceStatus: {rayClusterName: r-x}, pendingServiceStatus: {rayClusterName: r-y} | r
            RayService | rayClusterConfig | pendingServiceStatus: {rayClusterName: r-x}        | r
            RayJob     | rayClusterSpec   | rayClusterName: r-x, jobDeploymentStatus: Running  | r
            RayJob     | rayClusterSpec   | rayClusterName: r-x, jobDeploymentStatus: Complete | r-x
            """)
    void aRayClusterAndItsOwnerCountOnce(String kind, String key, String status, String name) {
        String template = "template: {spec: {containers: [{name: ray, resources: {requests: {cpu: 1}}}]}}";
        String spec = "{enableInTreeAutoscaling: true, headGroupSpec: {" + template
                + "}, workerGroupSpecs: [{groupName: w, replicas: %d, " + template + "}]}";
        String pod = """
                ---
                apiVersion: v1
                kind: Pod
                metadata:
                  name: r-x-%1$s
                  labels: {ray.io/cluster: r-x, ray.io/node-type: %1$s, ray.io/group: %2$s}
                  ownerReferences: [{kind: RayCluster, name: r-x, controller: true}]
                spec: {nodeName: n1, containers: [{name: ray, resources: {requests: {cpu: 1}}}]}
                """;
        String dump = NODE
                + pod.formatted("head", "headgroup")
                + pod.formatted("worker", "w")
                + """
                ---
                {apiVersion: ray.io/v1, kind: %1$s, metadata: {name: r, uid: a}, spec: {%2$s: %3$s}, status: {%4$s}}
                ---
                apiVersion: ray.io/v1
                kind: RayCluster
                metadata: {name: r-x, uid: b, ownerReferences: [{kind: %1$s, name: r, controller: true}]}
                spec: %5$s
                """.formatted(kind, key, spec.formatted(3), status, spec.formatted(1));
        String expected = "%1$s-head 1 1000 0, %1$s-w %2$d 1000 0";

        assertEquals(expected.formatted(name, 1), workloads(dump + SCENARIO));
        assertEquals(expected.formatted(name, 1), workloads(SnapshotFiles.of(dump) + SCENARIO));
        assertEquals(
                expected.formatted("r-x", 5),
                workloads(dump + SCENARIO, "raycluster/r-x:spec.workerGroupSpecs[0].replicas", "5"));
        assertEquals(
                expected.formatted(name, name.equals("r") ? 5 : 1),
                workloads(dump + SCENARIO, kind + "/r:spec." + key + ".workerGroupSpecs[0].minReplicas", "5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kibana.k8s.elastic.co | Kibana           | count: 2                                                     | 1
            monitoring.coreos.com | Prometheus       | replicas: 2, resources: {limits: {memory: 1Gi}}              | 0
            sparkoperator.k8s.io  | SparkApplication | type: Scala, driver: {memory: 512m}, executor: {instances: 3} | 2
            """)
    void aQuotaSeesTheLimitsThatAnOperatorSets(String group, String kind, String spec, int held) {
        String input = """
                {apiVersion: %s/v1, kind: %s, metadata: {name: x}, spec: {%s}}
                ---
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {limits.memory: 3Gi}}}
                """.formatted(group, kind, spec);

        assertEquals(
                held,
                Run.plan(input + SCENARIO, "-o", "json")
                        .json()
                        .at("/heldByQuota/0/pods")
                        .asInt(0));
    }

    @Test
    void theLinesOfTheWarningDeclareTheKindEvenAfterItsObjects() {
        String lines =
                "customKinds: [{group: db.example.com, kind: Cache, each: spec.tiers, replicas: replicas, resources: resources}]";
        Run unknown = Run.plan(CACHE + SCENARIO, "-o", "json");

        assertTrue(unknown.out().contains(lines), unknown.out() + unknown.err());
        assertEquals("c-cold 3 2000 0, c-hot 2 1000 0", workloads(CACHE + SCENARIO + "  " + lines));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            each: spec.tiers, replicas: replicas                      | 8 | customKinds[0]
            resources: "spec.tiers[0].resources"                      | 8 | customKinds[0].resources
            each: spec.tiers, replicas: name, resources: resources    | 2 | spec.tiers[0].name
            each: spec.tiers, replicas: count, resources: resources   | 2 | spec.tiers[0].count
            each: spec.tiers, template: pod                           | 2 | spec.tiers[0].pod
            """)
    void aFaultIsRefusedWithItsLineAndField(String declaration, int line, String field) {
        Run run = Run.plan(
                CACHE + SCENARIO + "  customKinds: [{group: db.example.com, kind: Cache, " + declaration + "}]");

        assertEquals(2, run.code(), run.err());
        assertTrue(run.err().contains(":" + line) && run.err().contains(field), run.err());
    }

    @Test
    void aMisspeltPathIsDoubted() {
        Run run = Run.plan(
                CACHE + SCENARIO
                        + "  customKinds: [{group: db.example.com, kind: Cache, each: spec.tier, resources: resources}]",
                "-o",
                "json");

        assertTrue(run.out().contains("declared-paths-find-nothing"), run.out() + run.err());
    }

    @ParameterizedTest
    @CsvSource({"prometheus/k8s, prometheus-k8s", "knp/b, b", "cache/c-hot, c-hot"})
    void aScaleEventReachesTheWorkload(String name, String workload) {
        String input = CACHE + PROMETHEUS_DUMP + POOL_DUMP + SCENARIO + """
                  customKinds: [{group: db.example.com, kind: Cache, each: spec.tiers, resources: resources}]
                  duration: 10m
                  events: [{at: 1m, scale: {workload: %s, replicas: 5}}]
                """.formatted(name);
        var events = Scenario.loader()
                .text("in.yaml", input)
                .load()
                .timeline()
                .orElseThrow()
                .events();

        assertTrue(events.toString().contains("default/" + workload), events.toString());
    }
}
