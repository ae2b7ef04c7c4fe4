package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** What a change needs to know of the cluster's objects: where each runs, and what goes when one is deleted. */
final class ClusterObjects {
    private static final String NODE_POOL_LABEL = "karpenter.sh/nodepool";

    private record KindOfRef(String name, boolean isNamespaced) {}

    /** Both sides of a change may ask at once. */
    private final Map<List<String>, KindOfRef> kindsOfRef = new ConcurrentHashMap<>();

    private final String defaultNamespace;
    private final ObjectKinds kinds;
    private final Map<List<String>, SortedSet<String>> namespaces = new HashMap<>();
    private final Map<Ref, List<Ref>> dependents = new HashMap<>();

    ClusterObjects(String defaultNamespace, ObjectKinds kinds) {
        this.defaultNamespace = defaultNamespace;
        this.kinds = kinds;
    }

    /** As results name it, so that a Knative Service is not the core Service of the same name. */
    Ref ref(Document object) {
        KindOfRef kind =
                kindsOfRef.computeIfAbsent(List.of(object.apiVersion(), object.kind()), unused -> kindOf(object));
        if (!kind.isNamespaced()) {
            return new Ref(kind.name(), "", object.name());
        }
        return new Ref(
                kind.name(), object.namespace().isEmpty() ? defaultNamespace : object.namespace(), object.name());
    }

    private KindOfRef kindOf(Document object) {
        return new KindOfRef(
                kinds.custom().stream()
                        .filter(custom -> custom.matches(object))
                        .map(custom -> custom.refKind())
                        .findFirst()
                        .orElse(object.kind()),
                kinds.isNamespaced(object.kind()));
    }

    /** The workload of an HPA, a VPA or the like. */
    Optional<Ref> targetOf(Document autoscaler) {
        return autoscaler
                .root()
                .find("spec", "scaleTargetRef")
                .or(() -> autoscaler.root().find("spec", "targetRef"))
                .filter(Value::isMapping)
                .map(target -> named(target, Ref.DEPLOYMENT, ref(autoscaler).namespace()));
    }

    void note(Document object) {
        noteOwners(object);
        noteNamespace(ref(object));
    }

    /** For a manifest, which is no twin of anything. */
    void noteOwners(Document object) {
        Ref ref = ref(object);
        for (Value owner : object.root()
                .find("metadata", "ownerReferences")
                .filter(Value::isList)
                .map(Value::items)
                .orElse(List.of())) {
            Ref named = named(owner, "", ref.namespace());
            addDependent(named, ref);
            if (ref.kind().equals(Ref.POD) && named.kind().equals(Ref.REPLICA_SET)) {
                // A dump may lack the ReplicaSet, which its Deployment names after itself and the template's hash.
                object.root()
                        .peek("metadata", "labels", Workload.TEMPLATE_HASH)
                        .map(hash -> "-" + hash.textOr(""))
                        .filter(named.name()::endsWith)
                        .map(suffix -> named.name().substring(0, named.name().length() - suffix.length()))
                        .map(name -> new Ref(Ref.DEPLOYMENT, ref.namespace(), name))
                        .ifPresent(deployment -> {
                            addDependent(deployment, ref);
                            noteNamespace(deployment);
                        });
            }
        }
        targetOf(object).ifPresent(target -> addDependent(target, ref));
        if (ref.namespace().isEmpty()) {
            // A snapshot or a dump may lack the NodeClaim, through which a NodePool owns its node.
            object.root()
                    .peek("metadata", "labels", NODE_POOL_LABEL)
                    .ifPresent(pool -> addDependent(new Ref("NodePool", "", pool.textOr("")), ref));
        }
    }

    /** The readers know more ways by which a pod belongs to a workload than its owners show. */
    void note(Pod pod) {
        pod.workload()
                .ifPresent(workload ->
                        addDependent(workload, new Ref(Ref.POD, pod.shape().namespace(), pod.name())));
    }

    private void noteNamespace(Ref ref) {
        namespaces
                .computeIfAbsent(List.of(ref.kind(), ref.name()), unused -> new TreeSet<>())
                .add(ref.namespace());
    }

    private void addDependent(Ref owner, Ref dependent) {
        dependents.computeIfAbsent(owner, unused -> new ArrayList<>()).add(dependent);
    }

    private Ref named(Value reference, String defaultKind, String namespace) {
        String kind = reference.peek("kind").map(text -> text.textOr("")).orElse(defaultKind);
        String version =
                reference.peek("apiVersion").map(text -> text.textOr("")).orElse("");
        String name = reference.peek("name").map(text -> text.textOr("")).orElse("");
        return new Ref(ref(Document.blank(version, kind)).kind(), namespace, name);
    }

    /** The other namespaces that have an object of this kind and name. */
    List<String> twinsOf(Ref object) {
        return namespaces.getOrDefault(List.of(object.kind(), object.name()), new TreeSet<>()).stream()
                .filter(namespace -> !namespace.equals(object.namespace()))
                .toList();
    }

    /** These objects, all that they own, and their autoscalers. */
    Set<Ref> withDependents(Collection<Ref> objects) {
        Set<Ref> all = new HashSet<>(objects);
        Deque<Ref> open = new ArrayDeque<>(objects);
        while (!open.isEmpty()) {
            dependents.getOrDefault(open.remove(), List.of()).stream()
                    .filter(all::add)
                    .forEach(open::add);
        }
        return all;
    }
}
