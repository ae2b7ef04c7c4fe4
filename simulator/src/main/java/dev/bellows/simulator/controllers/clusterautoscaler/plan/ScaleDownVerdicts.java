package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterHealth;
import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterLimits;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.DrainSimulator;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.MinimumSizes;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.NodeUtilization;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.RemovalFinding;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.ScaleDown;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The scale-down verdicts of a plan's first loop. The autoscaler stops looking after twenty unneeded nodes and finds
 * the others in later loops; a plan goes on until every node has a verdict.
 */
final class ScaleDownVerdicts {
    private final LiveCluster cluster;
    private final AutoscalerSettings settings;
    private final ScaleDown scaleDown;
    private final Map<String, NodeUtilization.Reading> readings = new HashMap<>();
    private final Map<String, NodeVerdict> verdicts = new HashMap<>();

    private ScaleDownVerdicts(LiveCluster cluster, AutoscalerSettings settings) {
        this.cluster = cluster;
        this.settings = settings;
        scaleDown = new ScaleDown(cluster, settings);
    }

    /** Evaluates every node in the current fork, which holds the re-packed pods and the given nodes. */
    static List<NodeVerdict> of(
            LiveCluster cluster, AutoscalerSettings settings, List<NodeState> nodes, SplittableRandom random) {
        return cluster.liveNodes().isEmpty()
                ? List.of()
                : new ScaleDownVerdicts(cluster, settings).evaluate(nodes, random);
    }

    private List<NodeVerdict> evaluate(List<NodeState> nodes, SplittableRandom random) {
        Optional<String> off = settings.get(Flag.SCALE_DOWN_ENABLED)
                ? new ClusterHealth(settings).halt(cluster).map(Misfit::describe)
                : Optional.of("scale-down-enabled is false");
        List<LiveNode> candidates = new ArrayList<>();
        for (LiveNode liveNode : cluster.liveNodes()) {
            readings.put(liveNode.name(), scaleDown.utilization().of(liveNode, 0));
            RemovalFinding finding = scaleDown.ruleOut(liveNode, 0);
            if (off.isPresent() && liveNode.group() != null) {
                add(liveNode, Verdict.SCALE_DOWN_DISABLED, null, off.get(), false);
            } else if (finding == null) {
                candidates.add(liveNode);
            } else {
                add(liveNode, finding.verdict(), null, detail(finding), false);
            }
        }
        scaleDown.order(candidates, liveNode -> false, 0, random);
        MinimumSizes minimums = new MinimumSizes(new ClusterLimits(settings, cluster.groups()).count(nodes));
        cluster.liveNodes().stream()
                .filter(liveNode -> liveNode.isBeingDeleted() && liveNode.group() != null)
                .forEach(minimums::take);
        Map<LiveNode, PodBatch> unevictables = unevictables(candidates);
        DrainSimulator drains = scaleDown.drains(0, random);
        for (LiveNode liveNode : candidates) {
            RemovalFinding finding = drains.drain(liveNode);
            boolean unneeded = finding.verdict() == Verdict.UNNEEDED;
            PodBatch unevictable = unevictables.get(liveNode);
            if (unneeded && unevictable != null) {
                String budgets = cluster.budgets().overlap(unevictable.shape()).orElseThrow();
                add(
                        liveNode,
                        Verdict.UNNEEDED,
                        unevictable,
                        "the pod is under " + budgets + ", so its eviction is refused and every drain fails",
                        false);
                continue;
            }
            Optional<String> keptBy = unneeded ? minimums.take(liveNode) : Optional.empty();
            String detail = detail(finding)
                    + keptBy.map(minimum -> ", but " + minimum + " keeps it").orElse("");
            add(liveNode, finding.verdict(), finding.pod(), detail, unneeded && keptBy.isEmpty());
        }
        return cluster.liveNodes().stream()
                .map(liveNode -> Objects.requireNonNull(verdicts.get(liveNode.name())))
                .toList();
    }

    private Map<LiveNode, PodBatch> unevictables(List<LiveNode> candidates) {
        Map<LiveNode, PodBatch> found = new HashMap<>();
        candidates.forEach(liveNode -> unevictable(cluster, liveNode).ifPresent(pod -> found.put(liveNode, pod)));
        return found;
    }

