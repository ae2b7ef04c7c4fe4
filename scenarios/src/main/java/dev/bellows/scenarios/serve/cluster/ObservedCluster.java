package dev.bellows.scenarios.serve.cluster;

import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.serve.ClusterKnowledge;
import dev.bellows.scenarios.serve.GroupTemplate;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.engine.cluster.DaemonSetLoads;
import dev.bellows.simulator.engine.cluster.DaemonSetLoads.ResidentPod;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A live cluster at one moment, summed up so that a decision visits neither its pods nor its nodes. Immutable. */
public final class ObservedCluster {
    /** Of which nothing is known. */
    public static final ObservedCluster UNKNOWN =
            new ObservedCluster(OptionalInt.empty(), List.of(), Optional.empty(), Optional.empty());

    private record Sample(Node node, List<ResidentPod> pods) {}

    private final OptionalInt nodeCount;
    private final Optional<List<DaemonSet>> daemonSets;
    private final boolean knowsRequests;

    /** By priority, as the scenario that says which pods are expendable may change at any time. */
    private final NavigableMap<Integer, Resources> requests = new TreeMap<>();

    /** For each set of labels, a node that the autoscaler could have copied. */
    private final Map<Map<String, String>, Sample> samples = new HashMap<>();

    /**
     * Each optional part is absent until it has been listed.
     *
     * @param nodeCount of all Node objects, ready or not and in a group or not, as upstream's price expander counts
     */
    public ObservedCluster(
            OptionalInt nodeCount,
            List<NodeObject> nodes,
            Optional<List<DaemonSet>> daemonSets,
            Optional<List<ObservedPod>> pods) {
        this.nodeCount = nodeCount;
        this.daemonSets = daemonSets;
        knowsRequests = nodeCount.isPresent() && pods.isPresent();
        if (knowsRequests) {
            sumUp(nodes, pods.orElseThrow());
        }
    }

    private void sumUp(List<NodeObject> nodes, List<ObservedPod> pods) {
        Set<String> names = nodes.stream().map(NodeObject::name).collect(Collectors.toSet());
        Map<String, List<ResidentPod>> residents = new HashMap<>();
        Map<ObservedPod.Footprint, Long> counts = new HashMap<>();
        for (ObservedPod pod : pods) {
            Optional<ResidentPod> resident = pod.footprint().resident();
            // A pending DaemonSet pod is counted below, as one that its node lacks.
            if (pod.node().map(names::contains).orElse(resident.isEmpty())) {
                counts.merge(pod.footprint(), 1L, Long::sum);
                resident.ifPresent(one -> residents
                        .computeIfAbsent(pod.node().orElseThrow(), unused -> new ArrayList<>())
                        .add(one));
            }
        }
        DaemonSetLoads loads = new DaemonSetLoads(daemonSets.orElse(List.of()), AutoscalerSettings.defaults());
        for (NodeObject object : nodes.stream()
                .filter(NodeObject::hasCapacity)
                .sorted(Comparator.comparing(NodeObject::name))
                .toList()) {
            Sample sample = new Sample(object.toNode(), residents.getOrDefault(object.name(), List.of()));
            for (PodShape missing : loads.missingOn(sample.node(), sample.pods())) {
                counts.merge(
                        new ObservedPod.Footprint(missing.requests(), missing.priority(), Optional.empty()),
                        1L,
                        Long::sum);
            }
            if (object.isFitTemplate()) {
                samples.putIfAbsent(sharedLabels(sample.node().spec()), sample);
            }
        }
        counts.forEach((footprint, count) -> requests.merge(
                footprint.priority(),
                footprint.requests().with(Resources.PODS, 1).times(count),
                Resources::plus));
    }

    /** A copy has its own host name, and is given a region where its zone implies one. */
    private static Map<String, String> sharedLabels(NodeSpec node) {
        Map<String, String> labels = new HashMap<>(node.labels());
        labels.remove(Labels.HOSTNAME);
        if (labels.containsKey(Labels.ZONE)) {
            labels.remove(Labels.REGION);
        }
        return labels;
    }

    public OptionalInt nodeCount() {
        return nodeCount;
    }

    /**
     * What the expanders are told of the cluster when they choose among these offers.
     *
     * @param statedSize stands in for a count of nodes that is not known
     */
    public ClusterKnowledge knowledge(List<OfferedOption> offers, AutoscalerSettings settings, OptionalInt statedSize) {
        Map<String, Resources> loads = new HashMap<>();
        daemonSets.ifPresent(sets -> offers.forEach(offer -> loads.put(offer.id(), load(offer, sets, settings))));
        Resources total = requests.tailMap(settings.get(Flag.EXPENDABLE_PODS_PRIORITY_CUTOFF), true).values().stream()
                .reduce(Resources.NONE, Resources::plus);
        return new ClusterKnowledge(
                nodeCount.isPresent() ? nodeCount : statedSize,
                knowsRequests ? Optional.of(total) : Optional.empty(),
                loads,
                Map.of());
    }

    private Resources load(OfferedOption offer, List<DaemonSet> sets, AutoscalerSettings settings) {
        DaemonSetLoads loads = new DaemonSetLoads(sets, settings);
        Sample sample = samples.get(sharedLabels(offer.template()));
        if (sample != null) {
            return loads.onCopyOf(sample.node(), sample.pods());
        }
        return offer.origin() == GroupTemplate.Origin.REAL_NODE
                ? loads.onFormerNode(offer.template())
                : loads.onTemplate(offer.template());
    }
}
