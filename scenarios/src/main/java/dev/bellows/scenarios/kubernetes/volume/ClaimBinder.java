package dev.bellows.scenarios.kubernetes.volume;

import dev.bellows.scenarios.kubernetes.field.Selectors;
import dev.bellows.simulator.model.AssumedClaim;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.VolumeResource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a claim to the nodes that can have its volume, as the PersistentVolume controller and the scheduler's {@code
 * VolumeBinding} would. An object that the input lacks counts as absent from the cluster only where the input seems to
 * list its kind in full.
 */
public final class ClaimBinder {
    /** Stands for a driver that the input does not name. */
    private static final String UNKNOWN_DRIVER = "";

    /** The clouds' disks are made within seconds, so a claim that has waited longer than this is failing. */
    private static final Duration PROVISIONING_TIME = Duration.ofMinutes(2);

    private static final String NOT_IN_INPUT = "is not bound to a PersistentVolume in the input, which lacks ";
    private static final String ANY_NODE = "; its pods may go to any node";

    /**
     * A claim of a pod, followed.
     *
     * @param volume what the scheduler has to mind of it, if anything
     * @param sharedAs what it is known by, unless each pod has one of its own
     */
    public record ResolvedClaim(ClaimBinding binding, Optional<BoundVolume> volume, Optional<String> sharedAs) {}

    private final StorageObjects storage;
    private final Optional<Instant> now;
    private final FreeVolumes free;
    private final boolean listsAllClaims;

    ClaimBinder(StorageObjects storage, Optional<Instant> now) {
        this.storage = storage;
        this.now = now;
        free = new FreeVolumes(storage);
        listsAllClaims = storage.listsAllClaims();
    }

    List<PersistentVolume> freeVolumes() {
        return free.all();
    }

    public ResolvedClaim resolve(String namespace, VolumeClaim claim) {
        if (claim.diskDriver().isPresent()) {
            return followed(
                    claim, ClaimBinding.to(claim.name(), NodeAffinity.ANY, claim.diskDriver()), claim.name(), false);
        }
        String key = StorageObjects.key(namespace, claim.name());
        ClaimObject object = storage.claims.get(key);
        boolean exists = object != null ? !object.deleting() : storage.bindings.containsKey(key);
        if (!exists && claim.template().isPresent()) {
            return followed(
                    claim, unbound(null, ClaimObject.toBeMade(claim.template().get())), null, false);
        }
        boolean onePod = object != null && object.spec().accessModes().contains(ClaimSpec.READ_WRITE_ONCE_POD);
        return followed(claim, bind(key, object), storage.bindings.getOrDefault(key, "of claim " + key), onePod);
    }

    /** Why the claim has no volume yet, if it was only taken to get one. */
    public Optional<AssumedClaim> assumption(ResolvedClaim claim) {
        return claim.binding().caveat().flatMap(caveat -> switch (caveat.code()) {
            case VOLUME_ZONE_ASSUMED -> Optional.of(AssumedClaim.IMMEDIATE);
            // A dump of pods alone does not show that their claims are missing, nor an input without classes that one
            // is.
            case CLAIM_NOT_IN_INPUT ->
                storage.hasDumpedPodsWithClaims ? Optional.empty() : Optional.of(AssumedClaim.MISSING);
            case STORAGE_CLASS_ASSUMED ->
                storage.classes.isEmpty() ? Optional.empty() : Optional.of(AssumedClaim.WITHOUT_CLASS);
            default -> Optional.empty();
        });
    }

    /** Names the volume only where that matters, as pods with equal volumes can share a shape. */
    private ResolvedClaim followed(VolumeClaim claim, ClaimBinding binding, @Nullable String sharedAs, boolean onePod) {
        Optional<BoundVolume.Use> use = binding.localUse()
                .or(() -> binding.driver()
                        .filter(storage.limits::limits)
                        .map(driver -> new BoundVolume.Use(VolumeResource.attachments(driver), 1)));
        boolean counted = use.isPresent() || onePod;
        if (!counted && binding.nodes().equals(NodeAffinity.ANY)) {
            return new ResolvedClaim(binding, Optional.empty(), Optional.ofNullable(sharedAs));
        }
        String description = sharedAs == null
                ? "its new claim " + claim.name().replaceFirst("-$", "-*")
                : "its claim " + claim.name();
        Optional<String> reason = binding.problem().map(problem -> description + " " + problem);
        BoundVolume.Sharing sharing = onePod ? BoundVolume.Sharing.READ_WRITE_ONCE_POD : BoundVolume.Sharing.SHARED;
        BoundVolume volume = counted && sharedAs != null
                ? new BoundVolume(sharedAs, binding.nodes(), reason, use, sharing)
                : new BoundVolume(binding.volume(), binding.nodes(), reason, use, BoundVolume.Sharing.PER_POD);
        return new ResolvedClaim(binding, Optional.of(volume), Optional.ofNullable(sharedAs));
    }

