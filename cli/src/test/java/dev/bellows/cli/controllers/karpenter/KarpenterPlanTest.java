package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PlannedClusters.deployment;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.largeNode;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pod;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pool;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.scenario;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.ReportData;
import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What {@code plan} says of a cluster with Karpenter, alone or beside the Cluster Autoscaler. */
class KarpenterPlanTest {
    private static final String GROUP =
            "nodeGroups: [{name: old, maxSize: 9, hourlyPrice: 0.5, capacity: {cpu: 4, memory: 16Gi}, labels: {pool: old}}]";
    private static final String GROWING = scenario("") + pool("") + deployment("web", 9, "1", "");
    private static final String SHRINKING = scenario("")
            + pool("")
            + largeNode("a")
            + pod("api", "a", "7", "")
            + largeNode("b")
            + pod("db", "b", "7", "karpenter.sh/do-not-disrupt: 'true'")
            + largeNode("c")
            + pod("cache", "c", "1500m", "");

    @Test
    void leadsWithWhatIsLaunchedAndItsPrice() {
        Run run = Run.plan(GROWING);

        assertTrue(run.out().startsWith("Karpenter launches 2 nodes, for 0.45 an hour"), run.out());
        run.assertSays("default large 8 cpu, 32Gi on-demand zone-a +1 0.3500");
        run.assertSays("9 of 9 pending; 9 get new nodes");
        run.assertSays("1 large 1 default/web (8)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodeSelector: {kubernetes.io/hostname: managed}",
                "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: karpenter.sh/nodepool, operator: DoesNotExist}]}]}}}"
            })
    void letsTheSchedulerBindThePodsThatItIgnores(String placement) {
        String managed = """
                ---
                apiVersion: v1
                kind: Node
                metadata: {name: managed, labels: {kubernetes.io/hostname: managed}}
                status: {capacity: {cpu: 2, memory: 8Gi, pods: 30}, conditions: [{type: Ready, status: 'True'}]}
                """;
        Run run = Run.plan(scenario("") + pool("") + managed + deployment("dns", 3, "1", placement));

        run.assertSays("3 of 3 pending; 2 fit");
        run.assertSays("no NodePool can help 1 pending pod");
    }

    @Test
    void reportsAPoolAsANodeGroup() {
        JsonNode plan = Run.plan(GROWING, "-o", "json").json();

        assertEquals("default", plan.at("/nodeGroups/0/name").asString());
        assertEquals(2, plan.at("/nodeGroups/0/after").asInt());
        assertEquals(0.45, plan.at("/nodeGroups/0/hourlyAdded").asDouble(), 1e-9);
    }

    @Test
    void speaksOfNoNodeGroupWhereThereIsNone() {
        Run run = Run.plan(SHRINKING + deployment("huge", 1, "64", ""), "--explain");

        run.assertSays("no NodePool can help 1 pending pod");
        String text = (run.out() + run.err()).toLowerCase(Locale.ROOT);
        assertFalse(text.contains("group") || text.contains("expander"), text);
    }

    @Test
    void assumesNothingOfAPlatformsClusterAutoscalerThatIsLeftOut() {
        assertFalse(Run.plan(scenario("platform: aks") + pool("")).err().contains("platform-flags-assumed"));
        assertTrue(
                Run.plan(scenario("platform: aks, " + GROUP) + pool("")).err().contains("platform-flags-assumed"));
    }

    @Test
    void givesTheNextDisruptionAndWhyTheOthersStay() {
        Run run = Run.plan(SHRINKING);

        run.assertSays("Next disruption: Karpenter replaces 1 node (Underutilized) Nodes: c Launches: small");
        run.assertSays("Saves: 0.25 an hour");
        run.assertSays("1 node stays (DoNotDisrupt) b pod default/db is annotated");
        assertEquals(
                0.25,
                Run.plan(SHRINKING, "-o", "json")
                        .json()
                        .at("/cost/hourlyRemovable")
                        .asDouble(),
                1e-9);
    }

