package dev.bellows.scenarios.inference.sources;

import static dev.bellows.scenarios.inference.sources.ScalableResource.CLUSTER_API;
import static dev.bellows.scenarios.inference.sources.ScalableResource.DEPLOYMENT;
import static dev.bellows.scenarios.inference.sources.ScalableResource.OPENSHIFT;
import static dev.bellows.scenarios.inference.sources.ScalableResource.POOL;
import static dev.bellows.scenarios.inference.sources.ScalableResource.SET;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.inference.sources.ScalableResource.Name;
import dev.bellows.scenarios.kubernetes.NodeObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Collects the objects of Cluster API, OpenShift's machine API and Rancher, and tells which group a node's machine is in. */
final class ClusterApiObjects {
    /** A generated name keeps this much of its owner's. */
    private static final int KEPT_OF_LONG_NAME = 57;

    private final Map<Name, ScalableResource> resources = new LinkedHashMap<>();
    private final Map<Name, ScalableResource> rancherPools = new LinkedHashMap<>();
    private final Map<Name, Value> machineTemplates = new HashMap<>();
    private final Map<Name, FoundGroup.Limits> machineAutoscalers = new HashMap<>();
    private final Map<Name, Name> deploymentOfSet = new HashMap<>();
    private final Map<String, Name> ownerByProviderId = new HashMap<>();
    private final Map<String, Name> ownerByNode = new HashMap<>();

    /** By the nodes' annotations. */
    private final Set<Name> clustersOfNodes = new HashSet<>();

    private final Map<Name, String> idByOwner = new HashMap<>();
    private boolean onOpenShift;

    /** Returns whether the object is one of these, and so used up. */
    boolean add(Document object) {
        Value root = object.root();
        if (ObjectKinds.isMachineTemplate(object.group(), object.kind())) {
            machineTemplates.put(Name.of(object), root);
            return true;
        }
        if (ObjectKinds.MACHINES.stream().noneMatch(kind -> kind.matches(object))) {
            return false;
        }
        Name name = Name.of(object);
        onOpenShift |= object.group().endsWith(".openshift.io");
        switch (object.kind()) {
            case "Machine" -> owner(object).ifPresent(owner -> addMachine(object, owner));
            case "MachineAutoscaler" ->
                machineAutoscalers.put(
                        name.sibling(
                                root.at("spec", "scaleTargetRef", "kind").textOr(SET),
                                root.at("spec", "scaleTargetRef", "name").text()),
                        new FoundGroup.Limits(
                                root.at("spec", "minReplicas")
                                        .optional(Peek::count)
                                        .orElse(0),
                                root.at("spec", "maxReplicas").intValue(0)));
            case "Cluster" ->
                root.at("spec", "rkeConfig", "machinePools").items().stream()
                        .filter(pool -> !pool.get("controlPlaneRole").booleanOr(false))
                        .map(pool -> ScalableResource.ofRancherPool(object, pool))
                        .forEach(pool -> rancherPools.put(pool.name(), pool));
            default -> {
                owner(object)
                        .filter(owner -> owner.kind().equals(DEPLOYMENT))
                        .ifPresentOrElse(
                                owner -> deploymentOfSet.put(name, owner),
                                () -> resources.put(name, ScalableResource.of(object)));
                root.at("spec", "providerIDList").textList().forEach(id -> ownerByProviderId.put(id, name));
            }
        }
        return true;
    }

    private void addMachine(Document machine, Name owner) {
        machine.root().at("spec", "providerID").optional(Value::text).ifPresent(id -> ownerByProviderId.put(id, owner));
        machine.root()
                .at("metadata", "labels", CLUSTER_API + "/deployment-name")
                .optional(Value::text)
                .ifPresent(name -> deploymentOfSet.put(owner, owner.sibling(DEPLOYMENT, name)));
    }

    private static Optional<Name> owner(Document object) {
        return object.root().at("metadata", "ownerReferences").items().stream()
                .filter(owner -> List.of(DEPLOYMENT, SET, POOL).contains(Peek.text(owner, "kind")))
                .findFirst()
                .map(owner -> Name.of(object)
                        .sibling(owner.get("kind").text(), owner.get("name").text()));
    }

    /** The controllers note on each node whose it is. */
    void addNode(Document node) {
        Function<String, String> annotation = key -> Peek.text(node.root(), "metadata", "annotations", key);
        String[] machine = annotation.apply(OPENSHIFT + "/machine").split("/", 2);
        String kind = annotation.apply(CLUSTER_API + "/owner-kind");
        if (machine.length == 2) {
            onOpenShift = true;
            ownerByNode.put(node.name(), new Name(SET, machine[0], withoutSuffix(machine[1])));
        } else if (kind.equals(SET) || kind.equals(POOL)) {
            String namespace = annotation.apply(CLUSTER_API + "/cluster-namespace");
            Name owner = new Name(
                    kind, namespace.isEmpty() ? "default" : namespace, annotation.apply(CLUSTER_API + "/owner-name"));
            ownerByNode.put(node.name(), owner);
        }
        String cluster = annotation.apply(CLUSTER_API + "/cluster-name");
        if (!cluster.isEmpty()) {
            clustersOfNodes.add(new Name("Cluster", annotation.apply(CLUSTER_API + "/cluster-namespace"), cluster));
        }
    }

