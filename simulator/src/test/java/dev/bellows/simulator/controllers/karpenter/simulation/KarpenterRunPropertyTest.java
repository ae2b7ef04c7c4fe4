package dev.bellows.simulator.controllers.karpenter.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.NodePoolHistory;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.run.SimulationFixture;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.OfferingFilter;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KarpenterRunPropertyTest {
    private static final String POOL = "pool";
    private static final Set<Change.Reason> VOLUNTARY =
            Set.of(Change.Reason.EMPTY, Change.Reason.UNDERUTILIZED, Change.Reason.DRIFTED);

    private static final NodeClass MACHINES = NodeClass.of(
            Stream.of(2, 4, 8, 16).map(KarpenterRunPropertyTest::machine).toList());

    private static InstanceType machine(int cores) {
        Resources size = Resources.NONE
                .with(Resources.CPU, cores * 1000L)
                .with(Resources.MEMORY, cores * (4L << 30))
                .with(Resources.PODS, 110);
        List<InstanceOffering> offerings = new ArrayList<>();
        for (String zone : List.of("z1", "z2")) {
            offerings.add(new InstanceOffering(zone, KarpenterLabels.ON_DEMAND, cores * 0.05, true, Map.of()));
            offerings.add(new InstanceOffering(zone, KarpenterLabels.SPOT, cores * 0.02, cores < 8, Map.of()));
        }
        return new InstanceType("m" + cores, Map.of(Labels.OS, "linux", Labels.ARCH, "amd64"), size, size, offerings);
    }

    private static NodePool pool(String revision, int budget, Optional<Duration> expireAfter, long consolidateAfter) {
        return new NodePool(
                POOL,
                0,
                new NodePool.Template(
                        Map.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        MACHINES,
                        expireAfter,
                        expireAfter.map(unused -> Duration.ofSeconds(40)),
                        false,
                        revision),
                Resources.NONE,
                new NodePool.Disruption(
                        false,
                        Optional.of(Duration.ofSeconds(consolidateAfter)),
                        List.of(new NodePoolBudget(
                                new DisruptionBudget.Amount(budget, false), List.of(), Optional.empty()))),
                true,
                Optional.empty());
    }

    /** A random run with a NodePool that drifts, beside the node groups or in their place. Without trouble, no node is lost or expires. */
    private static SimulationFixture run(long seed, int budget, boolean trouble) {
        SplittableRandom random = new SplittableRandom(seed);
        SimulationFixture base = SimulationFixture.random(seed);
        boolean alone = random.nextBoolean();
        List<Event> events = new ArrayList<>(base.timeline().events());
        events.removeIf(event -> (alone && (event instanceof Event.OutOfCapacity || event instanceof Event.Interrupt))
                || (!trouble && event instanceof Event.ZoneOutage));
        Supplier<Duration> sometime = () -> Duration.ofSeconds(random.nextInt(1500));
        OfferingFilter spot = new OfferingFilter(List.of(), List.of(), List.of(KarpenterLabels.SPOT));
        events.add(new Event.Price(
                sometime.get(), POOL, Optional.empty(), OptionalDouble.empty(), OptionalDouble.of(3), spot));
        events.add(new Event.OutOfCapacity(
                sometime.get(),
                POOL,
                Optional.of(sometime.get()),
                random.nextBoolean(),
                random.nextBoolean() ? spot : OfferingFilter.ALL));
        if (trouble) {
            events.add(new Event.Interrupt(
                    sometime.get(), POOL, 2, Optional.of(Duration.ofSeconds(30L * random.nextInt(2)))));
        }
        Optional<Duration> expireAfter =
                Optional.of(Duration.ofMinutes(9)).filter(unused -> trouble && random.nextBoolean());
        long consolidateAfter = 20L * random.nextInt(4);
        ObjectVersions<NodePool> versions = new ObjectVersions<>(
                new TreeMap<>(Map.of(
                        0L,
                        pool("first", budget, expireAfter, consolidateAfter),
                        200L + random.nextInt(1000),
                        pool("second", budget, expireAfter, consolidateAfter))),
                trouble && random.nextInt(5) == 0 ? 1400 : Long.MAX_VALUE);
        Cluster cluster = alone
                ? base.cluster().toBuilder()
                        .nodeGroups(List.of())
                        .nodes(List.of())
                        .pods(List.of())
                        .build()
                : base.cluster();
        Timeline timeline = base.timeline().toBuilder()
                .events(events)
                .controllers(
                        ControllerSpecs.of(new KarpenterSpec(List.of(versions), List.of(), KarpenterSettings.DEFAULT)))
                .build();
        return new SimulationFixture(cluster, base.settings(), timeline, seed);
    }

    @Property(seed = "21", tries = 60)
    void skippingIdleTimeGivesTheResultOfTickingEverySecond(@ForAll long seed) {
        assertEquals(
                run(seed, 2, true).simulateEverySecond(), run(seed, 2, true).simulate());
    }

    @Property(seed = "22", tries = 80)
    void noMoreNodesAreDisruptedAtOnceThanTheBudgetAllows(@ForAll long seed) {
        int budget = Math.floorMod(seed, 3);
        Simulation result = run(seed, budget, false)
                .simulate(plane -> plane.observe(new RunObserver() {
                    @Override
                    public void podEnded(LivePod pod) {
                        check();
                    }

                    @Override
                    public void nodeAdded(LiveNode node, long requestedAt) {
                        check();
                    }

                    @Override
                    public void resized(Change change) {
                        check();
                    }

                    private void check() {
                        long closed = plane.cluster().liveNodes().stream()
                                .filter(node -> node.group() == null && node.isBeingDeleted())
                                .count();
                        assertTrue(closed <= budget, closed + " nodes at " + plane.now());
                    }
                }));

        assertTrue(budget > 0
                || result.changes().stream()
                        .noneMatch(change -> change.purchase().isPresent() && VOLUNTARY.contains(change.reason())));
    }

    @Property(seed = "23", tries = 80)
    void aPoolsMachinesAddUpToItsCostAndItsNodes(@ForAll long seed) {
        Simulation result = run(seed, 2, true).simulate();
        NodePoolHistory pool = result.activity().nodePools().get(0);
        Simulation.Group group = result.nodeGroups().get(result.nodeGroups().size() - 1);

        assertEquals(POOL, group.name());
        assertEquals(group.nodeHours(), pool.nodeHours(), 1e-9);
        assertEquals(
                group.cost().orElseThrow(),
                pool.machines().stream()
                        .mapToDouble(one -> one.cost().orElseThrow())
                        .sum(),
                1e-9);
        assertEquals(
                result.nodes().stream()
                        .filter(node -> node.nodeGroup().equals(Optional.of(POOL)))
                        .count(),
                pool.launched());
        assertTrue(pool.evictedPods() <= result.evictions());
    }
}