    @Test
    void disruptsWhileOtherNodesAreInFlight() {
        JsonNode plan = Run.plan(SHRINKING + deployment("big", 1, "8", ""), "-o", "json")
                .json();

        assertEquals(1, plan.get("nodeClaims").size());
        assertEquals("c", plan.at("/disruptions/0/nodes/0").asString());
        assertEquals(3, plan.get("nodes").size());
    }

    @ParameterizedTest
    @CsvSource({
        "true, hourly-cost>0.44, 1",
        "true, hourly-cost>0.46, 0",
        "true, new-nodes>1, 1",
        "true, new-nodes>2, 0",
        "true, unschedulable, 0",
        "false, disrupted-nodes>0, 1",
        "false, disrupted-nodes>1, 0"
    })
    void gatesGoByItsPlan(boolean growing, String gate, int exitCode) {
        Run run = Run.plan(growing ? GROWING : SHRINKING, "--fail-on", gate);

        assertEquals(exitCode, run.code(), run.err());
    }

    @Test
    void aLimitTripsTheGateOnUnschedulablePods() {
        Run run = Run.plan(
                scenario("") + pool("limits: {cpu: 8}") + deployment("web", 9, "1", ""), "--fail-on", "unschedulable");

        assertEquals(1, run.code(), run.err());
        run.assertSays("1 pod cannot be helped");
    }

    @ParameterizedTest
    @CsvSource({"karpenter.sh/nodepool: gpu, true", "team: ml, false"})
    void aGateOnCostDoesNotTakePodsOfAnAbsentPoolForFree(String selector, boolean warned) {
        String input = scenario("") + pool("") + deployment("ml", 1, "1", "nodeSelector: {" + selector + "}");

        assertEquals(warned, Run.plan(input).err().contains("pool-not-in-input"));
        Run gated = Run.plan(input, "--fail-on", "hourly-cost>100");
        assertEquals(2, gated.code());
        assertTrue(gated.err().contains("pool-not-in-input"), gated.err());
    }

    @Test
    void countsThePodsThatALaterPassPutsOnAnEarlierNode() {
        String follower = "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: team, labelSelector: {matchLabels: {app: db}}}]}}";
        String teams =
                pool("").replace("requirements: [", "requirements: [{key: team, operator: In, values: [a, b]}, ");
        JsonNode plan = Run.plan(
                        scenario("") + teams + deployment("db", 1, "1", "") + deployment("web", 1, "1", follower),
                        "-o",
                        "json")
                .json();

        assertEquals(1, plan.get("nodeClaims").size());
        assertEquals(1, plan.at("/nodeClaims/0/laterPods/default~1web").asInt());
        assertEquals(2, plan.at("/pods/pending").asInt());
    }

