package dev.bellows.simulator.gauge;

import dev.bellows.simulator.history.Curve;
import java.util.Arrays;
import java.util.OptionalDouble;

/** A level that changes at moments, integrated over each step. What it is at the end of a second counts for that second. */
public final class Gauge {
    private final Steps steps;
    private final double[] sums;
    private final double[] peaks;
    private double level;
    private double peak;
    private long since;

    public Gauge(Steps steps) {
        this(steps, 0);
    }

    private Gauge(Steps steps, int peakCount) {
        this.steps = steps;
        sums = new double[steps.count()];
        peaks = new double[peakCount];
    }

    /** One that also keeps each step's {@link #peak(int)}. */
    public static Gauge withPeaks(Steps steps) {
        return new Gauge(steps, steps.count());
    }

    /** Changes the level; {@code now} never goes back. */
    public void add(long now, double change) {
        while (since < now) {
            int step = (int) (since / steps.seconds());
            long until = Math.min(now, (step + 1) * steps.seconds());
            sums[step] += level * (until - since);
            peak = Math.max(peak, level);
            if (step < peaks.length) {
                peaks[step] = Math.max(peaks[step], level);
            }
            since = until;
        }
        level += change;
    }

    /** Sets the level; {@code now} never goes back. */
    public void set(long now, double value) {
        if (value != level) {
            add(now, 0);
            level = value;
        }
    }

    /** Carries the level on to the end of the run. Call it before reading. */
    public Gauge close() {
        add(steps.end(), 0);
        return this;
    }

    public double mean(int step) {
        return sums[step] / steps.length(step);
    }

    /** Over the whole run. */
    public double mean() {
        return total() / steps.end();
    }

    /** This total over that one, unless that is 0. */
    public OptionalDouble shareOf(Gauge whole) {
        return whole.total() == 0 ? OptionalDouble.empty() : OptionalDouble.of(total() / whole.total());
    }

    public Curve curve() {
        return Curve.of(sums.length, this::mean);
    }

    /** This level over that one in each step, or NaN where that one was 0 throughout. */
    public Curve over(Gauge whole) {
        return Curve.of(sums.length, step -> whole.sums[step] > 0 ? sums[step] / whole.sums[step] : Double.NaN);
    }

    public double peak(int step) {
        return peaks[step];
    }

    public double peak() {
        return peak;
    }

    /** Level times seconds, over the whole run. */
    public double total() {
        return Arrays.stream(sums).sum();
    }
}
