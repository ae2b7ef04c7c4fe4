package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.bellows.cli.io.Environment;
import dev.bellows.scenarios.document.JsonLine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command answers from a snapshot as it does from the whole dump. */
class SnapshotEquivalenceTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final String PLAN = "plan - -o json";
    private static final String SIMULATE = "simulate - --duration 15m -o json";

    static List<Path> dumps() throws IOException {
        List<Path> dumps = new ArrayList<>();
        for (String folder : List.of("cli/src/test/resources/cases", "scenarios/examples")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    boolean isWhole = !file.toString().contains("cut-short");
                    if (isWhole && file.toString().matches(".*\\.(json|yaml)") && hasNodes(Files.readString(file))) {
                        dumps.add(file);
                    }
                }
            }
        }
        assertFalse(dumps.isEmpty());
        return dumps;
    }

    private static boolean hasNodes(String text) {
        return text.contains("kind: Node") || text.contains("\"Node\"");
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void ofEachDump(Path file) throws IOException {
        String dump = SnapshotFiles.objects(Files.readString(file)).stream()
                .filter(object -> !object.apiVersion().matches("|bellows.*|eksctl.*"))
                .map(JsonLine::of)
                .collect(Collectors.joining(",\n", "[", "]"));
        assertSameAnswers(dump, PLAN, SIMULATE);
    }

    @Property(tries = 8, seed = "19", shrinking = ShrinkingMode.OFF)
    void ofAnyDump(@ForAll long seed) {
        assertSameAnswers(new GeneratedDump(seed).yaml(), PLAN, SIMULATE, "optimize - --effort 1 -o json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            {apiVersion: v1, kind: Pod, metadata: {name: new}, spec: {nodeName: n1, newerField: LEAK, containers: [{name: c}]}}
            """, """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: autoscaler, namespace: kube-system}
            spec:
              template:
                spec:
                  containers:
                  - name: c
                    image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.30.1
                    args: [--cloud-provider=hetzner, '--nodes=0:4:cpx31:fsn1:gpu', --token=LEAK, --expander=least-nodes]
                    env: [{name: HCLOUD_TOKEN, value: LEAK}, {name: HCLOUD_CLUSTER_CONFIG, value: CONFIG}]
            """, """
            apiVersion: cluster.x-k8s.io/v1beta1
            kind: MachineDeployment
            metadata:
              name: workers
              annotations:
                cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '0'
                cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: '4'
                capacity.cluster-autoscaler.kubernetes.io/labels: team=shop
                note: LEAK
            spec:
              replicas: 0
              template: {spec: {bootstrap: {data: LEAK}, infrastructureRef: {kind: AWSMachineTemplate, name: big}}}
            ---
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            metadata: {name: big}
            spec: {template: {spec: {instanceType: m6i.4xlarge, sshKeyName: LEAK, spotMarketOptions: {}}}}
            status: {capacity: {cpu: 16, memory: 64Gi}}
            """, """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: cluster-autoscaler-status, namespace: kube-system}
            data:
              status: |
                time: 2026-03-02 10:00:00.5 +0000 UTC
                autoscalerStatus: Running
                message: LEAK
                nodeGroups:
                - name: general
                  health: {cloudProviderTarget: 4, minSize: 1, maxSize: 5, nodeCounts: {longUnregistered: 1}}
                  scaleUp:
                    status: Backoff
                    backoffInfo:
                      errorMessage: 'arn:aws:sts::1:assumed-role/LEAK is not
                        authorized: LEAK'
                    lastTransitionTime: "2026-03-02T09:58:00Z"
            """, """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: config-defaults, namespace: tekton-pipelines}
            data: {default-container-resource-requirements: LEAK}
            """})
    void ofWhatOnlyInferenceReads(String objects) {
        String config = "{\"nodeConfigs\": {\"gpu\": {\"cloudInit\": \"LEAK\", \"labels\": {\"team\": \"shop\"}}}}";
        String encoded = Base64.getEncoder().encodeToString(config.getBytes(StandardCharsets.UTF_8));
        String dump = SnapshotRecordTest.NODE + "---\n" + objects.replace("value: CONFIG", "value: " + encoded) + """
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeSelector: {team: shop}, containers: [{name: c}]}}
                """;
        assertSameAnswers(dump, PLAN, SIMULATE);
        String snapshot = SnapshotFiles.of(dump);
        assertFalse(snapshot.contains("LEAK") || snapshot.contains(encoded), snapshot);
    }

    private static void assertSameAnswers(String dump, String... commands) {
        String snapshot = SnapshotFiles.of(dump);
        for (String command : commands) {
            assertEquals(answer(command, dump), answer(command, snapshot), command);
        }
    }

    /** Without the lines, which differ. */
    private static String answer(String command, String input) {
        Run run = Run.of(new Environment(Map.of(), false), input, command.split(" "));
        return run.code()
                + run.out().replaceAll("(stdin>?|standard input):\\d+", "$1").replaceAll("\"line\" ?: \\d+", "");
    }
}
