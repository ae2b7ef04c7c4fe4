package dev.bellows.scenarios.kubernetes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.expanders.PriorityTable;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Source;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other people's manifests, against totals that were computed without Bellows. */
class RealManifestsTest {
    private static final Path MANIFESTS = Path.of(System.getProperty("bellows.root"), "../shared/data/manifests");

    @BeforeEach
    void needTheFiles() {
        assumeTrue(Files.isDirectory(MANIFESTS));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "apps/online-boutique.yaml, 12, 1570, 1368Mi",
        "apps/argo-cd-install.yaml, 7, 0, 0",
        "kube-prometheus/blackboxExporter-deployment.yaml, 1, 30, 60Mi",
        "kube-prometheus/grafana-deployment.yaml, 1, 100, 100Mi",
        "kube-prometheus/kubeStateMetrics-deployment.yaml, 1, 40, 230Mi",
        "kube-prometheus/prometheusAdapter-deployment.yaml, 2, 204, 360Mi",
        "kube-prometheus/prometheusOperator-deployment.yaml, 1, 110, 120Mi",
        // Each pod has 10m and 50Mi more than its file says, for the operator's config-reloader.
        "kube-prometheus/alertmanager-alertmanager.yaml, 3, 42, 450Mi",
        "kube-prometheus/prometheus-prometheus.yaml, 2, 20, 900Mi",
        "dumps/eks-pods.json, 6, 725, 524Mi",
        "dumps/aks-pods.json, 10, 980, 1399Mi",
        "cluster-autoscaler/aws-autodiscover.yaml, 1, 100, 600Mi",
        "cluster-autoscaler/aws-multi-asg.yaml, 1, 100, 600Mi",
        "knative/autoscale-go.yaml, 0, 0, 0",
        // 5 pods of a Deployment, and 10 of Knative Services with 25m for each queue-proxy.
        "knative/dataplane-probe-setup.yaml, 15, 250, 0",
        // Each server has 30m more than its file says, for Agones' sidecar.
        "agones/fleet.yaml, 2, 100, 128Mi",
        "agones/fleet-all-fields.yaml, 2, 60, 0",
        "kueue/sample-cronjob.yaml, 3, 3000, 600Mi",
        "hpa-vpa/vpa-hamster.yaml, 2, 200, 100Mi",
        "hpa-vpa/bank-frontend.yaml, 1, 250, 512Mi",
        "hpa-vpa/php-apache.yaml, 1, 200, 0",
        "hpa-vpa/php-apache-hpa.yaml, 0, 0, 0",
        "kueue/sample-job.yaml, 3, 3000, 600Mi",
        "kueue/sample-job-partial-admission.yaml, 20, 20000, 4000Mi",
    })
    void countsPods(String file, int pods, long millis, String memory) {
        Input input = read(file);
        Resources sum = requests(input.inventory().pods().stream());
        int count = input.inventory().pods().size();
        for (Workload workload : input.inventory().workloads()) {
            sum = sum.plus(workload.shape().requests().times(workload.replicas()));
            count += workload.replicas();
        }
        assertEquals(pods, count);
        assertAmounts(millis, memory, sum);
        if (file.startsWith("kueue/")) {
            input.assertWarns("no queue is in the input");
        } else {
            input.assertSilent();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "kube-prometheus/nodeExporter-daemonset.yaml, 112, 200Mi",
        "daemonsets/aws-k8s-cni.yaml, 50, 0",
        "daemonsets/nvidia-device-plugin.yml, 0, 0",
        "daemonsets/gpu-feature-discovery.yaml, 0, 0",
    })
    void readsDaemonSets(String file, long millis, String memory) {
        Input input = read(file);
        assertAmounts(
                millis,
                memory,
                Input.only(input.inventory().daemonSets()).shape().requests());
        input.assertSilent();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "dumps/gke-nodes.yaml, 2, 3860, 11831631872",
        "dumps/eks-nodes.json, 2, 15820, 63749783552",
        "dumps/aks-node.yaml, 1, 7820, 29100183552",
    })
    void readsNodes(String file, int count, long millis, String memory) {
        Input input = read(file);
        List<NodeObject> nodes = input.inventory().nodes();
        assertEquals(count, nodes.size());
        assertAmounts(
                millis, memory, nodes.stream().map(NodeObject::allocatable).reduce(Resources.NONE, Resources::plus));
        for (NodeObject node : nodes) {
            assertTrue(node.labels().keySet().containsAll(List.of(Labels.ZONE, Labels.INSTANCE_TYPE)));
            assertTrue(node.providerId().isPresent());
        }
        input.assertSilent();
    }

    @ParameterizedTest(name = "nodes *{0}")
    @CsvSource({"95cn, 53, 1840, 3211662336", "w6zl, 29, 1116, 3021842048", "'', 82, 2956, 6233504384"})
    void aDumpsPodsCountOnce(String node, int count, long millis, String memory) {
        List<Pod> pods = read("dumps/gke-get-all.yaml").inventory().pods().stream()
                .filter(pod -> pod.node().orElse("").endsWith(node))
                .toList();
        assertEquals(count, pods.size());
        assertAmounts(millis, memory, requests(pods.stream()));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "apps/online-boutique.yaml, 35",
        "apps/argo-cd-install.yaml, 59",
        "kube-prometheus/alertmanager-alertmanager.yaml, 1",
        "kube-prometheus/blackboxExporter-deployment.yaml, 1",
        "kube-prometheus/grafana-deployment.yaml, 1",
        "kube-prometheus/kubeStateMetrics-deployment.yaml, 1",
        "kube-prometheus/nodeExporter-daemonset.yaml, 1",
        "kube-prometheus/prometheus-prometheus.yaml, 1",
        "kube-prometheus/prometheusAdapter-deployment.yaml, 1",
        "kube-prometheus/prometheusOperator-deployment.yaml, 1",
        "daemonsets/aws-k8s-cni.yaml, 6",
        "daemonsets/nvidia-device-plugin.yml, 1",
        "daemonsets/gpu-feature-discovery.yaml, 1",
        "dumps/gke-get-all.yaml, 358",
        "dumps/gke-nodes.yaml, 2",
        "dumps/eks-nodes.json, 2",
        "dumps/eks-pods.json, 6",
        "dumps/aks-node.yaml, 1",
        "dumps/aks-pods.json, 10",
        "cluster-autoscaler/aws-autodiscover.yaml, 6",
        "cluster-autoscaler/aws-multi-asg.yaml, 6",
        "knative/dataplane-probe-setup.yaml, 4",
        "agones/fleet.yaml, 1",
        "agones/fleet-all-fields.yaml, 1",
        "kueue/sample-job.yaml, 1",
        "kueue/sample-job-partial-admission.yaml, 1",
        "kueue/sample-cronjob.yaml, 1",
        "hpa-vpa/vpa-hamster.yaml, 2",
        "hpa-vpa/bank-frontend.yaml, 3",
        "hpa-vpa/php-apache.yaml, 2",
    })
    void countsObjects(String file, int count) {
        assertEquals(count, objects(file).size());
    }

    @Test
    void aDumpsFinishedPodsAreLeftOut() {
        String file = "dumps/gke-get-all.yaml";
        long listed = objects(file).stream().filter("Pod"::equals).count();
        assertEquals(9, listed - read(file).inventory().pods().size());
    }

    @Test
    void theWorkloadsOfAFolderAddUp() {
        List<Workload> workloads = Input.read(Folders.files(MANIFESTS.resolve("kube-prometheus")).stream()
                        .map(Source::file)
                        .toList())
                .inventory()
                .workloads();
        assertEquals(7, workloads.size());
        assertEquals(11, workloads.stream().mapToInt(Workload::replicas).sum());
        assertAmounts(
                546,
                "2220Mi",
                workloads.stream()
                        .map(workload -> workload.shape().requests().times(workload.replicas()))
                        .reduce(Resources.NONE, Resources::plus));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "kube-prometheus, .*Budget.yaml, 3",
        "cluster-autoscaler, priority.*, 1",
        "eksctl, .*, 6",
        "agones, .*autoscaler.yaml, 3",
        "kueue, .*(setup|taints).yaml, 3",
        "hpa-vpa, .*-hpa.yaml, 2",
    })
    void theOtherFilesStandForNoPods(String folder, String names, int count) {
        List<Source> files = Folders.files(MANIFESTS.resolve(folder)).stream()
                .filter(file -> file.getFileName().toString().matches(names))
                .map(Source::file)
                .toList();
        Inventory inventory = Input.read(files).inventory();
        assertEquals(count, files.size());
        assertEquals(
                0,
                inventory.pods().size()
                        + inventory.workloads().size()
                        + inventory.daemonSets().size());
    }

    @Test
    void aDumpsControllersLackNoPods() {
        Inventory dump = read("dumps/gke-get-all.yaml").inventory();
        for (Workload workload : dump.workloads()) {
            long own = dump.pods().stream()
                    .filter(pod -> pod.workload().equals(Optional.of(workload.ref())))
                    .count();
            assertEquals(workload.replicas(), own, workload.ref().toString());
        }
    }

    @Test
    void everyFileCanBeRead() throws IOException {
        try (Stream<Path> files = Files.walk(MANIFESTS)) {
            List<String> warnings = files.filter(file -> file.toString().matches(".*\\.(ya?ml|json)"))
                    .flatMap(file -> Input.read(List.of(Source.file(file))).warnings().stream())
                    .filter(warning -> !warning.contains("not modelled") && !warning.contains("is not bound"))
                    .filter(warning -> !warning.contains("no queue is in the input"))
                    // The GKE dump was published without its containers' commands.
                    .filter(warning -> !warning.contains("its command line is not in the manifest"))
                    .toList();
            assertEquals(List.of(), warnings);
        }
    }

    @Test
    void readsThePriorityConfigMap() {
        PriorityTable table = read("cluster-autoscaler/priority-expander-configmap.yaml")
                .inventory()
                .priorityTables()
                .values()
                .iterator()
                .next();
        assertEquals(List.of(50L, 10L), List.copyOf(table.patterns().keySet()));
    }

    /** The kind of each object. */
    private static List<String> objects(String file) {
        List<String> kinds = new ArrayList<>();
        Source.file(MANIFESTS.resolve(file)).read(object -> kinds.add(object.kind()));
        return kinds;
    }

    private static Input read(String file) {
        return Input.read(List.of(Source.file(MANIFESTS.resolve(file))));
    }

    private static Resources requests(Stream<Pod> pods) {
        return pods.map(pod -> pod.shape().requests()).reduce(Resources.NONE, Resources::plus);
    }

    private static void assertAmounts(long millis, String memory, Resources actual) {
        assertEquals(
                Resources.of(millis, Quantities.parse(Resources.MEMORY, memory)),
                Resources.of(actual.cpuMillis(), actual.memoryBytes()));
    }
}
