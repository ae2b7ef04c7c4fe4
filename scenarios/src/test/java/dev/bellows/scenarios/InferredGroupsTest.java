package dev.bellows.scenarios;

import static dev.bellows.scenarios.Dumps.EKS_POOL;
import static dev.bellows.scenarios.Dumps.assertWarnsOnce;
import static dev.bellows.scenarios.Dumps.aws;
import static dev.bellows.scenarios.Dumps.eks;
import static dev.bellows.scenarios.Dumps.gke;
import static dev.bellows.scenarios.Dumps.group;
import static dev.bellows.scenarios.Dumps.groups;
import static dev.bellows.scenarios.Dumps.growth;
import static dev.bellows.scenarios.Dumps.inferred;
import static dev.bellows.scenarios.Dumps.node;
import static dev.bellows.scenarios.Examples.HEAD;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.load;
import static dev.bellows.scenarios.Examples.loader;
import static dev.bellows.scenarios.Examples.refusal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is inferred from nodes alone. */
class InferredGroupsTest {
    private static double listPrice(String type, boolean spot) {
        return Catalog.builtIn(Cloud.AWS).find(type).orElseThrow().hourly(spot).orElseThrow();
    }

    @ParameterizedTest(name = "{0}")
    @ValueSource(
            strings = {
                EKS_POOL,
                "alpha.eksctl.io/nodegroup-name",
                "kubernetes.azure.com/agentpool",
                "agentpool",
                "kops.k8s.io/instancegroup"
            })
    void aPoolIsOneGroupOverItsZones(String label) {
        Scenario scenario = inferred(
                aws("n1", "b", "m5.xlarge", label + ": web"),
                aws("n2", "a", "m5.xlarge", label + ": web"),
                aws("n3", "a", "m5.xlarge", label + ": db"));

        assertEquals("web=2(0..1000) db=1(0..1000)", groups(scenario));
        assertEquals(List.of("us-east-1b", "us-east-1a"), group(scenario, "web").zones());
        assertWarnsOnce(scenario, "assumed: minSize 0 and maxSize 1000 or more for web, db");
    }

    @Test
    void aGkePoolIsOneGroupInEachZoneAndIsKeptLevel() {
        Scenario scenario = inferred(gke("web", "aaaaaaaa", "a"), gke("web", "bbbbbbbb", "b"), deployment("app", 18));

        assertEquals("web-us-central1-a+2 web-us-central1-b+2", growth(scenario));
        assertWarnsOnce(scenario, "balance-similar-node-groups=true");
    }

