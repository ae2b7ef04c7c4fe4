package dev.bellows.simulator.model;

import org.jspecify.annotations.Nullable;

/** Names a namespaced Kubernetes object. */
public record Ref(String kind, String namespace, String name) {
    public static final String DEPLOYMENT = "Deployment";
    public static final String REPLICA_SET = "ReplicaSet";
    public static final String REPLICATION_CONTROLLER = "ReplicationController";
    public static final String STATEFUL_SET = "StatefulSet";
    public static final String DAEMON_SET = "DaemonSet";
    public static final String JOB = "Job";
    public static final String CRON_JOB = "CronJob";
    public static final String DISRUPTION_BUDGET = "PodDisruptionBudget";
    public static final String POD = "Pod";

    /** Argo's. Like a Deployment, it stands for the ReplicaSets that own its pods. */
    public static final String ROLLOUT = "Rollout";

    /** {@code namespace/name}, as results name a workload. */
    public String qualifiedName() {
        return namespace + "/" + name;
    }

    // Written out, as a simulation looks things up by workload for every pod, mostly with the very same instance.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Ref ref
                        && name.equals(ref.name)
                        && namespace.equals(ref.namespace)
                        && kind.equals(ref.kind));
    }

    @Override
    public int hashCode() {
        return (kind.hashCode() * 31 + namespace.hashCode()) * 31 + name.hashCode();
    }

    @Override
    public String toString() {
        return kind + "/" + qualifiedName();
    }
}
