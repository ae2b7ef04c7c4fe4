package dev.bellows.simulator.controllers.clusterautoscaler.scaleup;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterHealth;
import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterLimits;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.ClusterWarning;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.FilterDiagnosis;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.RequestGrades;
import dev.bellows.simulator.engine.placement.RequestTotal;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides one scale-up for the pods that re-packing left over: it estimates, chooses and shares out. */
public final class ScaleUp {
    /**
     * A decision that has not been carried out.
     *
     * @param nodes to add to each group
     */
    public record Decision(Round round, Map<LiveNodeGroup, Integer> nodes) {}

    /**
     * What each group could do for so many pods.
     *
     * @param passedOver why a group takes none of them
     * @param balanced for each group that takes some: itself, and then the groups that would share its scale-up
     */
    private record Estimates(
            int pods,
            CandidateGroups candidates,
            List<ScaleUpOption> options,
            Map<String, Misfit> passedOver,
            Map<String, List<LiveNodeGroup>> balanced) {}

    private record Choice(ScaleUpOption option, Selection selection) {}

    private final LiveCluster cluster;
    private final Strategy strategy;
    private final Consumer<Diagnostic> warnings;
    private final ClusterHealth health;
    private final ClusterLimits limits;
    private final @Nullable GroupSimilarity similarity;
    private final int maxNodesPerScaleUp;
    private final boolean enforceMinSize;
    private final OfferedGroups offered = new OfferedGroups();

    public ScaleUp(LiveCluster cluster, AutoscalerSettings settings, Strategy strategy, Consumer<Diagnostic> warnings) {
        this.cluster = cluster;
        this.strategy = strategy;
        this.warnings = warnings;
        health = new ClusterHealth(settings);
        limits = new ClusterLimits(settings, cluster.groups());
        similarity = settings.get(Flag.BALANCE_SIMILAR_NODE_GROUPS) ? new GroupSimilarity(settings) : null;
        enforceMinSize = settings.get(Flag.ENFORCE_NODE_GROUP_MIN_SIZE);
        int flag = settings.get(Flag.MAX_NODES_PER_SCALEUP);
        // To upstream, 0 is no limit, and less than that allows no node.
        maxNodesPerScaleUp = flag == 0 ? Integer.MAX_VALUE : Math.max(0, flag);
    }

    /**
     * Begins a pass, with the groups' templates as they were last drawn.
     *
     * @param moment keys its random draws: the second of a simulation, or the number of a plan's loop
     */
    public ScaleUpPass begin(Chance chance, long moment) {
        return new ScaleUpPass(cluster, this, chance, moment);
    }

    /** {@code nodes} are the registered and upcoming nodes of the current fork, in the ring's order. */
    Optional<Decision> decide(UnplacedPods unplaced, List<NodeState> nodes, SplittableRandom random) {
        if (unplaced.isEmpty()) {
            return Optional.empty();
        }
        ClusterLimits.Totals totals = limits.count(nodes);
        Estimates estimates = estimate(unplaced, nodes, totals, random);
        if (estimates.options().isEmpty()) {
            return Optional.empty();
        }
        return choose(estimates.options(), context(unplaced, nodes), random)
                .map(choice -> shareOut(choice, estimates, totals));
    }

    /** Re-packing has put the other pending pods on the nodes, so each pod counts once. */
    private ExpansionContext context(UnplacedPods unplaced, List<NodeState> nodes) {
        RequestTotal requests = cluster.state().newRequestTotal();
        nodes.forEach(requests::add);
        unplaced.entries().forEach(entry -> requests.add(entry.batch().shape(), entry.count()));
        return ExpansionContext.ofSize(cluster.liveNodes().size()).withTotalRequests(requests.sum());
    }