    /** Which of the three the objects and the nodes are of, if any. */
    Optional<Platform> platform() {
        if (all().anyMatch(ScalableResource::isForRancher)) {
            return Optional.of(Platform.RANCHER);
        }
        if (onOpenShift) {
            return Optional.of(Platform.OPENSHIFT);
        }
        return Optional.of(Platform.CLUSTER_API)
                .filter(platform -> !ownerByNode.isEmpty() || all().findAny().isPresent());
    }

    /** The groups of the nodes' cluster. A management cluster holds those of others too. */
    List<FoundGroup> groups(Optional<AutoDiscovery> discovery, Warnings warnings) {
        List<FoundGroup> groups = new ArrayList<>();
        Set<String> others = new TreeSet<>();
        for (ScalableResource resource : all().toList()) {
            boolean discovered = discovery.map(flags -> flags.finds(resource)).orElse(true);
            if (!isOfNodesCluster(resource)) {
                others.add(resource.name().namespace() + "/" + resource.cluster());
            } else if (discovered
                    || !clustersOfNodes.isEmpty()
                    || resource.cluster().isEmpty()) {
                Value reference = resource.machine().get("infrastructureRef");
                Name template = resource.name().sibling(Peek.text(reference, "kind"), Peek.text(reference, "name"));
                groups.add(new ScalableResourceReader(
                                resource,
                                Optional.ofNullable(machineTemplates.get(template)),
                                Optional.ofNullable(machineAutoscalers.get(resource.name())),
                                warnings)
                        .read(discovered));
            }
        }
        if (!others.isEmpty()) {
            warnings.add(
                    InferenceWarning.OTHER_CLUSTERS_PASSED_OVER,
                    "the nodes are of another cluster, so the groups of " + String.join(", ", others)
                            + " are passed over");
        }
        return groups;
    }

    private boolean isOfNodesCluster(ScalableResource resource) {
        // A manifest that names no namespace is applied to the cluster's.
        return clustersOfNodes.isEmpty()
                || resource.cluster().isEmpty()
                || clustersOfNodes.stream()
                        .anyMatch(cluster -> cluster.name().equals(resource.cluster())
                                && isIn(resource.name(), cluster.namespace()));
    }

    private static boolean isIn(Name name, String namespace) {
        return namespace.isEmpty()
                || name.namespace().equals(namespace)
                || name.namespace().equals("default");
    }

    /** Rancher's own description of a pool has its labels and taints, which its MachineDeployment lacks. */
    private Stream<ScalableResource> all() {
        return Stream.concat(
                rancherPools.values().stream(),
                resources.values().stream().filter(resource -> !rancherPools.containsKey(resource.name())));
    }

    /** The id of the group that a node is in, where {@code listed} are those that the autoscaler's status has. */
    Optional<String> groupOf(NodeObject node, Set<String> listed) {
        return node.providerId()
                .map(ownerByProviderId::get)
                .or(() -> Optional.ofNullable(ownerByNode.get(node.name())))
                .map(owner -> idByOwner.computeIfAbsent(owner, unused -> idOf(owner, listed)));
    }

    private String idOf(Name owner, Set<String> listed) {
        Name stated = deploymentOfSet.getOrDefault(owner, owner);
        boolean standsAlone = !stated.kind().equals(SET) || listed.contains(stated.toString());
        Name likely = standsAlone || (onOpenShift && clustersOfNodes.isEmpty())
                ? stated
                : owner.sibling(DEPLOYMENT, withoutSuffix(owner.name()));
        return find(stated)
                .or(() -> find(likely))
                .or(() -> all().filter(resource -> owner.name().length() > KEPT_OF_LONG_NAME
                                && isIn(resource.name(), owner.namespace())
                                && resource.name().name().length() >= KEPT_OF_LONG_NAME
                                && owner.name()
                                        .startsWith(resource.name().name().substring(0, KEPT_OF_LONG_NAME)))
                        .findFirst())
                .map(ScalableResource::id)
                // Rancher's provider lists a pool by its name alone.
                .or(() -> listed.stream()
                        .filter(pool -> clustersOfNodes.stream()
                                .anyMatch(cluster -> likely.name().equals(cluster.name() + "-" + pool)))
                        .findFirst())
                .orElseGet(likely::toString);
    }

    private Optional<ScalableResource> find(Name name) {
        return all().filter(resource -> resource.name().kind().equals(name.kind())
                        && resource.name().name().equals(name.name())
                        && isIn(resource.name(), name.namespace()))
                .findFirst();
    }

    /** A machine is named after its set, and a set after its deployment, with a random end. */
    private static String withoutSuffix(String name) {
        return name.replaceFirst("-[^-]*$", "");
    }
}
