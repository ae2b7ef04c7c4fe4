package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.MetricSampler.factPoint;
import static dev.bellows.scenarios.remote.prometheus.MetricSampler.label;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import dev.bellows.scenarios.remote.prometheus.SeriesRuns.Run;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the nodes' series into their lives, with their labels and shapes. */
final class NodeMetrics {
    static final String INFO = "kube_node_info";
    static final String KARPENTER_NODES = "karpenter_nodes_allocatable";

    /** A node that takes longer than this to turn ready is not just booting. */
    private static final long MAX_SECONDS_TO_READY = 300;

    private record Fact(Map<String, String> labels, SeriesRuns runs) {}

    private final ScrapedSpan span;
    private final Map<String, List<Fact>> providers;
    private final Map<String, List<Fact>> created;
    private final Map<String, List<Fact>> labels;
    private final Map<String, List<Fact>> karpenterLabels;
    private final Map<String, List<Fact>> capacity;
    private final Map<String, List<Fact>> allocatable;
    private final Map<String, List<Fact>> taints;
    private final Map<String, SeriesRuns> ready = new HashMap<>();

    NodeMetrics(MetricSampler reader, ScrapedSpan span) {
        this.span = span;
        providers = byNode(reader, select -> select.by("node,provider_id", INFO));
        created = byNode(reader, select -> select.by("node", "kube_node_created"));
        labels = byNode(reader, select -> select.restoring("node", "kube_node_labels"));
        String known = String.join(",", new TreeSet<>(ExportedNames.KARPENTER_LABELS.keySet()));
        karpenterLabels = byNode(
                reader,
                select -> MetricSelectors.copying(
                        select.by("node_name," + known, KARPENTER_NODES, "resource_type=\"cpu\""),
                        "node_name",
                        "node"));
        capacity = byNode(reader, select -> select.by("node,resource", "kube_node_status_capacity"));
        allocatable = byNode(reader, select -> select.by("node,resource", "kube_node_status_allocatable"));
        taints = byNode(reader, select -> select.by("node,key", "kube_node_spec_taint"));
        reader.steps(
                        "ready nodes",
                        select -> select.by(
                                        "node", "kube_node_status_condition", "condition=\"Ready\"", "status=\"true\"")
                                + " == 1")
                .series()
                .forEach((series, runs) -> ready.put(label(series, "node"), runs));
    }

    static Matrix presence(MetricSampler reader) {
        return reader.steps("nodes", select -> select.by("node", INFO));
    }

    private static Map<String, List<Fact>> byNode(MetricSampler reader, Function<MetricSelectors, String> query) {
        return reader.facts("the nodes' labels and shapes", query).entrySet().stream()
                .map(series -> new Fact(series.getKey(), series.getValue()))
                // A node gains labels as it starts, so of series that began together the fullest is the latest.
                .sorted(Comparator.<Fact>comparingInt(fact -> fact.runs().first())
                        .thenComparingInt(fact -> fact.labels().size()))
                .collect(Collectors.groupingBy(fact -> label(fact.labels(), "node")));
    }

    List<RecordedNode> read(Matrix presence, MissingMetrics missing) {
        BitSet evidence = span.evidence(presence);
        BitSet othersSeen = presence.present();
        span.droppedAt(presence).ifPresent(point -> {
            evidence.clear(point, Math.max(point, evidence.length()));
            missing.stopped(INFO, span.start().plusSeconds(span.second(point)));
        });
        List<RecordedNode> nodes = new ArrayList<>();
        presence.series().forEach((series, runs) -> {
            String name = label(series, "node");
            int first = presence.start(runs);
            int last = runs.first();
            for (Run run : runs.runs()) {
                if (run.first() > last + 1 && isAnother(name, last, run.first(), othersSeen, evidence)) {
                    long gone = Math.min(span.secondGone(last, evidence), span.second(run.first()));
                    nodes.add(life(name, first, last, gone));
                    first = run.first();
                }
                last = run.last();
            }
            nodes.add(life(name, first, last, span.secondGone(last, evidence)));
        });
        nodes.sort(Comparator.comparingLong(RecordedNode::from).thenComparing(RecordedNode::name));
        declare(nodes, missing);
        return nodes;
    }

