package dev.bellows.simulator.run;

import static dev.bellows.simulator.Fixtures.cluster;
import static dev.bellows.simulator.Fixtures.group;
import static dev.bellows.simulator.Fixtures.machine;
import static dev.bellows.simulator.Fixtures.pod;
import static dev.bellows.simulator.run.SimulationFixture.at;
import static dev.bellows.simulator.run.SimulationFixture.lasting;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.Fixtures;
import dev.bellows.simulator.controllers.clusterautoscaler.ClusterAutoscaler;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cloud.NodeOwner;
import dev.bellows.simulator.engine.cloud.NodeRequest;
import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.TemplateNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** A second node autoscaler, which has no node group, beside the Cluster Autoscaler. */
class NodeAutoscalersTest {
    private static final Offering LARGE = new Offering(machine(16).build(), OptionalDouble.of(3.6));

    /** Keeps one large node, which takes 99 seconds to boot. */
    private static final class OneLargeNode implements NodeAutoscaler {
        @Override
        public boolean runsIn(Cluster cluster, ControllerSpecs specs) {
            return true;
        }

        @Override
        public AutoscalerPlan plan(PlanRequest request) {
            throw new AssertionError("only simulated");
        }

        @Override
        public Settlement settle(PlanRequest request) {
            throw new AssertionError("only simulated");
        }

        @Override
        public List<NodeSource> sourcesIn(LiveCluster cluster, ControllerSpecs specs) {
            TemplateNode template = new TemplateNode(cluster.state().kind(LARGE.node()), List.of());
            return List.of(new NodeSource("large", template, 1, 1, LARGE.hourlyPrice()));
        }

        @Override
        public RunningNodeAutoscaler create(Context context) {
            Pool pool = new Pool(context.plane(), context.cloud());
            context.cloud().addOwner(pool);
            return pool;
        }
    }

    private record Pool(ControlPlane plane, SimulatedCloud cloud) implements RunningNodeAutoscaler, NodeOwner {
        @Override
        public List<NodeSource> sourcesIn(LiveCluster cluster) {
            return new OneLargeNode().sourcesIn(cluster, ControllerSpecs.NONE);
        }

        @Override
        public void start() {
            nodesLost(1);
        }

        @Override
        public void nodesLost(int count) {
            cloud.request(this, count, plane.now());
            launchRequests();
        }

        @Override
        public void launchRequests() {
            for (NodeRequest request : cloud.openRequests(this)) {
                if (request.offering().isEmpty() && cloud.hasCapacity(this, LARGE.zone())) {
                    cloud.launch(this, request, LARGE, Clock.millisOf(bootedAt(plane.now())));
                }
            }
        }

        @Override
        public String name() {
            return "large";
        }

        @Override
        public long bootedAt(long registeredAt) {
            return registeredAt + 99;
        }

        @Override
        public NodePrice priceOverTime(Offering offering, int ahead) {
            return new NodePrice(hourlyPrice(offering, ahead));
        }

        @Override
        public void changePrice(Event.Price event) {
            throw new AssertionError("no event names the pool");
        }

        @Override
        public OptionalDouble hourlyPrice(Offering offering, int ahead) {
            return offering.hourlyPrice();
        }

        @Override
        public void markDirty() {}

        @Override
        public void tick() {}

        @Override
        public long nextTickMillis() {
            return Clock.NEVER;
        }

        @Override
        public List<BootingNode> bootingNodes() {
            return cloud.bootingNodes(this);
        }

        @Override
        public List<Unschedulable> unschedulable() {
            return plane.pods().stream()
                    .filter(pod ->
                            pod.shape().cpu() > LARGE.node().allocatable().cpuMillis())
                    .map(pod -> new Unschedulable(pod.workload(), 1, Map.of(name(), List.of())))
                    .toList();
        }
    }

    private static Simulation simulate(Timeline.Builder timeline) {
        Cluster input = cluster(group("small", 4))
                .workloads(List.of(
                        Workload.deployment("big", pod("15").build(), 1),
                        Workload.deployment("huge", pod("64").build(), 1),
                        Workload.deployment("web", pod("3").build(), 1)))
                .build();
        NodeAutoscalers both = new NodeAutoscalers(List.of(new ClusterAutoscaler(), new OneLargeNode()));
        return new Simulator(input, Fixtures.flags(), Fixtures.FEWEST_NODES, timeline.build(), 1, both)
                .run(second -> {});
    }

    @Test
    void eachRunsPodsOnItsOwnNodesAndIsBilledUnderItsName() {
        Simulation result = simulate(lasting("1000s"));

        assertEquals(
                List.of("small", "large"),
                result.nodeGroups().stream().map(Simulation.Group::name).toList());
        assertEquals(1, result.nodeGroups().get(0).peak());
        assertEquals(1.0, result.nodeGroups().get(1).cost().orElseThrow(), 1e-12);
        assertEquals(List.of("huge"), unschedulable(result));
    }

    @Test
    void aPodIsUnschedulableOnlyIfNeitherCanHelp() {
        Simulation result = simulate(lasting("50s"));

        assertEquals(List.of("huge"), unschedulable(result));
        assertEquals(
                List.of("small", "large"),
                List.copyOf(result.unschedulable().get(0).reasons().keySet()));
    }

    @Test
    void theCloudTakesAwayAndWithholdsAnyOwnersNodes() {
        Simulation result = simulate(lasting(
                "1000s",
                new Event.OutOfCapacity(at(400), "large", Optional.of(at(550)), true),
                new Event.Interrupt(at(500), "large", 1)));

        assertEquals(
                List.of("large-0 0 100 500", "large-1 950 1000 1000"),
                result.nodes().stream()
                        .filter(node -> node.nodeGroup().equals(Optional.of("large")))
                        .map(node ->
                                node.name() + " " + node.requestedAt() + " " + node.readyAt() + " " + node.endedAt())
                        .toList());
    }

    private static List<String> unschedulable(Simulation result) {
        return result.unschedulable().stream()
                .map(pods -> pods.workload().name())
                .toList();
    }
}
