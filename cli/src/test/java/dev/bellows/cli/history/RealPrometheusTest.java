package dev.bellows.cli.history;

import static dev.bellows.cli.history.MadeUpMetrics.START;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Run;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Has a real Prometheus evaluate the queries of {@code bellows history}. */
@Tag("prometheus")
class RealPrometheusTest {
    private static final int END = 14_400;
    private static final int ALWAYS = END + 1;

    private static LoopbackPrometheus prometheus;
    private static Run prod;
    private static Run untidy;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, InterruptedException {
        MadeUpMetrics metrics = new MadeUpMetrics(30);
        // Two exporters; the second is scraped without honor_labels.
        addProd(metrics, "cluster=prod,instance=a,", "");
        addProd(metrics, "cluster=prod,instance=b,namespace=monitoring,pod=exporter,", "exported_");
        addUntidy(metrics);
        String web = "cluster=dev,namespace=shop,deployment=web,instance=";
        metrics.add("kube_deployment_spec_replicas", web + "old", 0, 1800, 9)
                .add("kube_deployment_spec_replicas", web + "restarted", 1800, 3600, 4)
                .add("kube_deployment_spec_replicas", web + "restarted", 7200, ALWAYS, 5)
                .add("kube_node_info", "cluster=dev,node=n1", 0, 3600, 1)
                .add("kube_node_info", "cluster=dev,node=n1", 7200, ALWAYS, 1)
                .add("kube_node_info", "cluster=edge,site=east,node=e1", 0, ALWAYS, 1)
                .add("kube_node_info", "cluster=edge,site=west,node=w1", 0, ALWAYS, 1);
        prometheus = new LoopbackPrometheus(folder, metrics);
        prod = history("--match=cluster=\"prod\"");
        assertEquals(0, prod.code(), prod.err());
        untidy = history("--match=cluster=untidy");
        assertEquals(0, untidy.code(), untidy.err());
    }

