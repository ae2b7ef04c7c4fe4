package dev.bellows.simulator.controllers.karpenter.disruption;

import static dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels.ON_DEMAND;
import static dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels.SPOT;
import static dev.bellows.simulator.controllers.karpenter.disruption.DisruptionFixture.NOW;
import static dev.bellows.simulator.controllers.karpenter.disruption.DisruptionFixture.atOnce;
import static dev.bellows.simulator.controllers.karpenter.disruption.DisruptionFixture.budget;
import static dev.bellows.simulator.controllers.karpenter.disruption.DisruptionFixture.pod;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.DisruptionBlocker;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.DoNotDisrupt;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisruptionLoopTest {
    private final DisruptionFixture fixture = new DisruptionFixture();

    private List<String> words(StateNode node) {
        return fixture.why(node).blockers().stream()
                .map(DisruptionBlocker::describe)
                .toList();
    }

    @Test
    void namesEveryBlockerOnceAndWhatLiftingThemWouldSave() {
        NodePool pool = fixture.pool(
                "web",
                new NodePool.Disruption(true, Optional.of(Duration.ofMinutes(5)), List.of(budget(0, false))),
                SPOT);
        PodShape db = pod("db", 100).build();
        PodShape batch = pod("batch", 100)
                .doNotDisrupt(new DoNotDisrupt(Optional.of(Duration.ofHours(1))))
                .build();
        StateNode node = fixture.node(pool, 32, SPOT, db, db, batch);
        fixture.forbid(false, "db-pdb");

        assertEquals(
                List.of(
                        "pod default/batch-2 is annotated karpenter.sh/do-not-disrupt, for another 59m",
                        "PodDisruptionBudget default/db-pdb (minAvailable: 2) allows 0 disruptions, and selects pod default/db-0",
                        "NodePool web has consolidationPolicy: WhenEmpty, and the node runs 3 pods",
                        "NodePool web has consolidateAfter: 5m, which leaves 4m to wait if no pod comes or goes",
                        "NodePool web's budget (nodes: 0) lets 0 nodes go as Underutilized",
                        "it is a spot node and needs a replacement, but the feature gate SpotToSpotConsolidation is off"),
                words(node));
        assertEquals(0.31, fixture.why(node).hourlySaving().orElseThrow(), 1e-9);
    }

    @ParameterizedTest(name = "{0} cores of {1} with a pod of {2}m")
    @CsvSource(delimiter = '|', textBlock = """
            4 | on-demand | 3500 | it costs 0.16 an hour; a new node would have to take 1 pod, and the cheapest that can, c4 (on-demand), costs up to 0.16 an hour
            15 | spot | 500 | a spot replacement below its 0.15 an hour has a choice of 14 instance types, and spot-to-spot consolidation needs 15
            """)
    void givesThePriceThatNoReplacementBeats(int cores, String capacityType, long cpuMillis, String expected) {
        fixture.spotToSpot = true;
        NodePool pool = fixture.pool("web", atOnce(), capacityType);
        StateNode node =
                fixture.node(pool, cores, capacityType, pod("web", cpuMillis).build());
        assertEquals(List.of(expected), words(node));
        assertTrue(fixture.why(node).hourlySaving().isEmpty());
    }

    @Test
    void namesThePodThatFindsNoPlace() {
        NodePool pool = fixture.pool("web", atOnce(), ON_DEMAND);
        StateNode node = fixture.node(
                pool,
                8,
                ON_DEMAND,
                pod("web", 100).nodeSelector(Map.of("disk", "ssd")).build());
        DisruptionBlocker blocker = fixture.why(node).blockers().get(0);
        assertEquals(Verdict.NO_PLACE_TO_MOVE_PODS, blocker.verdict());
        assertEquals(Optional.of("default/web-0"), blocker.blockingPod());
        assertTrue(blocker.describe().contains("disk"), blocker.describe());
    }

    @ParameterizedTest(name = "AlwaysAllow {0}, unready {1}, budgets {2}")
    @CsvSource({
        "true, true, db-a, true",
        "true, false, db-a, false",
        "false, true, db-a, false",
        "true, true, db-a db-b, false"
    })
    void anUnreadyPodIsExemptFromOneBudgetThatAlwaysAllowsIt(
            boolean always, boolean unready, String names, boolean goes) {
        StateNode node = fixture.node(
                fixture.pool("web", atOnce(), ON_DEMAND),
                8,
                ON_DEMAND,
                pod("db", 100).build());
        fixture.forbid(always, names.split(" "));
        if (unready) {
            fixture.unready.addAll(node.pods());
        }
        assertEquals(goes, fixture.loop(true).decide(fixture.at(0)).isPresent());
    }

    @Test
    void aPodThatItsNodeOwnsIsUnderNoBudget() {
        StateNode node = fixture.node(fixture.pool("web", atOnce(), ON_DEMAND), 2, ON_DEMAND);
        Ref owner = new Ref("Node", "default", node.name());
        node.pods()
                .add(PodBatch.single(fixture.live.state().shape(pod("db", 100).build()), owner, owner, "static"));
        fixture.forbid(false, "db-a");
        assertEquals(
                DisruptionReason.EMPTY,
                fixture.loop(true).decide(fixture.at(0)).orElseThrow().reason());
    }

    @Test
    void theCommandUsesUpTheBudgetOfTheOthers() {
        NodePool pool = fixture.pool("web", atOnce(budget(10, true)), ON_DEMAND);
        fixture.node(pool, 2, ON_DEMAND);
        StateNode other = fixture.node(pool, 8, ON_DEMAND, pod("web", 100).build());
        assertEquals(
                List.of("NodePool web's budget (nodes: 10%) lets 1 node go as Underutilized; the next command takes 1"),
                words(other));
    }

    @Test
    void aLastingReasonComesBeforeABudgetThatOnlyTheCommandUsesUp() {
        NodePool pool = fixture.pool("web", atOnce(budget(1, false)), ON_DEMAND);
        fixture.node(pool, 2, ON_DEMAND);
        StateNode full = fixture.node(pool, 8, ON_DEMAND, pod("web", 7900).build());
        assertEquals(
                List.of(Verdict.NO_CHEAPER_REPLACEMENT, Verdict.NOT_ENOUGH_BUDGET),
                fixture.why(full).blockers().stream()
                        .map(DisruptionBlocker::verdict)
                        .toList());
    }

    @Test
    void aDriftedNodeSaysHowAndWhatHoldsItsDrift() {
        NodePool pool = fixture.pool("web", atOnce(budget(0, false)), ON_DEMAND);
        StateNode node = fixture.node(pool, 2, SPOT, pod("web", 1900).build());
        assertTrue(fixture.why(node).drift().orElseThrow().contains("karpenter.sh/capacity-type"));
        assertEquals(List.of("NodePool web's budget (nodes: 0) lets 0 nodes go as Drifted"), words(node));
    }

    @Test
    void actsWhenItSaidThatTimeWouldChangeTheAnswer() {
        NodePool pool = fixture.pool(
                "web", new NodePool.Disruption(false, Optional.of(Duration.ofMinutes(5)), List.of()), ON_DEMAND);
        DoNotDisrupt tenMinutes = new DoNotDisrupt(Optional.of(Duration.ofMinutes(10)));
        fixture.node(
                pool, 8, ON_DEMAND, pod("web", 100).doNotDisrupt(tenMinutes).build());
        DisruptionLoop loop = fixture.loop(true);
        assertEquals(Optional.of(NOW.plusSeconds(240)), loop.nextChangeAfter(fixture.at(0)));
        assertEquals(Optional.of(NOW.plusSeconds(540)), loop.nextChangeAfter(fixture.at(240)));
        assertTrue(loop.propose(fixture.at(539)).isEmpty());
        assertTrue(loop.propose(fixture.at(540)).isPresent());
        assertEquals(Optional.empty(), loop.nextChangeAfter(fixture.at(540)));
    }

    @Test
    void aCommandForEmptyNodesLosesThoseThatGotAPod() {
        NodePool pool = fixture.pool("web", atOnce(), ON_DEMAND);
        List<StateNode> nodes =
                Stream.generate(() -> fixture.node(pool, 2, ON_DEMAND)).limit(3).toList();
        DisruptionLoop loop = fixture.loop(true);
        DisruptionCommand command = loop.propose(fixture.at(0)).orElseThrow();
        nodes.get(0).pods().add(fixture.batch(pod("web", 100).build()));
        fixture.nominated.add(nodes.get(1));
        fixture.cluster.markChanged();
        assertEquals(
                List.of(nodes.get(2)),
                loop.confirm(command, fixture.at(15)).orElseThrow().nodes());
    }

    @Test
    void aReplacementNoLongerHoldsOnceThePodsHaveOutgrownIt() {
        StateNode node = fixture.node(
                fixture.pool("web", atOnce(), ON_DEMAND),
                8,
                ON_DEMAND,
                pod("web", 900).build());
        DisruptionLoop loop = fixture.loop(true);
        DisruptionCommand command = loop.propose(fixture.at(0)).orElseThrow();
        assertTrue(loop.confirm(command, fixture.at(15)).isPresent());
        node.pods().add(fixture.batch(pod("web", 900).build()));
        fixture.cluster.markChanged();
        assertTrue(loop.confirm(command, fixture.at(15)).isEmpty());
    }
}