    @Test
    void nodesWithoutAPoolAreGroupedByShape() {
        String tainted = node("n3", "", "a: b").replace("spec: {", "spec: {taints: [{key: db, effect: NoSchedule}], ");
        String leaving = node("n4", "", "a: b")
                .replace(
                        "spec: {",
                        "spec: {taints: [{key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule}], ");
        Scenario scenario = inferred(
                node("n1", "", "a: b"),
                node("n2", "", "a: b").replace("16070000", "16069000"),
                tainted,
                leaving,
                node("n5", "", "node.kubernetes.io/instance-type: big"));

        assertEquals("4cpu-15gi=3(0..1000) 4cpu-15gi-2=1(0..1000) big=1(0..1000)", groups(scenario));
        assertWarnsOnce(scenario, "like machines are assumed to be one");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            aws:///eu-west-1a/i-1             | a: b                                            | aws   | eu-west-1
            aws:///us-west-2-lax-1a/i-1       | a: b                                            | aws   | us-west-2
            gce://p/europe-west4-b/n1         | a: b                                            | gcp   | europe-west4
            azure:///subscriptions/s/x/vm     | topology.kubernetes.io/zone: westeurope-2       | azure | westeurope
            azure:///subscriptions/s/x/vm     | failure-domain.beta.kubernetes.io/region: japan | azure | japan
            ''                                | cloud.google.com/gke-nodepool: a, topology.kubernetes.io/zone: us-east1-b | gcp | us-east1
            ''                                | node.kubernetes.io/instance-type: m5.large, topology.kubernetes.io/region: sa-east-1 | aws | sa-east-1
            """)
    void findsTheCloudAndRegion(String providerId, String labels, String cloud, String region) {
        String yaml = loader(node("n1", providerId, labels)).infer().yaml();

        assertTrue(yaml.contains("    cloud: " + cloud + "\n    region: " + region + "\n"), yaml);
    }

    @Test
    void anotherCloudsMachineIsNotPricedByItsNamesake() {
        Scenario scenario = inferred(node("n1", "openstack:///1234", "node.kubernetes.io/instance-type: m5.large"));

        assertTrue(scenario.plan().cost().hourlyBefore().isEmpty());
    }

    @Test
    void aNewNodeLacksTheLabelsOfOneNode() {
        Scenario scenario = inferred(aws(
                "n1",
                "a",
                "m5.xlarge",
                EKS_POOL + ": web, team: a, alpha.eksctl.io/instance-id: i-9, csi/node: n1, id: i-n1"));

        assertEquals(
                Set.of(EKS_POOL, "team", Labels.OS, Labels.ARCH, Labels.INSTANCE_TYPE),
                group(scenario, "web").node().labels().keySet());
        assertEquals("n1", scenario.cluster().nodes().get(0).spec().labels().get("csi/node"));
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            karpenter.sh/nodepool: a                                       | Karpenter's nodes
            karpenter.sh/nodepool: a, eks.amazonaws.com/compute-type: auto | EKS Auto Mode nodes
            eks.amazonaws.com/compute-type: fargate                        | Fargate nodes
            type: virtual-kubelet                                          | virtual nodes
            node-role.kubernetes.io/control-plane: ""                      | control-plane nodes
            """)
    void someNodesAreInNoGroupWhateverSelectsThem(String labels, String sort) {
        String nodes = String.join(
                "\n---\n",
                eks("n1", "a", "web"),
                aws("x1", "a", "m5.xlarge", EKS_POOL + ": web, " + labels),
                aws("x2", "a", "m5.xlarge", labels));
        String byHand = HEAD + "  nodeGroups: [{name: web, nodeSelector: {kubernetes.io/os: linux}}]";

        for (Scenario scenario : List.of(inferred(nodes), load(byHand, nodes))) {
            assertEquals("web=1(0..1000)", groups(scenario));
            assertWarnsOnce(scenario, sort + " (x1, x2) hold their pods");
            assertEquals(
                    2,
                    scenario.plan().nodes().stream()
                            .filter(node -> node.verdict() == Verdict.NOT_AUTOSCALED)
                            .count());
        }
    }

    @Test
    void aClusterOfKarpentersNodesIsPlannedWithoutGroups() {
        Scenario scenario = inferred(aws("x1", "a", "m5.xlarge", "karpenter.sh/nodepool: a"), deployment("app", 5));

        assertEquals(2, scenario.plan().unschedulable().get(0).pods());
        assertEquals(
                listPrice("m5.xlarge", false),
                scenario.plan().cost().hourlyBefore().orElseThrow());
    }

    @Test
    void aVirtualNodeNeitherAttractsPodsNorUsesUpTheLimits() {
        String virtual = "{apiVersion: v1, kind: Node, metadata: {name: aci, labels: {type: virtual-kubelet}},"
                + " status: {capacity: {cpu: 1M, memory: 4Pi, pods: 5000}}}";
        Scenario scenario = inferred(eks("n1", "a", "web"), virtual, deployment("app", 9));

        assertEquals("web+2", growth(scenario));
        assertEquals(
                listPrice("m5.xlarge", false),
                scenario.plan().cost().hourlyBefore().orElseThrow());
    }

    @Test
    void eachNodeHasThePriceOfItsOwnTypeAndPurchase() {
        String[] nodes = {
            eks("n1", "a", "web"),
            aws("n2", "a", "m6i.2xlarge", EKS_POOL + ": web"),
            aws("n3", "a", "m5.xlarge", EKS_POOL + ": web, node-lifecycle: spot")
        };
        double sum = listPrice("m5.xlarge", false) + listPrice("m6i.2xlarge", false) + listPrice("m5.xlarge", true);

        assertEquals(sum, cost(loader(nodes)), 1e-9);
        assertEquals(sum * 0.75, cost(loader(nodes).set("nodeGroups[web].discount", "0.25")), 1e-9);
        assertEquals(6, cost(loader(nodes).set("nodeGroups[web].hourlyPrice", "2")), 1e-9);
    }

    private static double cost(Scenario.Loader loader) {
        return loader.load().plan().cost().hourlyBefore().orElseThrow();
    }

