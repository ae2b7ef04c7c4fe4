package dev.bellows.scenarios.loader.replay;

import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds what a recorded node was like, among the input's nodes and its groups' templates: by its labels, then its name,
 * then its shape, then its taints. A default kube-state-metrics exports no labels.
 */
final class NodeMatcher {
    /** What told which group a node was in, from the surest to a guess. */
    enum Basis {
        LABELS,
        NAME,
        SHAPE,
        AMBIGUOUS,
        NEAREST
    }

    /** The node has no price of its own; {@code priceFactor} is its size over that of the machine whose type it bears. */
    record Match(Node node, Basis basis, double priceFactor) {}

    /** Like nodes of the input. */
    private record Kind(
            Optional<String> owner,
            Optional<String> type,
            long cpuMillis,
            boolean spot,
            String zone,
            String nameStem,
            List<String> taintKeys) {}

    /** Two machines of one type differ a little in memory, and a catalogue's figure is before the kernel's share. */
    private static final double MEMORY_TOLERANCE = 0.1;

    private static final List<String> WELL_KNOWN = List.of(
            Labels.INSTANCE_TYPE,
            Labels.ZONE,
            Labels.REGION,
            Labels.OS,
            Labels.ARCH,
            Labels.HOSTNAME,
            KarpenterLabels.NODE_POOL,
            KarpenterLabels.CAPACITY_TYPE);

    private final List<GroupSpec> groups;
    private final boolean taintsKnown;
    private final Map<String, Node> byName = new HashMap<>();
    private final Map<String, String> keysByExportedName = new HashMap<>();

    /** One of each kind, the most common first. */
    private final List<Node> models;