    @Test
    void theReportHasTheSameTables(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("plan.html");
        Run.plan(SHRINKING + deployment("big", 1, "8", ""), "--report", page.toString());

        String data = ReportData.of(Files.readString(page));
        Stream.of("What Karpenter launches", "default/big (1)", "Next disruption", "DoNotDisrupt")
                .forEach(text -> assertTrue(data.contains(text), text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                             | 0.6 | true
            nodeSelector: {pool: old}                      | 0.5 | false
            nodeSelector: {karpenter.sh/nodepool: default} | 0.1 | false
            priority: -100                                 | 0.1 | false
            """)
    void bothAutoscalersArePaidForWhereBothAnswer(String podSpec, double cost, boolean twice) {
        JsonNode plan = Run.plan(scenario(GROUP) + pool("") + deployment("web", 2, "1", podSpec), "-o", "json")
                .json();

        assertEquals(cost, plan.at("/cost/hourlyAfter").asDouble(), 1e-9);
        assertEquals(
                0, plan.get("unschedulable").size() + plan.get("belowCutoff").size());
        assertEquals(twice, plan.get("diagnostics").toString().contains("pods-answered-twice"));
    }

    @ParameterizedTest
    @CsvSource({"44, 0", "47, 3"})
    void whatBothAddUpToTheirLimitsIsShared(int replicas, int stuck) {
        JsonNode plan = Run.plan(
                        scenario(GROUP) + pool("limits: {cpu: 8}") + deployment("web", replicas, "1", ""), "-o", "json")
                .json();

        assertEquals(stuck, plan.at("/unschedulable/0/pods").asInt(0));
    }

    @Test
    void karpenterSeesTheNodesOfAGroupsSize() {
        String sized = scenario(GROUP.replace("maxSize", "size: 2, maxSize")) + pool("");

        Run.plan(sized + deployment("web", 8, "1", "")).assertSays("No scale-up: the existing nodes have room");
        Run grown = Run.plan(sized + deployment("web", 9, "1", ""));
        grown.assertSays("1.60 an hour (1,168.00 a month) for the whole cluster, up from 1.00 an hour");
        grown.assertSays("both the Cluster Autoscaler and Karpenter would add nodes for Deployment default/web");
    }

    @Test
    void aPodThatNeitherHelpsHasTheReasonsOfBoth() {
        JsonNode plan = Run.plan(
                        scenario(GROUP) + pool("") + largeNode("a") + deployment("huge", 1, "64", ""), "-o", "json")
                .json();

        assertEquals(
                List.of("old", "default"),
                List.copyOf(plan.at("/unschedulable/0/reasons").propertyNames()));
        assertEquals(0.35, plan.at("/cost/hourlyBefore").asDouble(), 1e-9);
        assertEquals("Disrupted", plan.at("/nodes/0/verdict").asString());
    }

    @ParameterizedTest
    @CsvSource({"false, Deployment", "true, Deployment", "false, DaemonSet"})
    void launchesForThePodsThatTheSchedulerPreempts(boolean withGroup, String kind) {
        String urgent = deployment("urgent", 1, "6", "priority: 1000, nodeSelector: {kubernetes.io/arch: amd64}");
        String input = scenario(withGroup ? GROUP.replace("maxSize: 9", "maxSize: 0") : "")
                + pool("")
                + largeNode("a")
                + pod("first", "a", "1500m", "")
                + pod("second", "a", "1500m", "")
                + (kind.equals("DaemonSet")
                        ? urgent.replace("Deployment", kind)
                                .replace("  replicas: 1\n", "")
                                .replace(
                                        "kubernetes.io/arch: amd64",
                                        "node.kubernetes.io/instance-type: large, karpenter.sh/registered: 'true'")
                        : urgent);
        JsonNode plan = Run.plan(input, "-o", "json").json();

        assertEquals(1, plan.at("/preempted").size());
        assertEquals(1, plan.at("/nodeClaims").size());
        assertEquals("small", plan.at("/nodeClaims/0/instanceType").asString());
        assertEquals(0, plan.at("/unschedulable").size());
    }

    @ParameterizedTest
    @CsvSource({"readiness.k8s.io/network, 0", "example.com/network, 1"})
    void expectsAStartingNodeToLoseItsReadinessTaints(String key, int launched) {
        String starting = largeNode("a")
                .replace(", karpenter.sh/initialized: 'true'", "")
                .replace("spec: {providerID", "spec: {taints: [{key: " + key + ", effect: NoSchedule}], providerID");
        JsonNode plan = Run.plan(scenario("") + pool("") + starting + deployment("web", 1, "1", ""), "-o", "json")
                .json();

        assertEquals(launched, plan.at("/nodeClaims").size());
    }

    @Test
    void aPoolThatIsBeingDeletedLaunchesNothing() {
        String deleted =
                pool("").replace("{name: default}\n", "{name: default, deletionTimestamp: '2026-03-04T10:00:00Z'}\n");

        Run.plan(scenario("") + deleted + deployment("web", 1, "1", ""))
                .assertSays("no NodePool can help 1 pending pod");
    }

    @ParameterizedTest
    @CsvSource({"2026-03-04T10:25:00Z, false", "2026-03-04T09:00:00Z, true"})
    void namesANodeThatNeverFinishesStarting(String created, boolean named) {
        String starting = largeNode("a")
                .replace(", karpenter.sh/initialized: 'true'", "")
                .replace("2026-03-01T00:00:00Z", created);
        Run run = Run.plan(scenario("") + pool("") + starting);

        assertEquals(named, run.err().contains("node a is still not initialized after 1h30m"), run.err());
        assertEquals(named, run.err().contains("nodeclaim-stuck"), run.err());
    }
}
