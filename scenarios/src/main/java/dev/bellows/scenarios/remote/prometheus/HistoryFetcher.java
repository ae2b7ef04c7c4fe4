package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedPod;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.ReplicaChanges;
import dev.bellows.simulator.model.Ref;
import java.time.Duration;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Reads one cluster's history. Its span is the part of the range that the server has. */
public final class HistoryFetcher {
    /** Hears how far the reading is. */
    @FunctionalInterface
    public interface Progress {
        /** Takes the share, from 0 to 1, of the series that {@code what} names. */
        void update(String what, double share);
    }

    private static final String POD_OWNERS = "kube_pod_owner";
    private static final int WARNINGS_QUOTED = 3;

    private final PrometheusAccess access;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final MissingMetrics missing = new MissingMetrics();
    private final PrometheusClient client;
    private final LabelMatchers match;
    private final TimeGrid grid;
    private final SeriesIndex index;

    private HistoryFetcher(PrometheusAccess access, Duration timeLimit, LabelMatchers match, TimeGrid grid) {
        this.access = access;
        this.match = match;
        this.grid = grid;
        client = new PrometheusClient(access, timeLimit);
        index = new SeriesIndex(client, match, grid, warnings);
    }

    /** The time limit is for each answer. */
    public static ClusterHistory fetch(
            PrometheusAccess access, Duration timeLimit, LabelMatchers match, TimeGrid grid, Progress progress) {
        return new HistoryFetcher(access, timeLimit, match, grid).read(progress);
    }

    private ClusterHistory read(Progress progress) {
        progress.update("labels", 0);
        index.refuseSeveralClusters();
        Set<String> labelNames = index.labelNames(List.of(
                NodeMetrics.INFO,
                NodeMetrics.KARPENTER_NODES,
                WorkloadMetrics.DEPLOYMENTS,
                WorkloadMetrics.STATEFUL_SETS,
                POD_OWNERS,
                MetricSelectors.POD_REQUESTS));
        MetricSampler reader = new MetricSampler(new RangeQueries(client, warnings), grid, match, labelNames, progress);
        Matrix presence = NodeMetrics.presence(reader);
        WorkloadMetrics workloads = new WorkloadMetrics(reader);
        BitSet scraped = presence.present();
        scraped.or(workloads.present());
        if (scraped.cardinality() < 2) {
            throw noData();
        }
        ScrapedSpan span = new ScrapedSpan(grid, scraped);
        SortedMap<Ref, ReplicaChanges> replicas = workloads.read(span, missing);
        List<RecordedNode> nodes = new NodeMetrics(reader, span).read(presence, missing);
        PodOwners owners = new PodOwners(reader, replicas.keySet());
        Map<Ref, List<RequestChange>> requests = RequestMetrics.read(reader, span, owners);
        List<RecordedPod> pods = new PodMetrics(reader, span).read(owners, !isAbsent(PodMetrics.START_TIME));
        Map<Ref, Map<String, String>> placement = owners.placementAt(span.firstPoint());
        declareMissing(replicas.keySet(), requests.keySet(), pods);
        return new ClusterHistory(
                span.start(),
                span.end(),
                grid.step(),
                replicas.entrySet().stream()
                        .map(one -> new RecordedWorkload(
                                one.getKey(), one.getValue(), requests.getOrDefault(one.getKey(), List.of())))
                        .toList(),
                pods,
                nodes,
                placement,
                span.gaps(),
                missing.all());
    }

    private RuntimeException noData() {
        String message = access.server() + " has no series of kube-state-metrics from " + grid.start() + " to "
                + grid.time(grid.points() - 1)
                + (match.matchers().isEmpty() ? "" : " that match " + String.join(",", match.matchers()));
        return warnings.isEmpty()
                ? new HistoryRequestException(message + "\ncheck the range, --match and --tenant, and that it scrapes "
                        + NodeMetrics.INFO + " and " + WorkloadMetrics.DEPLOYMENTS)
                : new PrometheusException(message + "; it warns: " + quotedWarnings());
    }

    private String quotedWarnings() {
        return warnings.stream().limit(WARNINGS_QUOTED).collect(Collectors.joining("; "));
    }

    private void declareMissing(Set<Ref> workloads, Set<Ref> podOwners, List<RecordedPod> pods) {
        if (lacks(workloads, Ref.DEPLOYMENT) && (workloads.isEmpty() || !lacks(podOwners, Ref.DEPLOYMENT))) {
            missing.add(WorkloadMetrics.DEPLOYMENTS, "deployments", "the Deployments' replicas are not known", true);
        }
        if (lacks(workloads, Ref.STATEFUL_SET) && !lacks(podOwners, Ref.STATEFUL_SET)) {
            missing.add(
                    WorkloadMetrics.STATEFUL_SETS, "statefulsets", "the StatefulSets' replicas are not known", true);
        }
        if (isAbsent(POD_OWNERS)) {
            missing.add(POD_OWNERS, "pods", "changes of requests, Jobs and other short-lived pods are not known", true);
        } else if (isAbsent(MetricSelectors.POD_PHASE)) {
            missing.add(MetricSelectors.POD_PHASE, "pods", "short-lived pods are known only if they completed", true);
        } else if (isAbsent(PodOwners.POD_INFO)) {
            missing.add(PodOwners.POD_INFO, "pods", "where the first pods ran is not known", false);
        }
        if (isAbsent(MetricSelectors.POD_REQUESTS)) {
            missing.add(MetricSelectors.POD_REQUESTS, "pods", "what pods requested is not known", !pods.isEmpty());
        }
        if (pods.stream().anyMatch(pod -> pod.owner().kind().equals(Ref.JOB)) && isAbsent("kube_job_owner")) {
            missing.add("kube_job_owner", "jobs", "which Jobs are a CronJob's is not known", false);
        }
        if (!warnings.isEmpty()) {
            missing.add(new MissingSeries(
                    "part of the answers",
                    "workloads, pods or nodes may be lost, as the server warned: " + quotedWarnings(),
                    "",
                    true));
        }
    }

    private boolean isAbsent(String metric) {
        return index.labelNames(List.of(metric)).isEmpty();
    }

    private static boolean lacks(Set<Ref> refs, String kind) {
        return refs.stream().noneMatch(ref -> ref.kind().equals(kind));
    }
}
