package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.CONTROLLER;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.OWNER;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.POD;

import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds what each workload's pods requested over time, since the exporter has no series for a pod template. */
final class RequestMetrics {
    static final String REPLICATED_KINDS = "ReplicaSet|StatefulSet|ReplicationController";

    /** The pods of one direct owner, with a series for each resource. */
    private record Revision(Map<Map<String, String>, SeriesRuns> resources) {
        int first() {
            return resources.values().stream().mapToInt(SeriesRuns::first).min().orElseThrow();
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

    static Map<Ref, List<RequestChange>> read(MetricSampler reader, ScrapedSpan span, Set<Ref> workloads) {
        Map<Ref, Revision> revisions = new TreeMap<>(WorkloadMetrics.BY_NAME);
        reader.steps(
                        "the pods' requests",
                        select -> "max by(namespace," + OWNER + ",resource)(" + select.podRequests() + " * on(" + POD
                                + ") group_left(" + OWNER + ") "
                                + select.podOwners("owner_kind=~\"" + REPLICATED_KINDS + "\"") + ")")
                .series()
                .forEach((labels, runs) -> revisions
                        .computeIfAbsent(WorkloadMetrics.owner(labels), ref -> new Revision(new HashMap<>()))
                        .resources()
                        .put(labels, runs));
        Map<Ref, Ref> owners = new HashMap<>();
        Map<Ref, List<Revision>> byWorkload = new HashMap<>();
        for (String kind : List.of(Ref.REPLICA_SET, Ref.REPLICATION_CONTROLLER)) {
            if (revisions.keySet().stream().anyMatch(ref -> ref.kind().equals(kind))) {
                String name = kind.toLowerCase(Locale.ROOT);
                String metric = "kube_" + name + "_owner";
                reader.facts(metric, select -> select.by("namespace," + name + "," + OWNER, metric, CONTROLLER))
                        .keySet()
                        .forEach(labels ->
                                owners.put(WorkloadMetrics.named(kind, labels), WorkloadMetrics.owner(labels)));
            }
        }
        revisions.forEach((ref, revision) -> {
            // A Deployment names its ReplicaSets after itself.
            Ref namesake = new Ref(Ref.DEPLOYMENT, ref.namespace(), ref.name().replaceFirst("-[^-]*$", ""));
            Ref workload = workloads.contains(ref) || !ref.kind().startsWith("Replica")
                    ? ref
                    : owners.getOrDefault(ref, namesake);
            byWorkload.computeIfAbsent(workload, key -> new ArrayList<>()).add(revision);
        });
        Map<Ref, List<RequestChange>> changes = new HashMap<>();
        byWorkload.forEach((ref, own) -> changes.put(ref, changes(own, span)));
        return changes;
    }

    /** The newest revision that has pods speaks for the workload. While none has, the requests stay. */
    private static List<RequestChange> changes(List<Revision> revisions, ScrapedSpan span) {
        revisions.sort(Comparator.comparingInt(Revision::first).reversed());
        SortedSet<Integer> points = new TreeSet<>();
        revisions.stream()
                .flatMap(revision -> revision.resources().values().stream())
                .flatMap(series -> series.runs().stream())
                .forEach(run -> points.addAll(List.of(run.first(), run.last() + 1)));
        List<RequestChange> changes = new ArrayList<>();
        for (int point : points) {
            Resources requests = revisions.stream()
                    .map(revision -> revision.at(point))
                    .filter(some -> !some.equals(Resources.NONE))
                    .findFirst()
                    .orElse(Resources.NONE);
            if (requests.equals(Resources.NONE)) {
                continue;
            }
            RequestChange before = changes.isEmpty() ? null : changes.get(changes.size() - 1);
            if (before == null) {
                changes.add(new RequestChange(0, requests));
            } else if (!before.requests().equals(requests) && before.at() < span.second(point)) {
                changes.add(new RequestChange(span.second(point), requests));
            }
        }
        return changes;
    }
}
