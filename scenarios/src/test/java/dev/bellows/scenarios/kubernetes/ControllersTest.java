package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.ONE_CONTAINER;
import static dev.bellows.scenarios.kubernetes.Input.controller;
import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.ownedBy;
import static dev.bellows.scenarios.kubernetes.Input.ownedPod;
import static dev.bellows.scenarios.kubernetes.Input.pod;
import static dev.bellows.scenarios.kubernetes.Input.read;
import static dev.bellows.scenarios.kubernetes.Input.template;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Workload;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllersTest {
    private static final String TEMPLATE = template(ONE_CONTAINER);
    private static final String GATE = ", schedulingGates: [{name: quota}]";
    private static final String HASH = "pod-template-hash";

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            apps/v1/Deployment            | ''                              | ''           | 1
            extensions/v1beta1/Deployment | replicas: 3,                    | ''           | 3
            apps/v1/ReplicaSet            | replicas: 0,                    | ''           | 0
            apps/v1/StatefulSet           | replicas: 1000000,              | ''           | 1000000
            v1/ReplicationController      | replicas: 2,                    | ''           | 2
            batch/v1/Job                  | completions: 5,                 | ''           | 1
            batch/v1/Job                  | parallelism: 4,                 | ''           | 4
            batch/v1/Job                  | parallelism: 2000000, completions: 3, | ''     | 3
            batch/v1/Job                  | parallelism: 4, completions: 9, | succeeded: 7 | 2
            batch/v1/Job                  | parallelism: 4,                 | succeeded: 1 | 0
            batch/v1/Job                  | suspend: true,                  | ''           | 0
            batch/v1/Job                  | '' | conditions: [{type: Failed, status: 'True'}]     | 0
            batch/v1/Job                  | '' | conditions: [{type: Suspended, status: 'False'}] | 1
            """)
    void replicas(String type, String spec, String status, int replicas) {
        Input input = read(object(type, "name: web", "spec: {%s %s}, status: {%s}".formatted(spec, TEMPLATE, status)));
        assertEquals(replicas, input.workload().replicas());
        input.assertSilent();
    }

    @Test
    void objectsComeOutByNameWhateverTheirOrder() {
        Inventory inventory = Input.read(Stream.of("b", "c", "a")
                        .flatMap(name -> Stream.of(
                                Input.object("v1/Node", "name: " + name, "spec: {}"),
                                Input.pod("name: " + name, Input.ONE_CONTAINER),
                                Input.controller("Deployment", 1, Input.ONE_CONTAINER)
                                        .replace("web", name),
                                Input.controller("DaemonSet", 1, Input.ONE_CONTAINER)
                                        .replace("replicas: 1, ", "")
                                        .replace("web", name)))
                        .toArray(String[]::new))
                .inventory();
        List<String> sorted = List.of("a", "b", "c");
        assertEquals(sorted, inventory.nodes().stream().map(NodeObject::name).toList());
        assertEquals(sorted, inventory.pods().stream().map(Pod::name).toList());
        assertEquals(
                sorted,
                inventory.workloads().stream()
                        .map(workload -> workload.ref().name())
                        .toList());
        assertEquals(
                sorted, inventory.daemonSets().stream().map(DaemonSet::name).toList());
    }

    @Test
    void readsWhatHelmRenders() {
        Input input = Input.read("""
                ---
                # Source: shop/templates/ingress.yaml
                ---
                # Source: shop/templates/deployment.yaml

                apiVersion: apps/v1
                kind: Deployment
                metadata:
                  name: release-name-shop
                  namespace:
                  annotations:
                spec:
                  replicas: 2
                  selector:
                    matchLabels: {app: shop}
                  template:
                    metadata:
                      labels: {app: shop}
                    spec:
                      affinity:
                        podAffinity:

                        nodeAffinity:
                      nodeSelector:
                        {}
                      tolerations:
                        []
                      initContainers:
                      volumes: null
                      containers:
                        - name: shop
                          resources:
                            limits: {}
                            requests:
                              cpu: "0.25"
                ---
                """);
        assertEquals(2, input.workload().replicas());
        assertEquals(250, input.workload().shape().requests().cpuMillis());
        input.assertSilent();
    }

    @Test
    void eachGenerateNameIsANewObject() {
        String job = object("batch/v1/Job", "generateName: run-", "spec: {" + TEMPLATE + "}");
        List<Workload> jobs = read(job, job).inventory().workloads();
        assertEquals(
                List.of("default/run-00001", "default/run-00002"),
                jobs.stream().map(workload -> workload.ref().qualifiedName()).toList());
        assertEquals("run-00002", jobs.get(1).shape().labels().get("batch.kubernetes.io/job-name"));
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ReplicaSet/adopted   | ''                       | Deployment/default/web
            ReplicaSet/web-abc   | pod-template-hash: abc   | Deployment/default/web
            ReplicaSet/web-abc   | app: web                 | Deployment/default/web
            ReplicaSet/web-abc   | app: other               | ReplicaSet/default/web-abc
            ReplicaSet/web-abc   | pod-template-hash: xyz   | ReplicaSet/default/web-abc
            ReplicaSet/gone-abc  | pod-template-hash: abc   | Deployment/default/gone
            ReplicaSet/lone-abc  | pod-template-hash: abc   | ReplicaSet/default/lone-abc
            Widget/w             | ''                       | Widget/default/w
            """)
    void aPodCountsTowardsItsTopOwner(String owner, String labels, String workload) {
        String spec = "spec: {" + TEMPLATE + "}";
        Input input = read(
                ownedPod("p", owner, labels),
                object("apps/v1/ReplicaSet", "name: adopted, " + ownedBy("Deployment/web"), spec),
                object("apps/v1/ReplicaSet", "name: lone-abc, " + ownedBy("Deployment/lone"), spec),
                object("apps/v1/Deployment", "name: web, " + ownedBy("Operator/o"), spec));
        assertEquals(workload, input.pod().workload().orElseThrow().toString());
        assertEquals(
                owner.replace("/", "/default/"),
                input.pod().controller().orElseThrow().toString());
        assertEquals(
                List.of("lone-abc", "web"),
                input.inventory().workloads().stream()
                        .map(each -> each.ref().name())
                        .toList());
    }

    @Test
    void missingReplicasAreOfTheRunningRevisionAndAChangeStartsANewOne() {
        String spec = ONE_CONTAINER + ", topologySpreadConstraints: [{topologyKey: z, maxSkew: 1,"
                + " labelSelector: {}, matchLabelKeys: [pod-template-hash]}]";
        String running = controller("Deployment", 2, spec);
        String pod = ownedPod("p", "ReplicaSet/web-abc", HASH + ": abc");
        PodShape same = read(running, pod).workload().shape();
        assertEquals(HASH + "=abc", same.spread().get(0).selector().toString());

        PodShape next = read(running, pod, controller("Deployment", 2, spec + ", hostname: h"))
                .workload()
                .shape();
        assertTrue(next.spread().get(0).selector().matches(next.labels()));
        assertFalse(next.spread().get(0).selector().matches(same.labels()));
    }

    @Test
    void aReplicaSetWithTheSameTemplateGivesTheRevision() {
        String replicaSet = object(
                "apps/v1/ReplicaSet",
                "name: web-new, " + ownedBy("Deployment/web"),
                "spec: {" + TEMPLATE.replace("app: web", "app: web, " + HASH + ": new") + "}");
        Input input = read(
                controller("Deployment", 2, ONE_CONTAINER),
                replicaSet,
                ownedPod("p", "ReplicaSet/web-old", HASH + ": old"));
        assertEquals("new", input.workload().shape().labels().get(HASH));
    }

    @Test
    void aTemplateWithANodeNameRunsThere() {
        Input input = read(
                controller("StatefulSet", 3, ONE_CONTAINER + ", nodeName: a"),
                ownedPod("web-1", "StatefulSet/web", ""));
        assertEquals(
                List.of("web-0 on a", "web-1 on a", "web-2 on a"),
                input.inventory().pods().stream()
                        .map(pod -> pod.name() + " on " + pod.node().orElseThrow())
                        .toList());
        assertEquals(
                "[metadata.name=a]",
                input.workload().shape().nodeAffinity().terms().toString());
    }

    @Test
    void aGatedTemplateKeepsOnlyThePodsThatWereLetThrough() {
        Input input = read(controller("ReplicaSet", 5, ONE_CONTAINER + GATE), ownedPod("p", "ReplicaSet/web", ""));
        assertEquals(1, input.workload().replicas());
        input.assertWarns("scheduling gates");
    }

    @Test
    void aGatedPodIsNotReplacedByAPendingOne() {
        Input input = read(
                controller("ReplicaSet", 5, ONE_CONTAINER),
                pod("name: p, " + ownedBy("ReplicaSet/web"), ONE_CONTAINER + GATE));
        assertEquals(4, input.workload().replicas());
        assertEquals(List.of(), input.inventory().pods());
    }

    @Test
    void aControllerThatIsBeingDeletedMakesNoPods() {
        String metadata = "name: web, deletionTimestamp: '2026-01-01T00:00:00Z'";
        assertEquals(
                0,
                read(object("apps/v1/Deployment", metadata, "spec: {" + TEMPLATE + "}"))
                        .workload()
                        .replicas());
    }
}
