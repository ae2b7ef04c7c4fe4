package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionCommand;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionLoop;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionMoment;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.nodeautoscaler.RemainingCluster;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Carries a plan on until nothing changes: its nodes come, and one command of disruption follows another. Each finds
 * every wait over and the budgets recovered.
 */
final class NodePoolSettling {
    /** By then the input's timed annotations have mostly run out. */
    private static final Duration LATER = Duration.ofDays(1);

    /** For how long it waits for a budget's schedule to open. */
    private static final Duration SCHEDULES_REPEAT = Duration.ofDays(7);

    /** In a larger cluster, each command is followed by a {@linkplain DisruptionLoop#sweep sweep} of its method. */
    private static final int MAX_NODES_IN_EXACT_ORDER = 500;

    private final Cluster input;
    private final List<NodePool> pools;
    private final PlannedCluster cluster;
    private final ProvisioningPasses passes;
    private final DisruptionLoop disruption;
    private final List<String> removed = new ArrayList<>();
    private final List<StateNode> deleting = new ArrayList<>();
    private int evictions;

    /** Takes over the cluster of a plan that has ended, and changes it. */
    NodePoolSettling(
            Cluster input,
            List<NodePool> pools,
            PlannedCluster cluster,
            ProvisioningPasses passes,
            DisruptionLoop disruption) {
        this.input = input;
        this.pools = pools;
        this.cluster = cluster;
        this.passes = passes;
        this.disruption = disruption;
        cluster.view().nodes().stream().filter(StateNode::isDeleting).forEach(deleting::add);
    }

    Settlement after(Plan plan) {
        cluster.view()
                .nodes()
                .forEach(node -> node.pods().removeIf(pod -> pod.shape().isTerminating()));
        cluster.view().markChanged();
        nodesComeAndGo();
        Instant ripe = input.now()
                .plus(pools.stream()
                        .flatMap(pool -> pool.disruption().consolidateAfter().stream())
                        .max(Comparator.naturalOrder())
                        .orElse(Duration.ZERO))
                .plus(LATER);
        Instant end = ripe.plus(SCHEDULES_REPEAT);
        boolean sweeps = cluster.view().nodes().size() > MAX_NODES_IN_EXACT_ORDER;
        Optional<Instant> time = Optional.of(ripe);
        while (time.isPresent()) {
            DisruptionMoment moment = momentAt(time.get());
            Optional<DisruptionCommand> command = disruption.propose(moment);
            if (command.isPresent()) {
                carryOut(command.get());
                if (sweeps) {
                    disruption.sweep(command.get().method(), () -> momentAt(moment.now()), this::carryOut);
                }
            } else {
                time = disruption
                        .nextChangeAfter(moment)
                        .filter(next -> next.isAfter(moment.now()) && next.isBefore(end));
            }
        }

        Collection<StateNode> nodes = cluster.view().nodes();
        Map<String, Integer> sizes = new LinkedHashMap<>();
        pools.forEach(pool -> sizes.put(pool.name(), (int)
                nodes.stream().filter(node -> KarpenterPlanner.isOf(pool, node)).count()));
        HourlyBill bill = cluster.billOf(nodes);
        return new Settlement(
                new SettledCluster(plan, bill.total(), bill.monthly(), sizes, removed, evictions),
                this::remaining,
                () -> PlannedLoads.occupiedNodes(cluster));
    }

    private DisruptionMoment momentAt(Instant time) {
        return new DisruptionMoment(
                time,
                Duration.between(input.now(), time).toSeconds(),
                pools,
                cluster.pending(),
                node -> false,
                cluster.pods()::isUnready);
    }

    private void carryOut(DisruptionCommand command) {
        evictions += NextDisruption.evictions(command);
        passes.carryOut(command);
        command.nodes().forEach(this::remove);
        nodesComeAndGo();
        if (!cluster.pending().isEmpty()) {
            // The command may have made room under a pool's limits.
            PassResult pass = passes.next();
            passes.carryOut(pass);
            passes.finishAfter(pass);
            nodesComeAndGo();
        }
    }

    /** A deleting node stays for as long as it has a pod that cannot leave. */
    private void nodesComeAndGo() {
        cluster.initializeNodes();
        List<StateNode> drained = deleting.stream()
                .filter(node -> PodsToPlace.leaving(node).isEmpty())
                .toList();
        deleting.removeAll(drained);
        drained.forEach(this::remove);
    }

    private void remove(StateNode node) {
        cluster.view().remove(node);
        if (!cluster.isNew(node)) {
            removed.add(node.name());
        }
    }

    private Cluster remaining() {
        return RemainingCluster.of(
                input,
                cluster.view().nodes().stream()
                        .flatMap(node -> node
                                .node()
                                .map(known -> new RemainingCluster.Kept(known, cluster.hourlyPrice(node), node.pods()))
                                .stream())
                        .toList());
    }
}