    private static void addUntidy(MadeUpMetrics metrics) {
        String shop = "cluster=untidy,namespace=shop,";
        String pod = shop + "pod=";
        for (String name : List.of("evicted", "rolled", "undone", "sandboxed", "meshed")) {
            metrics.add("kube_deployment_spec_replicas", shop + "deployment=" + name, 0, ALWAYS, 1);
        }
        addPod(metrics, pod + "evicted-a-x", "ReplicaSet,owner_name=evicted-a", 0, ALWAYS, 8);
        addPod(metrics, pod + "evicted-b-x", "ReplicaSet,owner_name=evicted-b", 0, ALWAYS, 1);
        addPod(metrics, pod + "rolled-a-x", "ReplicaSet,owner_name=rolled-a", 0, 1500, 1);
        addPod(metrics, pod + "rolled-b-x", "ReplicaSet,owner_name=rolled-b", 1200, 6300, 1);
        addPod(metrics, pod + "rolled-a-y", "ReplicaSet,owner_name=rolled-a", 6000, ALWAYS, 1);
        addPod(metrics, pod + "undone-a-x", "ReplicaSet,owner_name=undone-a", 0, ALWAYS, 1);
        addPod(metrics, pod + "undone-b-x", "ReplicaSet,owner_name=undone-b", 1200, 2400, 2);
        addPod(metrics, pod + "sandboxed-a-x", "ReplicaSet,owner_name=sandboxed-a", 0, ALWAYS, 1);
        addPod(metrics, pod + "meshed-a-x", "ReplicaSet,owner_name=meshed-a", 0, 1200, 1);
        addPod(metrics, pod + "meshed-a-y", "ReplicaSet,owner_name=meshed-a", 3000, ALWAYS, 1);
        addPod(metrics, pod + "build-x", "Job,owner_name=build", 600, 1200, 2);
        addPod(metrics, pod + "stuck-x", "Job,owner_name=stuck", 600, ALWAYS, 2);
        String initRequests = "kube_pod_init_container_resource_requests";
        String sidecar = ",container=proxy,restart_policy=Always";
        metrics.add("kube_pod_status_phase", pod + "evicted-a-x,phase=Failed", 0, ALWAYS, 1)
                .add("kube_pod_info", pod + "evicted-a-x,node=n1", 0, ALWAYS, 1)
                .add("kube_pod_status_phase", pod + "evicted-b-x,phase=Running", 0, ALWAYS, 1)
                .add("kube_pod_info", pod + "evicted-b-x,node=n1", 0, ALWAYS, 1)
                .add("kube_pod_overhead_cpu_cores", pod + "sandboxed-a-x", 0, ALWAYS, 0.25)
                .add(initRequests, pod + "meshed-a-x,container=proxy,resource=cpu", 0, 1200, 0.5)
                .add("kube_pod_init_container_info", pod + "meshed-a-x" + sidecar, 0, 1200, 1)
                .add(initRequests, pod + "meshed-a-y,container=proxy,resource=cpu", 3000, ALWAYS, 0.5)
                .add("kube_pod_init_container_info", pod + "meshed-a-y" + sidecar, 3180, ALWAYS, 1)
                .add("kube_pod_status_phase", pod + "build-x,phase=Running", 600, 900, 1)
                .add("kube_pod_created", pod + "build-x", 600, 1200, START + 600.0)
                .add("kube_pod_start_time", pod + "build-x", 780, 1200, START + 780.0)
                .add("kube_pod_completion_time", pod + "build-x", 900, 1200, START + 900.0)
                .add("kube_pod_status_phase", pod + "stuck-x,phase=Pending", 600, ALWAYS, 1)
                .add("kube_node_info", "cluster=untidy,node=n1", 0, ALWAYS, 1)
                .add("kube_node_info", "cluster=untidy,node=n2", 600, 2400, 1)
                .add("kube_node_status_condition", "cluster=untidy,node=n2,condition=Ready,status=true", 600, 660, 0)
                .add("kube_node_status_condition", "cluster=untidy,node=n2,condition=Ready,status=true", 660, 2400, 1)
                .add("kube_node_spec_taint", "cluster=untidy,node=n2,key=leaving", 2370, 2400, 1);
        String karpenter = "cluster=untidy,node_name=n1,resource_type=cpu,instance_type=c6i.xlarge";
        metrics.add("karpenter_nodes_allocatable", karpenter + ",capacity_type=spot,nodepool=batch", 0, ALWAYS, 3.9)
                .add("karpenter_nodes_allocatable", karpenter, 0, 30, 3.9);
        // An exporter without honor_labels is replaced by one at the same address.
        for (int life = 0; life < 2; life++) {
            String labels = "cluster=untidy,pod=exporter-" + life + ",exported_pod=debug,namespace=shop";
            metrics.add("kube_pod_owner", labels, 3030 * life, life == 0 ? 3060 : ALWAYS, 1);
        }
    }

    @Test
    void requestsAreThoseOfTheRevisionThatRuns() {
        assertEquals(
                List.of(
                        "Deployment shop evicted 0:1 0 1",
                        "Deployment shop meshed 0:1 0 1.5",
                        "Deployment shop rolled 0:1 0 1 1200 1 6000 1",
                        "Deployment shop sandboxed 0:1 0 1.25",
                        "Deployment shop undone 0:1 0 1 1200 2 2460 1"),
                entries(untidy, "workloads"));
    }

    @Test
    void aPodsWaitForANodeIsNoPartOfItsRun() {
        assertEquals(List.of("Job shop build 2 600-720"), entries(untidy, "pods"));
    }

    @Test
    void thePodsThatRanAtTheStartHaveTheirNodes() {
        assertEquals(
                "[{\"kind\":\"Deployment\",\"namespace\":\"shop\",\"name\":\"evicted\",\"nodes\":{\"evicted-b-x\":\"n1\"}}]",
                untidy.json().path("placement").toString());
    }

    @Test
    void aNodeCountsFromWhenItIsReadyAndHasItsTaintsAndKarpentersLabels() {
        assertEquals(List.of("n1 0 14400 spot batch c6i.xlarge", "n2 660 2460 leaving"), entries(untidy, "nodes"));
    }

