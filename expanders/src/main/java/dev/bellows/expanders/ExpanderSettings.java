package dev.bellows.expanders;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;

/** What a scenario tells its expanders. Immutable; later releases add settings. */
public final class ExpanderSettings {
    // Both numbers are constants in the real autoscaler.
    private static final ExpanderSettings DEFAULTS =
            new ExpanderSettings(PricingModels.none(), 2, 1000, PriorityTable.missing());

    private final PricingModel pricing;
    private final double notExistPenalty;
    private final double gpuUnfitness;
    private final PriorityTable priorities;

    private ExpanderSettings(
            PricingModel pricing, double notExistPenalty, double gpuUnfitness, PriorityTable priorities) {
        this.pricing = pricing;
        this.notExistPenalty = positive("notExistPenalty", notExistPenalty);
        this.gpuUnfitness = positive("gpuUnfitness", gpuUnfitness);
        this.priorities = priorities;
    }

    /** No prices, no priorities, and the autoscaler's own penalty of 2 and GPU unfitness of 1000. */
    public static ExpanderSettings defaults() {
        return DEFAULTS;
    }

    /** The scenario's model. A group's own price wins over it: ask {@link PricingModels#nodePrice}. */
    public PricingModel pricing() {
        return pricing;
    }

    /** The factor by which {@code price} marks down a group that would have to be created first. */
    public double notExistPenalty() {
        return notExistPenalty;
    }

    /** What {@code price} takes as the suppressed unfitness of every GPU group. */
    public double gpuUnfitness() {
        return gpuUnfitness;
    }

    public PriorityTable priorities() {
        return priorities;
    }

    public ExpanderSettings withPricing(PricingModel value) {
        return new ExpanderSettings(value, notExistPenalty, gpuUnfitness, priorities);
    }

    /**
     * Replaces {@link #notExistPenalty()}.
     *
     * @throws IllegalArgumentException unless the value is finite and above 0
     */
    public ExpanderSettings withNotExistPenalty(double value) {
        return new ExpanderSettings(pricing, value, gpuUnfitness, priorities);
    }

    /**
     * Replaces {@link #gpuUnfitness()}.
     *
     * @throws IllegalArgumentException unless the value is finite and above 0
     */
    public ExpanderSettings withGpuUnfitness(double value) {
        return new ExpanderSettings(pricing, notExistPenalty, value, priorities);
    }

    public ExpanderSettings withPriorities(PriorityTable value) {
        return new ExpanderSettings(pricing, notExistPenalty, gpuUnfitness, value);
    }

    private static double positive(String name, double value) {
        if (value <= 0 || !Double.isFinite(value)) {
            throw new IllegalArgumentException(name + " must be a number above 0, got " + value);
        }
        return value;
    }
}
