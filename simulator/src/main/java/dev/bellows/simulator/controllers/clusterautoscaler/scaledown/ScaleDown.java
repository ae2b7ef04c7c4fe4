package dev.bellows.simulator.controllers.clusterautoscaler.scaledown;

import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Evaluates nodes for removal: first each on its own, then by trial drains. */
public final class ScaleDown {
    /** In the order in which upstream asks. */
    private static final List<Verdict> OF_THE_NODE = List.of(
            Verdict.NOT_AUTOSCALED,
            Verdict.UPCOMING,
            Verdict.NODE_GROUP_MIN_SIZE_REACHED,
            Verdict.CURRENTLY_BEING_DELETED,
            Verdict.SCALE_DOWN_DISABLED_ANNOTATION,
            Verdict.SCALE_DOWN_UNREADY_DISABLED,
            Verdict.NOT_UNDERUTILIZED);

    private final LiveCluster cluster;
    private final NodeUtilization utilization;
    private final DrainRules rules;
    private final boolean unreadyMayGo;

    public ScaleDown(LiveCluster cluster, AutoscalerSettings settings) {
        this.cluster = cluster;
        utilization = new NodeUtilization(cluster, settings);
        rules = new DrainRules(settings, cluster.budgets());
        unreadyMayGo = settings.get(Flag.SCALE_DOWN_UNREADY_ENABLED);
    }

    public NodeUtilization utilization() {
        return utilization;
    }

    /** Whether nothing {@linkplain #ruleOut rules the node out}. Most nodes are busy, so that is asked first. */
    public boolean isCandidate(LiveNode liveNode, long now) {
        return utilization.of(liveNode, now).isLow() && ruleOut(liveNode, now) == null;
    }

    /** What rules the node out before any pod is moved, or null if it is a candidate. */
    public @Nullable RemovalFinding ruleOut(LiveNode liveNode, long now) {
        for (Verdict verdict : OF_THE_NODE) {
            if (holds(verdict, liveNode, now)) {
                return RemovalFinding.of(liveNode, verdict);
            }
        }
        return null;
    }

    /** All that holds a node of a group and takes no trial drain to see: first the node's own, then its pods'. */
    public List<RemovalFinding> blockers(LiveNode liveNode, long now) {
        List<RemovalFinding> all = new ArrayList<>();
        for (Verdict verdict : OF_THE_NODE) {
            if (holds(verdict, liveNode, now)) {
                all.add(RemovalFinding.of(liveNode, verdict));
            }
        }
        for (PodBatch pod : liveNode.state().pods()) {
            rules.addBlockers(liveNode, pod, now, all);
        }
        return all;
    }

    private boolean holds(Verdict verdict, LiveNode liveNode, long now) {
        LiveNodeGroup group = liveNode.group();
        return switch (verdict) {
            case NOT_AUTOSCALED -> group == null;
            case UPCOMING -> liveNode.isUpcoming();
            case NODE_GROUP_MIN_SIZE_REACHED ->
                group != null && group.target() <= group.spec().minSize();
            case CURRENTLY_BEING_DELETED -> liveNode.isBeingDeleted();
            case SCALE_DOWN_DISABLED_ANNOTATION -> liveNode.node().scaleDownDisabled();
            case SCALE_DOWN_UNREADY_DISABLED -> !unreadyMayGo && !liveNode.isReady();
            case NOT_UNDERUTILIZED -> !utilization.of(liveNode, now).isLow();
            default -> false;
        };
    }

    /** Puts candidates in the order in which they are tried: empty ones, then those unneeded in the last loop. */
    public void order(List<LiveNode> candidates, Predicate<LiveNode> wasUnneeded, long now, SplittableRandom random) {
        Chance.shuffle(candidates, random);
        rank(candidates, wasUnneeded, now);
    }

    /** As {@link #order}, keeping the given order within each rank. */
    public void rank(List<LiveNode> candidates, Predicate<LiveNode> wasUnneeded, long now) {
        List<List<LiveNode>> ranks =
                List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (LiveNode liveNode : candidates) {
            ranks.get((isEmpty(liveNode.state(), now) ? 0 : 2) + (wasUnneeded.test(liveNode) ? 0 : 1))
                    .add(liveNode);
        }
        candidates.clear();
        ranks.forEach(candidates::addAll);
    }

    /** Starts this loop's trial drains, whose moves stay in the current fork. */
    public DrainSimulator drains(long now, SplittableRandom random) {
        return new DrainSimulator(cluster, rules, now, random);
    }

    private static boolean isEmpty(NodeState node, long now) {
        for (PodBatch pod : node.pods()) {
            if (DrainRules.moves(pod, now)) {
                return false;
            }
        }
        return true;
    }
}
