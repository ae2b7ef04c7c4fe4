package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitKarpenterTest {
    private static final String EKS = "eks.amazonaws.com/nodegroup: Web_1";

    @TempDir
    Path folder;

    private String dump(String labels, String type, String zone, String provider, String selector) throws IOException {
        String text = """
                apiVersion: v1
                kind: Node
                metadata:
                  name: n1
                  labels: {%s, team: shop, node.kubernetes.io/instance-type: %s, topology.kubernetes.io/zone: %s}
                spec: {providerID: "%s"}
                status: {capacity: {cpu: 8, memory: 31Gi, pods: 100, ephemeral-storage: 79.9Gi}}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: app}
                spec:
                  replicas: 2
                  selector: {matchLabels: {app: app}}
                  template:
                    metadata: {labels: {app: app}}
                    spec:
                      nodeSelector: {%s}
                      containers: [{name: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
                """.formatted(labels, type, zone, provider, selector);
        return Files.writeString(folder.resolve("cluster.yaml"), text).toString();
    }

    private String eks(String selector) throws IOException {
        return dump(EKS, "m5.2xlarge", "us-east-1a", "aws:///us-east-1a/i-1", selector);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            team: shop | team: shop                         | true
            team: shop | eks.amazonaws.com/nodegroup: Web_1 | false
            eks.amazonaws.com/nodegroup: Web_1 | eks.amazonaws.com/nodegroup: Web_1 | true
            team: shop | name: web-1                        | true
            team: shop | volumeSize: 80Gi                   | true
            team: shop | maxPods: 100                       | true
            team: shop | cpu: "40"                          | true
            """)
    void theObjectsMatchTheGroup(String selector, String line, boolean written) throws IOException {
        Run init = Run.bellows("init", eks(selector), "--karpenter", "--set", "nodeGroups[0].maxSize=5");

        assertEquals(0, init.code(), init.err());
        assertEquals(written, init.out().split("---", 2)[1].contains(line), init.out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            eks.amazonaws.com/nodegroup: web | m5.2xlarge      | us-east-1a | aws:///us-east-1a/i-1
            agentpool: web                   | Standard_D8s_v5 | eastus-1   | azure:///subscriptions/s/vm/0
            """)
    void bothStartOnTodaysNodesAndOnlyKarpenterShrinksThem(String label, String type, String zone, String provider)
            throws IOException {
        String dump = dump(label, type, zone, provider, "team: shop");
        String move = folder.resolve("move.yaml").toString();
        assertEquals(0, Run.bellows("init", dump, "--karpenter", "--out", move).code());

        Run pools = Run.bellows("simulate", dump, move, "-o", "json");
        Run groups = Run.bellows("simulate", dump, move, "-o", "json", "--set", "nodeAutoscaler=cluster-autoscaler");

        pools.assertSays("Underutilized");
        assertFalse(pools.out().contains("Drifted"), pools.out());
        assertEquals(0, groups.code(), groups.err());
        assertFalse(groups.out().contains("Underutilized"), groups.out());
    }

    @Test
    void podsThatNoPoolCanServeAreNamed() throws IOException {
        Run init = Run.bellows("init", eks("kubernetes.io/hostname: n1"), "--karpenter");

        assertTrue(init.err().contains("default/app [pods-select-no-nodepool]"), init.err());
    }

    @Test
    void anotherCloudIsRefused() throws IOException {
        String dump = dump(
                "cloud.google.com/gke-nodepool: web", "e2-standard-8", "us-central1-a", "gce://p/us-central1-a/n1", "");

        Run.bellows("init", dump, "--karpenter").assertRefused("only for AWS and Azure");
    }

    @Test
    void karpenterCannotTakeOverWithoutAPool() throws IOException {
        Run.bellows("plan", eks(""), "--set", "nodeAutoscaler=karpenter").assertRefused("has no pool");
    }

    @ParameterizedTest
    @CsvSource({"agentpool, web, false", "kubernetes.azure.com/ebpf-dataplane, cilium, true"})
    void carriesOnlyTheLabelsThatAzuresCrdAllows(String key, String value, boolean carried) throws IOException {
        String labels = "agentpool: web, kubernetes.azure.com/ebpf-dataplane: cilium";
        String dump = dump(labels, "Standard_D8s_v5", "eastus-1", "azure:///subscriptions/s/vm/0", key + ": " + value);
        Run init = Run.bellows("init", dump, "--karpenter");

        assertEquals(carried, init.out().split("---", 2)[1].contains(key), init.out());
        assertEquals(!carried, init.err().contains("pods-select-no-nodepool"), init.err());
    }

    @Test
    void anInputWithoutNodesIsNotBlamedOnASetting() {
        Path scenario = Path.of(System.getProperty("bellows.root"), "scenarios/examples/threshold.yaml");

        Run.bellows("init", scenario.toString(), "--karpenter").assertRefused("error: there is nothing to infer");
    }
}