    /** The autoscaler does not foresee that the eviction API refuses a pod under two budgets, and tries again and again. */
    static Optional<PodBatch> unevictable(LiveCluster cluster, LiveNode liveNode) {
        return liveNode.state().pods().stream()
                .filter(pod -> pod.shape().spec().role() == PodShape.Role.ORDINARY
                        && !pod.shape().isTerminating()
                        && cluster.budgets().overlap(pod.shape()).isPresent())
                .findFirst();
    }

    private void add(LiveNode liveNode, Verdict verdict, @Nullable PodBatch pod, String detail, boolean removable) {
        Optional<String> holder = Optional.ofNullable(pod).map(PodBatch::label);
        verdicts.put(
                liveNode.name(),
                new NodeVerdict(
                        liveNode.name(),
                        liveNode.node().group(),
                        verdict,
                        holder,
                        reading(liveNode).share(),
                        detail,
                        removable));
    }

    private NodeUtilization.Reading reading(LiveNode liveNode) {
        return Objects.requireNonNull(readings.get(liveNode.name()));
    }

    private String detail(RemovalFinding finding) {
        LiveNode liveNode = finding.node();
        Optional<PodBatch> pod = Optional.ofNullable(finding.pod());
        return switch (finding.verdict()) {
            case UNNEEDED ->
                switch (finding.moves().size()) {
                    case 0 -> "it has no pod to move";
                    case 1 -> "its pod fits elsewhere";
                    default -> "its " + finding.moves().size() + " pods fit elsewhere";
                };
            case UPCOMING -> "it is still starting, and the autoscaler counts on it";
            case NOT_AUTOSCALED -> "it belongs to no node group";
            case NODE_GROUP_MIN_SIZE_REACHED ->
                "its group has no more than its minSize of "
                        + Objects.requireNonNull(liveNode.group()).spec().minSize();
            case SCALE_DOWN_DISABLED -> "scale-down is off";
            case CURRENTLY_BEING_DELETED -> "the autoscaler is deleting it already";
            case SCALE_DOWN_DISABLED_ANNOTATION -> "it is annotated scale-down-disabled";
            case SCALE_DOWN_UNREADY_DISABLED -> "it is not ready, and scale-down-unready-enabled is false";
            case NOT_UNDERUTILIZED ->
                percent(reading(liveNode).share(), RoundingMode.UP) + " of its "
                        + reading(liveNode).resource() + " is requested, above the threshold of "
                        + percent(reading(liveNode).threshold(), RoundingMode.HALF_UP);
            case NOT_REPLICATED ->
                pod.map(PodBatch::controller)
                        .map(owner -> "the pod's controller is a " + owner.kind()
                                + ", which the autoscaler does not trust to replace it")
                        .orElse("the pod has no controller to replace it");
            case UNMOVABLE_KUBE_SYSTEM_POD -> "the pod is in kube-system and has no disruption budget";
            case NOT_SAFE_TO_EVICT_ANNOTATION -> "the pod is annotated safe-to-evict: \"false\"";
            case LOCAL_STORAGE_REQUESTED ->
                "the pod has the local volume "
                        + pod.flatMap(held -> held.shape().spec().localVolume()).orElseThrow();
            case NOT_ENOUGH_PDB -> {
                LiveBudget budget = Objects.requireNonNull(finding.budget());
                yield "the disruption budget " + budget.spec().name()
                        + (budget.allowed() == 0
                                ? " allows no eviction"
                                : " allows " + budget.allowed() + ", used up by other unneeded nodes");
            }
            case NO_PLACE_TO_MOVE_PODS -> "no other node can take the pod";
            case BLOCKED_BY_ON_COMPLETION_POD ->
                "the pod is annotated safe-to-evict: on-completion, and has not finished";
            default -> throw new IllegalStateException(finding.verdict() + " is another autoscaler's verdict");
        };
    }

    private static String percent(double share, RoundingMode rounding) {
        return BigDecimal.valueOf(share)
                        .movePointRight(2)
                        .setScale(1, rounding)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }
}
