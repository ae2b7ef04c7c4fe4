package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.MetricSampler.label;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.POD;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedPod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Finds the pods that no count of replicas accounts for, such as those of Jobs, with the time that each held room. */
final class PodMetrics {
    static final String START_TIME = "kube_pod_start_time";

    private static final String OTHER_KINDS =
            "owner_kind!~\"" + RequestMetrics.REPLICATED_KINDS + "|" + PodOwners.PER_NODE_KINDS + "\"";

    private static final long UNKNOWN = Long.MIN_VALUE;

    private record PodKey(String namespace, String name, String uid) {
        static PodKey of(Map<String, String> labels) {
            return new PodKey(label(labels, "namespace"), label(labels, "pod"), label(labels, "uid"));
        }
    }

    /** What the series say of one pod, in seconds since the start. */
    private static final class PodFacts {
        final Ref owner;
        Resources requests = Resources.NONE;
        long created = UNKNOWN;
        long started = UNKNOWN;
        long completed = UNKNOWN;
        long firstSeen = UNKNOWN;
        long lastSeen = UNKNOWN;
        long gone = UNKNOWN;

        PodFacts(Ref owner) {
            this.owner = owner;
        }
    }

    private final MetricSampler reader;
    private final ScrapedSpan span;
    private final Map<PodKey, PodFacts> pods = new LinkedHashMap<>();

    PodMetrics(MetricSampler reader, ScrapedSpan span) {
        this.reader = reader;
        this.span = span;
    }

    List<RecordedPod> read(PodOwners owners, boolean startsExported) {
        reader.facts("short-lived pods' owners", select -> select.podOwners(OTHER_KINDS))
                .keySet()
                .forEach(labels -> pods.put(PodKey.of(labels), new PodFacts(owners.of(labels))));
        if (pods.isEmpty()) {
            return List.of();
        }
        reader.facts("short-lived pods' requests", restricted(MetricSelectors::podRequests))
                .forEach(update((pod, series) ->
                        pod.requests = ExportedNames.with(pod.requests, series.getKey(), latest(series.getValue()))));
        reader.facts("short-lived pods' starts", restricted(select -> select.by(POD, "kube_pod_created")))
                .forEach(update((pod, series) -> pod.created = span.secondOfEpoch(latest(series.getValue()))));
        reader.facts("short-lived pods' waits", restricted(select -> select.by(POD, START_TIME)))
                .forEach(update((pod, series) -> pod.started = span.secondOfEpoch(latest(series.getValue()))));
        reader.facts("short-lived pods' ends", restricted(select -> select.by(POD, "kube_pod_completion_time")))
                .forEach(update((pod, series) -> pod.completed = span.secondOfEpoch(latest(series.getValue()))));
        Matrix active = reader.steps("short-lived pods", restricted(select -> select.podsIn("Pending|Running")));
        BitSet evidence = span.evidence(active);
        active.series().forEach(update((pod, series) -> {
            pod.firstSeen = span.second(series.getValue().first());
            pod.lastSeen = span.second(series.getValue().last());
            pod.gone = span.secondGone(series.getValue().last(), evidence);
        }));
        // What never had a node held no room, and the history lacks the constraints that kept it pending.
        pods.values().removeIf(pod -> startsExported && pod.started == UNKNOWN && pod.completed == UNKNOWN);
        List<RecordedPod> lives = new ArrayList<>();
        pods.values().forEach(pod -> life(pod).ifPresent(lives::add));
        lives.sort(Comparator.comparing(RecordedPod::owner, WorkloadMetrics.BY_NAME)
                .thenComparingLong(RecordedPod::from)
                .thenComparingLong(RecordedPod::to));
        return lives;
    }

    private static Function<MetricSelectors, String> restricted(Function<MetricSelectors, String> query) {
        return select -> "(" + query.apply(select) + ") and on(" + POD + ") " + select.podOwners(OTHER_KINDS);
    }

    private BiConsumer<Map<String, String>, SeriesRuns> update(
            BiConsumer<PodFacts, Map.Entry<Map<String, String>, SeriesRuns>> change) {
        return (labels, runs) -> {
            PodFacts pod = pods.get(PodKey.of(labels));
            if (pod != null) {
                change.accept(pod, Map.entry(labels, runs));
            }
        };
    }

    private static double latest(SeriesRuns series) {
        return series.near(series.last()).value();
    }

    /** The pod's own times are exact, and also tell of one that ran between two steps or in a gap. */
    private Optional<RecordedPod> life(PodFacts pod) {
        long from = pod.created;
        long to = pod.completed;
        if (pod.firstSeen != UNKNOWN) {
            from = pod.created == UNKNOWN ? pod.firstSeen : Math.min(pod.created, pod.firstSeen);
            // The exporter gives a completion time as soon as one container has ended.
            boolean lastContainer = to != UNKNOWN && to >= pod.lastSeen - MetricSampler.MAX_WINDOW.toSeconds();
            to = lastContainer ? Math.min(to, pod.gone) : pod.gone;
        } else if (from == UNKNOWN || to == UNKNOWN) {
            return Optional.empty();
        }
        from = Math.max(0, from);
        // A replay has it wait for a node by itself.
        long waited = pod.started == UNKNOWN ? 0 : Math.max(0, pod.started - from);
        to = to >= span.seconds() ? span.seconds() : to - waited;
        return from < to ? Optional.of(new RecordedPod(pod.owner, from, to, pod.requests)) : Optional.empty();
    }
}
