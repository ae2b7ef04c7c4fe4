package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PlannedClusters.deployment;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.largeNode;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pod;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pool;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.scenario;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Optimization;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.Search;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.optimum.NodePoolCosts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an optimisation says of NodePools. */
class KarpenterOptimizeTest {
    private static final String SPARSE =
            largeNode("a") + pod("api", "a", "500m", "") + largeNode("b") + pod("db", "b", "500m", "") + largeNode("c");
    private static final String ONLY_LARGE = "requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64]},"
            + " {key: node.kubernetes.io/instance-type, operator: In, values: [large]}, ";

    private static Optimization optimize(String input) {
        return Scenario.loader()
                .text("input", input)
                .load()
                .optimize(Search.defaults().withEffort(1));
    }

    private static Scenario lifted(String input, NodePoolCosts.Constraint constraint) {
        Scenario.Loader loader = Scenario.loader().text("input", input);
        constraint.settings().stream()
                .map(setting -> setting.split("=", 2))
                .forEach(pair -> loader.set(pair[0], pair[1]));
        return loader.load();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | disruption: {consolidateAfter: Never}                                 | consolidateAfter    | 0.95
            false | disruption: {consolidateAfter: 0s, budgets: [{nodes: '0'}]}           | budget              | 0.95
            false | disruption: {consolidateAfter: 0s, consolidationPolicy: WhenEmpty}    | consolidationPolicy | 0.6
            false | disruption: {consolidateAfter: Never, consolidationPolicy: WhenEmpty} | disruption          | 0.95
            true  | limits: {cpu: 100, nvidia.com/gpu: 4}                                 | requirement         | 0.25
            """)
    void namesWhatCostsMostAndEachSetGivesItsFigure(boolean onlyLarge, String spec, String kind, double saving) {
        String pool = onlyLarge ? pool(spec).replace("requirements: [", ONLY_LARGE) : pool(spec);
        String input = scenario("") + pool + SPARSE;
        NodePoolCosts pools = optimize(input).nodePools().orElseThrow();

        assertEquals(kind, pools.constraints().get(0).kind());
        assertEquals(saving, pools.constraints().get(0).hourlySaving().orElseThrow(), 1e-9);
        assertEquals(1.05, pools.hourlyNow().orElseThrow(), 1e-9);
        assertEquals(onlyLarge ? 0.35 : 0.1, pools.packing().hourlyCost(), 1e-9);
        assertTrue(pools.packing().lowerBound() <= pools.packing().hourlyCost());
        for (NodePoolCosts.Constraint constraint : pools.constraints()) {
            assertEquals(
                    constraint.lifted().hourlyCost(),
                    lifted(input, constraint).settle().hourlyCost());
        }
    }

    @Test
    void withADurationEachSetSimulatesToItsFigure() {
        String input = scenario("duration: 2h")
                + pool("disruption: {consolidateAfter: 1h}")
                + SPARSE
                + deployment("web", 12, "1", "");
        NodePoolCosts pools = optimize(input).nodePools().orElseThrow();

        for (NodePoolCosts.Constraint constraint : pools.constraints()) {
            assertEquals(
                    lifted(input, constraint).simulate().cost().total().orElseThrow() / 2,
                    constraint.lifted().hourlyCost().orElseThrow(),
                    1e-9);
        }
        assertTrue(pools.constraints().get(0).hourlySaving().orElseThrow() > 0);
    }

    @Test
    void aLimitThatKeepsPodsPendingCostsMoreToLift() {
        NodePoolCosts pools = optimize(scenario("") + pool("limits: {cpu: 8}") + deployment("web", 16, "1", ""))
                .nodePools()
                .orElseThrow();
        NodePoolCosts.Constraint limit =
                pools.constraints().get(pools.constraints().size() - 1);

        assertEquals(8, pools.today().unschedulablePods());
        assertEquals(0, limit.lifted().unschedulablePods());
        assertEquals(-0.35, limit.hourlySaving().orElseThrow(), 1e-9);
    }

    @Test
    void recommendsNoGroupsAndWritesNoFileForPoolsAlone() {
        Optimization result = Scenario.loader()
                .text("input", scenario("") + pool("") + SPARSE)
                .keepingObjects()
                .load()
                .optimize(Search.defaults().withCatalog(true));

        assertTrue(result.recommended().keepsToday());
        assertEquals(List.of(), result.recommended().setup().nodeGroups());
        assertEquals(List.of(), result.recommended().setup().expanders());
        assertThrows(InputException.class, result::yaml);
    }

    @Test
    void theBoundAllowsForFreeRoomOnTheGroupsNodes() {
        NodePoolCosts pools = optimize(scenario("nodeGroups: [{name: old, size: 1, minSize: 1, hourlyPrice: 0.5,"
                                + " capacity: {cpu: 4, memory: 16Gi}}]")
                        + pool("")
                        + SPARSE)
                .nodePools()
                .orElseThrow();

        assertEquals(0.5, pools.today().hourlyCost().orElseThrow(), 1e-9);
        assertEquals(0.5, pools.packing().lowerBound(), 1e-9);
    }

    @Test
    void eachAutoscalerPacksItsOwnPodsAndKeepsTheOthersNodes() {
        Optimization result = optimize(scenario("nodeGroups: [{name: old, hourlyPrice: 0.5, labels: {side: old},"
                        + " capacity: {cpu: 4, memory: 16Gi}}]")
                + pool("")
                + largeNode("a")
                + pod("api", "a", "7500m", "")
                + deployment("legacy", 1, "4", "nodeSelector: {side: old}")
                + deployment("web", 1, "2", "nodeSelector: {karpenter.sh/nodepool: default}"));
        NodePoolCosts pools = result.nodePools().orElseThrow();

        assertEquals(0.35, result.packing().hourlyKept(), 1e-9);
        assertEquals(List.of(), result.packing().unplaced());
        assertEquals(0, result.recommended().today().unschedulablePods());
        assertEquals(0.5, pools.packing().hourlyKept(), 1e-9);
        assertEquals(0.95, pools.packing().hourlyCost(), 1e-9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                       | 0.69 | 0.70
            {at: 1h, scale: {workload: deployment/web, replicas: 8}} | 0.51 | 0.525
            {at: 1h, price: {nodeGroup: default, factor: 0.5}}       | 0.34 | 0.35
            """)
    void withADurationTheBoundIsOfTheWholeRun(String event, double least, double most) {
        Optimization result =
                optimize(scenario("duration: 2h, events: [" + event + "]") + pool("") + deployment("web", 16, "1", ""));
        double bound = result.recommended().lowerBound();

        assertTrue(least <= bound && bound <= most, Double.toString(bound));
        assertTrue(bound <= result.recommended().today().hourlyCost().orElseThrow());
    }
}
