package dev.bellows.scenarios;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.optimize.CandidateFilter;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;

/**
 * What {@link Scenario#optimize} may choose from, and how hard it looks. Immutable.
 *
 * <pre>{@code
 * Optimization best = scenario.optimize(Search.defaults().withCatalog(true).withMaxGroups(2));
 * }</pre>
 */
public final class Search {
    /** The highest effort; the lowest is 1. */
    public static final int MOST_EFFORT = 100;

    private static final Search DEFAULTS = new Search(
            new CandidateFilter(false, false, false, false, type -> true), OptionalInt.empty(), 5, share -> {});

    final CandidateFilter candidates;
    final OptionalInt maxGroups;
    final int effort;
    final DoubleConsumer progress;

    private Search(CandidateFilter candidates, OptionalInt maxGroups, int effort, DoubleConsumer progress) {
        this.candidates = candidates;
        this.maxGroups = maxGroups;
        this.effort = effort;
        this.progress = progress;
    }

    /** Among the scenario's own groups, for at most 3 of them or as many as the pods need, with an effort of 5. */
    public static Search defaults() {
        return DEFAULTS;
    }

    /** Among every type of the pricing model that is on demand, not burstable, and of an architecture in use. */
    public Search withCatalog(boolean value) {
        return with(new CandidateFilter(
                value, candidates.spot(), candidates.burstable(), candidates.anyArch(), candidates.filter()));
    }

    /** Among spot machines only. */
    public Search withSpot(boolean value) {
        return with(new CandidateFilter(
                candidates.catalog(), value, candidates.burstable(), candidates.anyArch(), candidates.filter()));
    }

    /** Among the catalogue's burstable types too. */
    public Search withBurstable(boolean value) {
        return with(new CandidateFilter(
                candidates.catalog(), candidates.spot(), value, candidates.anyArch(), candidates.filter()));
    }

    /** Among the catalogue's types of every architecture. */
    public Search withAnyArch(boolean value) {
        return with(new CandidateFilter(
                candidates.catalog(), candidates.spot(), candidates.burstable(), value, candidates.filter()));
    }

    /** Among the machines that pass this test only. It sees each of the scenario's own groups as a type too. */
    public Search withFilter(Predicate<MachineType> value) {
        return with(new CandidateFilter(
                candidates.catalog(), candidates.spot(), candidates.burstable(), candidates.anyArch(), value));
    }

    /**
     * The most groups to recommend. The groups of one machine in several zones count as one.
     *
     * @throws IllegalArgumentException below 1
     */
    public Search withMaxGroups(int value) {
        if (value < 1) {
            throw new IllegalArgumentException("maxGroups must be at least 1, got " + value);
        }
        return new Search(candidates, OptionalInt.of(value), effort, progress);
    }

    /**
     * The amount of work, to which the time is about proportional.
     *
     * @throws IllegalArgumentException outside 1 to {@link #MOST_EFFORT}
     */
    public Search withEffort(int value) {
        if (value < 1 || value > MOST_EFFORT) {
            throw new IllegalArgumentException("effort must be from 1 to " + MOST_EFFORT + ", got " + value);
        }
        return new Search(candidates, maxGroups, value, progress);
    }

    /** Is told now and then the share that is done, from 0 to 1, by one thread at a time. */
    public Search withProgress(DoubleConsumer value) {
        return new Search(candidates, maxGroups, effort, value);
    }

    private Search with(CandidateFilter value) {
        return new Search(value, maxGroups, effort, progress);
    }
}