    private ClaimBinding bind(String key, @Nullable ClaimObject claim) {
        if (claim != null && claim.deleting()) {
            return ClaimBinding.none("is being deleted");
        }
        String volume = storage.bindings.get(key);
        if (volume != null) {
            return bound(volume, claim);
        }
        if (claim != null) {
            return unbound(key, claim);
        }
        return listsAllClaims || storage.reportedMissing.contains(key)
                ? ClaimBinding.none("does not exist")
                : ClaimBinding.to("unknown", NodeAffinity.ANY, Optional.of(UNKNOWN_DRIVER))
                        .with(
                                VolumeWarning.CLAIM_NOT_IN_INPUT,
                                NOT_IN_INPUT + "the claim too" + ANY_NODE
                                        + ", though a cluster would hold them back until it exists");
    }

    private ClaimBinding bound(String name, @Nullable ClaimObject claim) {
        PersistentVolume volume = storage.volumes.get(name);
        if (volume != null) {
            return ClaimBinding.to(name, volume.nodes(), volume.driver());
        }
        if (claim != null && List.of("Lost", "Pending").contains(claim.phase())) {
            return ClaimBinding.none("is " + claim.phase() + ": its volume " + name + " does not exist");
        }
        String driver = Optional.ofNullable(claim)
                .flatMap(known -> storage.classes.of(known.spec()))
                .map(StorageClasses.StorageClass::driver)
                .orElse(UNKNOWN_DRIVER);
        return ClaimBinding.to(name, NodeAffinity.ANY, Optional.of(driver))
                .with(VolumeWarning.VOLUME_NOT_IN_INPUT, NOT_IN_INPUT + "its volume" + ANY_NODE);
    }

    /** {@code key} is null for a claim that is yet to be made from a template. */
    private ClaimBinding unbound(@Nullable String key, ClaimObject claim) {
        String className = storage.classes.nameFor(claim.spec());
        StorageClasses.StorageClass type = storage.classes.of(claim.spec()).orElse(null);
        // Only a claim that waits for its pod gets the annotation, so it tells even where the class is not in the
        // input.
        if (claim.selectedNode().isPresent() && (type == null || (type.provisions() && !type.immediate()))) {
            String node = claim.selectedNode().get();
            return ClaimBinding.provisioned(
                            "of class " + className, NodeAffinity.ANY, type == null ? UNKNOWN_DRIVER : type.driver())
                    .only(
                            VolumeTopology.nodeNamed(node),
                            "is pinned to the node " + node + " by its annotation volume.kubernetes.io/selected-node");
        }
        List<PersistentVolume> matching = free.matching(className, claim.spec());
        boolean local = matching.stream().allMatch(PersistentVolume::isLocal);
        if (type != null && !type.immediate()) {
            boolean served = key == null || local || free.of(key).isPresent();
            return waitingForPod(claim, type, served ? matching : List.of());
        }
        Optional<PersistentVolume> own = key == null ? Optional.empty() : free.of(key);
        if (own.isPresent()) {
            return bound(own.get().name(), claim);
        }
        if (key == null && !matching.isEmpty() && (type == null || !type.provisions())) {
            return toOneOf(matching, className);
        }
        return type == null ? withoutClass(key, claim) : immediate(claim, type);
    }

    private ClaimBinding withoutClass(@Nullable String key, ClaimObject claim) {
        Optional<String> stated = claim.spec().storageClass();
        if (stated.equals(Optional.of(""))) {
            return ClaimBinding.none("asks for no StorageClass, and no free PersistentVolume matches it");
        }
        if (storage.classes.seemComplete(claim)) {
            return ClaimBinding.none(stated.map(name -> "asks for the StorageClass " + name + ", which does not exist")
                    .orElse("names no StorageClass, and the cluster has no default one"));
        }
        if (storage.reportedUnbound.contains(key)) {
            return ClaimBinding.none("is still unbound, and the scheduler holds the pod back until it is bound");
        }
        return ClaimBinding.provisioned("unknown", NodeAffinity.ANY, UNKNOWN_DRIVER)
                .with(
                        claim.inCluster()
                                ? VolumeWarning.PENDING_CLAIM_WITHOUT_CLASS
                                : VolumeWarning.STORAGE_CLASS_ASSUMED,
                        NOT_IN_INPUT + "its StorageClass too (kubectl get storageclasses)" + ANY_NODE);
    }

