package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.bellows.cli.io.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A gate is not judged while something is hidden from it, and nothing else stops it. */
class GatesFailClosedTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final Path CASES = ROOT.resolve("cli/src/test/resources/cases/advice");
    private static final String CLUSTER =
            CASES.resolve("gate-on-empty-pipe/cluster.yaml").toString();
    private static final String PLAN_COST = "plan --fail-on=hourly-cost>1000";
    private static final String PLAN_PODS = "plan --fail-on=unschedulable";
    private static final String SIMULATE_COST = "simulate --duration=5m --fail-on=cost>1000";

    private static final String BROKER = object("queues.example.com/v1", "Broker", "", "spec: {replicas: 50}");
    private static final String COMPUTE_CLASS = object("cloud.google.com/v1", "ComputeClass", "", "spec: {}");
    private static final String SCALED_OBJECT = object(
            "keda.sh/v1alpha1",
            "ScaledObject",
            "",
            "spec: {scaleTargetRef: {name: other}, triggers: [{type: redis, metadata: {}}]}");
    private static final String CLAIM = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
    private static final String UNPRICED_NODE =
            object("v1", "Node", "", "status: {capacity: {cpu: 3, memory: 7Gi, pods: 9}}");

    private static final String KARPENTER_NODE = object(
            "v1",
            "Node",
            "labels: {karpenter.sh/nodepool: batch},",
            "status: {capacity: {cpu: 3, memory: 7Gi, pods: 9}}");

    private static String object(String apiVersion, String kind, String metadata, String body) {
        return "---\n{apiVersion: %s, kind: %s, metadata: {%s name: it, namespace: shop}, %s}\n"
                .formatted(apiVersion, kind, metadata, body);
    }

    private static String pod(String metadata, String spec, String requests) {
        return object(
                "v1",
                "Pod",
                metadata,
                "spec: {%s containers: [{name: app, image: app, resources: {requests: {%s}}}]}"
                        .formatted(spec, requests));
    }

    private static String pod(String spec) {
        return pod("", spec, "cpu: 10m");
    }

    private static String ownedBy(String kind) {
        return "ownerReferences: [{apiVersion: example.com/v1, kind: " + kind + ", name: it, controller: true}],";
    }

    private static String runningPodOf(String kind) {
        return pod(ownedBy(kind), "nodeName: n1,", "cpu: 10m");
    }

    private static Run run(String command, String input, String... more) {
        return Run.of(
                new Environment(Map.of(), false),
                input,
                Stream.of(Stream.of(command.split(" ")), Stream.of(CLUSTER, "-"), Stream.of(more))
                        .flatMap(words -> words)
                        .toArray(String[]::new));
    }

    static Stream<Arguments> hidden() {
        String forKarpenter = pod("nodeSelector: {karpenter.sh/nodepool: batch},");
        return Stream.of(
                arguments("input-empty", PLAN_PODS, ""),
                arguments("input-empty", SIMULATE_COST, "# nothing\n"),
                arguments("kind-not-modelled", PLAN_PODS, BROKER),
                arguments("kind-not-modelled", SIMULATE_COST, BROKER),
                arguments("kind-not-modelled", PLAN_COST, BROKER + runningPodOf("Broker") + BROKER.replace("50", "60")),
                arguments("kind-not-modelled", PLAN_COST, COMPUTE_CLASS + pod("", "", "cpu: 3")),
                arguments("kind-not-modelled", PLAN_COST, BROKER.replace("replicas: 50", "workers: {replicas: 50}")),
                arguments(
                        "kind-not-modelled",
                        PLAN_COST,
                        BROKER.replace("replicas: 50", "size: 50, resources: {requests: {cpu: 1}}")),
                arguments("karpenter-nodes", PLAN_PODS, KARPENTER_NODE + pod("", "", "cpu: 30")),
                arguments("pool-not-in-input", PLAN_COST, forKarpenter),
                arguments("pool-not-in-input", PLAN_PODS, forKarpenter),
                arguments("pool-not-in-input", SIMULATE_COST, forKarpenter),
                arguments("pool-not-in-input", PLAN_PODS, pod("nodeSelector: {eks.amazonaws.com/nodegroup: gpu},")),
                arguments("pool-not-in-input", PLAN_COST, pod("nodeSelector: {team: ml},")),
                arguments("pool-not-in-input", PLAN_COST, pod("", "", "nvidia.com/gpu: 1")),
                arguments("field-not-modelled", PLAN_COST, pod("schedulerName: fargate-scheduler,")),
                arguments("node-missing", PLAN_COST, pod("nodeName: gone,")),
                arguments("scheduling-gates", PLAN_COST, pod("schedulingGates: [{name: later}],")),
                arguments("claim-not-in-input", PLAN_PODS, pod(CLAIM)));
    }

    @ParameterizedTest(name = "[{index}] {0} stops {1}")
    @MethodSource("hidden")
    void whatIsHiddenStopsTheGateUntilItIsAllowed(String code, String command, String input) {
        Run stopped = run(command, input);
        stopped.assertRefused("[" + code + "]");
        stopped.assertRefused("--allow " + code);
        run(command, input, "--allow=another-code").assertRefused("[" + code + "]");
        Run allowed = run(command, input, "--allow=another-code," + code);
        assertTrue(allowed.code() < 2, allowed.err());
    }

    static Stream<Arguments> harmless() {
        String hpa = object(
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                ownedBy("ScaledObject"),
                "spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: other}, maxReplicas: 9}");
        String runningWithClaim = pod("nodeName: n1, " + CLAIM);
        return Stream.of(
                arguments("a resource with its pods", PLAN_COST, BROKER + runningPodOf("Broker")),
                arguments(
                        "a resource with its pods' controller",
                        PLAN_COST,
                        BROKER
                                + object("example.com/v1", "PodSet", ownedBy("Broker"), "spec: {}")
                                + runningPodOf("PodSet")),
                arguments("a resource of no replicas", PLAN_COST, BROKER.replace("50", "0")),
                arguments(
                        "a finished workflow",
                        PLAN_COST,
                        object("argoproj.io/v1alpha1", "Workflow", "", "status: {phase: Succeeded}")),
                arguments(
                        "a dumped release",
                        PLAN_COST,
                        object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "uid: a1,", "spec: {}")),
                arguments("a scaler with its HPA", PLAN_COST, SCALED_OBJECT + hpa),
                arguments(
                        "a quota",
                        SIMULATE_COST,
                        object(
                                "quota.openshift.io/v1",
                                "ClusterResourceQuota",
                                "",
                                "spec: {quota: {hard: {pods: 9}}}")),
                arguments("Karpenter's node with room", PLAN_PODS, KARPENTER_NODE + pod("")),
                arguments("a ComputeClass with nothing to do", PLAN_COST, COMPUTE_CLASS),
                arguments("a price under unschedulable", PLAN_PODS, UNPRICED_NODE),
                arguments("another scheduler's running pod", PLAN_COST, pod("nodeName: n1, schedulerName: other,")),
                arguments("a running pod's claim", PLAN_PODS, runningWithClaim + Samples.deployment("new", 3, "1", "")),
                arguments("a running pod's claim", SIMULATE_COST, runningWithClaim),
                arguments("a pod that is too large", PLAN_COST, pod("", "", "cpu: 900")));
    }

    @ParameterizedTest(name = "{0} does not stop {1}")
    @MethodSource("harmless")
    void whatCannotChangeTheOutcomeStopsNothing(String what, String command, String input) {
        Run run = run(command, input);
        assertEquals(0, run.code(), run.err());
    }

    @Test
    void aSelectorThatNoGroupMatchesTripsTheGateThatIsThereForIt() {
        assertEquals(1, run(PLAN_PODS, pod("nodeSelector: {team: ml},")).code());
    }

    @Test
    void aMissingPriceCannotBeAllowed() {
        run(PLAN_COST, UNPRICED_NODE, "--allow=no-price,no-node-price").assertRefused("cannot be judged");
    }

    @Test
    void aCostGateNamesTheKindThatItCannotSee() {
        Run.bellows("plan", CASES.resolve("gate-that-cannot-see").toString(), "--fail-on", "hourly-cost>0.4")
                .assertRefused("Broker");
    }

    @Test
    void inAFolderOnlyAFileOfNoBytesIsACommandThatFailed(@TempDir Path folder) throws IOException {
        String[] args = {"plan", CLUSTER, folder.toString(), "--fail-on=unschedulable"};
        Files.writeString(folder.resolve("unused.yaml"), "# Source: chart/templates/unused.yaml\n");
        assertEquals(0, Run.bellows(args).code());
        Files.createFile(folder.resolve("rendered.yaml"));
        Run.bellows(args).assertRefused("rendered.yaml: holds no objects [input-empty]");
    }

    @ParameterizedTest
    @ValueSource(strings = {PLAN_COST, SIMULATE_COST})
    void anOrdinaryDumpPasses(String command) {
        String[] words = command.split(" ");
        Run run = Run.bellows(Stream.concat(
                        Stream.of(words),
                        Stream.of(ROOT.resolve("scenarios/examples/eks").toString()))
                .toArray(String[]::new));
        assertEquals(0, run.code(), run.err());
    }
}
