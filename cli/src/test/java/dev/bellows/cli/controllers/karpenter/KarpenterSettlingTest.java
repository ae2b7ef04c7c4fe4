package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PlannedClusters.deployment;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.largeNode;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pod;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pool;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.scenario;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.plan.SettledCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a cluster with Karpenter comes to rest. */
class KarpenterSettlingTest {
    private static final String SPARSE = largeNode("a")
            + pod("api", "a", "500m", "")
            + largeNode("b")
            + pod("db", "b", "500m", "")
            + largeNode("c")
            + pod("cache", "c", "500m", "")
            + largeNode("d");

    @TempDir
    Path folder;

    private SettledCluster settle(String input) throws IOException {
        return Scenario.load(Files.writeString(folder.resolve("input.yaml"), input))
                .settle();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            consolidateAfter: 0s                                                               | 0.1  | 1
            consolidateAfter: 400h                                                             | 0.1  | 1
            consolidateAfter: 0s, budgets: [{nodes: '0', schedule: 0 0 * * 1-5, duration: 24h}] | 0.1  | 1
            consolidateAfter: 0s, consolidationPolicy: WhenEmpty                               | 1.05 | 3
            consolidateAfter: 0s, budgets: [{nodes: '0'}]                                      | 1.4  | 4
            consolidateAfter: Never                                                            | 1.4  | 4
            """)
    void goesOnUntilNoCommandIsLeft(String disruption, double cost, int nodes) throws IOException {
        SettledCluster settled = settle(scenario("") + pool("disruption: {" + disruption + "}") + SPARSE);

        assertEquals(cost, settled.hourlyCost().orElseThrow(), 1e-9);
        assertEquals(Map.of("default", nodes), settled.nodeGroups());
        assertEquals(1.4, settled.plan().cost().hourlyAfter().orElseThrow(), 1e-9);
    }

    /** Each of 512 large nodes has one pod, and there is room for two or for eight. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4 | nodes: 10% | 89.6  | 256
            1 | nodes: 10% | 22.4  | 64
            4 | nodes: '1' | 89.6  | 256
            4 | nodes: '0' | 179.2 | 512
            """)
    void aClusterThatIsSweptEndsAsCheaply(String cpu, String budget, double cost, int nodes) throws IOException {
        String input = IntStream.range(0, 512)
                .mapToObj(i -> largeNode("n" + i) + pod("p" + i, "n" + i, cpu, ""))
                .collect(Collectors.joining());
        SettledCluster settled =
                settle(scenario("") + pool("disruption: {consolidateAfter: 0s, budgets: [{" + budget + "}]}") + input);
        assertEquals(cost, settled.hourlyCost().orElseThrow(), 1e-9);
        assertEquals(Map.of("default", nodes), settled.nodeGroups());
    }

    @ParameterizedTest
    @CsvSource({"480, 452", "800, 412"})
    void aLargeClusterLosesOnlyTheNodesThatPendingPodsLeaveEmpty(int pending, int empty) throws IOException {
        String nodes = IntStream.range(0, 512).mapToObj(i -> largeNode("n" + i)).collect(Collectors.joining());
        SettledCluster settled = settle(scenario("")
                + pool("disruption: {consolidateAfter: 0s, budgets: [{nodes: 100%}]}")
                + nodes
                + deployment("web", pending, "1", ""));

        assertEquals(pending, settled.plan().pods().fitExisting());
        assertEquals(empty * 0.35, settled.plan().cost().hourlyRemovable().orElseThrow(), 1e-9);
        assertEquals(Map.of("default", 512 - empty), settled.nodeGroups());
    }

    @Test
    void pendingPodsKeepTheirRoom() throws IOException {
        SettledCluster settled = settle(scenario("") + pool("") + SPARSE + deployment("web", 8, "1", ""));

        assertEquals(0.45, settled.hourlyCost().orElseThrow(), 1e-9);
    }

    @Test
    void aPodThatBothAutoscalersAnswerEndsWithOneNode() throws IOException {
        SettledCluster settled = settle(
                scenario("nodeGroups: [{name: old, maxSize: 1, hourlyPrice: 0.5, capacity: {cpu: 4, memory: 16Gi}}]")
                        + pool("")
                        + deployment("web", 6, "1", ""));

        assertEquals(0.85, settled.plan().cost().hourlyAfter().orElseThrow(), 1e-9);
        assertEquals(0.6, settled.hourlyCost().orElseThrow(), 1e-9);
        assertEquals(Map.of("old", 1, "default", 1), settled.nodeGroups());
    }
}
