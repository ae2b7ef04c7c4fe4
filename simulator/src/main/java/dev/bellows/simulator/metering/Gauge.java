package dev.bellows.simulator.metering;

import java.util.Arrays;

/** A level that changes at moments, integrated over each step. What it is at the end of a second counts for that second. */
final class Gauge {
    private final Steps steps;
    private final double[] sums;
    private final double[] peaks;
    private double level;
    private long since;

    Gauge(Steps steps) {
        this.steps = steps;
        sums = new double[steps.count()];
        peaks = new double[steps.count()];
    }

    /** Changes the level; {@code now} never goes back. */
    void add(long now, double change) {
        while (since < now) {
            int step = (int) (since / steps.seconds());
            long until = Math.min(now, (step + 1) * steps.seconds());
            sums[step] += level * (until - since);
            peaks[step] = Math.max(peaks[step], level);
            since = until;
        }
        level += change;
    }

    /** Carries the level on to the end of the run. Call it before reading. */
    Gauge close() {
        add(steps.end(), 0);
        return this;
    }

    double mean(int step) {
        return sums[step] / steps.length(step);
    }

    double peak(int step) {
        return peaks[step];
    }

    double peak() {
        return Arrays.stream(peaks).max().orElse(0);
    }

    /** Level times seconds, over the whole run. */
    double total() {
        return Arrays.stream(sums).sum();
    }
}
