package dev.bellows.simulator.history;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One quantity's mean over each step of a simulation's {@link Series}. Immutable. */
public final class Curve {
    private final double[] means;

    private Curve(double[] means) {
        this.means = means;
    }

    /** From each step's mean. */
    public static Curve of(int steps, IntToDoubleFunction mean) {
        double[] means = new double[steps];
        Arrays.setAll(means, mean);
        return new Curve(means);
    }

    /** The number of steps. */
    public int size() {
        return means.length;
    }

    /** NaN for a step in which the quantity had no value, as utilisation has none without pods. */
    public double at(int step) {
        return means[step];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Curve curve && Arrays.equals(means, curve.means);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(means);
    }

    @Override
    public String toString() {
        return Arrays.toString(means);
    }
}
