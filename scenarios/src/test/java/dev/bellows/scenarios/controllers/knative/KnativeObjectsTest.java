package dev.bellows.scenarios.controllers.knative;

import static dev.bellows.scenarios.controllers.knative.KnativeFixture.APP;
import static dev.bellows.scenarios.controllers.knative.KnativeFixture.config;
import static dev.bellows.scenarios.controllers.knative.KnativeFixture.dumped;
import static dev.bellows.scenarios.controllers.knative.KnativeFixture.read;
import static dev.bellows.scenarios.controllers.knative.KnativeFixture.service;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.controllers.knative.kpa.KpaSettings;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnativeObjectsTest {
    private static final Ref WEB = new Ref(KnativeService.KIND, "default", "web");
    private static final String LABELS =
            "labels: {serving.knative.dev/service: web, serving.knative.dev/revision: web-00001}";

    /** What a cluster holds of a Service with two pods. */
    private static final String DUMP = dumped(service("", """
            containerConcurrency: 0, timeoutSeconds: 300, enableServiceLinks: false, containers: [{image: app,
              name: user-container, resources: {}, readinessProbe: {successThreshold: 1, tcpSocket: {port: 0}}}]""")) + """

            ---
            {apiVersion: serving.knative.dev/v1, kind: Configuration, metadata: {name: web, uid: c, LABELS},
              spec: {template: {spec: {containers: [{image: app}]}}}}
            ---
            {apiVersion: serving.knative.dev/v1, kind: Revision, metadata: {name: web-00001, uid: r, LABELS},
              spec: {containers: [{image: app}]}}
            ---
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: web-00001-deployment, uid: d}, spec: {replicas: 2,
              selector: {matchLabels: {serving.knative.dev/revision: web-00001}},
              template: {metadata: {LABELS}, spec: {containers: [{name: user-container}]}}}}
            ---
            {apiVersion: v1, kind: Pod, metadata: {name: a, uid: a, LABELS}, spec: {containers: [{name: user-container}]}}
            ---
            {apiVersion: v1, kind: Pod, metadata: {name: b, uid: b, LABELS}, spec: {containers: [{name: user-container}]}}
            """.replace("LABELS", LABELS);

    @Test
    void aBareServiceHasKnativesDefaults() {
        KnativeFixture serving = read(service("", APP)).silent();
        assertEquals(new KnativeService(WEB, KpaSettings.builder().build(), 0, 300, 0, true), serving.service());
        PodShape shape = serving.workload().shape();
        assertEquals("web", shape.labels().get(KnativeObjects.SERVICE_LABEL));
        assertEquals(
                List.of("user-container", "queue-proxy"),
                shape.containers().running().stream().map(Container::name).toList());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
                                        |                                          | 0
            @initial-scale: 4           |                                          | 0
            @minScale: 3                |                                          | 3
            @minScale: 3, @min-scale: 2 |                                          | 2
                                        | autoscaler: min-scale: 4                 | 4
                                        | autoscaler: enable-scale-to-zero: false  | 1
                                        | autoscaler: _example: "min-scale: 4"     | 0
            """)
    void aPlanCountsTheLeastScale(String annotations, String config, int replicas) {
        assertEquals(
                replicas,
                read(service(annotations, APP), config(config))
                        .silent()
                        .workload()
                        .replicas());
        assertEquals(
                replicas,
                read(config(config), service(annotations, APP))
                        .silent()
                        .workload()
                        .replicas());
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
                                            |                       |                                             | 25m   | 0
                                            | cpu: 1                | defaults: revision-cpu-request: 400m        | 1025m | 0
                                            |                       | defaults: revision-memory-request: 100Mi    | 25m   | 100Mi
                                            |                       | deployment: queue-sidecar-cpu-request: 50m  | 50m   | 0
                                            |                       | deployment: queueSidecarCPURequest: 60m     | 60m   | 0
                                            |                       | features: queueproxy.resource-defaults: enabled | 25m | 400Mi
            ~cpu-resource-request: 0.2      |                       | deployment: queue-sidecar-cpu-request: 50m  | 200m  | 0
            ~memory-resource-limit: 64Mi    |                       |                                             | 25m   | 64Mi
            ~resource-percentage: 10        | cpu: 500m, memory: 1000Mi |                                         | 550m  | 1100Mi
            ~resource-percentage: 10        | cpu: 4, memory: 100Mi |                                             | 4100m | 150Mi
            """)
    void podsHaveTheQueueProxy(String annotations, String requests, String config, String cpu, String memory) {
        Resources total = read(
                        service(
                                Objects.toString(annotations, "").replace("~", "queue.sidecar.serving.knative.dev/"),
                                "containers: [{image: app, resources: {requests: {" + Objects.toString(requests, "")
                                        + "}}}]"),
                        config(config))
                .silent()
                .workload()
                .shape()
                .requests();
        assertEquals(Resources.of(cpu, memory), Resources.of(total.cpuMillis(), total.memoryBytes()));
    }

    @Test
    void theOtherConfigMapsGiveDefaults() {
        KnativeService service = read(
                        service("bellows.dev/peak-sensitivity: '0.25'", APP),
                        config("defaults: container-concurrency: 10, revision-timeout-seconds: 45"),
                        config("deployment: progress-deadline: 2m"))
                .silent()
                .service();
        assertEquals(
                new KnativeService(
                        WEB,
                        KpaSettings.builder()
                                .total(10)
                                .progressDeadlineSeconds(120)
                                .build(),
                        10,
                        45,
                        0.25,
                        true),
                service);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            features | kreference-group: disabled
            defaults | default-timeout-minutes: sixty
            """)
    void anotherProgramsConfigMapIsPassedOver(String topic, String data) {
        read(service("", "nodeSelector: {a: b}, " + APP), config(topic, data).replace("knative-serving", "other"))
                .silent();
    }

    @Test
    void flaggedFieldsAreHonouredUnlessTurnedOff() {
        String service = service("", "tolerations: [{key: gpu, operator: Exists}], " + APP);
        PodShape shape = read(service).silent().workload().shape();
        assertEquals(1, shape.tolerations().size());
        assertEquals(
                shape,
                read(service, config("features: kubernetes.podspec-tolerations: Enabled"))
                        .silent()
                        .workload()
                        .shape());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            @min-scal: 2                                    |                              | did you mean min-scale?
            @metric-aggregation-algorithm: median           |                              | linear is used
            @metric: rps, bellows.dev/peak-sensitivity: 0.5 |                              | no effect with the metric rps
            bellows.dev/peakSensitivity: 0.5                |                              | mean bellows.dev/peak-sensitivity?
                                                            | autoscaler: stable-windw: 9s | did you mean stable-window?
            """)
    void warnsOfWhatHasNoEffect(String annotations, String config, String warning) {
        KnativeFixture serving = read(service(annotations, APP), config(config)).accepted();
        assertTrue(serving.warning().contains(warning), serving::warning);
        assertEquals(0, serving.service().peakSensitivity());
    }

    @Test
    void anotherClassKeepsItsReplicas() {
        KnativeFixture serving = read(service("@class: hpa.autoscaling.knative.dev, @metric: cpu", APP))
                .accepted();
        assertFalse(serving.service().autoscaled());
        assertEquals(1, serving.workload().replicas());
        assertTrue(serving.warning().contains("keeps its replicas"), serving::warning);
    }

    @Test
    void warnsOfOtherRevisions() {
        String split = service("", APP)
                .replace("template:", "traffic: [{percent: 50}, {revisionName: web-1, percent: 50}], template:");
        assertTrue(read(split).accepted().warning().contains("the Revision web-1 is not in the input"));
        String configuration = service("", APP).replace("kind: Service", "kind: Configuration");
        assertTrue(read(configuration).warning().contains("Configuration is not modelled"));
    }

    @Test
    void aDumpsPodsAndDeploymentAreTheServices() {
        KnativeFixture serving = read(DUMP).silent();
        assertEquals(WEB, serving.workload().ref());
        assertEquals(2, serving.workload().replicas());
        assertEquals(
                List.of(Optional.of(WEB), Optional.of(WEB)),
                serving.inventory().pods().stream().map(pod -> pod.workload()).toList());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
                       |                                                     | 2
            @target: 5 |                                                     | 2
                       | containers: [{image: other}]                        | 0
                       | containerConcurrency: 1, containers: [{image: app}] | 0
            """)
    void aManifestOverADumpKeepsThePodsUnlessItChangesThem(String annotations, String spec, int pods) {
        assertEquals(
                pods,
                read(DUMP, service(annotations, spec))
                        .accepted()
                        .inventory()
                        .pods()
                        .size());
    }

    @Test
    void readsRealManifests() throws IOException {
        Path folder = Path.of(System.getProperty("bellows.root"), "../shared/data/manifests/knative");
        assumeTrue(Files.isDirectory(folder));
        assertEquals(
                KpaSettings.builder().total(10).build(),
                read(Files.readString(folder.resolve("autoscale-go.yaml")))
                        .silent()
                        .service()
                        .settings());
        KpaSettings.Builder five = KpaSettings.builder().minScale(5).maxScale(5);
        assertEquals(
                List.of(
                        five.targetBurstCapacity(-1).build(),
                        five.targetBurstCapacity(0).build()),
                read(Files.readString(folder.resolve("dataplane-probe-setup.yaml")))
                        .silent()
                        .knative()
                        .services()
                        .stream()
                        .map(entry -> entry.versions().first().settings())
                        .toList());
    }
}