    private static void addProd(MadeUpMetrics metrics, String target, String prefix) {
        String shop = target + prefix + "namespace=shop,";
        String replicas = "kube_deployment_spec_replicas";
        metrics.add(replicas, shop + "deployment=web", 0, 600, 2)
                .add(replicas, shop + "deployment=web", 600, ALWAYS, 6)
                .add(replicas, shop + "deployment=deleted", 1200, 2400, 1)
                .add(replicas, shop + "deployment=missed", 0, 1200, 2)
                .add(replicas, shop + "deployment=missed", 3600, ALWAYS, 2)
                .add(replicas, shop + "deployment=recreated", 0, 1200, 2)
                .add(replicas, shop + "deployment=recreated", 3600, ALWAYS, 2)
                .add("kube_deployment_created", shop + "deployment=recreated", 3600, ALWAYS, START + 3590.0)
                .add("kube_statefulset_replicas", shop + "statefulset=db", 0, ALWAYS, 3);
        for (String set : List.of(
                "web-1,owner_kind=Deployment,owner_name=web",
                "web-2,owner_kind=Deployment,owner_name=web",
                "api-1,owner_kind=Rollout,owner_name=api",
                "api-2,owner_kind=Rollout,owner_name=api",
                "bare,owner_kind=<none>")) {
            metrics.add("kube_replicaset_owner", shop + "replicaset=" + set, 0, ALWAYS, 1)
                    .add(
                            "kube_replicaset_spec_replicas",
                            shop + "replicaset=" + set.replaceFirst(",.*", ""),
                            0,
                            ALWAYS,
                            2);
        }
        String pod = shop + prefix + "pod=";
        addPod(metrics, pod + "web-1-x", "ReplicaSet,owner_name=web-1", 0, 3300, 0.5);
        addPod(metrics, pod + "web-2-x", "ReplicaSet,owner_name=web-2", 3000, ALWAYS, 0.25);
        String proxy = pod + "web-2-x,container=proxy,";
        metrics.add("kube_pod_init_container_resource_requests", proxy + "resource=cpu", 3000, ALWAYS, 0.1)
                .add("kube_pod_init_container_info", proxy + "restart_policy=Always", 3000, ALWAYS, 1);
        addPod(metrics, pod + "logs-x", "DaemonSet,owner_name=logs", 0, ALWAYS, 0.1);
        addPod(metrics, pod + "debug", "<none>", 600, 1200, 1);
        addPod(metrics, pod + "report-7-x", "Job,owner_name=report-7", 900, ALWAYS, 2);
        metrics.add("kube_pod_status_phase", pod + "debug,phase=Running", 600, 1200, 1)
                .add("kube_pod_status_phase", pod + "report-7-x,phase=Running", 900, 1510, 1)
                .add("kube_pod_status_phase", pod + "report-7-x,phase=Running", 1510, ALWAYS, 0)
                .add("kube_pod_created", pod + "report-7-x", 900, ALWAYS, START + 890.0)
                .add("kube_pod_completion_time", pod + "report-7-x", 1510, ALWAYS, START + 1510.0)
                .add("kube_job_owner", shop + "job_name=report-7,owner_kind=CronJob,owner_name=report", 900, ALWAYS, 1)
                .add("kube_node_info", target + "node=n1,provider_id=aws:///i-1", 0, ALWAYS, 1)
                .add("kube_node_labels", target + "node=n1,label_eks_amazonaws_com_capacity_type=SPOT", 0, ALWAYS, 1)
                .add("kube_node_status_capacity", target + "node=n1,resource=nvidia_com_gpu", 0, ALWAYS, 1)
                .add("kube_node_info", target + "node=n2", 600, 1800, 1)
                .add("kube_node_info", target + "node=n2", 6000, 7200, 1)
                .add("kube_node_status_capacity", target + "node=n2,resource=cpu", 600, 1800, 4)
                .add("kube_node_status_capacity", target + "node=n2,resource=cpu", 6000, 7200, 8);
    }

    private static void addPod(MadeUpMetrics metrics, String pod, String owner, int from, int to, double cores) {
        metrics.add("kube_pod_owner", pod + ",owner_kind=" + owner, from, to, 1)
                .add("kube_pod_container_resource_requests", pod + ",container=app,resource=cpu", from, to, cores);
    }

    @AfterAll
    static void stop() {
        if (prometheus != null) {
            prometheus.close();
        }
    }

