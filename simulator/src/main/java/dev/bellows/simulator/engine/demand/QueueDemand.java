package dev.bellows.simulator.engine.demand;

import java.time.Duration;

/**
 * Makes a demand's requests into messages that wait until a pod works them off.
 *
 * @param timePerMessage how long a pod that has the cpu works on one
 * @param concurrency how many a pod works on at once
 * @param backlog how many wait at the start
 */
public record QueueDemand(Duration timePerMessage, int concurrency, long backlog) {
    /** The kind whose pods each take their messages once, and answer them by completing. */
    public static final String SCALED_JOB = "ScaledJob";

    public QueueDemand {
        if (timePerMessage.toNanos() < 1000 || concurrency < 1 || backlog < 0) {
            throw new IllegalArgumentException("need a time from 1us, a concurrency from 1 and a backlog from 0, got "
                    + timePerMessage + ", " + concurrency + " and " + backlog);
        }
    }

    public double secondsPerMessage() {
        return timePerMessage.toNanos() / 1e9;
    }
}
