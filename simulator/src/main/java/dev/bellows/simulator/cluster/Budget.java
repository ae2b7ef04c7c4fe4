package dev.bellows.simulator.cluster;

import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.scheduling.PodBatch;

/** A disruption budget with the counts that its allowance follows from. */
public final class Budget {
    private final DisruptionBudget spec;
    private final boolean countsAllPods;
    private int expected;
    private int healthy;

    Budget(DisruptionBudget spec) {
        this.spec = spec;
        // Every other form goes by the controllers' scale, to which a pod without a controller adds nothing.
        countsAllPods =
                spec.minAvailable().isPresent() && !spec.minAvailable().get().percent();
    }

    public DisruptionBudget spec() {
        return spec;
    }

    /** The evictions that its status allows, or else its spec. */
    public int allowed() {
        return spec.disruptionsAllowed().orElse(spec.allowance(expected, healthy));
    }

    void count(PodBatch pod, int pods, int healthyPods) {
        expected += countsAllPods || pod.controller() != null ? pods : 0;
        healthy += healthyPods;
    }
}