    /** Bin-packs the pods onto new nodes of each group that may grow. */
    private Estimates estimate(
            UnplacedPods unplaced, List<NodeState> nodes, ClusterLimits.Totals totals, SplittableRandom random) {
        List<EquivalenceGroup> pods = EquivalenceGroup.of(unplaced);
        Chance.shuffle(pods, random);
        CandidateGroups candidates = candidates(pods, totals);
        RequestGrades grades =
                new RequestGrades(pods.stream().map(EquivalenceGroup::shape).toList());
        List<ScaleUpOption> options = new ArrayList<>();
        Map<String, Misfit> passedOver = new LinkedHashMap<>();
        Map<String, List<LiveNodeGroup>> balanced = new HashMap<>();
        for (LiveNodeGroup group : cluster.groups()) {
            List<EquivalenceGroup> fitting = candidates.podsFor(group);
            if (fitting.isEmpty()) {
                passedOver.put(
                        group.name(),
                        candidates.firstReason(
                                group, unplaced.entries().get(0).batch().shape()));
                continue;
            }
            List<LiveNodeGroup> similar = withSimilar(group, candidates);
            balanced.put(group.name(), similar);
            long room = similar.stream().mapToLong(LiveNodeGroup::room).sum();
            int maxNodes = (int) Math.min(room, Math.min(maxNodesPerScaleUp, totals.nodesLeft()));
            BinpackingEstimator.Estimate estimate = new BinpackingEstimator(
                            cluster.state(), group, fitting, grades, nodes, maxNodes, random.split())
                    .estimate();
            if (!estimate.pods().isEmpty()) {
                options.add(offered.option(group, estimate));
            }
        }
        return new Estimates(unplaced.pods(), candidates, options, passedOver, balanced);
    }

    /** Lets the expanders narrow the options, and draws one of those that are left. */
    private Optional<Choice> choose(List<ScaleUpOption> options, ExpansionContext context, SplittableRandom random) {
        Selection selection = strategy.select(options, context);
        selection.warnings().stream().map(ClusterWarning.EXPANDER::of).forEach(warnings);
        selection.assumptions().stream()
                .map(ClusterWarning.EXPANDER_ASSUMPTION::of)
                .forEach(warnings);
        Set<String> names = new HashSet<>(selection.tied());
        List<ScaleUpOption> tied =
                options.stream().filter(option -> names.contains(option.name())).toList();
        return tied.isEmpty()
                ? Optional.empty()
                : Optional.of(new Choice(tied.get(random.nextInt(tied.size())), selection));
    }

    /** Shares the chosen option's nodes among its group and the similar ones, within the cluster's limits. */
    private Decision shareOut(Choice choice, Estimates estimates, ClusterLimits.Totals totals) {
        ScaleUpOption chosen = choice.option();
        List<LiveNodeGroup> groups = Objects.requireNonNull(estimates.balanced().get(chosen.name()));
        ClusterLimits.Room room =
                totals.roomFor(groups.get(0).templates().drawn().kind());
        Map<LiveNodeGroup, Integer> added =
                withinLimits(GroupBalancer.share(groups, Math.min(chosen.nodeCount(), room.nodes())), totals);
        added.keySet()
                .forEach(group -> warnOfRealNode(group, estimates.candidates().podsFor(group)));
        Optional<String> cutBy = room.tightest()
                .filter(unused -> room.nodes() < chosen.nodeCount())
                .map(Misfit.OverLimit::flag);
        return new Decision(round(estimates, choice, added, cutBy), added);
    }

    private Round round(Estimates estimates, Choice choice, Map<LiveNodeGroup, Integer> added, Optional<String> cutBy) {
        Selection selection = choice.selection();
        Map<String, Integer> addedByName = new LinkedHashMap<>();
        added.forEach((group, count) -> addedByName.put(group.name(), count));
        return new Round(
                estimates.pods(),
                estimates.options().stream()
                        .map(option -> Round.Option.of(
                                option, selection, cluster.billing().caps()))
                        .toList(),
                estimates.passedOver(),
                selection.steps(),
                selection.tied(),
                choice.option().name(),
                addedByName,
                cutBy);
    }

    private void warnOfRealNode(LiveNodeGroup group, List<EquivalenceGroup> pods) {
        if (group.templates().provided().isEmpty()) {
            return;
        }
        cluster.state().fork();
        NodeState real = group.template().addTo(cluster.state());
        pods.stream()
                .flatMap(like -> FilterDiagnosis.of(like.shape(), real).stream()
                        .map(misfit -> "node group " + group.name() + " grows for "
                                + like.sample().workload()
                                + ", which fits the cloud provider's template of the empty group but not its real nodes: it "
                                + misfit.describe()))
                .findFirst()
                .map(ClusterWarning.TEMPLATE_UNLIKE_REAL_NODE::of)
                .ifPresent(warnings);
        cluster.state().revert();
    }

    /** Whether these pods, which this loop could not help, might fare otherwise if other nodes were drawn as templates. */
    public boolean dependsOnTemplateDraw(UnplacedPods unplaced) {
        for (LiveNodeGroup group : unplaced.isEmpty() ? List.<LiveNodeGroup>of() : cluster.groups()) {
            if (group.templates().possible().size() > 1
                    && (group.upcoming() > 0
                            || (group.room() > 0
                                    && unplaced.entries().stream()
                                            .map(entry -> entry.batch().shape())
                                            .distinct()
                                            .anyMatch(
                                                    shape -> TemplateMisfits.inOtherZone(cluster.state(), group, shape)
                                                            .isPresent())))) {
                return true;
            }
        }
        return false;
    }

