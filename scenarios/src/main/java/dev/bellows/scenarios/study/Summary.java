package dev.bellows.scenarios.study;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/**
 * One scenario's figures on each seed, and estimates from them. A cost is absent if it is unknown on any seed.
 *
 * @param seeds at least one, in order
 */
public record Summary(List<Measures> seeds) {
    public Summary {
        seeds = List.copyOf(seeds);
        if (seeds.isEmpty()) {
            throw new IllegalArgumentException("a summary needs at least one run");
        }
    }

    /** Of any figure, such as {@code run -> run.waiting().p99()}. */
    public Estimate estimate(ToDoubleFunction<Measures> figure) {
        return Estimate.of(seeds.stream().mapToDouble(figure).toArray());
    }

    /** Those that have an {@linkplain #indicator estimate}, in order. */
    public List<Indicator> indicators() {
        return seeds.stream()
                .flatMap(run -> run.indicators().keySet().stream())
                .distinct()
                .filter(this::has)
                .toList();
    }

    /** Absent if no seed has it; a seed without it counts as 0, except that a cost is then unknown. */
    public Optional<Estimate> indicator(Indicator indicator) {
        return has(indicator) ? Optional.of(estimate(run -> run.value(indicator))) : Optional.empty();
    }

    private boolean has(Indicator indicator) {
        long having = seeds.stream()
                .filter(run -> run.indicators().containsKey(indicator))
                .count();
        return indicator.unit() == Indicator.Unit.MONEY ? having == seeds.size() : having > 0;
    }

    public Optional<Estimate> cost() {
        return Estimate.ofKnown(seeds.stream().map(Measures::cost).toList());
    }

    /** Of the run stretched to a month, within the monthly caps: the mean of the seeds. */
    public OptionalDouble monthlyCost() {
        return Estimate.meanOfKnown(seeds.stream().map(Measures::monthlyCost).toList());
    }

    public Optional<Estimate> idleCost() {
        return Estimate.ofKnown(seeds.stream().map(Measures::idleCost).toList());
    }

    public Estimate pendingPodSeconds() {
        return estimate(Measures::pendingPodSeconds);
    }

    /** In pod-seconds. Unlike {@link #pendingPodSeconds()}, it leaves out filler pods of negative priority. */
    public Estimate waiting() {
        return estimate(run -> run.waiting().podSeconds());
    }

    /** In seconds. */
    public Estimate waitP99() {
        return estimate(run -> run.waiting().p99());
    }

    /** In seconds. */
    public Estimate waitMax() {
        return estimate(run -> run.waiting().max());
    }

    public Estimate evictions() {
        return estimate(Measures::evictions);
    }

    public Estimate unschedulable() {
        return estimate(Measures::unschedulable);
    }

    public Estimate cpuUtilization() {
        return estimate(run -> run.utilization().cpu());
    }

    public Estimate memoryUtilization() {
        return estimate(run -> run.utilization().memory());
    }
}
