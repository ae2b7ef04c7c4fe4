package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.Fixtures;
import dev.bellows.simulator.RandomClusters;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.Repacker;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.UnplacedPods;
import dev.bellows.simulator.controllers.scheduler.PlanPods;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PlanPropertyTest {
    private static AutoscalerSettings settings(RandomClusters random) {
        return Fixtures.flags(
                "balance-similar-node-groups=" + random.oneIn(2),
                "enforce-node-group-min-size=" + random.oneIn(2),
                "max-nodes-total=" + (random.oneIn(3) ? 1 + random.below(20) : 0),
                "max-nodes-per-scaleup=" + (random.oneIn(3) ? 1 + random.below(4) : 1000),
                "cores-total=0:" + (random.oneIn(3) ? random.below(90) : 1000),
                "memory-total=0:" + (random.oneIn(3) ? random.below(300) : 10_000));
    }

    private static Plan plan(long seed) {
        RandomClusters random = new RandomClusters(seed);
        return Planner.plan(random.cluster(), settings(random), Fixtures.FEWEST_NODES, seed);
    }

    @Property(seed = "3")
    void noNodeIsOverfilledAndRepackingLosesNoPod(@ForAll long seed) {
        Cluster input = new RandomClusters(seed).cluster();
        LiveCluster cluster = new LiveCluster(input, AutoscalerSettings.defaults());
        PlanPods demand = new PlanPods(
                cluster,
                DesiredPods.of(input, new Chance(seed)),
                input.workloads(),
                cluster::isExpendable,
                node -> node.isBeingDeleted());
        cluster.addMissingDaemonPods(demand::addDaemon, demand::preempt);
        List<NodeState> nodes = cluster.forkAutoscalerView();

        UnplacedPods left = Repacker.repack(cluster.state(), nodes, demand.pending(), new SplittableRandom(seed));

        long placed = 0;
        for (NodeState node : nodes) {
            Resources slots = Resources.NONE.with(Resources.PODS, node.pods().size());
            assertFits(
                    node.pods().stream()
                            .map(pod -> pod.shape().spec().requests())
                            .reduce(slots, Resources::plus),
                    node.kind().spec().allocatable());
            placed += node.pods().stream().filter(demand.pending()::contains).count();
        }
        assertEquals(demand.pending().stream().mapToInt(PodBatch::count).sum(), placed + left.pods());
    }

    @Property(seed = "4")
    void noOptionPromisesMoreThanItsNodesHold(@ForAll long seed) {
        Cluster made = new RandomClusters(seed).cluster();
        // A hostname spread lets upstream's estimate borrow other groups' nodes, so it is left out here.
        List<Workload> plain = made.workloads().stream()
                .filter(workload -> workload.shape().spread().isEmpty())
                .toList();
        Strategy checking = (options, context) -> {
            for (ScaleUpOption option : options) {
                Resources slots = Resources.NONE.with(Resources.PODS, option.podCount());
                Resources wanted = option.pods().stream()
                        .map(pods -> pods.requests().times(pods.count()))
                        .reduce(slots, Resources::plus);
                assertFits(wanted, option.group().node().allocatable().times(option.nodeCount()));
                assertTrue(option.nodeCount() <= option.podCount());
            }
            return Fixtures.FEWEST_NODES.select(options, context);
        };
        Planner.plan(made.toBuilder().workloads(plain).build(), AutoscalerSettings.defaults(), checking, seed);
    }

    @Property(seed = "5")
    void noPodIsLost(@ForAll long seed) {
        Plan plan = plan(seed);
        int replicas = new RandomClusters(seed)
                .cluster().workloads().stream().mapToInt(Workload::replicas).sum();
        int ignored =
                plan.belowCutoff().stream().mapToInt(Plan.BelowCutoff::pods).sum();
        int unhelped =
                plan.unschedulable().stream().mapToInt(Unschedulable::pods).sum();

        assertEquals(replicas, plan.pods().total());
        assertEquals(
                replicas - ignored - plan.pods().fitExisting(),
                plan.rounds().isEmpty() ? unhelped : plan.rounds().get(0).pendingPods());
        for (Unschedulable pods : plan.unschedulable()) {
            assertEquals(plan.nodeGroups().size(), pods.reasons().size());
            pods.reasons()
                    .values()
                    .forEach(reasons -> assertFalse(reasons.isEmpty() || reasons.contains(new Misfit.NotChosen())));
        }
    }

    @Property(seed = "6")
    void noLimitIsPassed(@ForAll long seed) {
        RandomClusters random = new RandomClusters(seed);
        Cluster cluster = random.cluster();
        AutoscalerSettings settings = settings(random);
        Plan plan = Planner.plan(cluster, settings, Fixtures.FEWEST_NODES, seed);

        Resources total = Resources.NONE;
        for (int i = 0; i < cluster.nodeGroups().size(); i++) {
            NodeGroup group = cluster.nodeGroups().get(i);
            Plan.GroupSize size = plan.nodeGroups().get(i);
            int inRounds = plan.rounds().stream()
                    .mapToInt(round -> round.scaleUp().getOrDefault(group.name(), 0))
                    .sum();
            long removable = plan.nodes().stream()
                    .filter(node ->
                            node.removable() && node.nodeGroup().orElseThrow().equals(group.name()))
                    .count();
            assertEquals(group.size() + inRounds + size.toMinSize(), size.after());
            assertTrue(size.after() <= group.maxSize() && size.after() - removable >= group.minSize(), size::toString);
            total = total.plus(group.node().capacity().with("nodes", 1).times(size.after()));
        }
        for (Round round : plan.rounds()) {
            assertTrue(round.tied().contains(round.chosen()));
            assertTrue(total.cpuMillis() <= settings.get(Flag.CORES_TOTAL).max() * 1000);
            assertTrue(total.memoryBytes() <= settings.get(Flag.MEMORY_TOTAL).max() << 30);
            assertTrue(settings.get(Flag.MAX_NODES_TOTAL) == 0
                    || total.get("nodes") <= settings.get(Flag.MAX_NODES_TOTAL));
        }
    }

    @Property(seed = "7")
    void theSameSeedGivesTheSameBytes(@ForAll long seed) {
        assertEquals(plan(seed).toString(), plan(seed).toString());
    }

    private static void assertFits(Resources wanted, Resources available) {
        wanted.asMap()
                .forEach(
                        (name, amount) -> assertTrue(amount <= available.get(name), () -> wanted + " in " + available));
    }
}
