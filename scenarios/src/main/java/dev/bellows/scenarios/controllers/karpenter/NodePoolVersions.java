package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The NodePools and node classes of one input, as later files, options and events replace them. */
final class NodePoolVersions {
    /** The hash version of a pool that the input has edited, and of its NodeClaims. */
    private static final String EDITED = "edited";

    /** Stands for the version that the NodeClaims of an edited pool were made from. */
    static final NodePool.Hash BEFORE_EDIT = new NodePool.Hash("before", EDITED);

    /** Gives the machines of a pool in a second. */
    interface MachineSource {
        NodeClass of(NodePoolManifest pool, Optional<Document> nodeClass, long second);
    }

    private record Numbered<T>(T value, int revision) {}

    private final DriftRevisions revisions = new DriftRevisions();
    private final ObjectStore<Numbered<NodePoolManifest>> pools = new ObjectStore<>();
    private final ObjectStore<Numbered<Document>> nodeClasses = new ObjectStore<>();

    /** The version of each pool that the input's NodeClaims know: the first, or a later dump's. */
    private final Map<String, Numbered<NodePoolManifest>> origins = new HashMap<>();

    private final Map<String, Numbered<NodePoolManifest>> atStart = new TreeMap<>();
    private final Map<Ref, Numbered<Document>> classesAtStart = new HashMap<>();

    void add(NodePoolManifest pool, long second) {
        Document document = pool.document();
        Ref ref = new Ref(document.kind(), "", document.name());
        if (second != ObjectStore.INPUT) {
            pools.latest(ref).ifPresent(before -> checkImmutable(before.value(), pool));
        }
        Numbered<NodePoolManifest> version = new Numbered<>(pool, revisions.of(pool));
        pools.put(ref, second, version, document.location());
        if (second == ObjectStore.INPUT) {
            atStart.put(document.name(), version);
            Optional<NodePool.Hash> hash = KarpenterFields.hash(document);
            origins.merge(
                    document.name(),
                    version,
                    (first, later) -> hash.isPresent()
                                    && !hash.equals(
                                            KarpenterFields.hash(first.value().document()))
                            ? later
                            : first);
        }
    }

    void addNodeClass(Document nodeClass, long second) {
        Ref ref = new Ref(nodeClass.kind(), "", nodeClass.name());
        Numbered<Document> version = new Numbered<>(nodeClass, revisions.of(nodeClass));
        nodeClasses.put(ref, second, version, nodeClass.location());
        if (second == ObjectStore.INPUT) {
            classesAtStart.put(ref, version);
        }
    }

    void delete(Ref ref, long second) {
        if (pools.names().contains(ref)) {
            pools.delete(ref, second);
        } else if (nodeClasses.names().contains(ref)) {
            nodeClasses.delete(ref, second);
        }
    }

    List<Ref> names() {
        return Stream.concat(pools.names().stream(), nodeClasses.names().stream())
                .toList();
    }

    boolean hasPoolAtStart() {
        return !atStart.isEmpty();
    }

    /** The pool as the input's NodeClaims know it, if the input has it. */
    Optional<NodePoolManifest> origin(String name) {
        return Optional.ofNullable(origins.get(name)).map(Numbered::value);
    }

    /** Whether a later file or an option has changed the pool, or its node class, so that its nodes drift. */
    boolean isEdited(String name) {
        Numbered<NodePoolManifest> pool = atStart.get(name);
        return pool != null
                && (pool.revision() != Objects.requireNonNull(origins.get(name)).revision()
                        || revisionOf(Optional.ofNullable(classesAtStart.get(
                                        pool.value().template().nodeClass())))
                                != 0);
    }

    /** Every version of every pool so far. */
    List<NodePoolManifest> allPools() {
        return values(pools);
    }

    List<Document> allNodeClasses() {
        return values(nodeClasses);
    }

    /** Each pool through time. It also gets a new version when its node class does, and in those further seconds. */
    List<ObjectVersions<NodePool>> create(KeptEvents events, MachineSource machines, Set<Long> furtherSeconds) {
        List<ObjectStore.Entry<Numbered<Document>>> classes = nodeClasses.entries(events);
        Set<Long> seconds = new TreeSet<>(furtherSeconds);
        for (var nodeClass : classes) {
            seconds.addAll(nodeClass.versions().bySecond().keySet());
            seconds.add(nodeClass.versions().until());
        }
        List<ObjectVersions<NodePool>> all = new ArrayList<>();
        for (var entry : pools.entries(events)) {
            ObjectVersions<Numbered<NodePoolManifest>> stated = entry.versions();
            Set<Long> changes = new TreeSet<>(stated.bySecond().keySet());
            seconds.stream()
                    .filter(second -> stated.from() < second && second < stated.until())
                    .forEach(changes::add);
            NavigableMap<Long, NodePool> versions = new TreeMap<>();
            for (long second : changes) {
                NodePool pool = poolAt(second, stated.at(second), classes, machines);
                if (versions.isEmpty() || !versions.lastEntry().getValue().equals(pool)) {
                    versions.put(second, pool);
                }
            }
            all.add(new ObjectVersions<>(versions, stated.until()));
        }
        return all;
    }

    private NodePool poolAt(
            long second,
            Numbered<NodePoolManifest> pool,
            List<ObjectStore.Entry<Numbered<Document>>> classes,
            MachineSource machines) {
        Optional<ObjectVersions<Numbered<Document>>> versions = classes.stream()
                .filter(entry -> entry.ref().equals(pool.value().template().nodeClass())
                        && entry.versions().from() <= second)
                .map(ObjectStore.Entry::versions)
                .reduce((earlier, later) -> later);
        Optional<Numbered<Document>> nodeClass = versions.map(known -> known.at(second));
        return pool.value()
                .toPool(
                        machines.of(pool.value(), nodeClass.map(Numbered::value), second),
                        versions.filter(known -> known.until() <= second).isEmpty(),
                        pool.revision() + "/" + revisionOf(nodeClass),
                        hash(pool, revisionOf(nodeClass)));
    }

    /** The hash that the input's NodeClaims are held to. */
    private Optional<NodePool.Hash> hash(Numbered<NodePoolManifest> pool, int classRevision) {
        String name = pool.value().document().name();
        Numbered<NodePoolManifest> origin = origins.get(name);
        boolean unchanged = origin != null && origin.revision() == pool.revision() && classRevision == 0;
        if (isEdited(name)) {
            return Optional.of(
                    unchanged ? BEFORE_EDIT : new NodePool.Hash(pool.revision() + "/" + classRevision, EDITED));
        }
        return origin(name).filter(known -> unchanged).flatMap(known -> KarpenterFields.hash(known.document()));
    }

    private static int revisionOf(Optional<Numbered<Document>> nodeClass) {
        return nodeClass.map(Numbered::revision).orElse(0);
    }

    private static <T> List<T> values(ObjectStore<Numbered<T>> store) {
        return store.entries().stream()
                .flatMap(entry -> entry.versions().bySecond().values().stream())
                .map(Numbered::value)
                .toList();
    }

    private static void checkImmutable(NodePoolManifest before, NodePoolManifest after) {
        for (String field : List.of("group", "kind")) {
            String old = before.nodeClassRef().get(field).text();
            if (!after.nodeClassRef().get(field).text().equals(old)) {
                throw after.nodeClassRef()
                        .get(field)
                        .error("cannot be changed from " + old + "; make another NodePool");
            }
        }
        if (before.isStatic() != after.isStatic()) {
            throw after.document()
                    .root()
                    .at("spec", "replicas")
                    .error("cannot be added to a NodePool or taken from it; make another");
        }
    }
}
