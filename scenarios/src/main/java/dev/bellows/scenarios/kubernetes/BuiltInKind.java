package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ReplicationController;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.node.v1.RuntimeClass;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.scheduling.v1.PriorityClass;
import io.fabric8.kubernetes.api.model.storage.CSIDriver;
import io.fabric8.kubernetes.api.model.storage.CSINode;
import io.fabric8.kubernetes.api.model.storage.CSIStorageCapacity;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The kinds that are read, each with its class in the fabric8 model and its API group. */
enum BuiltInKind {
    POD(Pod.class, ""),
    NODE(Node.class, ""),
    DEPLOYMENT(Deployment.class, "apps"),
    REPLICA_SET(ReplicaSet.class, "apps"),
    STATEFUL_SET(StatefulSet.class, "apps"),
    DAEMON_SET(DaemonSet.class, "apps"),
    REPLICATION_CONTROLLER(ReplicationController.class, ""),
    JOB(Job.class, "batch"),
    CRON_JOB(CronJob.class, "batch"),
    NAMESPACE(Namespace.class, ""),
    POD_DISRUPTION_BUDGET(PodDisruptionBudget.class, "policy"),
    PRIORITY_CLASS(PriorityClass.class, "scheduling.k8s.io"),
    RUNTIME_CLASS(RuntimeClass.class, "node.k8s.io"),
    LIMIT_RANGE(LimitRange.class, ""),
    PERSISTENT_VOLUME(PersistentVolume.class, ""),
    PERSISTENT_VOLUME_CLAIM(PersistentVolumeClaim.class, ""),
    STORAGE_CLASS(StorageClass.class, "storage.k8s.io"),
    CSI_NODE(CSINode.class, "storage.k8s.io"),
    CSI_DRIVER(CSIDriver.class, "storage.k8s.io"),
    CSI_STORAGE_CAPACITY(CSIStorageCapacity.class, "storage.k8s.io"),
    CONFIG_MAP(ConfigMap.class, "");

    private static final Map<String, BuiltInKind> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toMap(BuiltInKind::toString, kind -> kind));

    private final Class<?> model;
    private final String group;

    BuiltInKind(Class<?> model, String group) {
        this.model = model;
        this.group = group;
    }

    /** The object's kind, unless it is another one, or a custom resource that merely has the same name. */
    static Optional<BuiltInKind> of(Document document) {
        BuiltInKind kind = BY_NAME.get(document.kind());
        if (kind == null) {
            return Optional.empty();
        }
        String group = document.group();
        if (group.equals(kind.group)
                || document.apiVersion().isEmpty()
                || (group.equals("extensions") && kind.group.equals("apps"))) {
            return Optional.of(kind);
        }
        if (isBuiltIn(group)) {
            String version = kind.group.isEmpty() ? "v1" : kind.group + "/v1";
            throw document.root().get("apiVersion").expected(version + " for a " + kind);
        }
        return Optional.empty();
    }

    /** Whether no custom resource can be in this group: theirs have a dot, and are not those of the kinds here. */
    static boolean isBuiltIn(String group) {
        return !group.contains(".") || Arrays.stream(values()).anyMatch(kind -> kind.group.equals(group));
    }

    static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    String group() {
        return group;
    }

    Class<?> model() {
        return model;
    }

    /** Kubernetes' spelling. */
    @Override
    public String toString() {
        return model.getSimpleName();
    }
}
