package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterHealth;
import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterLimits;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.DrainSimulator;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.MinimumSizes;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.NodeUtilization;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.RemovalFinding;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.ScaleDown;
import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * The scale-down verdicts of a plan's first loop. The autoscaler stops looking after twenty unneeded nodes and finds
 * the others in later loops; a plan goes on until every node has a verdict.
 */
final class ScaleDownVerdicts {
    private final LiveCluster cluster;
    private final AutoscalerSettings settings;
    private final ScaleDown scaleDown;
    private final Map<String, NodeUtilization.Reading> readings = new HashMap<>();
    private final Map<String, Judgement> judgements = new HashMap<>();

    /** The blockers are those that were there when the node was judged; there are none if it can go. */
    private record Judgement(Verdict verdict, Optional<String> pod, String detail, List<Blocker> blockers) {}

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
                stays(
                        liveNode,
                        new Blocker(Verdict.SCALE_DOWN_DISABLED, Optional.empty(), off.get(), Optional.empty()));
            } else if (finding == null) {
                candidates.add(liveNode);
            } else {
                stays(liveNode, blocker(finding));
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
            PodBatch unevictable = unevictables.get(liveNode);
            if (finding.verdict() != Verdict.UNNEEDED) {
                stays(liveNode, blocker(finding));
            } else if (unevictable != null) {
                Blocker refused = underSeveralBudgets(unevictable);
                judgements.put(
                        liveNode.name(),
                        new Judgement(Verdict.UNNEEDED, refused.pod(), refused.detail(), List.of(refused)));
            } else {
                Optional<String> keptBy = minimums.take(liveNode);
                String detail = detail(finding)
                        + keptBy.map(minimum -> ", but " + minimum + " keeps it")
                                .orElse("");
                judgements.put(
                        liveNode.name(),
                        new Judgement(
                                Verdict.UNNEEDED,
                                Optional.empty(),
                                detail,
                                keptBy.map(minimum -> keptBy(liveNode, minimum)).stream()
                                        .toList()));
            }
        }
        return cluster.liveNodes().stream()
                .map(liveNode -> verdict(liveNode, minimums))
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
                .filter(pod -> isUnevictable(cluster, pod))
                .findFirst();
    }

    private static boolean isUnevictable(LiveCluster cluster, PodBatch pod) {
        return pod.shape().spec().role() == PodShape.Role.ORDINARY
                && !pod.shape().isTerminating()
                && cluster.budgets().overlap(pod.shape()).isPresent();
    }

    private void stays(LiveNode liveNode, Blocker first) {
        Set<Blocker> all = new LinkedHashSet<>(List.of(first));
        if (isLookedAt(liveNode)) {
            scaleDown.blockers(liveNode, 0).forEach(finding -> all.add(blocker(finding)));
            for (PodBatch pod : liveNode.state().pods()) {
                if (isUnevictable(cluster, pod)) {
                    all.add(underSeveralBudgets(pod));
                }
            }
        }
        judgements.put(liveNode.name(), new Judgement(first.verdict(), first.pod(), first.detail(), List.copyOf(all)));
    }

    /** Of any other node, it does not matter what its pods allow. */
    private static boolean isLookedAt(LiveNode liveNode) {
        return liveNode.group() != null && !liveNode.isUpcoming() && !liveNode.isBeingDeleted();
    }

    /** A minimum also holds a node once the removable ones have used up the room above it. */
    private NodeVerdict verdict(LiveNode liveNode, MinimumSizes minimums) {
        Judgement judgement = Objects.requireNonNull(judgements.get(liveNode.name()));
        List<Blocker> blockers = new ArrayList<>(judgement.blockers());
        if (!blockers.isEmpty()
                && isLookedAt(liveNode)
                && blockers.stream().noneMatch(blocker -> blocker.verdict() == Verdict.NODE_GROUP_MIN_SIZE_REACHED)) {
            minimums.keeping(liveNode).ifPresent(minimum -> blockers.add(keptBy(liveNode, minimum)));
        }
        return new NodeVerdict(
                liveNode.name(),
                liveNode.node().group(),
                judgement.verdict(),
                judgement.pod(),
                reading(liveNode).share(),
                judgement.detail(),
                blockers.isEmpty(),
                liveNode.hourlyPrice(),
                blockers);
    }

    private static Blocker keptBy(LiveNode liveNode, String minimum) {
        return new Blocker(
                Verdict.NODE_GROUP_MIN_SIZE_REACHED,
                Optional.empty(),
                minimum + " keeps it",
                ofGroup(Blocker.Rule.MIN_SIZE, liveNode));
    }

    private Blocker underSeveralBudgets(PodBatch pod) {
        String budgets = cluster.budgets().overlap(pod.shape()).orElseThrow();
        return new Blocker(
                Verdict.MULTIPLE_PDBS,
                Optional.of(pod.label()),
                "the pod is under " + budgets + ", so its eviction is refused and every drain fails",
                Optional.empty());
    }

    private Blocker blocker(RemovalFinding finding) {
        return new Blocker(
                finding.verdict(),
                Optional.ofNullable(finding.pod()).map(PodBatch::label),
                detail(finding),
                cause(finding));
    }

    private static Optional<Blocker.Cause> cause(RemovalFinding finding) {
        return switch (finding.verdict()) {
            case NODE_GROUP_MIN_SIZE_REACHED -> ofGroup(Blocker.Rule.MIN_SIZE, finding.node());
            case NOT_UNDERUTILIZED -> ofGroup(Blocker.Rule.UTILIZATION_THRESHOLD, finding.node());
            case SCALE_DOWN_DISABLED_ANNOTATION ->
                Optional.of(Blocker.Cause.of(
                        Blocker.Rule.SCALE_DOWN_DISABLED,
                        Blocker.Cause.NODE,
                        finding.node().name()));
            case NOT_REPLICATED, UNMOVABLE_KUBE_SYSTEM_POD, NOT_SAFE_TO_EVICT_ANNOTATION, LOCAL_STORAGE_REQUESTED ->
                Optional.ofNullable(finding.pod())
                        .map(pod -> new Blocker.Cause(Blocker.Rule.SAFE_TO_EVICT, pod.workload()));
            // One that other nodes have used up allows evictions again in a later loop.
            case NOT_ENOUGH_PDB ->
                Optional.ofNullable(finding.budget())
                        .filter(budget -> budget.allowed() == 0)
                        .map(budget -> new Blocker.Cause(
                                Blocker.Rule.DISRUPTION_BUDGET,
                                new Ref(
                                        Ref.DISRUPTION_BUDGET,
                                        budget.spec().namespace(),
                                        budget.spec().name())));
            default -> Optional.empty();
        };
    }

    private static Optional<Blocker.Cause> ofGroup(Blocker.Rule rule, LiveNode liveNode) {
        return liveNode.node().group().map(group -> Blocker.Cause.of(rule, "NodeGroup", group));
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
