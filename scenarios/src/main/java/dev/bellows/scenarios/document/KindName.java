package dev.bellows.scenarios.document;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A kind as kubectl takes it: in any letter case, singular, plural or short, and perhaps with its API group.
 *
 * @param word in lower case, with a short name spelt out
 * @param group empty for the core group; absent if any will do
 */
public record KindName(String word, Optional<String> group) {
    private static final Map<String, String> SHORT = new TreeMap<>();

    private static final Set<String> WITHOUT_NAMESPACE = Set.of(
            "Node",
            "Namespace",
            "PersistentVolume",
            "PriorityClass",
            "RuntimeClass",
            "StorageClass",
            "CSINode",
            "ClusterQueue",
            "ResourceFlavor",
            "WorkloadPriorityClass",
            "Cohort");

    static {
        String pairs = """
                po pod, no node, ns namespace, cm configmap, svc service.core, limits limitrange, quota resourcequota,
                pv persistentvolume, pvc persistentvolumeclaim, sc storageclass, pc priorityclass,
                pdb poddisruptionbudget, deploy deployment, rs replicaset, rc replicationcontroller, sts statefulset,
                ds daemonset, cj cronjob, hpa horizontalpodautoscaler, vpa verticalpodautoscaler,
                mpa multidimpodautoscaler, ksvc service.serving.knative.dev, kservice service.serving.knative.dev,
                knativeservice service.serving.knative.dev,
                cq clusterqueue, lq localqueue, rf resourceflavor, co cohort, wpc workloadpriorityclass,
                gs gameserver, flt fleet, fas fleetautoscaler""";
        for (String pair : pairs.split(",\\s+", -1)) {
            SHORT.put(pair.substring(0, pair.indexOf(' ')), pair.substring(pair.indexOf(' ') + 1));
        }
    }

    /** Reads {@code hpa}, {@code Service.serving.knative.dev}, {@code deployments.v1.apps} or {@code Service.core}. */
    static KindName parse(String typed) {
        String[] parts = typed.toLowerCase(Locale.ROOT).split("\\.", 2);
        String[] meant = SHORT.getOrDefault(parts[0], parts[0]).split("\\.", 2);
        String[] qualified = parts.length > 1 ? parts : meant;
        return new KindName(
                meant[0],
                qualified.length == 1
                        ? Optional.empty()
                        : Optional.of(qualified[1].replaceFirst("^(v\\d+((alpha|beta)\\d+)?(\\.|$)|core$)", "")));
    }

    public static boolean hasNamespace(String kind) {
        return !WITHOUT_NAMESPACE.contains(kind);
    }

    boolean matches(Document object) {
        return names(object.kind())
                && group.map(object.group()::equalsIgnoreCase).orElse(true);
    }

    /** Whether it is that kind, in whatever group. */
    boolean names(String kind) {
        if (word.equalsIgnoreCase(kind)) {
            return true;
        }
        if (word.length() <= kind.length() || !word.endsWith("s")) {
            return false;
        }
        String singular = kind.toLowerCase(Locale.ROOT);
        return word.equals(singular + "s")
                || word.equals(singular + "es")
                || (singular.endsWith("y") && word.equals(singular.substring(0, singular.length() - 1) + "ies"));
    }
}
