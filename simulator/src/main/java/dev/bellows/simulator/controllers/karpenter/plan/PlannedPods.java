package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The input's pods once every controller has its replicas: those on each node, and those that want one. */
final class PlannedPods {
    private final LiveBudgets budgets;
    private final Map<String, List<PodBatch>> byNode = new HashMap<>();
    private final List<PodsToPlace> pending = new ArrayList<>();
    private final Set<PodBatch> unready = new HashSet<>();
    private final Map<CompiledShape, Long> byShape = new HashMap<>();
    private int total;

    PlannedPods(Cluster input, LiveCluster live, Chance chance) {
        budgets = live.budgets();
        DesiredPods desired = DesiredPods.of(input, chance);
        for (Pod pod : desired.kept()) {
            PodBatch batch = live.batchOf(pod);
            count(batch, pod.node().isPresent() && pod.ready());
            if (pod.node().isEmpty()) {
                addPending(batch);
            } else {
                on(pod.node().get()).add(batch);
                if (!pod.ready()) {
                    unready.add(batch);
                }
            }
        }
        for (DesiredPods.Missing missing : desired.missing()) {
            PodBatch batch = missing.batchIn(live.state());
            count(batch, false);
            addPending(batch);
        }
    }

    private void count(PodBatch batch, boolean healthy) {
        total = Math.addExact(total, batch.count());
        byShape.merge(batch.shape(), (long) batch.count(), Long::sum);
        if (!batch.shape().isTerminating()) {
            budgets.count(batch, batch.count(), healthy ? batch.count() : 0);
        }
    }

    private void addPending(PodBatch batch) {
        if (!batch.shape().isTerminating() && batch.shape().spec().role() == PodShape.Role.ORDINARY) {
            pending.add(PodsToPlace.pending(batch, batch.count()));
        }
    }

    /** A list that its node may take over and change. */
    List<PodBatch> on(String node) {
        return byNode.computeIfAbsent(node, unused -> new ArrayList<>());
    }

    List<PodsToPlace> pending() {
        return pending;
    }

    boolean isUnready(PodBatch pod) {
        return unready.contains(pod);
    }

    int total() {
        return total;
    }

    Resources requests() {
        Resources sum = Resources.of(0, 0);
        for (Map.Entry<CompiledShape, Long> like : byShape.entrySet()) {
            sum = sum.plus(like.getKey().spec().requests().times(like.getValue()));
        }
        return sum;
    }
}
