package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How many Jobs one poll of a ScaledJob starts, as KEDA's {@code IsScaledJobActive} and {@code RequestJobScale} decide.
 *
 * @param maxAboveMin how many more than {@code minJobs} the triggers may ask for
 * @param deduction with {@code runningShare}, the terms of the {@code custom} strategy
 */
public record JobScalingPolicy(
        int minJobs, int maxAboveMin, Strategy strategy, int deduction, double runningShare, Combination combination) {

    /** The values of {@code scalingStrategy.strategy}. */
    public enum Strategy {
        DEFAULT,
        CUSTOM,
        ACCURATE,
        EAGER
    }

    /** The values of {@code multipleScalersCalculation}. */
    public enum Combination {
        MAX,
        MIN,
        AVG,
        SUM
    }

    /** The value of an active trigger, and how much of it one Job is for. */
    public record Reading(double length, double target) {}

    /**
     * The Jobs to start.
     *
     * @param running the Jobs that have not finished
     * @param pending those of them that have no running pod yet
     */
    public int jobsToStart(List<Reading> active, int running, int pending) {
        if (running < minJobs) {
            return minJobs - running;
        }
        if (active.isEmpty()) {
            return 0;
        }
        long length = (long) Math.ceil(combined(active, Reading::length));
        long wanted = (long) Math.ceil(Math.min(maxAboveMin, combined(active, this::jobsFor)));
        long extra = (long) running - minJobs;
        long room = switch (strategy) {
            case DEFAULT -> wanted - extra;
            case CUSTOM -> Math.min(maxAboveMin, wanted - deduction - (long) ((double) extra * runningShare));
            case ACCURATE -> wanted + extra - pending > maxAboveMin ? maxAboveMin - extra : wanted - pending;
            case EAGER -> Math.min(maxAboveMin - extra - pending, wanted);
        };
        return (int) Math.max(0, Math.min(room, strategy == Strategy.EAGER ? maxAboveMin : length));
    }

    private double jobsFor(Reading reading) {
        return Math.min(maxAboveMin, reading.length() / reading.target());
    }

    /** The longest or shortest queue decides, even where another would ask for more Jobs. */
    private double combined(List<Reading> active, ToDoubleFunction<Reading> part) {
        Comparator<Reading> byLength = Comparator.comparingDouble(Reading::length);
        return switch (combination) {
            case MAX -> part.applyAsDouble(active.stream().max(byLength).orElseThrow());
            case MIN -> part.applyAsDouble(active.stream().min(byLength).orElseThrow());
            case AVG -> active.stream().mapToDouble(part).average().orElseThrow();
            case SUM -> active.stream().mapToDouble(part).sum();
        };
    }
}
