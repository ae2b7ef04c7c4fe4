package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.expanders.PriorityTable;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.inference.sources.ProportionalCommandLine;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds out from a cluster's workloads where the ConfigMaps are that Bellows reads. */
final class SnapshotConfigMaps {
    private static final String NAME = "[a-z0-9]([a-z0-9.-]*[a-z0-9])?";

    private final Set<ConfigMapName> ofDeployments = new LinkedHashSet<>();
    private final Set<ConfigMapName> ofPods = new LinkedHashSet<>();

    /** A controller may be installed elsewhere than usual. Its label then still names the usual namespace, less a -system. */
    private final Map<String, String> namespaceOfApplication = new HashMap<>();

    private final Set<ConfigMapName> ofProportional = new LinkedHashSet<>();
    private boolean hasVpcCni;

    void add(Document object) {
        hasVpcCni |= object.kind().equals("DaemonSet") && object.name().equals("aws-node");
        if (object.kind().equals("Deployment")) {
            object.root()
                    .peek("metadata", "labels", "app.kubernetes.io/name")
                    .map(Value::text)
                    .ifPresent(application -> namespaceOfApplication.merge(
                            application,
                            object.namespace(),
                            (first, next) -> next.startsWith(application) ? next : first));
        }
    }

    /** Takes the flags of a Cluster Autoscaler in this object. */
    void addAutoscaler(Document object, List<Map.Entry<String, String>> flags) {
        if (!object.kind().equals("Deployment") && !object.kind().equals("Pod")) {
            return;
        }
        Map<String, String> last = new HashMap<>();
        flags.forEach(flag -> last.put(flag.getKey(), flag.getValue()));
        // What is no name is a variable, which charts fill with the pod's own namespace.
        String stated = last.getOrDefault("namespace", SnapshotContents.KUBE_SYSTEM);
        String namespace = stated.matches(NAME) ? stated : object.namespace();
        String status = last.getOrDefault("status-config-map-name", "");
        Set<ConfigMapName> names = object.kind().equals("Pod") ? ofPods : ofDeployments;
        names.add(new ConfigMapName(namespace, status.matches(NAME) ? status : SnapshotContents.STATUS));
        names.add(new ConfigMapName(namespace, PriorityTable.CONFIG_MAP));
    }

    /** Takes the flags of a cluster-proportional-autoscaler in this object. */
    void addProportional(Document object, Map<String, String> flags) {
        String namespace = ProportionalCommandLine.namespace(flags, object.namespace());
        String name = flags.getOrDefault("configmap", "");
        if (object.kind().equals("Deployment") && namespace.matches(NAME) && name.matches(NAME)) {
            ofProportional.add(new ConfigMapName(namespace, name));
        }
    }

    List<ConfigMapName> wanted(List<ConfigMapName> ofControllers) {
        Set<ConfigMapName> names = new LinkedHashSet<>(ofDeployments.isEmpty() ? ofPods : ofDeployments);
        if (names.isEmpty()) {
            names.addAll(SnapshotContents.builtInConfigMaps());
            names.remove(SnapshotContents.VPC_CNI);
        }
        if (hasVpcCni) {
            names.add(SnapshotContents.VPC_CNI);
        }
        for (ConfigMapName usual : ofControllers) {
            String application = usual.namespace().replaceFirst("-system$", "");
            names.add(new ConfigMapName(
                    namespaceOfApplication.getOrDefault(application, usual.namespace()), usual.name()));
        }
        names.addAll(ofProportional);
        return List.copyOf(names);
    }
}