    /** Whether the node that is back under this name is a new one, or else only its samples were lost. */
    private boolean isAnother(String name, int lastSeen, int back, BitSet othersSeen, BitSet evidence) {
        int point = factPoint(back, back);
        Optional<Fact> creation = at(created, name, point).findFirst();
        if (creation.isPresent()) {
            return span.secondOfEpoch(creation.get().runs().near(point).value()) > span.second(lastSeen);
        }
        BitSet missed = othersSeen.get(lastSeen + 1, back);
        missed.and(evidence.get(lastSeen + 1, back));
        return span.isLong(missed.cardinality());
    }

    private RecordedNode life(String name, int first, int last, long gone) {
        int point = factPoint(first, last);
        return new RecordedNode(
                name,
                secondReady(name, first, last),
                gone,
                labelsOf(name, point),
                resources(capacity, name, point),
                resources(allocatable, name, point),
                at(providers, name, point)
                        .map(fact -> label(fact.labels(), "provider_id"))
                        .filter(id -> !id.isEmpty())
                        .reduce((earlier, later) -> later),
                taints.getOrDefault(name, List.of()).stream()
                        .filter(fact -> fact.runs().hasAny(factPoint(first, first), factPoint(last, last)))
                        .map(fact -> label(fact.labels(), "key"))
                        .toList());
    }

    /** Karpenter exports the labels that decide a price, even where kube-state-metrics is allowed none. */
    private Map<String, String> labelsOf(String name, int point) {
        Map<String, String> all =
                new HashMap<>(latest(at(karpenterLabels, name, point), ExportedNames::karpenterNodeLabels));
        all.putAll(latest(at(labels, name, point), ExportedNames::nodeLabels));
        return all;
    }

    private static Map<String, String> latest(Stream<Fact> facts, UnaryOperator<Map<String, String>> nodeLabels) {
        return facts.map(fact -> nodeLabels.apply(fact.labels()))
                .filter(own -> !own.isEmpty())
                .reduce((earlier, later) -> later)
                .orElse(Map.of());
    }

    /** A node registers some way into its boot, and a group's provision time runs until it is ready. */
    private long secondReady(String name, int first, int last) {
        long registered = span.second(first);
        SeriesRuns runs = ready.get(name);
        if (runs == null || registered == 0) {
            return registered;
        }
        return IntStream.rangeClosed(first, last)
                .takeWhile(point -> span.second(point) - registered <= MAX_SECONDS_TO_READY)
                .filter(runs::has)
                .mapToLong(span::second)
                .findFirst()
                .orElse(registered);
    }

    /** The node's facts that hold at this point, oldest first; if none does, those of any time. */
    private static Stream<Fact> at(Map<String, List<Fact>> facts, String name, int point) {
        List<Fact> all = facts.getOrDefault(name, List.of());
        List<Fact> current = all.stream().filter(fact -> fact.runs().has(point)).toList();
        return (current.isEmpty() ? all : current).stream();
    }

    private static Resources resources(Map<String, List<Fact>> facts, String name, int point) {
        Resources resources = Resources.NONE;
        for (Fact fact : at(facts, name, point).toList()) {
            resources = ExportedNames.with(
                    resources, fact.labels(), fact.runs().near(point).value());
        }
        return resources;
    }

    private void declare(List<RecordedNode> nodes, MissingMetrics missing) {
        if (nodes.isEmpty()) {
            missing.add(INFO, "nodes", "the nodes that ran are not known", true);
            return;
        }
        long unlabelled = nodes.stream().filter(node -> node.labels().isEmpty()).count();
        if (unlabelled > 0) {
            missing.add(new MissingSeries(
                    "kube_node_labels",
                    (unlabelled == nodes.size() ? "the" : unlabelled + " of " + nodes.size())
                            + " nodes' groups and types are taken from their shapes and the snapshot",
                    "--metric-labels-allowlist=nodes=[*]",
                    false));
        }
        if (capacity.isEmpty() && allocatable.isEmpty()) {
            missing.add("kube_node_status_capacity", "nodes", "the nodes' shapes are not known", false);
        }
    }
}
