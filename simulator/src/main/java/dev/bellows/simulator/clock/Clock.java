package dev.bellows.simulator.clock;

import dev.bellows.simulator.scheduling.PodBatch;
import java.time.Duration;
import java.time.Instant;
import java.util.PriorityQueue;

/** The current second, and what is due in later ones. Nothing happens in between, so the clock can jump. */
public final class Clock {
    /** Later than any second of any run. */
    public static final long NEVER = PodBatch.NEVER;

    private record Timer(long second, long order, Runnable action) implements Comparable<Timer> {
        @Override
        public int compareTo(Timer other) {
            return second != other.second ? Long.compare(second, other.second) : Long.compare(order, other.order);
        }
    }

    private final Instant start;
    private final PriorityQueue<Timer> timers = new PriorityQueue<>();
    private long now;
    private long timersSet;

    public Clock(Instant start) {
        this.start = start;
    }

    /** A duration in whole seconds, rounded up. */
    public static long seconds(Duration duration) {
        return duration.getSeconds() + (duration.getNano() > 0 ? 1 : 0);
    }

    public long now() {
        return now;
    }

    public Instant instantOf(long second) {
        return start.plusSeconds(second);
    }

    public long secondOf(Instant instant) {
        return seconds(Duration.between(start, instant));
    }

    /** Does something at the start of that second, or of the next if it has begun. Timers fire in the order set. */
    public void at(long second, Runnable action) {
        timers.add(new Timer(Math.max(second, now + 1), timersSet++, action));
    }

    /** Does something after so many seconds, or at once for none. */
    public void after(long seconds, Runnable action) {
        if (seconds <= 0) {
            action.run();
        } else {
            at(now + seconds, action);
        }
    }

    public long nextTimer() {
        return timers.isEmpty() ? NEVER : timers.element().second();
    }

    /** Moves on to a second no later than {@link #nextTimer()}, and fires its timers. */
    public void advanceTo(long second) {
        now = second;
        while (nextTimer() <= now) {
            timers.remove().action().run();
        }
    }
}
