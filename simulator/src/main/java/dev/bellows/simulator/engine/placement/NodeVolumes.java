package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.VolumeResource;
import java.util.HashMap;
import java.util.Map;

/** What the volumes of one node's pods take of it. The counterpart of the scheduler's {@code NodeVolumeLimits}. */
public final class NodeVolumes {
    private final Map<VolumeResource, Long> limits;
    private final Map<VolumeResource, Long> used = new HashMap<>();
    private final Map<String, Integer> podsBySharedVolume = new HashMap<>();

    public NodeVolumes(Map<VolumeResource, Long> limits) {
        this.limits = limits;
    }

    long used(VolumeResource resource) {
        return used.getOrDefault(resource, 0L);
    }

    long free(VolumeResource resource) {
        return Math.max(0, limits.getOrDefault(resource, Long.MAX_VALUE) - used(resource));
    }

    /** What a pod of the shape would add. A shared volume that is here already adds nothing. */
    long wanted(CompiledShape shape, VolumeResource resource) {
        long wanted = 0;
        for (BoundVolume volume : shape.limitedVolumes) {
            BoundVolume.Use use = volume.use().orElseThrow();
            if (use.resource().equals(resource) && !(isShared(volume) && isHere(volume))) {
                wanted += use.amount();
            }
        }
        return wanted;
    }

    public boolean hasRoom(CompiledShape shape) {
        for (VolumeResource resource : shape.volumeResources) {
            if (wanted(shape, resource) > free(resource)) {
                return false;
            }
        }
        return true;
    }

    /** Counts one pod's volumes in for {@code sign} 1, and out for -1. */
    public void account(CompiledShape shape, int sign) {
        for (BoundVolume volume : shape.limitedVolumes) {
            if (!isShared(volume) || isFirstOrLastUser(volume, sign)) {
                BoundVolume.Use use = volume.use().orElseThrow();
                used.merge(use.resource(), sign * use.amount(), Long::sum);
            }
        }
    }

    private boolean isFirstOrLastUser(BoundVolume volume, int sign) {
        boolean wasHere = isHere(volume);
        podsBySharedVolume.merge(volume.name(), sign, (pods, more) -> pods + more == 0 ? null : pods + more);
        return wasHere != isHere(volume);
    }

    private boolean isHere(BoundVolume volume) {
        return podsBySharedVolume.containsKey(volume.name());
    }

    private static boolean isShared(BoundVolume volume) {
        return volume.sharing() != BoundVolume.Sharing.PER_POD;
    }
}
