package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.MetricSampler.label;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.CONTROLLER;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.OWNER;
import static dev.bellows.scenarios.remote.prometheus.MetricSelectors.POD;

import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Follows a pod's controller up to what a history lists: a Deployment for its ReplicaSet, a CronJob for its Job. */
final class PodOwners {
    static final String POD_INFO = "kube_pod_info";

    /** A static pod's owner is its node. */
    static final String PER_NODE_KINDS = "DaemonSet|Node";

    private final MetricSampler reader;
    private final Set<Ref> workloads;
    private final Map<String, Map<Ref, Ref>> ownersByKind = new HashMap<>();

    /** Takes those that have recorded replicas. */
    PodOwners(MetricSampler reader, Set<Ref> workloads) {
        this.reader = reader;
        this.workloads = workloads;
    }

    /** Of a series with a pod's owner. A pod that has none stands for itself. */
    Ref of(Map<String, String> labels) {
        Ref controller = WorkloadMetrics.owner(labels);
        return controller.kind().matches(WorkloadMetrics.NO_OWNER)
                ? WorkloadMetrics.named(Ref.POD, labels)
                : above(controller);
    }

    Ref above(Ref controller) {
        String kind = controller.kind();
        if (kind.equals(Ref.JOB)) {
            return owners(kind, "job_name", "owner_kind=\"CronJob\"").getOrDefault(controller, controller);
        } else if (workloads.contains(controller)
                || !Set.of(Ref.REPLICA_SET, Ref.REPLICATION_CONTROLLER).contains(kind)) {
            return controller;
        }
        // A Deployment names its ReplicaSets after itself.
        Ref namesake = new Ref(
                Ref.DEPLOYMENT, controller.namespace(), controller.name().replaceFirst("-[^-]*$", ""));
        return owners(kind, kind.toLowerCase(Locale.ROOT), "owner_kind!=\"\"").getOrDefault(controller, namesake);
    }

    private Map<Ref, Ref> owners(String kind, String nameLabel, String ownerKinds) {
        return ownersByKind.computeIfAbsent(kind, unread -> {
            String metric = "kube_" + kind.toLowerCase(Locale.ROOT) + "_owner";
            Map<Ref, Ref> owners = new HashMap<>();
            reader.facts(
                            metric,
                            select -> select.by("namespace," + nameLabel + "," + OWNER, metric, CONTROLLER, ownerKinds))
                    .keySet()
                    .forEach(labels -> owners.put(
                            new Ref(kind, label(labels, "namespace"), label(labels, nameLabel)),
                            WorkloadMetrics.owner(labels)));
            return owners;
        });
    }

    /** By owner and then by name, the node of each pod that ran at that point. */
    Map<Ref, Map<String, String>> placementAt(int point) {
        Map<Ref, Map<String, String>> placement = new TreeMap<>(WorkloadMetrics.BY_NAME);
        for (Map<String, String> pod : reader.at(
                point,
                "the pods' nodes",
                select -> select.withOwners(
                        select.by(POD + ",node", POD_INFO) + " and on(" + POD + ") " + select.podsIn("Running"),
                        "owner_kind!~\"" + PER_NODE_KINDS + "\""))) {
            if (!label(pod, "node").isEmpty()) {
                placement
                        .computeIfAbsent(of(pod), unseen -> new TreeMap<>())
                        .put(label(pod, "pod"), label(pod, "node"));
            }
        }
        return placement;
    }
}
