package dev.bellows.scenarios.study;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A mean over seeds, and how far chance may have moved it.
 *
 * @param margin half the width of the 95% confidence interval, by Student's t; absent for one run
 */
public record Estimate(double mean, OptionalDouble margin) {
    /** The share of such intervals that hold the true mean. */
    public static final double CONFIDENCE = 0.95;

    /** From one value per run. */
    public static Estimate of(double... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("an estimate needs at least one value");
        }
        if (values.length == 1) {
            return new Estimate(values[0], OptionalDouble.empty());
        }
        if (Arrays.stream(values).allMatch(value -> value == values[0])) {
            // Exactly, where a sum and a division could leave a trace of rounding.
            return new Estimate(values[0], OptionalDouble.of(0));
        }
        double t = new TDistribution(null, values.length - 1).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
        return new Estimate(
                StatUtils.mean(values), OptionalDouble.of(t * Math.sqrt(StatUtils.variance(values) / values.length)));
    }

    /** Absent if any run's value is. */
    static Optional<Estimate> ofKnown(List<OptionalDouble> values) {
        return values.stream().allMatch(OptionalDouble::isPresent)
                ? Optional.of(of(
                        values.stream().mapToDouble(OptionalDouble::getAsDouble).toArray()))
                : Optional.empty();
    }

    /** Absent if any run's value is. */
    static OptionalDouble meanOfKnown(List<OptionalDouble> values) {
        return ofKnown(values).stream().mapToDouble(Estimate::mean).findFirst();
    }

    /** The lower end of the interval. */
    public OptionalDouble low() {
        return margin.stream().map(half -> mean - half).findFirst();
    }

    /** The upper end of the interval. */
    public OptionalDouble high() {
        return margin.stream().map(half -> mean + half).findFirst();
    }

    /** Whether there is an interval and it holds 0: for a difference, that chance alone could explain it. */
    public boolean withinNoise() {
        return margin.isPresent() && Math.abs(mean) <= margin.getAsDouble();
    }
}