    private ClaimBinding immediate(ClaimObject claim, StorageClasses.StorageClass type) {
        if (!type.provisions()) {
            return noProvisioner(type);
        }
        if (!claim.inCluster()) {
            return provisioned(type)
                    .with(
                            VolumeWarning.VOLUME_ZONE_ASSUMED,
                            "is not bound, and its StorageClass binds at once, without regard to its pods; the volume is taken to land in a zone that suits them");
        }
        ClaimBinding none = ClaimBinding.none("is still unbound, and its StorageClass " + type.name()
                + " binds Immediately, so no node takes the pod until " + type.driver() + " has made the volume");
        boolean young = claim.created()
                .flatMap(created ->
                        now.map(time -> created.plus(PROVISIONING_TIME).isAfter(time)))
                .orElse(false);
        return young
                ? none.with(
                        VolumeWarning.CLAIM_BEING_PROVISIONED,
                        "is unbound but new; its pods are held back, and may need nodes once its volume is made")
                : none;
    }

    /** {@code WaitForFirstConsumer}: a node will do if it reaches a free volume, or one can be made for it. */
    private ClaimBinding waitingForPod(
            ClaimObject claim, StorageClasses.StorageClass type, List<PersistentVolume> matching) {
        if (!type.provisions()) {
            return matching.isEmpty() ? noProvisioner(type) : toOneOf(matching, type.name());
        }
        ClaimBinding binding =
                storage.capacities.appliesTo(claim, type.driver()) ? withinCapacity(claim, type) : provisioned(type);
        if (matching.isEmpty()) {
            return binding;
        }
        NodeAffinity either = VolumeTopology.anyOf(
                List.of(binding.nodes(), toOneOf(matching, type.name()).nodes()));
        return ClaimBinding.provisioned(binding.volume(), either, type.driver());
    }

    private ClaimBinding withinCapacity(ClaimObject claim, StorageClasses.StorageClass type) {
        long bytes = claim.spec().bytes();
        List<NodeAffinity> places = storage.capacities.withRoom(type.name(), bytes).stream()
                .map(StorageCapacities.Capacity::nodes)
                .toList();
        VolumeResource capacity = new VolumeResource(VolumeResource.Kind.CAPACITY, type.name());
        ClaimBinding binding = provisioned(type)
                .only(
                        Selectors.both(type.nodes(), VolumeTopology.anyOf(places)),
                        "needs " + capacity.format(bytes) + ", and " + type.driver()
                                + " reports that much (CSIStorageCapacity) for no "
                                + (places.isEmpty() ? "node" : "new node"));
        if (storage.capacities.all().isEmpty()) {
            return binding.with(
                    VolumeWarning.STORAGE_CAPACITY_NOT_IN_INPUT,
                    "is of a driver that tracks capacity, and the input has none (kubectl get csistoragecapacities -A); its pods fit no node");
        }
        return places.stream().allMatch(place -> VolumeTopology.hostLabel(place).isPresent())
                ? binding.taking(capacity, bytes)
                : binding;
    }

    private static ClaimBinding toOneOf(List<PersistentVolume> volumes, String className) {
        NodeAffinity nodes = VolumeTopology.anyOf(
                volumes.stream().map(PersistentVolume::nodes).toList());
        ClaimBinding binding =
                ClaimBinding.to("of class " + className, nodes, volumes.get(0).driver());
        return volumes.stream().allMatch(PersistentVolume::isLocal)
                ? binding.only(nodes, "can only have a free local PersistentVolume, and a new node has none")
                        .taking(new VolumeResource(VolumeResource.Kind.FREE_VOLUMES, className), 1)
                : binding.atMost(volumes.size());
    }

    private static ClaimBinding provisioned(StorageClasses.StorageClass type) {
        return ClaimBinding.provisioned("of class " + type.name(), type.nodes(), type.driver());
    }

    private static ClaimBinding noProvisioner(StorageClasses.StorageClass type) {
        return ClaimBinding.none("cannot be bound: its StorageClass " + type.name()
                + " has no provisioner, and no free PersistentVolume matches it");
    }
}
