package dev.bellows.scenarios.loader.replay;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.simulator.engine.metering.RecordedBill;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.optimizer.FreshStart;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Lays a history over one load. The loader calls its methods in the order in which they stand, so that recorded nodes
 * are priced, and taken over by Karpenter, just as dumped ones are.
 */
public final class Replay {
    /**
     * The scenario that runs the span.
     *
     * @param recorded absent for a fresh start, whose groups need not be those that ran
     */
    public record Result(Cluster cluster, Timeline timeline, Optional<RecordedRun> recorded) {}

    private record Life(RecordedNode recorded, NodeMatcher.Match match) {
        String name() {
            return match.node().name();
        }
    }

    private final ClusterHistory history;
    private final Location place;
    private final ObjectEdits edits;
    private final Warnings warnings;
    private final List<Life> lives = new ArrayList<>();
    private final List<String> generalCauses = new ArrayList<>();
    private boolean afresh;
    private Cluster everyNode = Cluster.builder().build();

    Replay(ClusterHistory history, Location place, ObjectEdits edits, Warnings warnings) {
        this.history = history;
        this.place = place;
        this.edits = edits;
        this.warnings = warnings;
    }

    /** The Scenario with the history's start, and its length unless a shorter one is stated. */
    public ScenarioSpec overSpan(ScenarioSpec spec) {
        afresh = spec.field("afresh").booleanOr(false);
        Duration span = Duration.ofSeconds(history.seconds());
        Value duration = spec.field("duration");
        if (duration.isPresent()
                && duration.isFromOption()
                && duration.parse(Durations::parse).compareTo(span) > 0) {
            throw duration.error("is longer than the " + Durations.format(span) + " of " + place.file());
        }
        ScenarioSpec started = spec.with("startTime", history.start().toString());
        return duration.isPresent() && duration.isFromOption()
                ? started
                : started.with("duration", Durations.format(span));
    }

    /** The cluster with a node for each recorded life in place of its own, and no pod on any. */
    public Cluster withEveryNode(Cluster input, List<GroupSpec> groups) {
        warnOfMissing();
        if (afresh) {
            return input;
        }
        Cluster empty = FreshStart.of(input, Set.of());
        if (history.nodes().isEmpty()) {
            warn(
                    ReplayWarning.HISTORY_INCOMPLETE,
                    "has no nodes, so the run starts from those of the input, and has no recorded cost");
            return empty.toBuilder()
                    .nodeGroups(input.nodeGroups())
                    .nodes(input.nodes())
                    .build();
        }
        NodeMatcher matcher = new NodeMatcher(
                input,
                groups,
                history.nodes().stream().anyMatch(node -> !node.taintKeys().isEmpty()));
        Map<String, Integer> counts = new HashMap<>();
        history.nodes().stream()
                .filter(node -> node.from() < node.to())
                .sorted(Comparator.comparingLong(RecordedNode::from))
                .forEach(node -> {
                    int count = counts.merge(node.name(), 1, Integer::sum);
                    lives.add(
                            new Life(node, matcher.match(node, count == 1 ? node.name() : node.name() + "#" + count)));
                });
        warnOfMatches(
                NodeMatcher.Basis.NAME,
                ReplayWarning.HISTORY_NODES_MATCHED,
                "no label names the group of %s, so that is taken from the input's nodes by name");
        warnOfMatches(
                NodeMatcher.Basis.SHAPE,
                ReplayWarning.HISTORY_NODES_MATCHED,
                "no label names the group of %s, so that is taken from the input's nodes by shape");
        warnOfMatches(
                NodeMatcher.Basis.AMBIGUOUS,
                ReplayWarning.HISTORY_NODES_GUESSED,
                "several kinds of node in the input are like %s, so the most common is taken");
        warnOfMatches(
                NodeMatcher.Basis.NEAREST,
                ReplayWarning.HISTORY_NODES_GUESSED,
                "no node in the input is like %s, so the nearest is taken, at a price in proportion to size");
        return empty.toBuilder()
                .nodes(lives.stream().map(life -> life.match().node()).toList())
                .build();
    }

    /** Whether recorded nodes have taken the place of the input's. */
    public boolean replacesNodes() {
        return !lives.isEmpty();
    }

    /** Of that cluster, once its nodes have been priced, the nodes that stood at the start. */
    public Cluster atStart(Cluster withEveryNode, PricingModel model) {
        if (lives.isEmpty()) {
            return withEveryNode;
        }
        Cluster priced = PricingModels.priced(withEveryNode, model);
        Map<String, NodeGroup> groups =
                priced.nodeGroups().stream().collect(Collectors.toMap(NodeGroup::name, group -> group));
        List<Node> all = new ArrayList<>();
        List<Node> first = new ArrayList<>();
        for (int index = 0; index < lives.size(); index++) {
            Node node = inProportion(
                    priced.nodes().get(index), groups, lives.get(index).match().priceFactor());
            all.add(node);
            if (lives.get(index).recorded().from() == 0) {
                first.add(node);
            }
        }
        everyNode = priced.toBuilder()
                .nodes(all)
                .workloads(List.of())
                .daemonSets(List.of())
                .pods(List.of())
                .now(history.start())
                .build();
        Map<String, Long> sizes = first.stream()
                .flatMap(node -> node.group().stream())
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        return withEveryNode.toBuilder()
                .nodes(first)
                .nodeGroups(withEveryNode.nodeGroups().stream()
                        .map(group -> sizes.containsKey(group.name())
                                ? group.toBuilder()
                                        .exists(true)
                                        .size(Math.toIntExact(sizes.get(group.name())))
                                        .build()
                                : group)
                        .toList())
                .build();
    }

