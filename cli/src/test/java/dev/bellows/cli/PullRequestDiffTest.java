package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The changes that real pull requests make, against dumps. */
class PullRequestDiffTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final String CASES = "cli/src/test/resources/cases/changes/";
    private static final String EKS = "scenarios/examples/eks/cluster.json";
    private static final String KARPENTER = CASES + "held-under-karpenter/input.yaml";

    /** As it runs in the EKS dump, where it holds four nodes just above the threshold. */
    private static final String WEB = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: shop}
            spec:
              replicas: 12
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers:
                  - {name: web, image: 'registry.example.com/site:1.0', resources: {requests: {cpu: 1, memory: 2Gi}}}
            ---
            """;

    private static final String AUTOSCALED_WEB = WEB.replace("  replicas: 12\n", "") + """
            apiVersion: autoscaling/v2
            kind: HorizontalPodAutoscaler
            metadata: {name: web, namespace: shop}
            spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 50}
            """;

    private static final String DEMAND = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              duration: 3h
              demand:
              - {workload: deployment/web, rate: {wave: {min: 50, max: 800, peak: "03:00"}}, cpuPerRequest: 20ms}
            """;

    private static final String AGENT = """
            apiVersion: apps/v1
            kind: DaemonSet
            metadata: {name: agent, namespace: monitoring}
            spec:
              selector: {matchLabels: {app: agent}}
              template:
                metadata: {labels: {app: agent}}
                spec:
                  tolerations: [{operator: Exists}]
                  containers: [{name: agent, image: agent, resources: {requests: {cpu: 1500m}}}]
            """;

    @TempDir
    Path folder;

    private int files;

    private static String read(String file) throws IOException {
        return Files.readString(ROOT.resolve(file));
    }

    /** An argument of several lines is the text of a file. */
    private Run diff(String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of("diff"));
        for (String argument : arguments) {
            words.add(
                    argument.contains("\n")
                            ? Files.writeString(folder.resolve(files++ + ".yaml"), argument)
                                    .toString()
                            : argument);
        }
        return Run.bellows(words.toArray(String[]::new));
    }

    private static double delta(Run run) {
        return run.json().requiredAt("/delta/hourlyCost").doubleValue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tolerations=[{key: spot, operator: Exists}]",
                "nodeSelector={kubernetes.io/os: linux}",
                "topologySpreadConstraints=[{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]"
            })
    void aRuleThatEveryNodeMeetsRepacksNothing(String rule) throws IOException {
        assertEquals(0, delta(diff(read(EKS), "--set", "deploy/shop/web:spec.template.spec." + rule, "-ojson")));
    }

    @Test
    void podsThatNoNodeTakesLeadTheAnswer() throws IOException {
        Run run = diff(read(EKS), "--set", "deploy/shop/web:spec.template.spec.nodeSelector={pool: typo}");
        assertTrue(run.out().startsWith("This change leaves 12 pods without a node;"), run.out());
        assertFalse(run.out().contains("slowed"), run.out());
    }

    @Test
    void anotherKindRepacksNothing() throws IOException {
        assertEquals(
                0,
                delta(diff(read(EKS), "--before", WEB, "--after", WEB.replace("Deployment", "StatefulSet"), "-ojson")));
    }

    @Test
    void aRenameKeepsWhatItsHpaMadeOfTheReplicas() throws IOException {
        String renamed = AUTOSCALED_WEB.replace("web", "front").replace(":1.0", ":2.0");
        assertEquals(0, delta(diff(read(EKS), "--before", AUTOSCALED_WEB, "--after", renamed, "-ojson")));
    }

    /** The pods that it deletes have the dump's newest timestamp, by which the demand finds its hour. */
    @Test
    void aRenameKeepsItsDemand() throws IOException {
        String renamed = AUTOSCALED_WEB.replace("web", "www");
        assertEquals(0, delta(diff(read(EKS), DEMAND, "--before", AUTOSCALED_WEB, "--after", renamed, "-ojson")), 0.02);
    }

    @Test
    void aRenameKeepsItsHistory() throws IOException {
        String history = read("scenarios/examples/eks-history.json");
        Run run = diff(read(EKS), history, "--before", WEB, "--after", WEB.replace("web", "www"), "-ojson");
        // Draws go by name, so chance differs. Without its history it would save 0.6.
        assertEquals(0, delta(run), 0.2);
    }

    @Test
    void aDeletedWorkloadTakesItsDemandWithIt() throws IOException {
        assertTrue(delta(diff(read(EKS), DEMAND, "--before", WEB, "-ojson")) < -1);
    }

    @ParameterizedTest
    @CsvSource({"helm.sh/hook, pre-upgrade, 0", "argocd.argoproj.io/hook, PreSync, 0", "team, data, 0.384"})
    void aHookHasNoLastingCost(String annotation, String value, double hourly) throws IOException {
        String job = """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: migrate, namespace: shop, annotations: {%s: %s}}
                spec:
                  template:
                    spec: {restartPolicy: Never, containers: [{name: sql, resources: {requests: {cpu: 7}}}]}
                """.formatted(annotation, value);
        assertEquals(hourly, delta(diff(read(EKS), "--after", job, "-ojson")), 1e-9);
    }

    @Test
    void aDaemonSetWithoutRoomTripsTheGate() throws IOException {
        Run run = diff(read(EKS), "--after", AGENT, "--fail-on", "unschedulable");
        assertEquals(1, run.code(), run.err());
        assertTrue(run.out().contains("DaemonSet monitoring/agent does not fit on 3 nodes"), run.out());
    }

    @Test
    void aDaemonSetTakesRoomOnKarpentersNodes() throws IOException {
        JsonNode answer = diff(
                        read(KARPENTER),
                        "--set",
                        "nodepool/apps:spec.disruption.consolidateAfter=Never",
                        "--after",
                        AGENT,
                        "-ojson")
                .json();
        assertEquals(1, answer.requiredAt("/workloads/0/after/pods").asInt());
    }

    @Test
    void aDeletedNodePoolTakesItsNodesAndLeavesTheirPods() throws IOException {
        String pool = read(KARPENTER).split("---\n", -1)[0];
        JsonNode answer = diff(
                        read(KARPENTER),
                        "--before",
                        pool,
                        "--after",
                        pool.replace("name: apps", "name: main"),
                        "-ojson")
                .json();
        assertEquals(
                List.of("apps 0.0", "main 1.0"),
                answer.required("nodeGroups")
                        .valueStream()
                        .map(group -> group.get("name").asString() + " "
                                + group.get("after").doubleValue())
                        .toList());
        assertEquals(0, answer.requiredAt("/delta/nodes").doubleValue());
    }

    @Test
    void aNodePoolsNewLabelReachesItsNodes() throws IOException {
        String input = read(KARPENTER).replace("  template:\n", "  template:\n    metadata: {labels: {team: a}}\n");
        String pool = input.split("---\n", -1)[0].replace("team: a", "team: a, tier: front");
        String web = WEB.replace("web", "front")
                .replace("      containers:", "      nodeSelector: {tier: front}\n      containers:");
        Run run = diff(input, "--after", pool, "--after", web, "-ojson");
        assertEquals(0, run.json().required("unschedulable").size(), run.out());
    }

    @Test
    void anotherMachineTypeIsPricedAfresh() throws IOException {
        String type = "nodeGroups[general].instanceType=m6a.2xlarge";
        assertTrue(diff(read(EKS), "--set", type).err().contains("nodes-keep-their-machine"));
        assertEquals(
                4 * (0.3456 - 0.384), delta(diff(read(EKS), "--set", type, "--set", "afresh=true", "-ojson")), 1e-9);
    }

    @Test
    void saysThatASnapshotHidesARolloutForAValue() throws IOException {
        String release = read(CASES + "image-only/after.yaml").replace("image: app:2", "image: app:1");
        String snapshot = SnapshotFiles.of(read(CASES + "image-only/cluster.yaml"));
        String note = "Unseen:";
        assertTrue(diff(snapshot, "--after", release).out().contains(note));
        assertFalse(
                diff(snapshot, "--before", release, "--after", release).out().contains(note));
    }

    @Test
    void spareGpusAreWorthWhatTheyAreCharged() throws IOException {
        String half = read(CASES + "gpu-chargeback/input.yaml")
                .replace("128Gi, nvidia.com/gpu: '8'", "128Gi, nvidia.com/gpu: '4'");
        String pod = """
                apiVersion: v1
                kind: Pod
                metadata: {name: notebook, namespace: lab}
                spec: {containers: [{name: app, resources: {limits: {cpu: 1, nvidia.com/gpu: 4}}}]}
                """;
        JsonNode answer =
                diff(half, "--after", pod, "--cost-by", "namespace", "-ojson").json();
        assertEquals(
                answer.requiredAt("/costBy/delta/payers/lab").doubleValue(),
                answer.requiredAt("/spareRoom/hourlyWorth").doubleValue(),
                1e-6);
    }

    @Test
    void theCommentSaysWhoPays() throws IOException {
        diff(read(EKS), "--set", "sts/data/postgres:spec.replicas=5", "--cost-by", "namespace", "-omarkdown")
                .assertSays("| data | 0.5941 | 0.9902 | +0.3961 | +289.15 |");
    }
}