    private static Run history(String... options) {
        return LoopbackPrometheus.history(prometheus.url(), END, options);
    }

    /** The values of each entry of a list, in the file's order and without its punctuation. */
    private static List<String> entries(Run run, String list) {
        return run.json()
                .path(list)
                .valueStream()
                .map(JsonNode::toString)
                .map(entry -> entry.replaceAll("\"[^\"]*\":|[\"{}\\[\\]]", "")
                        .replace(',', ' ')
                        .strip())
                .toList();
    }

    @Test
    void eachWorkloadCountsOnceAndIsZeroOnlyWhileItIsDeleted() {
        assertEquals(
                List.of(
                        "Rollout shop api 0:4",
                        "ReplicaSet shop bare 0:2",
                        "StatefulSet shop db 0:3",
                        "Deployment shop deleted 1200:1 2460:0",
                        "Deployment shop missed 0:2",
                        "Deployment shop recreated 0:2 1260:0 3600:2",
                        "Deployment shop web 0:2 600:6 0 0.5 3000 0.35"),
                entries(prod, "workloads"));
    }

    @Test
    void aPodWithoutReplicasHoldsRoomUntilItEnds() {
        assertEquals(List.of("Pod shop debug 1 600-1260", "CronJob shop report 2 890-1510"), entries(prod, "pods"));
    }

    @Test
    void eachLifeOfANodeHasItsOwnLabelsAndShape() {
        assertEquals(
                List.of("n1 0 14400 aws:///i-1 SPOT 1", "n2 600 1860 4", "n2 6000 7260 8"), entries(prod, "nodes"));
        assertTrue(prod.out().contains("eks.amazonaws.com/capacityType")
                && prod.out().contains("nvidia.com/gpu"));
        assertEquals(List.of("kube_node_labels", "kube_pod_info"), prod.json().findValuesAsString("series"));
        assertTrue(prod.err().contains("--metric-labels-allowlist=nodes=[*]"), prod.err());
    }

    @ParameterizedTest(name = "at steps of {0}")
    @CsvSource({"1m, 0:9 1860:4 7200:5, 3660 7200", "1s, 0:9 1800:4 7200:5, 3571 7200"})
    void aGapIsNoScaleToZeroAndARestartNoSecondWorkload(String step, String replicas, String gap) {
        Run dev = history("--match=cluster=dev", "--step", step);

        assertEquals(List.of("Deployment shop web " + replicas), entries(dev, "workloads"));
        assertEquals(List.of("n1 0 14400"), entries(dev, "nodes"));
        assertEquals(List.of(gap), entries(dev, "gaps"));
    }

    @ParameterizedTest
    @CsvSource({"--step=1m, 4 clusters", "--match=cluster=~prod|dev, 2 clusters", "--match=cluster=edge, site=\"west\""
    })
    void severalClustersAreRefused(String option, String message) {
        Run run = history(option);

        assertEquals(2, run.code(), run.err());
        assertTrue(run.err().contains(message), run.err());
    }

    @Test
    void aServerThatGoesAwayMidwayLeavesNoFile(@TempDir Path folder) throws IOException, InterruptedException {
        Path out = folder.resolve("history.json");
        LoopbackPrometheus doomed =
                new LoopbackPrometheus(folder, new MadeUpMetrics(30).add("kube_node_info", "node=n1", 0, ALWAYS, 1));
        try (doomed;
                StandInPrometheus relay = new StandInPrometheus(exchange -> {
                    if (StandInPrometheus.asksForDeployments(exchange)) {
                        doomed.close();
                    }
                    try (InputStream body = URI.create(doomed.url() + exchange.getRequestURI())
                            .toURL()
                            .openStream()) {
                        StandInPrometheus.answer(
                                exchange, 200, new String(body.readAllBytes(), StandardCharsets.UTF_8));
                    }
                })) {
            Run run = LoopbackPrometheus.history(relay.url(), END, "--out", out.toString());

            assertEquals(3, run.code(), run.err());
            assertTrue(relay.requests.stream().anyMatch(request -> request.contains("query_range")));
            assertFalse(Files.exists(out));
        }
    }
}
