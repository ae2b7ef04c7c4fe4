package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import java.util.SplittableRandom;

/** A pass's choices among equally good domains. */
final class Draws {
    private final SplittableRandom random;
    private long made;

    Draws(SplittableRandom random) {
        this.random = random;
    }

    int oneOf(IntArrayList candidates) {
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        made++;
        return candidates.get(random.nextInt(candidates.size()));
    }

    /** How many were left to chance so far. */
    long made() {
        return made;
    }
}
