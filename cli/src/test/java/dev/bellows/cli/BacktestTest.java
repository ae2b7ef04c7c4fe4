package dev.bellows.cli;

import static dev.bellows.cli.Run.bellows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedPod;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.ScrapeGap;
import dev.bellows.scenarios.timeline.recorded.HistoryReader;
import dev.bellows.scenarios.timeline.recorded.HistoryWriter;
import dev.bellows.scenarios.timeline.recorded.ReplicaChanges;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A history file beside other inputs. The span is six hours, and a small node costs 1 an hour. */
class BacktestTest {
    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    private static final long HOUR = 3600;
    private static final long BOOT = 90;
    private static final long END = 6 * HOUR;
    private static final Ref WEB = new Ref(Ref.DEPLOYMENT, "shop", "web");
    private static final String WEB_CPU = "deploy/shop/web:spec.template.spec.containers[0].resources.requests.cpu=";
    private static final String NOT_EVICTED = "cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'";
    private static final String CLUSTER = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              nodeGroups:
                - {name: small, capacity: {cpu: 4, memory: 16Gi}, hourlyPrice: 1, size: 7, labels: {example.com/pool: a}}
                - {name: large, capacity: {cpu: 16, memory: 64Gi}, hourlyPrice: 5, labels: {example.com/pool: b}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: shop, creationTimestamp: "2026-01-01T00:00:00Z"}
            spec:
              replicas: 7
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 3, memory: 1Gi}}}]}
            """;
    private static final String HPA = """
            ---
            apiVersion: autoscaling/v2
            kind: HorizontalPodAutoscaler
            metadata: {name: web, namespace: shop}
            spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 5, maxReplicas: 9}
            """;

    @TempDir
    Path folder;

    private String cluster = CLUSTER;
    private List<RecordedWorkload> workloads = List.of(workload(WEB, "0:2", "3"));
    private List<RecordedPod> pods = List.of();
    private List<RecordedNode> nodes = List.of(node("ip-1", 0, END, 4), node("ip-2", 0, END, 4));
    private Map<Ref, Map<String, String>> placement = Map.of();
    private List<ScrapeGap> gaps = List.of();
    private List<MissingSeries> missing = List.of();

    @Test
    void aSteadySpanHasNoErrorWhateverTheLaterMomentHolds() throws IOException {
        cluster += HPA;
        JsonNode answer = simulate();
        assertEquals(START.toString(), answer.get("startTime").asString());
        assertEquals(END, answer.get("durationSeconds").asLong());
        assertEquals(12, answer.at("/backtest/recordedCost").asDouble(), 1e-9);
        assertEquals(0, answer.at("/backtest/error").asDouble(), 1e-9);
        assertFalse(answer.get("backtest").has("parting"));
    }

    @Test
    void namesWhereTheSidesPartAndWhy() throws IOException {
        nodes = List.of(node("ip-1", 0, END, 4), node("ip-2", 0, END, 4), node("ip-3", 2 * HOUR, 5 * HOUR - BOOT, 4));
        gaps = List.of(new ScrapeGap(2 * HOUR - 300, 2 * HOUR));
        assertEquals(-0.2, simulate().at("/backtest/error").asDouble(), 1e-9);
        Path page = folder.resolve("report.html");
        Run text = run("simulate", "--report", page.toString());
        text.assertSays("cost 15.00 and the simulated ones 12.00, an error of -20.0%");
        text.assertSays("first part at 2026-03-02T02:00:00Z in small, with 3 nodes recorded and 2 simulated");
        text.assertSays("nothing was scraped around then");
        assertTrue(Files.size(page) > 0);
    }

    @ParameterizedTest(name = "{0} with {1} cores and {2} is in {3}")
    @CsvSource({
        "ip-9, 16, '', large, 30, history-nodes-matched",
        "gke-prod-large-1a2b-x, 0, '', large, 30, history-nodes-matched",
        "ip-9, 0, b, large, 30, history-nodes-matched",
        "ip-9, 32, '', large, 60, history-nodes-guessed"
    })
    void matchesANodeByWhatIsKnownOfIt(String name, int cores, String pool, String group, double cost, String code)
            throws IOException {
        RecordedNode plain = node(name, 0, END, cores);
        nodes = List.of(new RecordedNode(
                name,
                0,
                END,
                pool.isEmpty() ? Map.of() : Map.of("label_example_com_pool", pool),
                plain.capacity(),
                Resources.NONE,
                Optional.empty(),
                List.of()));
        JsonNode answer = simulate();
        assertEquals(cost, answer.at("/backtest/recordedCost").asDouble(), 1e-9);
        assertEquals(group, answer.at("/backtest/parting/nodeGroup").asString(group));
        assertTrue(answer.toString().contains(code));
    }

    @ParameterizedTest(name = "{0} leaves {1} nodes")
    @CsvSource({WEB_CPU + "1, 1", WEB_CPU + "3000m, 2", "deploy/shop/web:spec.replicas=3, 3"})
    void aChangeCountsOverTheRecord(String setting, int expected) throws IOException {
        assertEquals(
                expected,
                simulate("--set", setting).at("/backtest/simulatedCost").asDouble() / 6,
                0.1);
    }

    @Test
    void aChangeIsNamedAmongTheCausesOfTheError() throws IOException {
        assertTrue(simulate("--set", WEB_CPU + "1")
                .at("/backtest/parting/causes")
                .toString()
                .contains("the input changes " + WEB));
    }

    @Test
    void aStuckPodIsNoCauseOfANodeThatOnlyTheSimulationRemoved() {
        Path examples = Path.of(System.getProperty("bellows.root"), "scenarios/examples");

        JsonNode week = Run.bellows(
                        "simulate", examples + "/eks/cluster.json", examples + "/eks-history.json", "-o", "json")
                .json();

        assertEquals(1, week.get("unschedulable").size());
        assertEquals(1, week.at("/backtest/parting/causes").size(), week.at("/backtest")::toString);
    }

    @Test
    void aChangedHpaBoundsTheRecordAndIsInDoubt() throws IOException {
        cluster += HPA;
        JsonNode answer = simulate("--set", "hpa/shop/web:spec.minReplicas=3");
        assertEquals(3, answer.at("/pods/running").asInt());
        assertTrue(answer.toString().contains("history-overrides-autoscaler"));
    }

    @Test
    void recordedRequestsAreRolledOut() throws IOException {
        workloads = List.of(new RecordedWorkload(
                WEB,
                ReplicaChanges.parse("0:2"),
                List.of(
                        new RequestChange(0, Resources.of("3", "1Gi")),
                        new RequestChange(3 * HOUR, Resources.of("1", "1Gi")))));
        assertEquals(9.2, simulate().at("/backtest/simulatedCost").asDouble(), 0.1);
    }

    @ParameterizedTest(name = "on {0} and {1}, with {2} cores each, they keep {3} nodes")
    @CsvSource({"ip-1, ip-1, 1, 1", "ip-1, ip-2, 1, 2", "ip-1, ip-1, 3, 2", "gone, gone, 1, 2"})
    void theFirstPodsRunWhereTheyDidIfTheyStillFit(String first, String second, int cores, int kept)
            throws IOException {
        cluster = cluster.replace("{labels: {app: web}}", "{labels: {app: web}, annotations: {" + NOT_EVICTED + "}}");
        workloads = List.of(workload(WEB, "0:2", "1"));
        placement = Map.of(WEB, Map.of("web-a", first, "web-b", second));
        JsonNode answer = cores == 1 ? simulate() : simulate("--set", WEB_CPU + "2900m");
        assertEquals(kept, answer.at("/backtest/simulatedCost").asDouble() / 6, 0.1);
    }

    @Test
    void podsWithoutAWorkloadStartWhereTheyRanToo() throws IOException {
        Ref debug = new Ref(Ref.POD, "shop", "debug");
        Ref shell = new Ref(Ref.POD, "shop", "shell");
        workloads = List.of(workload(WEB, "0:0", "3"));
        pods = Stream.of(debug, shell)
                .map(pod -> new RecordedPod(pod, 0, END, Resources.of("1", "1Gi")))
                .toList();
        placement = Map.of(debug, Map.of("debug", "ip-2"), shell, Map.of("shell", "ip-2"));
        JsonNode answer = simulate();
        assertEquals(1, answer.at("/backtest/simulatedCost").asDouble() / 6, 0.1);
        assertEquals(2, answer.at("/pods/running").asInt());
    }

    @Test
    void eachRolloutReplacesThePodsThoughItRequestsTheSame() throws IOException {
        workloads = List.of(new RecordedWorkload(
                WEB,
                ReplicaChanges.parse("0:2"),
                Stream.of(0L, HOUR, 2 * HOUR)
                        .map(at -> new RequestChange(at, Resources.of("3", "1Gi")))
                        .toList()));
        JsonNode answer = simulate();
        assertEquals(6, answer.at("/pods/created").asInt());
        assertTrue(answer.at("/backtest/simulatedCost").asDouble() > 12.3, "a surge needs a node");
    }

    @ParameterizedTest(name = "with {0} on it and {1} on another, {2} pods are interrupted")
    @CsvSource({
        "a, DeletionCandidateOfClusterAutoscaler, 1",
        "a, b, 0",
        "ToBeDeletedByClusterAutoscaler, DeletionCandidateOfClusterAutoscaler, 0",
        "node.kubernetes.io/unschedulable, DeletionCandidateOfClusterAutoscaler, 0"
    })
    void aNodeThatWentWithoutTheAutoscalersTaintsIsInterrupted(String own, String other, int interrupted)
            throws IOException {
        nodes = List.of(
                node("ip-1", 0, HOUR, 4, own), node("ip-2", 0, END, 4, other), node("ip-3", HOUR + BOOT, END, 4));
        assertEquals(2 + interrupted, simulate().at("/pods/created").asInt());
    }

    @Test
    void taintsTellGroupsOfOneShapeApart() throws IOException {
        cluster = cluster.replace(
                "cpu: 16, memory: 64Gi},", "cpu: 4, memory: 16Gi}, taints: [{key: batch, effect: NoSchedule}],");
        nodes = List.of(node("ip-1", 0, END, 4), node("ip-2", 0, END, 4, "batch"));
        assertEquals(6 * (1 + 5), simulate().at("/backtest/recordedCost").asDouble(), 1e-9);
    }

    @Test
    void whatTheInputLacksRunsByItsRecordedRequests() throws IOException {
        workloads = List.of(
                workload(WEB, "0:2", "3"), workload(new Ref(Ref.STATEFUL_SET, "old", "db"), "3600:1 7200:0", "3"));
        pods = List.of(
                new RecordedPod(new Ref(Ref.CRON_JOB, "shop", "report"), 4 * HOUR, 5 * HOUR, Resources.of("3", "1Gi")));
        JsonNode answer = simulate();
        assertEquals(14.4, answer.at("/backtest/simulatedCost").asDouble(), 0.1);
        assertEquals(1, answer.at("/pods/completed").asInt());
        assertTrue(answer.toString().contains("history-workload-unknown"));
    }

    @Test
    void aWorkloadMadeAfterTheSpanDoesNotRun() throws IOException {
        cluster +=
                CLUSTER.substring(CLUSTER.indexOf("---")).replace("web", "late").replace("2026-01-01", "2026-04-01");
        assertEquals(2, simulate().at("/pods/created").asInt());
    }

    @Test
    void aShorterDurationCutsBothSidesAndALongerOneIsRefused() throws IOException {
        assertEquals(
                4, simulate("--duration", "2h").at("/backtest/recordedCost").asDouble(), 1e-9);
        run("simulate", "--duration", "7h").assertRefused("is longer than the 6h of");
    }

    @Test
    void whatIsMissingIsSaidWithItsSetting() throws IOException {
        nodes = List.of();
        missing = List.of(new MissingSeries("kube_node_info", "the nodes are not known", "--resources=nodes", true));
        JsonNode answer = simulate();
        assertTrue(answer.at("/backtest/error").isNull());
        assertTrue(answer.toString().contains("to export it: --resources=nodes"));
    }

    @ParameterizedTest
    @CsvSource({"cluster-autoscaler", "karpenter"})
    void eitherAutoscalerStartsFromTheRecordedNodes(String autoscaler) throws IOException {
        nodes = List.of(node("ip-1", 0, END, 8), node("ip-2", HOUR, END, 8));
        Path example = Path.of(System.getProperty("bellows.root"), "scenarios/examples/move-to-karpenter.yaml");
        JsonNode answer = bellows(
                        "simulate",
                        example.toString(),
                        history().toString(),
                        "--set",
                        "nodeAutoscaler=" + autoscaler,
                        "-o",
                        "json")
                .json();
        assertEquals(11 * 0.384, answer.at("/backtest/recordedCost").asDouble(), 0.01);
        assertTrue(answer.at("/backtest/simulatedCost").asDouble() > 0);
    }

    @Test
    void aNodePoolTakesTheRecordedNodesInPlaceOfItsDumpedNodeClaims() throws IOException {
        nodes = List.of(node("ip-1", 0, END, 8), node("ip-2", 0, END, 8), node("ip-3", 0, END, 8));
        Path dump = Path.of(
                System.getProperty("bellows.root"),
                "cli/src/test/resources/conformance/karpenter/plan/disrupt-policy-01.yaml");
        JsonNode backtest = bellows("simulate", dump.toString(), history().toString(), "-o", "json")
                .json()
                .get("backtest");
        assertEquals("default", backtest.at("/nodeGroups/0/name").asString());
        assertEquals(18, backtest.at("/nodeGroups/0/recordedNodeHours").asDouble(), 1e-9);
        assertTrue(backtest.get("error").asDouble() < 0, "it consolidates them: " + backtest);
    }

    @Test
    void aRecordedNodeOfAnotherTypeHasTheLabelsOfThatType() throws IOException {
        cluster = """
                apiVersion: karpenter.sh/v1
                kind: NodePool
                metadata: {name: default}
                spec:
                  disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 1m}
                  template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}}
                """
                + CLUSTER.substring(CLUSTER.indexOf("---"))
                        .replace(
                                "{containers:", "{nodeSelector: {karpenter.k8s.aws/instance-family: m6g}, containers:");
        Resources size = Resources.of("16", "64Gi").with(Resources.PODS, 58);
        Map<String, String> labels = Map.of(
                "karpenter.sh/nodepool", "default",
                "karpenter.sh/capacity-type", "on-demand",
                "topology.kubernetes.io/zone", "us-east-1a",
                "node.kubernetes.io/instance-type", "m6g.4xlarge");
        nodes = List.of(new RecordedNode("ip-1", 0, END, labels, size, size, Optional.empty(), List.of()));
        JsonNode backtest = simulate().get("backtest");
        assertEquals(6 * 0.616, backtest.get("recordedCost").asDouble(), 1e-9);
        assertEquals(0, backtest.get("error").asDouble(), 1e-9);
    }

    @Test
    void aWorkloadThatAChangeDeletesIsNotBroughtBackByTheRecord() throws IOException {
        String manifest = CLUSTER.substring(CLUSTER.indexOf("---"));
        Path before = Files.writeString(folder.resolve("before.yaml"), manifest);
        Path after = Files.writeString(
                folder.resolve("after.yaml"),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}");
        JsonNode answer = run("diff", "--before", before.toString(), "--after", after.toString(), "-o", "json")
                .json();
        assertEquals(-2, answer.at("/delta/hourlyCost").asDouble(), 0.1);
    }

    @Test
    void aPlanIsOfTheInputsOwnMoment() throws IOException {
        assertEquals(
                run("plan").out(),
                bellows("plan", folder.resolve("cluster.yaml").toString()).out());
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            dev/v1           | dev/v2        | reads history.bellows.dev/v1 only
            0:2              | 0:2 x         | expected SECOND:REPLICAS
            0:2              | 60:2 0:1      | must rise
            0:2              | 0:2 99999:1   | after the end
            ip-2             | ip-1          | listed twice
            "gaps"           | "gap"         | gaps
            ,"pods":[]}      | ,             | history.json
            """)
    void refusesAMalformedFile(String text, String replacement, String message) throws IOException {
        Path file = history();
        Files.writeString(file, Files.readString(file).replace(text, replacement));
        bellows(
                        "simulate",
                        Files.writeString(folder.resolve("cluster.yaml"), cluster)
                                .toString(),
                        file.toString())
                .assertRefused(message);
    }

    @Test
    void anAnswerOfPrometheusIsNoHistory() throws IOException {
        Path answer = Files.writeString(
                folder.resolve("answer.json"),
                "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[]}}");
        bellows("simulate", answer.toString()).assertRefused("bellows history fetches one");
    }

    @Test
    void readsBackWhatItWrites() throws IOException {
        pods = List.of(new RecordedPod(new Ref(Ref.JOB, "a", "b"), 5, 9, Resources.of("1m", "1234567")));
        nodes = List.of(node("ip-1", 0, END, 4, "a", "b"));
        placement = Map.of(WEB, Map.of("web-a", "ip-1"));
        gaps = List.of(new ScrapeGap(60, 120));
        missing = List.of(new MissingSeries("a", "b", "", false));
        List<ClusterHistory> read = new ArrayList<>();
        Source.file(history()).read(document -> read.add(HistoryReader.read(document)));
        assertEquals(List.of(value()), read);
    }

    private static RecordedWorkload workload(Ref ref, String replicas, String cpu) {
        return new RecordedWorkload(
                ref, ReplicaChanges.parse(replicas), List.of(new RequestChange(0, Resources.of(cpu, "1Gi"))));
    }

    private static RecordedNode node(String name, long from, long to, int cores, String... taintKeys) {
        Resources capacity = cores == 0 ? Resources.NONE : Resources.of("" + cores, 4 * cores + "Gi");
        return new RecordedNode(
                name, from, to, Map.of(), capacity, Resources.NONE, Optional.empty(), List.of(taintKeys));
    }

    private ClusterHistory value() {
        return new ClusterHistory(
                START, START.plusSeconds(END), Duration.ofMinutes(1), workloads, pods, nodes, placement, gaps, missing);
    }

    private Path history() throws IOException {
        StringWriter text = new StringWriter();
        HistoryWriter.write(value(), text);
        return Files.writeString(folder.resolve("history.json"), text.toString());
    }

    private JsonNode simulate(String... options) throws IOException {
        return run(
                        "simulate",
                        Stream.concat(Stream.of("-o", "json"), Stream.of(options))
                                .toArray(String[]::new))
                .json();
    }

    private Run run(String command, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("cluster.yaml"), cluster);
        return bellows(
                Stream.concat(Stream.of(command, file.toString(), history().toString()), Stream.of(options))
                        .toArray(String[]::new));
    }
}
