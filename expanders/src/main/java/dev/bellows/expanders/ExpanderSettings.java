package dev.bellows.expanders;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.ExpanderException;
import java.util.ArrayList;
import java.util.List;

/** What a scenario tells its expanders. Immutable; later releases add settings. */
public final class ExpanderSettings {
    /** An option as it was given. */
    record StatedOption(String expander, String name, String text) {}

    // Both numbers are constants in the real autoscaler.
    private static final ExpanderSettings DEFAULTS =
            new ExpanderSettings(PricingModels.none(), 2, 1000, PriorityTable.missing(), List.of());

    private final PricingModel pricing;
    private final double notExistPenalty;
    private final double gpuUnfitness;
    private final PriorityTable priorities;
    private final List<StatedOption> options;

    private ExpanderSettings(
            PricingModel pricing,
            double notExistPenalty,
            double gpuUnfitness,
            PriorityTable priorities,
            List<StatedOption> options) {
        this.options = List.copyOf(options);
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

    /**
     * The option's stated value, or else its default.
     *
     * @throws ExpanderException if the stated value will not do
     */
    public <T> T get(ExpanderOption<T> option) {
        for (StatedOption stated : options) {
            if (stated.expander().equals(option.expander()) && stated.name().equals(option.name())) {
                try {
                    return option.parser().apply(stated.text());
                } catch (IllegalArgumentException e) {
                    throw new ExpanderException(
                            "the " + option.expander() + " expander's " + option.name() + ": " + e.getMessage(), e);
                }
            }
        }
        return option.defaultValue();
    }

    List<StatedOption> statedOptions() {
        return options;
    }

    /** States one {@link ExpanderOption}, as a Scenario would. It is checked when the chain is made. */
    public ExpanderSettings withOption(String expander, String name, String text) {
        List<StatedOption> stated = new ArrayList<>(options);
        stated.removeIf(
                earlier -> earlier.expander().equals(expander) && earlier.name().equals(name));
        stated.add(new StatedOption(expander, name, text));
        return new ExpanderSettings(pricing, notExistPenalty, gpuUnfitness, priorities, stated);
    }

    public ExpanderSettings withPricing(PricingModel value) {
        return new ExpanderSettings(value, notExistPenalty, gpuUnfitness, priorities, options);
    }

    /**
     * Replaces {@link #notExistPenalty()}.
     *
     * @throws IllegalArgumentException unless the value is finite and above 0
     */
    public ExpanderSettings withNotExistPenalty(double value) {
        return new ExpanderSettings(pricing, value, gpuUnfitness, priorities, options);
    }

    /**
     * Replaces {@link #gpuUnfitness()}.
     *
     * @throws IllegalArgumentException unless the value is finite and above 0
     */
    public ExpanderSettings withGpuUnfitness(double value) {
        return new ExpanderSettings(pricing, notExistPenalty, value, priorities, options);
    }

    public ExpanderSettings withPriorities(PriorityTable value) {
        return new ExpanderSettings(pricing, notExistPenalty, gpuUnfitness, value, options);
    }

    private static double positive(String name, double value) {
        if (value <= 0 || !Double.isFinite(value)) {
            throw new IllegalArgumentException(name + " must be a number above 0, got " + value);
        }
        return value;
    }
}
