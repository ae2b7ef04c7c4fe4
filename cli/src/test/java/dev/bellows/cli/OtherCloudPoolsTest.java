package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pools of Hetzner, DigitalOcean, Cluster API, OpenShift and Rancher. */
class OtherCloudPoolsTest {
    private static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";

    private static String read(String folder, String... files) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String file : files) {
            text.append("\n---\n")
                    .append(Files.readString(Path.of(
                            System.getProperty("bellows.root"), "cli/src/test/resources/cases/clouds", folder, file)));
        }
        return text.toString();
    }

    private static String hetzner() throws IOException {
        return read("hetzner-pool-maximum", "cluster.yaml", "app.yaml");
    }

    private static String clusterApi() throws IOException {
        return read("cluster-api-from-zero", "cluster.yaml", "machines.yaml", "app.yaml");
    }

    /** The plan, which the scenario that init writes must give too. */
    private static CaseAnswer plan(String input) {
        CaseAnswer answer = new CaseAnswer(Run.plan(input, "-o", "json").json());
        String scenario = Run.of(new Environment(Map.of(), false), input, new String[] {"init", "-"})
                .out();
        assertEquals(
                answer.json().get("nodeGroups"),
                Run.plan(scenario + "\n---\n" + input, "-o", "json").json().get("nodeGroups"));
        return answer;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        as given                 | demo-cp-1                 | demo-cp-1
        known by its name alone  | hcloud/node-group: burst  | other: label
        without the provider     | --cloud-provider=hetzner, | ''
        """)
    void hetznerPoolStopsAtItsMaximum(String name, String from, String to) throws IOException {
        CaseAnswer answer = plan(hetzner().replace(from, to));

        assertEquals(2, answer.added("burst"));
        assertEquals(3, answer.stuck());
        assertEquals("NotAutoscaled", answer.verdict("demo-static-1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {} | 3
        {"taints": [{"key": "db", "effect": "NoSchedule"}]} | 0
        """)
    void emptyHetznerPoolHasItsConfiguredTaints(String config, int added) throws IOException {
        String encoded = Base64.getEncoder()
                .encodeToString(("{\"nodeConfigs\": {\"spare\": " + config + "}}").getBytes(StandardCharsets.UTF_8));
        String input = hetzner()
                .replace(
                        ":burst']",
                        ":burst', '--nodes=0:9:cpx31:nbg1:spare']\n        env: [{name: HCLOUD_CLUSTER_CONFIG, value: '"
                                + encoded + "'}]");

        assertEquals(added, Math.min(3, plan(input).added("spare")));
    }

    @Test
    void userNamesThePoolLabel() throws IOException {
        String input = hetzner()
                .replace("hcloud/node-group", "example.com/pool")
                .replace("hcloud:", "other:")
                .replace("=hetzner", "=other")
                .replace("CPX31:FSN1:", "");
        CaseAnswer answer = new CaseAnswer(Run.plan(input, "--set", "nodePoolLabel=example.com/pool", "-o", "json")
                .json());

        assertEquals(2, answer.added());
        assertEquals("NotAutoscaled", answer.verdict("demo-static-1"));
    }

    @Test
    void hetznerGetsItsOwnAdvice() throws IOException {
        Run run = Run.plan(read("hetzner-pool-maximum", "app.yaml")
                        .replace("      containers:", "      nodeSelector: {tier: web}\n      containers:")
                + """
            ---
            {apiVersion: bellows.dev/v1, kind: Scenario, spec: {platform: hetzner,
              nodeGroups: [{name: web, capacity: {cpu: 4, memory: 8Gi}, labels: {tier: web}, hasHadNode: false}]}}
            """);

        run.assertSays("HCLOUD_CLUSTER_CONFIG tier=web");
        assertTrue(run.err().contains("bellows pricing import hetzner"), run.err());
        assertFalse(run.out().contains("node-template"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        as given          | demo-cp-4xk2m           | demo-cp-4xk2m     | 2
        a pool            | kind: MachineDeployment | kind: MachinePool | 2
        a set             | kind: MachineDeployment | kind: MachineSet  | 2
        a lower maximum   | max-size: '4'           | max-size: '1'     | 1
        a bad maximum     | max-size: '4'           | max-size: four    | 0
        no memory         | /memory: 128G           | /other: 128G      | 0
        tainted           | /memory: 128G           | /memory: 128G, capacity.cluster-autoscaler.kubernetes.io/taints: 'a=b:NoSchedule' | 0
        another namespace | [--cloud-provider=clusterapi] | [--cloud-provider=clusterapi, '--node-group-auto-discovery=clusterapi:namespace=x'] | 0
        its own cluster   | [--cloud-provider=clusterapi] | [--cloud-provider=clusterapi, '--node-group-auto-discovery=clusterapi:clusterName=demo'] | 2
        """)
    void clusterApiGrowsFromZero(String name, String from, String to, int added) throws IOException {
        CaseAnswer answer = plan(clusterApi().replace(from, to));

        assertEquals(added, answer.added("highmem"));
        assertEquals(2 - added, answer.stuck());
    }

    @Test
    void clusterApiLimitsGpusByItsOwnLabel() {
        CaseAnswer answer = CaseAnswer.of("clouds/gpu-limit-cluster-api", "plan input.yaml");

        assertEquals(2, answer.added());
        assertEquals(3, answer.stuck());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, metadata: {name: big, annotations: {machine.openshift.io/cluster-api-autoscaler-node-group-max-size: '3', machine.openshift.io/vCPU: '4', machine.openshift.io/memoryMb: '16384'}}, spec: {replicas: 0}}
        {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: demo}, spec: {rkeConfig: {machinePools: [{name: big, quantity: 0, machineDeploymentAnnotations: {cluster.provisioning.cattle.io/autoscaler-min-size: '0', cluster.provisioning.cattle.io/autoscaler-max-size: '3', cluster.provisioning.cattle.io/autoscaler-resource-cpu: '4', cluster.provisioning.cattle.io/autoscaler-resource-memory: 8Gi, cluster.provisioning.cattle.io/autoscaler-resource-ephemeral-storage: 50Gi}}]}}}
        [{id: 1f2e, name: big, size: s-4vcpu-8gb, auto_scale: true, max_nodes: 3}]
        {kubernetes_cluster: {name: demo, region: fra1, node_pools: [{id: 1f2e, name: big, size: s-4vcpu-8gb, count: 0, auto_scale: true, max_nodes: 3}]}}
        """)
    void emptyPoolGrowsToItsMaximum(String pool) throws IOException {
        CaseAnswer answer = plan(read("hetzner-pool-maximum", "app.yaml") + "---\n" + pool);

        assertEquals(3, answer.added("big"));
        assertEquals(2, answer.stuck());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        capacity.cluster-autoscaler.kubernetes.io/gpu-count: '1'
        machine.openshift.io/GPU: '1'
        """)
    void openShiftTakesEveryGpuForNvidias(String annotation) throws IOException {
        String app = read("hetzner-pool-maximum", "app.yaml").replace("requests: {", "requests: {nvidia.com/gpu: 1, ");

        assertEquals(3, plan(app + """
            ---
            {apiVersion: machine.openshift.io/v1beta1, kind: MachineSet, spec: {replicas: 0}, metadata: {name: gpu, annotations: {
              machine.openshift.io/cluster-api-autoscaler-node-group-max-size: '3', machine.openshift.io/vCPU: '16',
              machine.openshift.io/memoryMb: '65536', %s}}}
            """.formatted(annotation)).added("gpu"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        null          | random
        []            | random
        [least_waste] | least-waste
        """)
    void digitalOceanChoosesAtRandomUnlessTold(String expanders, String chain) throws IOException {
        CaseAnswer answer = plan(read("hetzner-pool-maximum", "app.yaml") + """
            ---
            {name: demo, region: fra1, cluster_autoscaler_configuration: {expanders: %s},
              node_pools: [{id: 1f2e, name: big, size: s-4vcpu-8gb, auto_scale: true, max_nodes: 3}]}
            """.formatted(expanders));

        assertEquals(chain, answer.json().at("/expanders/0").asString());
    }

    @Test
    void digitalOceanIsAdvisedOnlyWhatDoctlSets() throws IOException {
        Run run =
                Run.of(new Environment(Map.of(), false), read("hetzner-pool-maximum", "app.yaml") + """
            ---
            {apiVersion: bellows.dev/v1, kind: Scenario, spec: {platform: digitalocean, duration: 2h,
              events: [{at: 5m, scale: {workload: deployment/web, replicas: 1}}],
              nodeGroups: [{name: web, capacity: {cpu: 4, memory: 8Gi}, hourlyPrice: 1}]}}
            """, new String[] {
                    "optimize", "-", "--effort=1", "-o=json"
                });

        run.assertSays("doctl kubernetes cluster update");
        run.assertSays("--scale-down-unneeded-time=");
        assertFalse(run.out().contains("delay-after-add"), run.out());
    }

    @Test
    void machineTemplatePublishesTheCapacity() throws IOException {
        plan(clusterApi().replace(CAPACITY, "unrelated/") + """
            ---
            {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereMachineTemplate,
              metadata: {name: demo-highmem, namespace: fleet}, status: {capacity: {cpu: 16, memory: 256Gi}}}
            """).assertGrows(1);
    }
}
