package dev.bellows.simulator.engine.metering;

import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.ChargeLedger;
import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.engine.cost.NodeWorth;
import dev.bellows.simulator.engine.gauge.Gauge;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;

/** Keeps each node's life, how full it was, and which workloads its price is charged to. */
final class NodeMeter implements RunObserver {

    /** Requested and allocatable amounts of one resource, over all registered nodes. */
    record ResourceUse(ToLongFunction<Resources> amount, Gauge requested, Gauge allocatable) {
        ResourceUse(ToLongFunction<Resources> amount, SeriesSteps steps) {
            this(amount, new Gauge(steps), new Gauge(steps));
        }

        double share(int step) {
            return allocatable.mean(step) == 0 ? 0 : requested.mean(step) / allocatable.mean(step);
        }

        OptionalDouble share() {
            return requested.shareOf(allocatable);
        }
    }

    private static final class Account {
        final long requestedAt;
        final long readyAt;
        final NodePrice price;
        final NodeWorth worth;
        final Coverage coverage;
        double cpuSeconds;
        double memorySeconds;

        Account(long requestedAt, long readyAt, NodePrice price, Coverage coverage, NodeWorth worth) {
            this.worth = worth;
            this.coverage = coverage;
            this.price = price;
            this.requestedAt = requestedAt;
            this.readyAt = readyAt;
        }
    }

    final ResourceUse cpu;
    final ResourceUse memory;
    final ResourceUse gpu;
    final ChargeLedger charges = new ChargeLedger();
    final List<BilledNode> billed = new ArrayList<>();
    private final List<ResourceUse> uses;
    private final ControlPlane plane;
    private final Timeline.Weights weights;
    private final Map<NodeState, Account> accounts = new HashMap<>();

    NodeMeter(ControlPlane plane, SeriesSteps steps, Timeline.Weights weights) {
        this.plane = plane;
        this.weights = weights;
        cpu = new ResourceUse(Resources::cpuMillis, steps);
        memory = new ResourceUse(Resources::memoryBytes, steps);
        gpu = new ResourceUse(Resources::gpus, steps);
        uses = List.of(cpu, memory, gpu);
    }

    @Override
    public void nodeAdded(LiveNode node, long requestedAt) {
        NodePrice price = node.priceOverTime();
        NodeWorth worth = new NodeWorth(
                node.node().spec(), price.mean(plane.now(), plane.now()).orElse(0), weights);
        accounts.put(
                node.state(),
                new Account(
                        requestedAt,
                        plane.now(),
                        price,
                        node.coverage(plane.cluster().billing()),
                        worth));
        uses.forEach(use -> use.allocatable().add(plane.now(), (double)
                use.amount().applyAsLong(node.node().spec().allocatable())));
    }

    @Override
    public void nodeRemoved(LiveNode node) {
        remove(node, plane.now());
    }

    @Override
    public void podBound(LivePod pod) {
        if (pod.node() != null) {
            uses.forEach(use -> use.requested().add(plane.now(), (double)
                    use.amount().applyAsLong(pod.shape().spec().requests())));
        }
    }

    @Override
    public void podReleased(LivePod pod, LiveNode node) {
        release(pod, node, plane.now());
    }

    @Override
    public void podResizing(LivePod pod, LiveNode node) {
        podReleased(pod, node);
    }

    @Override
    public void podResized(LivePod pod) {
        podBound(pod);
    }

    private void release(LivePod pod, LiveNode node, long now) {
        Resources requests = pod.shape().spec().requests();
        uses.forEach(use -> use.requested().add(now, (double) -use.amount().applyAsLong(requests)));
        double seconds = (double) (now - pod.sizedAt());
        Account account = Objects.requireNonNull(accounts.get(node.state()));
        account.cpuSeconds += requests.cpuMillis() * seconds;
        account.memorySeconds += requests.memoryBytes() * seconds;
        double share = account.worth.shareOf(requests);
        double cost = Bill.costOf(share * account.price.mean(pod.sizedAt(), now).orElse(0), seconds);
        charges.add(pod, account.coverage, cost);
    }

    private void remove(LiveNode node, long now) {
        Resources allocatable = node.node().spec().allocatable();
        uses.forEach(use -> use.allocatable().add(now, (double) -use.amount().applyAsLong(allocatable)));
        Account account = Objects.requireNonNull(accounts.remove(node.state()));
        double seconds = (double) Math.max(1, now - account.readyAt);
        NodeLife life = new NodeLife(
                node.name(),
                node.owner(),
                account.requestedAt,
                account.readyAt,
                now,
                account.price.mean(account.requestedAt, now),
                account.cpuSeconds / seconds / Math.max(1, allocatable.cpuMillis()),
                account.memorySeconds / seconds / Math.max(1, allocatable.memoryBytes()));
        billed.add(new BilledNode(life, account.price, account.coverage));
    }

    /** Ends the run, with the nodes that are still on their way. Call it before reading. */
    void close(long end, List<BootingNode> booting) {
        for (LiveNode node : plane.cluster().liveNodes()) {
            ControlPlane.podsOn(node).stream()
                    .filter(pod -> pod.boundAt() != Clock.NEVER)
                    .forEach(pod -> release(pod, node, end));
            remove(node, end);
        }
        for (BootingNode node : booting) {
            NodeLife life = new NodeLife(
                    node.name(),
                    Optional.of(node.owner()),
                    node.launchedAt(),
                    end,
                    end,
                    node.price().mean(node.launchedAt(), end),
                    0,
                    0);
            billed.add(new BilledNode(
                    life, node.price(), Coverage.of(plane.cluster().billing(), life.nodeGroup(), node.spot())));
        }
        billed.sort(Comparator.comparingLong(node -> node.life().requestedAt()));
        for (ResourceUse use : uses) {
            use.requested().close();
            use.allocatable().close();
        }
    }
}