    NodeMatcher(Cluster cluster, List<GroupSpec> groups, boolean taintsKnown) {
        this.taintsKnown = taintsKnown;
        this.groups = groups;
        List<Node> all = new ArrayList<>(cluster.nodes());
        all.sort(Comparator.comparing(node -> !node.ready() || node.cordoned()));
        all.forEach(node -> byName.put(node.name(), node));
        for (NodeGroup group : cluster.nodeGroups()) {
            IntStream.range(0, Math.max(1, group.zones().size()))
                    .mapToObj(group::ownNode)
                    .forEach(all::add);
        }
        models = all.stream()
                .collect(Collectors.groupingBy(NodeMatcher::kindOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(alike -> -alike.size()))
                .map(alike -> alike.get(0))
                .toList();
        Stream.concat(WELL_KNOWN.stream(), all.stream().flatMap(node -> node.spec().labels().keySet().stream()))
                .distinct()
                .forEach(key -> keysByExportedName.putIfAbsent(exported("label_" + key), key));
    }

    /** Its node group or NodePool. */
    static Optional<String> ownerOf(Node node) {
        return node.group().or(() -> Optional.ofNullable(node.spec().labels().get(KarpenterLabels.NODE_POOL)));
    }

    /** The recorded node, under a name that is its own among all lives. */
    Match match(RecordedNode recorded, String name) {
        Map<String, String> labels = labelsOf(recorded);
        Optional<String> owner = Optional.ofNullable(labels.get(KarpenterLabels.NODE_POOL))
                .or(() -> groups.stream()
                        .filter(group -> group.selects(recorded.name(), labels))
                        .map(GroupSpec::name)
                        .findFirst());
        Node namesake = byName.get(recorded.name());
        // Some clouds name a node for its address, which another machine may have had before.
        if (namesake != null
                && !conflicts(namesake, labels)
                && (!hasShape(recorded) || sameShape(namesake, recorded))) {
            return new Match(build(name, namesake, recorded, labels), owner.isPresent() ? Basis.LABELS : Basis.NAME, 1);
        }
        List<Node> owned =
                owner.isEmpty() ? models : keep(models, model -> ownerOf(model).equals(owner));
        if (owned.isEmpty()) {
            Node bare = Node.builder(name, NodeSpec.builder(recorded.capacity()).build())
                    .build();
            return new Match(build(name, bare, recorded, labels), owner.isPresent() ? Basis.LABELS : Basis.NEAREST, 1);
        }
        List<Node> labelled = best(owned, model -> agreement(model, labels));
        List<Node> named = best(labelled, model -> nameLikeness(model, recorded.name()));
        List<Node> shaped = hasShape(recorded) ? keep(named, model -> sameShape(model, recorded)) : named;
        String place = labels.getOrDefault(Labels.ZONE, recorded.providerId().orElse(""));
        List<Node> tainted =
                best(shaped.isEmpty() ? named : shaped, one -> taintsKnown ? taintLikeness(one, recorded) : 0);
        List<Node> near =
                shaped.isEmpty() ? best(tainted, one -> -Math.abs(Math.log(sizeOver(one, recorded)))) : tainted;
        Node model = best(near, one -> !zoneOf(one).isEmpty() && place.contains(zoneOf(one)) ? 1 : 0)
                .get(0);
        Node node = build(name, model, recorded, labels);
        boolean hasType = labels.containsKey(Labels.INSTANCE_TYPE);
        if (shaped.isEmpty() && !hasType) {
            return new Match(node, Basis.NEAREST, sizeOver(model, recorded));
        }
        if (near.stream()
                .anyMatch(other -> (!hasType && !typeOf(other).equals(typeOf(model)))
                        || (NodeLabels.purchase(labels).isEmpty()
                                && other.spec().spot() != model.spec().spot()))) {
            return new Match(node, Basis.AMBIGUOUS, 1);
        }
        boolean byLabels = owner.isPresent()
                || (hasType
                        && labelled.stream()
                                        .map(NodeMatcher::ownerOf)
                                        .distinct()
                                        .count()
                                == 1);
        return new Match(
                node, byLabels ? Basis.LABELS : nameLikeness(model, recorded.name()) > 0 ? Basis.NAME : Basis.SHAPE, 1);
    }

    private Map<String, String> labelsOf(RecordedNode recorded) {
        Map<String, String> labels = new TreeMap<>();
        recorded.labels()
                .forEach((key, value) -> labels.put(
                        key.startsWith("label_") ? keysByExportedName.getOrDefault(exported(key), key) : key, value));
        return NodeLabels.stable(labels);
    }

    /** kube-state-metrics writes a key in snake case, so only its letters and digits can be compared. */
    private static String exported(String key) {
        return key.replaceAll("[^A-Za-z0-9]", "").toLowerCase(Locale.ROOT);
    }

    /** The model as a healthy node, with what was recorded laid over it. What befell the model later is left out. */
    private static Node build(String name, Node model, RecordedNode recorded, Map<String, String> labels) {
        Map<String, String> all = new TreeMap<>(model.spec().labels());
        boolean otherType = labels.containsKey(Labels.INSTANCE_TYPE)
                && typeOf(model)
                        .filter(type -> !type.equals(labels.get(Labels.INSTANCE_TYPE)))
                        .isPresent();
        if (otherType) {
            all.keySet().removeIf(key -> key.contains("/instance-") || key.contains("/sku-"));
        }
        all.putAll(labels);
        all.remove(Labels.HOSTNAME);
        boolean isNamesake = model.name().equals(recorded.name());
        if (isNamesake && model.spec().labels().containsKey(Labels.HOSTNAME)) {
            all.put(Labels.HOSTNAME, model.spec().labels().get(Labels.HOSTNAME));
        }
        NodeSpec.Builder spec = model.spec().toBuilder()
                .labels(all)
                .taints(model.spec().taints().stream()
                        .filter(taint -> !isPassing(taint))
                        .toList())
                .spot(NodeLabels.purchase(labels).orElse(model.spec().spot()));
        if (hasShape(recorded) && !sameShape(model, recorded)) {
            spec.capacity(recorded.allocatable().overriddenBy(recorded.capacity()))
                    .allocatable(recorded.allocatable());
        } else {
            spec.capacity(model.spec().capacity().max(recorded.allocatable()))
                    .allocatable(model.spec().allocatable().overriddenBy(recorded.allocatable()));
        }
        return Node.builder(
                        name,
                        labels.containsKey(Labels.ZONE) ? spec.build().inZone(labels.get(Labels.ZONE)) : spec.build())
                .group(model.group().orElse(null))
                .scaleDownDisabled(isNamesake && model.scaleDownDisabled())
                .hourlyPrice(otherType ? OptionalDouble.empty() : model.hourlyPrice())
                .priceUnknown(model.priceUnknown())
                .build();
    }

    private static boolean isPassing(Taint taint) {
        return taint.isStartup()
                || taint.key().startsWith("node.kubernetes.io/")
                || taint.key().startsWith("node.cloudprovider.kubernetes.io/")
                || List.of(Taint.TO_BE_DELETED, Taint.DELETION_CANDIDATE, KarpenterLabels.DISRUPTED)
                        .contains(taint.key());
    }

    private static boolean conflicts(Node model, Map<String, String> labels) {
        return Stream.of(Labels.INSTANCE_TYPE, KarpenterLabels.NODE_POOL, KarpenterLabels.CAPACITY_TYPE)
                .anyMatch(key -> labels.containsKey(key)
                        && !labels.get(key).equals(model.spec().labels().getOrDefault(key, labels.get(key))));
    }

    /** Any label that differs weighs more than all that agree, as a template has fewer labels than a node. */
    private static double agreement(Node model, Map<String, String> labels) {
        return (double) -labels.entrySet().stream()
                .filter(label -> !label.getKey().equals(Labels.HOSTNAME) && !Labels.isZone(label.getKey()))
                .filter(label ->
                        !label.getValue().equals(model.spec().labels().getOrDefault(label.getKey(), label.getValue())))
                .count();
    }

    /** The length of the part of the name that tells: the stem that it shares with the model, or the name of its group. */
    private static double nameLikeness(Node model, String name) {
        String stem = stem(name);
        if (!stem.isEmpty() && stem.equals(stem(model.name()))) {
            return name.length();
        }
        return ownerOf(model)
                .filter(owner -> ("-" + name).contains("-" + owner + "-"))
                .map(String::length)
                .orElse(0);
    }

    /** A name up to its last dash. An address or an instance's id says nothing of a group. */
    private static String stem(String name) {
        return name.startsWith("ip-") || name.startsWith("i-")
                ? ""
                : name.substring(0, Math.max(0, name.lastIndexOf('-')));
    }

    private static boolean hasShape(RecordedNode recorded) {
        return shapeOf(recorded).cpuMillis() > 0;
    }

    private static Resources shapeOf(RecordedNode recorded) {
        return recorded.capacity().cpuMillis() > 0 ? recorded.capacity() : recorded.allocatable();
    }

    private static Resources shapeOf(Node model, RecordedNode recorded) {
        return recorded.capacity().cpuMillis() > 0
                ? model.spec().capacity()
                : model.spec().allocatable();
    }

    private static boolean sameShape(Node model, RecordedNode recorded) {
        Resources own = shapeOf(recorded);
        Resources other = shapeOf(model, recorded);
        return own.cpuMillis() == other.cpuMillis()
                && own.gpus() == other.gpus()
                && (!own.has(Resources.MEMORY)
                        || Math.abs(own.memoryBytes() - other.memoryBytes())
                                <= MEMORY_TOLERANCE * (double) other.memoryBytes());
    }

    private static double sizeOver(Node model, RecordedNode recorded) {
        double size = Timeline.Weights.DEFAULT.of(shapeOf(model, recorded));
        return size > 0 ? Timeline.Weights.DEFAULT.of(shapeOf(recorded)) / size : 1;
    }

    private static Kind kindOf(Node node) {
        return new Kind(
                ownerOf(node),
                typeOf(node),
                node.spec().capacity().cpuMillis(),
                node.spec().spot(),
                zoneOf(node),
                stem(node.name()),
                lastingTaintKeys(node));
    }

    private static List<String> lastingTaintKeys(Node node) {
        return node.spec().taints().stream()
                .filter(taint -> !isPassing(taint))
                .map(Taint::key)
                .toList();
    }

    /** A recorded node also has the taints that it bore for a moment, so only those that it lacks rule a model out. */
    private static double taintLikeness(Node model, RecordedNode recorded) {
        List<String> keys = lastingTaintKeys(model);
        return recorded.taintKeys().containsAll(keys) ? keys.size() : -1;
    }

    private static Optional<String> typeOf(Node node) {
        return Optional.ofNullable(node.spec().labels().get(Labels.INSTANCE_TYPE));
    }

    private static String zoneOf(Node node) {
        return node.spec().labels().getOrDefault(Labels.ZONE, "");
    }

    private static List<Node> keep(List<Node> nodes, Predicate<Node> test) {
        return nodes.stream().filter(test).toList();
    }

    /** Those that tie for the highest score. */
    private static List<Node> best(List<Node> nodes, ToDoubleFunction<Node> score) {
        double highest = nodes.stream().mapToDouble(score).max().orElse(0);
        return keep(nodes, node -> score.applyAsDouble(node) >= highest);
    }
}
