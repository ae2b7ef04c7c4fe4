package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.ONE_CONTAINER;
import static dev.bellows.scenarios.kubernetes.Input.controller;
import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.pod;
import static dev.bellows.scenarios.kubernetes.Input.read;
import static dev.bellows.scenarios.kubernetes.Input.refusal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistakesTest {
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: shop}
            spec:
              replicas: 2
              template:
                spec:
                  containers:
                  - name: app
                    resources:
                      requests:
                        cpu: 1
                  tolerations:
                  - {key: k, operator: Exists, effect: NoSchedule}
            """;

    private static void assertRefused(String field, String problem, InputException error) {
        assertEquals(field, error.field());
        assertTrue(error.problem().contains(problem), error.problem());
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            cpu: 1      | cpu: 5 cores      | 12 | ~containers[0].resources.requests.cpu    | is not a quantity
            cpu: 1      | cpu: -1           | 12 | ~containers[0].resources.requests.cpu    | must not be negative
            cpu: 1      | cpu: [1]          | 12 | ~containers[0].resources.requests.cpu    | found a list
            cpu: 1      | memory: 1GB       | 12 | ~containers[0].resources.requests.memory | 512Mi
            cpu: 1      | memory: 9e99      | 12 | ~containers[0].resources.requests.memory | too large
            cpu: 1      | CPU: 1            | 12 | ~containers[0].resources.requests.CPU    | did you mean cpu?
            cpu: 1      | gpu: 1            | 12 | ~containers[0].resources.requests.gpu    | nvidia.com/gpu
            cpu: 1      | a.io/gpu: 0.5     | 12 | ~containers[0].resources.requests[a.io/gpu] | a whole number
            resources:  | resource:         | 10 | ~containers[0].resource                  | did you mean resources?
            requests:   | request:          | 11 | ~containers[0].resources.request         | did you mean requests?
            containers: | initContainers:   | 7  | ~containers                              | at least one container
            Exists      | exists            | 14 | ~tolerations[0].operator                 | did you mean Exists?
            NoSchedule  | NoScheduling      | 14 | ~tolerations[0].effect                   | did you mean NoSchedule?
            replicas: 2 | replica: 2        | 5  | spec.replica                             | did you mean replicas?
            replicas: 2 | replicas: -2      | 5  | spec.replicas                            | at least 0
            replicas: 2 | replicas: '2'     | 5  | spec.replicas                            | remove the quotes
            replicas: 2 | replicas: 1000001 | 5  | spec.replicas                            | limit of 1,000,000
            apps/v1     | v1                | 1  | apiVersion                               | apps/v1
            apps/v1     | app/v1            | 1  | apiVersion                               | apps/v1
            Deployment  | deployment        | 2  | kind                                     | did you mean Deployment?
            Deployment  | Deploymnet        | 2  | kind                                     | did you mean Deployment?
            Deployment  | WebServers        | 2  | kind                                     | unknown kind
            """)
    void anErrorSaysWhere(String from, String to, int line, String field, String problem) {
        InputException error = refusal(DEPLOYMENT.replace(from, to));
        assertRefused(field.replace("~", "spec.template.spec."), problem, error);
        assertEquals("in.yaml:" + line, error.file() + ":" + error.line());
        assertTrue(error.object().endsWith(" shop/web"), error.object());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nodeSelector: [a]                                | nodeSelector                  | expected a mapping
            hostNetwork: 'true'                              | hostNetwork                   | true or false
            tolerations: [{value: v}]                        | tolerations[0].operator       | must be Exists
            initContainers: [{ports: [{hostPort: 70000}]}]   | initContainers[0].ports[0].hostPort | at most 65535
            resources: {requests: {a.io/gpu: 1}}             | resources.requests[a.io/gpu]  | for a whole pod
            volumes: [{name: v, persistentVolumeClaim: {}}]  | volumes[0].persistentVolumeClaim.claimName | is required
            affinity: {podAntiaffinity: {}}                  | affinity.podAntiaffinity      | podAntiAffinity?
            topologySpreadConstraints: [{topologyKey: z, maxSkew: 0}] | topologySpreadConstraints[0].maxSkew | at least 1
            topologySpreadConstraints: [{maxSkew: 1}]        | topologySpreadConstraints[0].topologyKey | is required
            """)
    void badPods(String spec, String field, String problem) {
        assertRefused("spec." + field, problem, refusal(pod("name: p", ONE_CONTAINER + ", " + spec)));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            v1/Pod             | status: {}                               | spec                  | is required
            batch/v1/Job       | spec: {}                                 | spec.template         | is required
            v1/CronJob         | spec: {}                                 | apiVersion            | CronJob
            v1/Node            | spec: {taints: [{key: k}]}               | spec.taints[0].effect | is required
            v1/Node            | status: {capacity: {cpu: four}}          | status.capacity.cpu   | not a quantity
            v1/LimitRange      | spec: {limits: [{type: container}]}      | spec.limits[0].type   | Container?
            scheduling.k8s.io/v1/PriorityClass | value: high              | value                 | a whole number
            policy/v1/PodDisruptionBudget | spec: {minAvailable: '1'}     | spec.minAvailable     | without quotes
            policy/v1/PodDisruptionBudget | spec: {minAvailable: 101%}    | spec.minAvailable     | 0% to 100%
            policy/v1/PodDisruptionBudget | spec: {minAvailable: 1, maxUnavailable: 1} | spec.maxUnavailable | together
            policy/v1/PodDisruptionBudget | spec: {selector: {matchExpressions: [{key: k, operator: In}]}} | spec.selector.matchExpressions[0].values | at least one
            policy/v1/PodDisruptionBudget | spec: {selector: {matchExpressions: [{key: k, operator: Gt}]}} | spec.selector.matchExpressions[0].operator | unknown value
            v1/PersistentVolume | spec: {nodeAffinity: {required: {}}}    | spec.nodeAffinity.required.nodeSelectorTerms | at least one
            """)
    void badObjects(String type, String rest, String field, String problem) {
        assertRefused(field, problem, refusal(object(type, "name: x", rest)));
    }

    @Test
    void refusesTooManyPodsInAll() {
        InputException error = refusal(IntStream.range(0, 6)
                .mapToObj(i -> controller("Deployment", 1_000_000, ONE_CONTAINER + ", nodeName: a")
                        .replace("name: web", "name: web" + i))
                .toArray(String[]::new));
        assertRefused("spec.replicas", "5,000,000", error);
        assertEquals("Deployment web5", error.object());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            overhead: {memory: 512m}                          | was 512Mi meant?
            overhead: {memory: 512}                           | was 512Mi meant?
            overhead: {cpu: 500M}                             | was 500m meant?
            resources: {requests: {cpu: 2}, limits: {cpu: 1}} | above its limit
            replicas: 3                                       | is it indented wrongly?
            hostnmae: h                                       | did you mean hostname?
            schedulerName: volcano                            | schedulerName volcano is not modelled
            resourceClaims: [{name: gpu}]                     | resourceClaims is not modelled
            priorityClassName: high                           | PriorityClass high is not in the input
            runtimeClassName: kata                            | RuntimeClass kata is not in the input
            schedulingGates: [{name: g}]                      | scheduling gates
            volumes: [{name: v, persistentVolumeClaim: {claimName: c}}] | the claim c is not bound
            """)
    void twoDoubtfulWorkloadsGetOneWarning(String spec, String warning) {
        String fields = ONE_CONTAINER + ", " + spec;
        Input input = read(controller("Deployment", 1, fields), controller("StatefulSet", 1, fields));
        input.assertWarns(warning);
        assertTrue(input.warning().startsWith("in.yaml:1: Deployment web: spec.template.spec"), input.warning());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1288490188800m", "0", "512M", "128974848", "1Ki"})
    void realAmountsOfMemoryAreNotDoubted(String memory) {
        read(pod("name: p", ONE_CONTAINER + ", overhead: {memory: " + memory + "}"))
                .assertSilent();
    }

    @Test
    void warnsOfAnEvictionAnnotationThatHasNoEffect() {
        String annotation = "annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'False'}";
        read(pod("name: p, " + annotation, ONE_CONTAINER)).assertWarns("\"False\" has no effect");
        read(DEPLOYMENT.replace("namespace: shop", annotation)).assertWarns("belongs in spec.template");
    }

    @Test
    void warnsOfADumpWithoutItsPods() {
        read(DEPLOYMENT + "status: {replicas: 2}").assertWarns("count as pending");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            scheduling.x-k8s.io/v1alpha1/ElasticQuota | ''                                          | held back
            serving.knative.dev/v1alpha1/Service   | ''                          | serving.knative.dev's Service is not
            batch.volcano.sh/v1/Job | spec: {tasks: [{template: {spec: {containers: []}}}]}      | pods are not counted
            example.com/v1/Database                | spec: {instances: 3}                        | pods are not counted
            admissionregistration.k8s.io/v1/MutatingWebhookConfiguration | webhooks: [{rules: [{resources: [pods]}]}] | sidecars
            v1/Servce                              | ''                                          | did you mean Service?
            v1/Service                             | spec: 5                                     |
            v1/ConfigMap                           | data: [odd]                                 |
            example.com/v1/Node                    | spec: [odd]                                 |
            kyverno.io/v1/ClusterPolicy            | spec: {pattern: {containers: []}}           |
            """)
    void otherKinds(String type, String rest, String warning) {
        Input input = read(object(type, "name: a", rest), object(type, "name: b", rest));
        if (warning == null) {
            input.assertSilent();
        } else {
            input.assertWarns(warning);
        }
    }

    @Test
    void aCustomResourceWhosePodsAreInTheDumpNeedsNoWarning() {
        read(object("monitoring.coreos.com/v1/Prometheus", "name: k8s", ""), Input.ownedPod("p", "Prometheus/k8s", ""))
                .assertSilent();
    }
}