    /** The nodes that bring existing groups up to their {@code minSize}; none without {@code enforce-node-group-min-size}. */
    public Map<LiveNodeGroup, Integer> toMinSize() {
        if (!enforceMinSize) {
            return Map.of();
        }
        ClusterLimits.Totals totals = limits.count(cluster.state().nodes());
        cluster.groups()
                .forEach(group ->
                        totals.add(group.templates().drawn().kind(), group.expectsNodes() ? group.unregistered() : 0));
        Map<LiveNodeGroup, Integer> wanted = new LinkedHashMap<>();
        for (LiveNodeGroup group : cluster.groups()) {
            if (group.spec().exists()
                    && group.target() < group.spec().minSize()
                    && obstacle(group, totals).isEmpty()) {
                wanted.put(group, group.spec().minSize() - group.target());
            }
        }
        return health.halt(cluster).isPresent() ? Map.of() : withinLimits(wanted, totals);
    }

    List<Unschedulable> explain(UnplacedPods unplaced, List<NodeState> nodes) {
        Map<Ref, List<UnplacedPods.Entry>> byWorkload = new LinkedHashMap<>();
        Set<CompiledShape> shapes = new LinkedHashSet<>();
        for (UnplacedPods.Entry entry : unplaced.entries()) {
            byWorkload
                    .computeIfAbsent(entry.batch().workload(), unused -> new ArrayList<>())
                    .add(entry);
            shapes.add(entry.batch().shape());
        }
        CandidateGroups candidates = candidates(List.of(), limits.count(nodes));
        Map<String, Map<CompiledShape, List<Misfit>>> byGroup = new LinkedHashMap<>();
        cluster.groups().forEach(group -> byGroup.put(group.name(), candidates.explain(group, shapes)));
        List<Unschedulable> unschedulable = new ArrayList<>();
        byWorkload.forEach((workload, entries) -> {
            Map<String, List<Misfit>> reasons = new LinkedHashMap<>();
            byGroup.forEach((group, byShape) -> {
                Set<Misfit> distinct = new LinkedHashSet<>();
                entries.forEach(entry ->
                        distinct.addAll(byShape.getOrDefault(entry.batch().shape(), List.of())));
                reasons.put(group, List.copyOf(distinct));
            });
            unschedulable.add(new Unschedulable(workload, new UnplacedPods(entries).pods(), reasons));
        });
        return unschedulable;
    }

    private CandidateGroups candidates(List<EquivalenceGroup> pods, ClusterLimits.Totals totals) {
        Optional<Misfit> halt = health.halt(cluster);
        return new CandidateGroups(cluster, pods, group -> halt.or(() -> obstacle(group, totals)));
    }

    private Optional<Misfit> obstacle(LiveNodeGroup group, ClusterLimits.Totals totals) {
        if (group.isBackedOff()) {
            return Optional.of(new Misfit.BackedOff());
        }
        if (group.room() == 0) {
            return Optional.of(new Misfit.AtMaxSize(group.spec().maxSize()));
        }
        ClusterLimits.Room room = totals.roomFor(group.templates().drawn().kind());
        return room.nodes() == 0 ? room.tightest().map(Misfit.class::cast) : health.of(group);
    }

    private List<LiveNodeGroup> withSimilar(LiveNodeGroup group, CandidateGroups candidates) {
        List<LiveNodeGroup> set = new ArrayList<>(List.of(group));
        if (similarity != null) {
            for (LiveNodeGroup other : candidates.substitutesFor(group)) {
                if (similarity.areSimilar(group, other)) {
                    set.add(other);
                }
            }
        }
        return set;
    }

    /** Similar groups may differ in size, so each one's share is held against the limits in turn. */
    private static Map<LiveNodeGroup, Integer> withinLimits(
            Map<LiveNodeGroup, Integer> wanted, ClusterLimits.Totals totals) {
        Map<LiveNodeGroup, Integer> allowed = new LinkedHashMap<>();
        wanted.forEach((group, count) -> {
            int nodes = Math.min(
                    count, totals.roomFor(group.templates().drawn().kind()).nodes());
            if (nodes > 0) {
                totals.add(group.templates().drawn().kind(), nodes);
                allowed.put(group, nodes);
            }
        });
        return allowed;
    }
}
