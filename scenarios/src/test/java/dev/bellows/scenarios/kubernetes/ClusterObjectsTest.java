package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.only;
import static dev.bellows.scenarios.kubernetes.Input.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.expanders.PriorityTable;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterObjectsTest {
    private static final String CAPACITY = "capacity: {cpu: 4, memory: 1Gi}";
    private static final String BUDGET = "policy/v1/PodDisruptionBudget";

    private static PriorityTable priorities(String data) {
        return read(object(
                        "v1/ConfigMap",
                        "name: " + PriorityTable.CONFIG_MAP + ", namespace: ca",
                        "data: {" + data + "}"))
                .inventory()
                .priorityTable("ca");
    }

    @Test
    void aNodeKeepsWhatItStatesApartFromDefaults() {
        NodeObject stated = read(object(
                        "v1/Node",
                        "name: a, labels: {failure-domain.beta.kubernetes.io/zone: old, topology.kubernetes.io/zone: new,"
                                + " beta.kubernetes.io/instance-type: m5, cloud.google.com/gke-spot: 'true'}",
                        "spec: {providerID: 'aws:///z/i-1'}, status: {" + CAPACITY + ", allocatable: {cpu: 3920m}}"))
                .node();
        assertEquals(
                Map.of(Labels.ZONE, "new", Labels.INSTANCE_TYPE, "m5", "cloud.google.com/gke-spot", "true"),
                stated.labels());
        assertEquals(Optional.of("aws:///z/i-1"), stated.providerId());
        NodeSpec spec = stated.toNode().spec();
        assertEquals("linux", spec.labels().get(Labels.OS));
        assertEquals("cpu=3920 memory=1073741824 pods=110", Input.amounts(spec.allocatable()));
        assertTrue(spec.spot());
    }

    @ParameterizedTest(name = "[{0}] [{1}]")
    @CsvSource(delimiter = '|', textBlock = """
            ''                  | ''                                                          | true  | false
            unschedulable: true | {type: Ready, status: True}                                 | true  | true
            ''                  | {type: Ready, status: Unknown}                              | false | false
            ''                  | {type: Ready, status: 'True'}, {type: DiskPressure, status: 'True'} | false | false
            ''                  | {type: MemoryPressure, status: 'True'}                      | true  | false
            taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}] | ''            | false | false
            """)
    void readiness(String spec, String conditions, boolean ready, boolean cordoned) {
        String rest = "spec: {%s}, status: {%s, conditions: [%s]}".formatted(spec, CAPACITY, conditions);
        Node node = read(object("v1/Node", "name: a", rest)).node().toNode();
        assertEquals(List.of(ready, cordoned), List.of(node.ready(), node.cordoned()));
    }

    @Test
    void aNodeWithoutCapacityAddsToAnother() {
        String extra = object(
                "v1/Node",
                "name: pool-0, labels: {team: a}, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true'}",
                "spec: {taints: [{key: k, effect: NoSchedule}]}");
        NodeObject alone = read(extra).node();
        assertFalse(alone.hasCapacity());
        NodeSpec arm = NodeSpec.builder(Resources.of("4", "1Gi"))
                .label(Labels.ARCH, "arm64")
                .build();
        Node own = alone.addTo(NodeGroup.builder("pool", arm).build().ownNode(0));
        assertEquals(
                Map.of(Labels.ARCH, "arm64", Labels.OS, "linux", "team", "a"),
                own.spec().labels());
        assertEquals("[k:NoSchedule]", own.spec().taints().toString());
        assertTrue(own.scaleDownDisabled());

        String dumped =
                object("v1/Node", "name: pool-0, labels: {kubernetes.io/arch: arm64}", "status: {" + CAPACITY + "}");
        assertEquals(
                own.toBuilder().group(null).build(), read(dumped, extra).node().toNode());
    }

    @Test
    void aNamespaceIsLabelledWithItsName() {
        assertEquals(
                Map.of("shop", Map.of("team", "a", "kubernetes.io/metadata.name", "shop")),
                read(object("v1/Namespace", "name: shop, labels: {team: a}", ""))
                        .inventory()
                        .namespaceLabels());
    }

    @ParameterizedTest(name = "[{0}] [{1}]")
    @CsvSource({
        "v1, 'selector: {}', true",
        "v1beta1, 'selector: {}', false",
        "v1, '', false",
        "v1beta1, 'selector: {matchLabels: {a: b}}', true"
    })
    void whatABudgetSelects(String version, String spec, boolean selects) {
        DisruptionBudget budget =
                only(read(object("policy/" + version + "/PodDisruptionBudget", "name: b", "spec: {" + spec + "}"))
                        .inventory()
                        .budgets());
        assertEquals(selects, budget.selector().matches(Map.of("a", "b")));
    }

    @ParameterizedTest(name = "[{0}] [{1}]")
    @CsvSource(delimiter = '|', textBlock = """
            minAvailable: 7     | ''                                                         | 3
            maxUnavailable: 25% | ''                                                         | 3
            minAvailable: 7     | disruptionsAllowed: 0                                      | 0
            minAvailable: 7     | disruptionsAllowed: 0, expectedPods: 0                     | 3
            minAvailable: 7     | disruptionsAllowed: 0, expectedPods: 0, observedGeneration: 1 | 0
            """)
    void whatABudgetAllowsOfTenPods(String spec, String status, int allowed) {
        DisruptionBudget budget =
                only(read(object(BUDGET, "name: b", "spec: {%s}, status: {%s}".formatted(spec, status)))
                        .inventory()
                        .budgets());
        assertEquals(allowed, budget.disruptionsAllowed().orElse(budget.allowance(10, 10)));
    }

    @Test
    void anEditedBudgetLosesItsOldStatus() {
        String dumped = object(BUDGET, "name: b, uid: u", "spec: {minAvailable: 7}, status: {disruptionsAllowed: 0}");
        assertEquals(
                OptionalInt.of(0),
                only(read(dumped, dumped).inventory().budgets()).disruptionsAllowed());
        assertEquals(
                OptionalInt.empty(),
                only(read(dumped, dumped.replace("7", "1")).inventory().budgets())
                        .disruptionsAllowed());
    }

    @Test
    void aManifestThatRepeatsABudgetLeavesItsStatus() {
        String dumped = object(BUDGET, "name: b, uid: u", "spec: {minAvailable: 7}, status: {disruptionsAllowed: 0}");
        String manifest = object(BUDGET, "name: b", "spec: {minAvailable: 7}");
        assertEquals(
                OptionalInt.of(0),
                only(read(dumped, manifest).inventory().budgets()).disruptionsAllowed());
    }

    @Test
    void prioritiesAreYamlInsideAString() {
        assertEquals(
                PriorityTable.of(Map.of(10L, List.of(".*", "5"), -1L, List.of("spot"), 3L, List.of())),
                priorities("priorities: \"10:\\n- .*\\n- 5\\n'-1': [spot]\\n3:\""));
        assertEquals(PriorityTable.missing(), read().inventory().priorityTable("ca"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            priority: '1: [a]'      | it has no key "priorities"
            priorities: ''          | is empty
            priorities: {1: [a]}    | YAML inside a string
            priorities: 'high: [a]' | a priority must be a whole number
            priorities: '1.5: [a]'  | expected a whole number
            priorities: '1: a'      | expected a list
            priorities: '1: [a'     | priorities:1
            """)
    void aBadPriorityTableIsNoError(String data, String problem) {
        String found = priorities(data).problem().orElseThrow();
        assertTrue(found.contains(problem), found);
    }
}
