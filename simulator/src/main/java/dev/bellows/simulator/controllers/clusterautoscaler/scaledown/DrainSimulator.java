package dev.bellows.simulator.controllers.clusterautoscaler.scaledown;

import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.NodeRing;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.RequestGrades;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One loop's trial drains. The moves of each that succeeds stay, so a later candidate must move on the pods that it
 * has just received, and finds the budgets that much poorer.
 */
public final class DrainSimulator {
    private final ClusterState state;
    private final LiveBudgets budgets;
    private final DrainRules rules;
    private final NodeRing destinations;
    private final long now;
    private final SplittableRandom random;
    private final Map<LiveBudget, Integer> spent = new HashMap<>();
    private final BitSet gone = new BitSet();

    DrainSimulator(LiveCluster cluster, DrainRules rules, long now, SplittableRandom random) {
        state = cluster.state();
        budgets = cluster.budgets();
        this.rules = rules;
        this.now = now;
        this.random = random;
        List<NodeState> ring = new ArrayList<>(state.nodes());
        Chance.shuffle(ring, random);
        destinations = new NodeRing(ring, RequestGrades.NONE);
    }

    /** Tries to move a node's pods elsewhere, in the current fork. */
    public RemovalFinding drain(LiveNode liveNode) {
        return drain(liveNode, PodBatch::moveHint);
    }

    /** The same, with the node to try first for each pod, if any. */
    public RemovalFinding drain(LiveNode liveNode, Function<PodBatch, @Nullable NodeState> preferred) {
        NodeState node = liveNode.state();
        List<PodBatch> moves = new ArrayList<>();
        for (PodBatch pod : node.pods()) {
            if (DrainRules.moves(pod, now)) {
                RemovalFinding blocker = rules.blocker(liveNode, pod, spent, now);
                if (blocker != null) {
                    return blocker;
                }
                moves.add(pod);
            }
        }
        int place = destinations.remove(node);
        gone.set(node.id());
        state.fork();
        state.hide(node);
        PodBatch stuck = moveAll(node, moves, preferred);
        if (stuck != null) {
            state.revert();
            gone.clear(node.id());
            destinations.restore(place, node);
            return RemovalFinding.heldBy(liveNode, Verdict.NO_PLACE_TO_MOVE_PODS, stuck);
        }
        state.commit();
        for (PodBatch pod : moves) {
            budgets.selecting(pod.shape()).forEach(budget -> spent.merge(budget, 1, Integer::sum));
        }
        for (PodBatch pod : node.pods()) {
            if (DrainRules.staysUntilCompletion(pod)) {
                return new RemovalFinding(liveNode, Verdict.BLOCKED_BY_ON_COMPLETION_POD, pod, null, moves);
            }
        }
        return new RemovalFinding(liveNode, Verdict.UNNEEDED, null, null, moves);
    }

    /** The pods that were moved so far are ready again, so their budgets allow as much as at first. */
    public void restoreBudgets() {
        spent.clear();
    }

    /** The first pod that finds no node, or null if all do. */
    private @Nullable PodBatch moveAll(
            NodeState node, List<PodBatch> moves, Function<PodBatch, @Nullable NodeState> preferred) {
        // A draining node is tainted but still there, and so still a domain that a spread constraint counts as empty.
        NodeState taintedCopy = moves.isEmpty() ? null : state.addTwin(node, LiveCluster.TO_BE_DELETED);
        for (PodBatch pod : moves) {
            NodeState target = preferred.apply(pod);
            if (target == null || gone.get(target.id()) || !SchedulerFilters.passes(pod.shape(), target)) {
                target = destinations.find(pod.shape(), random);
            }
            if (target == null) {
                return pod;
            }
            pod.setMoveHint(target);
            state.place(pod, target);
        }
        if (taintedCopy != null) {
            state.hide(taintedCopy);
        }
        return null;
    }
}
