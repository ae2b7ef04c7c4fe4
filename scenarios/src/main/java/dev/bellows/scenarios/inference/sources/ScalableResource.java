package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import java.util.Map;
import java.util.Optional;

/**
 * A MachineDeployment, MachineSet or MachinePool, or the machine pool of a Rancher cluster that becomes one.
 *
 * @param machine the {@code spec} of its machines
 * @param rancherPool the pool's name, by which Rancher's provider knows it
 */
record ScalableResource(
        Name name,
        String cluster,
        Map<String, String> labels,
        Map<String, String> annotations,
        Optional<Integer> replicas,
        Value machine,
        Optional<String> rancherPool,
        boolean onOpenShift,
        Location location) {
    static final String CLUSTER_API = "cluster.x-k8s.io";
    static final String OPENSHIFT = "machine.openshift.io";
    static final String RANCHER = "cluster.provisioning.cattle.io/autoscaler-";
    static final String DEPLOYMENT = "MachineDeployment";
    static final String SET = "MachineSet";
    static final String POOL = "MachinePool";

    /** Its text is the id that the Cluster API provider gives the group. */
    record Name(String kind, String namespace, String name) {
        static Name of(Document object) {
            return new Name(
                    object.kind(), object.namespace().isEmpty() ? "default" : object.namespace(), object.name());
        }

        Name sibling(String otherKind, String otherName) {
            return new Name(otherKind, namespace, otherName);
        }

        @Override
        public String toString() {
            return kind + "/" + namespace + "/" + name;
        }
    }

    static ScalableResource of(Document object) {
        Value root = object.root();
        Map<String, String> labels = root.at("metadata", "labels").textMap();
        Value template = root.at("spec", "template");
        return new ScalableResource(
                Name.of(object),
                root.at("spec", "clusterName").textOr(labels.getOrDefault(CLUSTER_API + "/cluster-name", "")),
                labels,
                root.at("metadata", "annotations").textMap(),
                root.at("spec", "replicas").optional(Peek::count),
                template.get("spec"),
                template.at("metadata", "labels", "rke.cattle.io/rke-machine-pool-name")
                        .optional(Value::text),
                object.group().equals(OPENSHIFT),
                object.location());
    }

    static ScalableResource ofRancherPool(Document cluster, Value pool) {
        String name = pool.get("name").text();
        return new ScalableResource(
                Name.of(cluster).sibling(DEPLOYMENT, cluster.name() + "-" + name),
                cluster.name(),
                pool.get("machineDeploymentLabels").textMap(),
                pool.get("machineDeploymentAnnotations").textMap(),
                pool.get("quantity").optional(Peek::count),
                pool,
                Optional.of(name),
                false,
                pool.location());
    }

    /** Whether it is annotated for Rancher's own provider. */
    boolean isForRancher() {
        return annotations.containsKey(RANCHER + "max-size");
    }

    String id() {
        return rancherPool.filter(pool -> isForRancher()).orElseGet(name::toString);
    }

    /** How the keys of its annotations for the autoscaler begin. */
    String prefix() {
        return (onOpenShift ? OPENSHIFT : CLUSTER_API) + "/";
    }

    /** The key of the annotation for {@code min} or {@code max}. */
    String sizeKey(String bound) {
        return (isForRancher() ? RANCHER : prefix() + "cluster-api-autoscaler-node-group-") + bound + "-size";
    }
}
