package dev.bellows.scenarios.kubernetes.volume;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Interner;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.VolumeLimits;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The storage objects of one input, and what the input shows of how complete they are. */
public final class StorageObjects {
    final StorageClasses classes = new StorageClasses();
    final StorageCapacities capacities = new StorageCapacities();
    final NodeVolumeLimits limits = new NodeVolumeLimits();
    final Map<String, PersistentVolume> volumes = new HashMap<>();

    /** From {@code namespace/claim} to its volume. Either side may name the other, and a binding is never undone. */
    final NavigableMap<String, String> bindings = new TreeMap<>();

    /** By {@code namespace/claim}. */
    final NavigableMap<String, ClaimObject> claims = new TreeMap<>();

    /** The claims that the scheduler has reported missing, and those of pods that it holds back for an unbound one. */
    final Set<String> reportedMissing = new HashSet<>();

    final Set<String> reportedUnbound = new HashSet<>();

    boolean hasDumpedPodsWithClaims;

    private final FieldReaders fields;
    private final Set<String> mountedClaims = new HashSet<>();
    private final Interner<NodeAffinity> affinities = new Interner<>();
    private final Interner<ClaimSpec> specs = new Interner<>();
    private boolean hasDumpedObjects;
    private @Nullable ClaimBinder binder;

    public StorageObjects(FieldReaders fields) {
        this.fields = fields;
    }

    /** Whether the object comes from a cluster, rather than being a manifest that has not been applied. */
    static boolean isInCluster(ObjectIdentity id, Value root) {
        return id.stored() || root.at("metadata", "creationTimestamp").isPresent();
    }

    static String key(String namespace, String claim) {
        return namespace + "/" + claim;
    }

    public void addStorageClass(ObjectIdentity id, Value root) {
        changed(isInCluster(id, root));
        classes.add(id, root);
    }

    public void addVolume(ObjectIdentity id, Value root) {
        changed(isInCluster(id, root));
        // A manifest that is applied again says nothing of the claim that its volume has got since.
        volumes.merge(
                id.name(),
                PersistentVolume.read(fields, id, root, affinities),
                (earlier, later) -> !earlier.available() && !isInCluster(id, root) ? earlier : later);
        Value claim = root.at("spec", "claimRef");
        // A released volume still names a claim that is gone, and a new claim may have taken that name.
        if (claim.get("name").isPresent()
                && !List.of("Released", "Failed")
                        .contains(root.at("status", "phase").textOr(""))) {
            String namespace =
                    fields.identities().namespaceOr(claim.get("namespace").textOr(""));
            bindings.putIfAbsent(key(namespace, claim.get("name").text()), id.name());
        }
    }

    public void addClaim(ObjectIdentity id, Value root) {
        Value spec = fields.known().check(root.get("spec"), PersistentVolumeClaimSpec.class);
        String key = key(id.namespace(), id.name());
        ClaimObject claim = ClaimObject.read(id, root, specs.intern(ClaimSpec.of(root)));
        changed(claim.inCluster());
        claims.merge(key, claim, ClaimObject::replacedBy);
        String volume = spec.get("volumeName").textOr("");
        if (!volume.isEmpty()) {
            bindings.put(key, volume);
        }
    }

    public void addCsiDriver(ObjectIdentity id, Value root) {
        changed(false);
        capacities.addDriver(id, root);
    }

    public void addStorageCapacity(ObjectIdentity id, Value root) {
        changed(false);
        capacities.addCapacity(id, root);
    }

    public void addCsiNode(ObjectIdentity id, Value root) {
        limits.addCsiNode(id, root);
    }

    /** Give it all nodes before any claim is followed. */
    public void addNode(String name, Map<String, String> labels, Resources capacity, Resources allocatable) {
        limits.addNode(name, labels, capacity, allocatable);
    }

    /** Takes note of what a Pod object shows of its claims: that they exist, or what the scheduler has said of them. */
    public void notePod(ObjectIdentity id, Value root) {
        for (Value volume : root.at("spec", "volumes").items()) {
            String claim = volume.at("persistentVolumeClaim", "claimName").textOr("");
            if (claim.isEmpty()) {
                continue;
            }
            String key = key(id.namespace(), claim);
            hasDumpedPodsWithClaims |=
                    id.stored() || root.at("spec", "nodeName").isPresent();
            if (root.at("status", "phase").textOr("").equals("Running")) {
                mountedClaims.add(key);
                continue;
            }
            for (Value condition : root.at("status", "conditions").items()) {
                String message = condition.get("message").textOr("");
                if (message.contains("persistentvolumeclaim \"" + claim + "\" not found")) {
                    reportedMissing.add(key);
                } else if (message.contains("unbound immediate PersistentVolumeClaims")) {
                    reportedUnbound.add(key);
                }
            }
        }
    }

    private void changed(boolean dumped) {
        hasDumpedObjects |= dumped;
        binder = null;
    }

    /** Whether a claim that is not in the input can be taken not to exist. A running pod's claim surely does. */
    boolean listsAllClaims() {
        return hasDumpedObjects && claims.keySet().containsAll(mountedClaims);
    }

    /** Follows claims through the objects so far. */
    public ClaimBinder binder() {
        if (binder == null) {
            binder = new ClaimBinder(this, fields.timestamps().newest());
        }
        return binder;
    }

    public VolumeLimits volumeLimits() {
        return limits.build(binder().freeVolumes(), capacities.all());
    }

    /** Whether the input says what the driver's attach limit is, or that it has none. */
    public boolean knowsAttachLimit(String driver) {
        return limits.knows(driver);
    }

    /** What follows the prefix in the name of each known claim of the namespace that has it. */
    public List<String> suffixes(String namespace, String prefix) {
        String start = key(namespace, prefix);
        return Stream.of(bindings, claims)
                .flatMap(known -> known.subMap(start, start + Character.MAX_VALUE).keySet().stream())
                .map(claim -> claim.substring(start.length()))
                .toList();
    }
}
