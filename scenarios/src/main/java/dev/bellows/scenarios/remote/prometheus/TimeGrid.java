package dev.bellows.scenarios.remote.prometheus;

import java.time.Duration;
import java.time.Instant;

/** The moments at which every query is evaluated, numbered from 0. */
public record TimeGrid(Instant start, Duration step, int points) {
    /** From the start, up to the last whole step that is not after the end. */
    public static TimeGrid between(Instant start, Instant end, Duration step) {
        return new TimeGrid(
                start, step, Math.toIntExact(Duration.between(start, end).dividedBy(step) + 1));
    }

    Instant time(int point) {
        return start.plus(step.multipliedBy(point));
    }

    /** The first point that is not before this time, which may be outside the grid. */
    int pointAt(double epochSeconds) {
        return (int) Math.ceil((epochSeconds - start.getEpochSecond()) / step.toSeconds());
    }

    /** Every so many points of this grid, to its end or just beyond. */
    TimeGrid every(int stride) {
        return new TimeGrid(start, step.multipliedBy(stride), (points + stride - 2) / stride + 1);
    }
}
