package dev.bellows.simulator.controllers.kueue;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.kueue.admission.ClusterQueue;
import dev.bellows.simulator.controllers.kueue.admission.Cohort;
import dev.bellows.simulator.controllers.kueue.admission.KueueScheduler;
import dev.bellows.simulator.controllers.kueue.admission.QueueSetup;
import dev.bellows.simulator.controllers.kueue.admission.ResourceFlavor;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds quota, which Kueue hands out without looking at nodes, against what the node groups can give. */
final class NodeSupply {
    private static final List<String> STANDARD =
            List.of(Resources.CPU, Resources.MEMORY, Resources.PODS, Resources.EPHEMERAL_STORAGE);

    private final LiveCluster cluster;
    private final List<NodeSource> sources;
    private final IdentityHashMap<PodShape, List<String>> suited = new IdentityHashMap<>();

    NodeSupply(Cluster input, AutoscalerSettings settings, NodeSources nodeSources) {
        cluster = new LiveCluster(
                input.toBuilder().pods(List.of()).workloads(List.of()).build(), settings);
        sources = nodeSources.sourcesIn(cluster);
    }

    /** The warnings about every setup of a run. */
    static List<Diagnostic> doubts(RunContext run, KueueSpec queueing) {
        List<QueueSetup> setups = queueing.setup().bySecond().values().stream()
                .filter(setup -> !setup.clusterQueues().isEmpty())
                .toList();
        if (setups.isEmpty()) {
            return List.of();
        }
        NodeSupply supply = new NodeSupply(run.input(), run.settings(), run.nodeSources());
        return setups.stream().flatMap(setup -> supply.doubts(setup).stream()).toList();
    }

    /** The groups on whose next node the pod could run. */
    List<String> groupsFor(PodShape pod) {
        return suited.computeIfAbsent(pod, unused -> {
            CompiledShape shape = cluster.state().shape(pod);
            cluster.state().fork();
            Set<String> names = new LinkedHashSet<>();
            for (NodeSource group : sources) {
                NodeState node = group.template().addTo(cluster.state());
                if (shape.matchesTaintsAndAffinity(node) && SchedulerFilters.hasRoom(shape, node)) {
                    names.add(group.name());
                }
            }
            cluster.state().revert();
            return List.copyOf(names);
        });
    }

    /** A warning for each inactive queue, and for each quota that is more than its flavor's nodes can ever supply. */
    List<Diagnostic> doubts(QueueSetup setup) {
        List<Diagnostic> warnings = new ArrayList<>();
        KueueScheduler.inactive(setup).forEach(text -> warnings.add(QueueWarning.KUEUE_QUEUE_INACTIVE.of(text)));
        Map<String, Resources> quotas = new HashMap<>();
        Stream.concat(
                        setup.clusterQueues().stream().map(ClusterQueue::groups),
                        setup.cohorts().stream().map(Cohort::groups))
                .flatMap(groups -> FlavorResourceQuota.of(groups).stream())
                .filter(pair ->
                        STANDARD.contains(pair.resource()) || pair.resource().contains("/"))
                .forEach(pair -> quotas.merge(
                        pair.flavor(),
                        Resources.NONE.with(pair.resource(), pair.quota().nominal()),
                        Resources::plus));
        for (ResourceFlavor flavor : setup.flavors()) {
            excess(flavor, quotas.getOrDefault(flavor.name(), Resources.NONE))
                    .map(QueueWarning.KUEUE_QUOTA_ABOVE_SUPPLY::of)
                    .ifPresent(warnings::add);
        }
        return warnings;
    }

    private Optional<String> excess(ResourceFlavor flavor, Resources quota) {
        LabelSelector selector = LabelSelector.of(flavor.nodeLabels());
        List<NodeSource> groups = sources.stream()
                .filter(group -> selector.matches(group.template().kind().spec().labels()))
                .toList();
        List<Resources> fixed = cluster.liveNodes().stream()
                .filter(node -> node.node().group().isEmpty()
                        && selector.matches(node.node().spec().labels()))
                .map(node -> node.node().spec().allocatable())
                .toList();
        List<String> excesses = new ArrayList<>();
        quota.asMap().forEach((resource, amount) -> {
            double most = fixed.stream()
                            .mapToDouble(node -> (double) node.get(resource))
                            .sum()
                    + groups.stream()
                            .collect(Collectors.toMap(
                                    NodeSource::name, group -> most(group, resource), Math::max, TreeMap::new))
                            .values()
                            .stream()
                            .mapToDouble(Double::doubleValue)
                            .sum();
            if (amount > most) {
                excesses.add(Quantities.format(resource, amount) + " " + resource + " against "
                        + Quantities.format(resource, (long) most));
            }
        });
        if (excesses.isEmpty()) {
            return Optional.empty();
        }
        String start = "the quota of flavor " + flavor.name() + " is more than ";
        if (groups.isEmpty() && fixed.isEmpty()) {
            return Optional.of(start + "any node can supply, as no NodePool and no node group has its labels "
                    + flavor.nodeLabels() + "; Jobs that are admitted to it wait for nodes that never come");
        }
        return Optional.of(start + "its nodes"
                + (groups.isEmpty()
                        ? ""
                        : groups.stream().map(NodeSource::name).distinct().collect(Collectors.joining(", ", " (", ")")))
                + " can ever supply: " + String.join(", ", excesses)
                + ". Admitted Jobs may wait for nodes that never come; lower the quota or raise "
                + upperLimits(groups));
    }

    private String upperLimits(List<NodeSource> sources) {
        Set<String> groups = cluster.groups().stream().map(LiveNodeGroup::name).collect(Collectors.toSet());
        Set<String> limits = new LinkedHashSet<>();
        sources.forEach(source -> limits.add(groups.contains(source.name()) ? "maxSize" : "the NodePool's limits"));
        return limits.isEmpty() ? "the number of nodes" : String.join(" or ", limits);
    }

    /** What is left for Jobs at the group's largest size. */
    private static double most(NodeSource group, String resource) {
        long each = group.template().kind().spec().allocatable().get(resource)
                - group.template().requested().get(resource);
        return (double) Math.max(0, each) * Math.max(group.maxSize(), group.size());
    }
}
