package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.MetricSampler.label;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.CONTROLLER;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.OWNER;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import dev.bellows.scenarios.remote.prometheus.SeriesRuns.Run;
import dev.bellows.scenarios.timeline.recorded.ReplicaChanges;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the series of desired replicas into each workload's changes. */
final class WorkloadMetrics {
    static final Comparator<Ref> BY_NAME =
            Comparator.comparing(Ref::namespace).thenComparing(Ref::name).thenComparing(Ref::kind);
    static final String DEPLOYMENTS = "kube_deployment_spec_replicas";
    static final String STATEFUL_SETS = "kube_statefulset_replicas";
    /** Older exporters write the first, and newer ones nothing. */
    static final String NO_OWNER = "<none>|";

    /** @param kind also names the label of the workload's name; empty if the series name an owner */
    private record Source(String kind, String metric, Matrix replicas) {
        Ref ref(Map<String, String> labels) {
            return kind.isEmpty() ? owner(labels) : named(kind, labels);
        }
    }

    private final MetricSampler reader;
    private final List<Source> sources = new ArrayList<>();

    WorkloadMetrics(MetricSampler reader) {
        this.reader = reader;
        add(Ref.DEPLOYMENT, DEPLOYMENTS, select -> select.by("namespace,deployment", DEPLOYMENTS));
        add(Ref.STATEFUL_SET, STATEFUL_SETS, select -> select.by("namespace,statefulset", STATEFUL_SETS));
        for (String kind : List.of(Ref.REPLICA_SET, Ref.REPLICATION_CONTROLLER)) {
            String key = "namespace," + lowerCase(kind);
            String metric = "kube_" + lowerCase(kind) + "_spec_replicas";
            String owners = "kube_" + lowerCase(kind) + "_owner";
            String owned = "owner_kind!~\"" + NO_OWNER + "\"";
            // Without the owners' series, a ReplicaSet is probably a Deployment's, and a ReplicationController its own.
            add(
                    kind,
                    metric,
                    select -> select.by(key, metric)
                            + (kind.equals(Ref.REPLICA_SET) ? " and on(" + key + ") " + select.by(key, owners) : "")
                            + " unless on(" + key + ") " + select.by(key, owners, CONTROLLER, owned));
            // Such as an Argo Rollout's.
            add(
                    "",
                    metric,
                    select -> "sum by(namespace," + OWNER + ")("
                            + select.by(key + "," + OWNER, owners, CONTROLLER, owned, "owner_kind!=\"Deployment\"")
                            + " * on(" + key + ") group_left() " + select.by(key, metric) + ")");
        }
    }

    private void add(String kind, String metric, Function<MetricSelectors, String> query) {
        sources.add(new Source(kind, metric, reader.steps(metric, query)));
    }

    private static String lowerCase(String kind) {
        return kind.toLowerCase(Locale.ROOT);
    }

    /** The object of this kind that a series is about. */
    static Ref named(String kind, Map<String, String> labels) {
        return new Ref(kind, label(labels, "namespace"), label(labels, lowerCase(kind)));
    }

    static Ref owner(Map<String, String> labels) {
        return new Ref(label(labels, "owner_kind"), label(labels, "namespace"), label(labels, "owner_name"));
    }

    BitSet present() {
        BitSet present = new BitSet();
        sources.forEach(source -> present.or(source.replicas().present()));
        return present;
    }

    /** Call it once: it lets go of each series that it has turned, so that the week is never in memory twice. */
    SortedMap<Ref, ReplicaChanges> read(ScrapedSpan span, MissingMetrics missing) {
        SortedMap<Ref, ReplicaChanges> workloads = new TreeMap<>(BY_NAME);
        for (Source source : sources) {
            BitSet evidence = span.evidence(source.replicas());
            if (List.of(DEPLOYMENTS, STATEFUL_SETS).contains(source.metric())) {
                span.droppedAt(source.replicas()).ifPresent(point -> {
                    evidence.clear(point, Math.max(point, evidence.length()));
                    missing.stopped(source.metric(), span.start().plusSeconds(span.second(point)));
                });
            }
            Map<Ref, SeriesRuns> created = creations(source);
            Iterator<Map.Entry<Map<String, String>, SeriesRuns>> series =
                    source.replicas().series().entrySet().iterator();
            while (series.hasNext()) {
                Map.Entry<Map<String, String>, SeriesRuns> one = series.next();
                Ref ref = source.ref(one.getKey());
                int start = source.replicas().start(one.getValue());
                workloads.putIfAbsent(ref, changes(one.getValue(), start, created.get(ref), evidence, span));
                series.remove();
            }
        }
        return workloads;
    }

    /** Asked for only if a series breaks off and comes back. */
    private Map<Ref, SeriesRuns> creations(Source source) {
        boolean anyBreak = source.replicas().series().values().stream()
                .anyMatch(one ->
                        one.runs().stream().anyMatch(run -> run.last() < one.last() && !one.has(run.last() + 1)));
        if (source.kind().isEmpty() || !anyBreak) {
            return Map.of();
        }
        String metric = "kube_" + lowerCase(source.kind()) + "_created";
        return reader.facts(metric, select -> select.by("namespace," + lowerCase(source.kind()), metric), source::ref);
    }

    /** A series that comes back keeps its count meanwhile, unless its object was created anew. */
    private static ReplicaChanges changes(
            SeriesRuns replicas, int start, @Nullable SeriesRuns created, BitSet evidence, ScrapedSpan span) {
        ReplicaChanges.Builder changes = ReplicaChanges.builder();
        int lastSeen = replicas.first();
        for (Run run : replicas.runs()) {
            if (created != null && run.first() > lastSeen + 1) {
                double creation = created.near(MetricSampler.factPoint(run.first(), run.first()))
                        .value();
                long gone = span.secondGone(lastSeen, evidence);
                if (span.secondOfEpoch(creation) > span.second(lastSeen) && gone < span.second(run.first())) {
                    changes.add(gone, 0);
                }
            }
            changes.add(span.second(run.first() == replicas.first() ? start : run.first()), (int) run.value());
            lastSeen = run.last();
        }
        long gone = span.secondGone(lastSeen, evidence);
        return (gone < span.seconds() ? changes.add(gone, 0) : changes).build();
    }
}
