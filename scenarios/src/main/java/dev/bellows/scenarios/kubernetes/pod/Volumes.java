package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.volume.ClaimBinder;
import dev.bellows.scenarios.kubernetes.volume.ClaimBinding;
import dev.bellows.scenarios.kubernetes.volume.StorageObjects;
import dev.bellows.scenarios.kubernetes.volume.VolumeClaim;
import dev.bellows.scenarios.kubernetes.volume.VolumeWarning;
import dev.bellows.simulator.model.AssumedClaim;
import dev.bellows.simulator.model.BoundVolume;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each pod the volumes that its claims lead to, and warns where the input cannot tell. */
public final class Volumes {
    /** Few machines of the large clouds attach fewer volumes. */
    private static final long USUAL_ATTACH_LIMIT = 16;

    private final Warnings warnings;
    private final StorageObjects storage;
    private final Set<String> usedVolumes = new HashSet<>();

    // The volumes of drivers whose attach limit the input does not give.
    private long unlimited;
    private long unlimitedToBeMade;
    private @Nullable Location firstUnlimited;

    public Volumes(Warnings warnings, StorageObjects storage) {
        this.warnings = warnings;
        this.storage = storage;
    }

    /** The template's volumes that bear on where it can run, those that are still to be made among them. */
    List<BoundVolume> of(PodTemplate template) {
        List<BoundVolume> volumes = new ArrayList<>();
        for (VolumeClaim claim : template.claims()) {
            storage.binder()
                    .resolve(template.namespace(), claim)
                    .volume()
                    .filter(volume -> volume.sharing() == BoundVolume.Sharing.PER_POD || !volumes.contains(volume))
                    .ifPresent(volumes::add);
        }
        return volumes;
    }

    /** The first of the template's claims that is only taken to get a volume. */
    Optional<AssumedClaim> assumedClaim(PodTemplate template) {
        for (VolumeClaim claim : template.claims()) {
            Optional<AssumedClaim> assumed =
                    storage.binder().assumption(storage.binder().resolve(template.namespace(), claim));
            if (assumed.isPresent()) {
                return assumed;
            }
        }
        return Optional.empty();
    }

    /** Takes note that so many pods like this one run or are wanted, and warns of claims that cannot be followed. */
    void use(PodTemplate template, List<VolumeClaim> used, int pods) {
        for (VolumeClaim claim : used) {
            ClaimBinder.ResolvedClaim followed = storage.binder().resolve(template.namespace(), claim);
            if (followed.sharedAs().map(usedVolumes::add).orElse(true)) {
                use(claim, followed.binding(), followed.sharedAs().isPresent() ? 1 : pods, template.location());
            }
        }
    }

    private void use(VolumeClaim claim, ClaimBinding binding, int volumes, Location location) {
        binding.caveat()
                .ifPresent(caveat -> warnings.add(
                        caveat.code(),
                        caveat.code().code(),
                        location,
                        "the claim " + claim.name() + " " + caveat.text()));
        if (volumes > binding.supply()) {
            warnings.add(
                    VolumeWarning.TOO_FEW_STATIC_VOLUMES,
                    location,
                    volumes + " new claims such as " + claim.name() + " can have only " + binding.supply()
                            + " free PersistentVolumes; all their pods are placed, though a cluster would hold the rest back");
        }
        if (binding.driver().filter(driver -> !storage.knowsAttachLimit(driver)).isPresent()) {
            unlimited += volumes;
            unlimitedToBeMade += binding.toBeMade() ? volumes : 0;
            firstUnlimited = firstUnlimited == null ? location : firstUnlimited;
        }
    }

    /** Warns if an attach limit that the input does not give could be reached. Call it when all pods are known. */
    public void warnOfUnknownLimits() {
        if (firstUnlimited != null && unlimited > USUAL_ATTACH_LIMIT) {
            warnings.add(
                    unlimitedToBeMade > USUAL_ATTACH_LIMIT
                            ? VolumeWarning.ATTACH_LIMIT_UNKNOWN
                            : VolumeWarning.ATTACH_LIMIT_ASSUMED,
                    firstUnlimited,
                    "the pods have " + unlimited + " persistent volumes and many nodes can attach only "
                            + USUAL_ATTACH_LIMIT
                            + " to 32, but no CSINode in the input gives the limit (kubectl get csinodes); a node takes any number");
        }
    }

    /** What follows the prefix in the name of each known claim of the namespace that has it. */
    List<String> suffixes(String namespace, String prefix) {
        return storage.suffixes(namespace, prefix);
    }
}