    private static Node inProportion(Node node, Map<String, NodeGroup> groups, double factor) {
        if (factor == 1 || node.priceUnknown()) {
            return node;
        }
        OptionalDouble price = node.group()
                .map(groups::get)
                .filter(group -> node.hourlyPrice().isEmpty())
                .map(NodeGroup::hourlyPrice)
                .orElse(node.hourlyPrice());
        return node.toBuilder()
                .hourlyPrice(price.stream().map(hourly -> hourly * factor).findFirst())
                .build();
    }

    /** The cluster and the timeline, with the recorded demand in place of their own. */
    public Result withDemand(Cluster start, Timeline stated) {
        ReplacedControllers controllers = new ReplacedControllers(stated.controllers(), edits);
        RecordedDemand demand =
                new RecordedDemand(history, edits, withProviderLabels(start, stated), stated, controllers);
        warnOf(
                demand.unknown,
                ReplayWarning.HISTORY_WORKLOAD_UNKNOWN,
                "the input lacks %s, whose pods run by their recorded requests, on any node without a taint");
        warnOf(
                demand.withoutRequests,
                ReplayWarning.HISTORY_REQUESTS_UNKNOWN,
                "neither the history nor the input has the requests of %s, whose pods take no room");
        warnOf(
                demand.unrecorded,
                ReplayWarning.HISTORY_LACKS_WORKLOAD,
                "the history lacks %s, whose pods run as the input has them throughout");
        warnOf(
                controllers.changedAmong(demand.replaced),
                ReplayWarning.HISTORY_OVERRIDES_AUTOSCALER,
                "recorded replicas stand in for %s, so of the change there only the bounds count");
        List<String> changed = edits.changed();
        if (!changed.isEmpty()) {
            generalCauses.add(
                    0,
                    "the input changes " + ReplayWarning.some(changed)
                            + ", and the recorded nodes ran without that change");
        }
        ControllerSpecs specs = controllers.without(demand.replaced);
        List<RecordedBill.Lease> leases = lives.stream()
                .map(life -> new RecordedBill.Lease(
                        life.name(), life.recorded().from(), life.recorded().to()))
                .toList();
        Map<String, List<RecordedNode>> byGroup = lives.stream()
                .collect(Collectors.groupingBy(
                        life -> life.match().node().group().orElse(RecordedRun.NO_GROUP),
                        Collectors.mapping(Life::recorded, Collectors.toList())));
        return new Result(
                demand.cluster(),
                demand.timeline(LostNodes.asInterruptions(byGroup, start, stated))
                        .controllers(specs)
                        .build(),
                afresh
                        ? Optional.empty()
                        : Optional.of(
                                new RecordedRun(everyNode, leases, history.step(), history.gaps(), generalCauses)));
    }

    /** A recorded node of a type that the input has none of lacks the labels of that type, which pods may select. */
    private Cluster withProviderLabels(Cluster start, Timeline stated) {
        Map<String, Map<String, String>> byNode = new HashMap<>();
        if (replacesNodes()) {
            stated.controllers().all().forEach(spec -> byNode.putAll(spec.nodeLabels()));
        }
        List<Node> nodes = new ArrayList<>();
        for (Node node : start.nodes()) {
            Map<String, String> labels = new TreeMap<>(byNode.getOrDefault(node.name(), Map.of()));
            labels.putAll(node.spec().labels());
            nodes.add(node.toBuilder()
                    .spec(node.spec().toBuilder().labels(labels).build())
                    .build());
        }
        return start.toBuilder().nodes(nodes).build();
    }

    private void warnOfMissing() {
        for (MissingSeries missing : history.missing()) {
            String lack = "lacks " + missing.series() + ", so " + missing.effect();
            warn(
                    missing.hidesDemand() ? ReplayWarning.HISTORY_INCOMPLETE : ReplayWarning.HISTORY_LACKS_DETAIL,
                    lack + (missing.setting().isEmpty() ? "" : "; to export it: " + missing.setting()));
            if (missing.hidesDemand()) {
                generalCauses.add("the history " + lack);
            }
        }
        long unseen =
                history.gaps().stream().mapToLong(gap -> gap.to() - gap.from()).sum();
        if (unseen > 0) {
            warn(
                    ReplayWarning.HISTORY_GAP_BRIDGED,
                    "has no samples for " + Durations.format(Duration.ofSeconds(unseen)) + " in all, first at "
                            + history.start().plusSeconds(history.gaps().get(0).from())
                            + "; the last values are taken to hold");
        }
    }

    private void warnOfMatches(NodeMatcher.Basis basis, ReplayWarning code, String text) {
        warnOf(
                lives.stream()
                        .filter(life -> life.match().basis() == basis)
                        .map(life -> life.recorded().name())
                        .distinct()
                        .toList(),
                code,
                text);
    }

    private void warnOf(List<?> names, ReplayWarning code, String pattern) {
        if (!names.isEmpty()) {
            String text = pattern.replace("%s", ReplayWarning.some(names));
            warn(code, text);
            if (code != ReplayWarning.HISTORY_NODES_MATCHED) {
                generalCauses.add(text);
            }
        }
    }

    private void warn(ReplayWarning code, String text) {
        warnings.add(code, place, text);
    }
}
