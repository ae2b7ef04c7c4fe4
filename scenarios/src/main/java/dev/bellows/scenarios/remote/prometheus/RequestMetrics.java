package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.OWNER;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.POD;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds what each workload's pods requested over time, since the exporter has no series for a pod template. */
final class RequestMetrics {
    static final String REPLICATED_KINDS = "ReplicaSet|StatefulSet|ReplicationController";

    /** A pod shows its sidecars only once it has a node, which may take a boot. */
    private static final long SETTLING_SECONDS = 600;

    /** The pods of one direct owner, with a series for each resource. */
    private record Revision(Map<Map<String, String>, SeriesRuns> resources) {
        boolean has(int point) {
            return resources.values().stream().anyMatch(series -> series.has(point));
        }

        int last() {
            return resources.values().stream().mapToInt(SeriesRuns::last).max().orElseThrow();
        }

        Resources at(int point) {
            Resources requests = Resources.NONE;
            for (Map.Entry<Map<String, String>, SeriesRuns> one : resources.entrySet()) {
                if (one.getValue().has(point)) {
                    requests = ExportedNames.with(
                            requests, one.getKey(), one.getValue().near(point).value());
                }
            }
            return requests;
        }
    }

    private RequestMetrics() {}

    static Map<Ref, List<RequestChange>> read(MetricSampler reader, ScrapedSpan span, PodOwners owners) {
        // An evicted pod keeps its series for as long as it is left lying.
        Matrix requests = reader.steps(
                "the pods' requests",
                select -> "max by(namespace," + OWNER + ",resource)("
                        + select.withOwners(
                                select.podRequests() + " unless on(" + POD + ") " + select.podsIn("Succeeded|Failed"),
                                "owner_kind=~\"" + REPLICATED_KINDS + "\"")
                        + ")");
        Map<Ref, Revision> revisions = new TreeMap<>(WorkloadMetrics.BY_NAME);
        requests.series()
                .forEach((labels, runs) -> revisions
                        .computeIfAbsent(WorkloadMetrics.owner(labels), ref -> new Revision(new HashMap<>()))
                        .resources()
                        .put(labels, runs));
        Map<Ref, List<Revision>> byWorkload = new HashMap<>();
        revisions.forEach((ref, revision) -> byWorkload
                .computeIfAbsent(owners.above(ref), key -> new ArrayList<>())
                .add(revision));
        // With sharded exporters, the pods may go unscraped while the rest is not.
        BitSet evidence = span.evidence(requests);
        evidence.and(requests.present());
        Map<Ref, List<RequestChange>> changes = new HashMap<>();
        byWorkload.forEach((ref, own) -> changes.put(ref, changes(own, span, evidence)));
        return changes;
    }

    /**
     * The revision whose pods came last speaks for the workload, and of several that came together the one that stays
     * longest. While none has pods, the requests stay.
     */
    private static List<RequestChange> changes(List<Revision> revisions, ScrapedSpan span, BitSet evidence) {
        revisions.sort(Comparator.comparingInt(Revision::last).reversed());
        SortedSet<Integer> points = new TreeSet<>();
        revisions.stream()
                .flatMap(revision -> revision.resources().values().stream())
                .flatMap(series -> series.runs().stream())
                .forEach(run -> points.addAll(List.of(run.first(), run.last() + 1)));
        List<RequestChange> changes = new ArrayList<>();
        int current = -1;
        boolean lastWasRollout = true;
        for (int point : points) {
            int newest = newestAt(revisions, current, point, evidence.previousSetBit(point - 1));
            if (newest < 0) {
                continue;
            }
            RequestChange change = new RequestChange(
                    changes.isEmpty() ? 0 : span.second(point),
                    revisions.get(newest).at(point));
            boolean rollout = newest != current;
            current = newest;
            RequestChange before = changes.isEmpty() ? null : changes.get(changes.size() - 1);
            if (before != null && !rollout && before.requests().equals(change.requests())) {
                continue;
            }
            if (before == null || change.at() - before.at() > (rollout ? 0 : SETTLING_SECONDS)) {
                changes.add(change);
                lastWasRollout = rollout;
            } else if (!rollout
                    && !lastWasRollout
                    && changes.get(changes.size() - 2).requests().equals(change.requests())) {
                changes.remove(changes.size() - 1);
                lastWasRollout = true;
            } else {
                changes.set(changes.size() - 1, new RequestChange(before.at(), change.requests()));
            }
        }
        return changes;
    }

    /** The index of a revision that has come since the point before, or else the current one's; -1 if that has no pods. */
    private static int newestAt(List<Revision> revisions, int current, int point, int pointBefore) {
        for (int index = 0; index < revisions.size(); index++) {
            Revision revision = revisions.get(index);
            if (revision.has(point) && !revision.has(pointBefore)) {
                return index;
            }
        }
        // A rollout that is undone goes back to a revision that never lost its pods.
        if (current >= 0 && revisions.get(current).last() < point) {
            for (int index = 0; index < revisions.size(); index++) {
                if (revisions.get(index).has(point)) {
                    return index;
                }
            }
        }
        return current >= 0 && revisions.get(current).has(point) ? current : -1;
    }
}