    @Test
    void balancingOverlooksTheCloudsPoolLabels() {
        Scenario scenario = loader(eks("n1", "a", "one"), eks("n2", "b", "two"), deployment("app", 18))
                .set("autoscaler.balance-similar-node-groups", "true")
                .load();

        assertEquals("one+2 two+2", growth(scenario));
    }

    @Test
    void aLimitThatIsSetIsNoLongerAssumed() {
        Scenario scenario = loader(eks("n1", "a", "web"), eks("n2", "a", "db"))
                .set("nodeGroups[web].maxSize", "9")
                .load();

        assertEquals("web=1(0..9) db=1(0..1000)", groups(scenario));
        assertWarnsOnce(scenario, "minSize 0 for web, db, and maxSize 1000 or more for db.");
    }

    @Test
    void whatAScenarioStatesWinsAndTheRestIsInferred() {
        String stated = HEAD + "  autoscaler: {--expander: most-pods}\n  pricing: {region: cn-north-1}";
        Scenario scenario = loader(
                        stated, eks("n1", "a", "web"), Dumps.autoscaler("--expander=random", "--max-nodes-total=7"))
                .set("nodeGroups[web].minSize", "1")
                .load();

        assertEquals("web=1(1..1000)", groups(scenario));
        assertEquals(List.of("most-pods"), scenario.autoscaler().get(Flag.EXPANDER));
        assertEquals(7, scenario.autoscaler().get(Flag.MAX_NODES_TOTAL));
        assertWarnsOnce(scenario, "pricing.region is cn-north-1, but the prices are those of");
    }

    @Test
    void aScenarioWithGroupsGetsOnlyItsCloudAndRegion() {
        String stated = HEAD + "  nodeGroups: [{name: mine, nodeSelector: {" + EKS_POOL + ": web}}]";
        Scenario scenario = load(stated, eks("n1", "a", "web"), Dumps.autoscaler("--max-nodes-total=7"));

        assertEquals(
                listPrice("m5.xlarge", false),
                scenario.plan().cost().hourlyBefore().orElseThrow());
        assertEquals(0, scenario.autoscaler().get(Flag.MAX_NODES_TOTAL));
        assertWarnsOnce(scenario, "also sets max-nodes-total");
    }

    @Test
    void aNamedInstanceTypeIsAGroupBesideAnyOthers() {
        assertEquals(
                "m6i.xlarge+2",
                growth(loader(deployment("app", 6))
                        .nodeGroup("m6i.xlarge")
                        .nodeGroup("m6i.xlarge")
                        .load()));
        assertEquals(
                "pool=0(0..1000) m6i.xlarge=0(0..3)",
                groups(loader(Examples.SCENARIO)
                        .nodeGroup("m6i.xlarge")
                        .set("nodeGroups[m6i.xlarge].maxSize", "3")
                        .load()));
        assertEquals(
                "m5.xlarge-2=1(0..1000) m5.xlarge=0(0..1000)",
                groups(loader(aws("n1", "a", "m5.xlarge", "a: b"))
                        .nodeGroup("m5.xlarge")
                        .load()));
    }

    @Test
    void aMisspeltInstanceTypeIsBlamedOnItsOption() {
        InputException fault = refusal(loader(Examples.SCENARIO).nodeGroup("m6i.xlarg"));

        assertEquals("--node-group m6i.xlarg", fault.file());
        assertTrue(fault.problem().contains("m6i.xlarge"), fault.problem());
    }

    @Property(seed = "3", tries = 60)
    void noNameBreaksTheWrittenScenario(
            @ForAll @StringLength(max = 30) String text, @ForAll("awkward") String awkward) {
        String name = awkward + text;
        String quoted = name.codePoints()
                .mapToObj(point -> String.format(Locale.ROOT, "\\U%08x", point))
                .collect(Collectors.joining("", "\"", "\""));
        String byPool = node("n1", "", EKS_POOL + ": " + quoted);
        String byName = node(quoted, "", "a: b");

        Scenario scenario = inferred(byPool, byName);

        assertEquals(1, group(scenario, name).size());
        assertEquals(1, group(scenario, "4cpu-15gi").size());
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                "no", "1e3", "a\n---\nb: c", "a # b", "\"\\", "*a", "a\u2028b", "a\u0085b", "~", "a\u001b[2J", "<<");
    }
}
