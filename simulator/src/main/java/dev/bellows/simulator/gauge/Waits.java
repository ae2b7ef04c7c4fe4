package dev.bellows.simulator.gauge;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How many of something waited for each whole number of seconds. */
public final class Waits {
    private final NavigableMap<Long, Long> counts = new TreeMap<>();
    private long count;
    private long seconds;

    public void add(long wait) {
        counts.merge(wait, 1L, Long::sum);
        count++;
        seconds += wait;
    }

    public long count() {
        return count;
    }

    /** Those that waited at all. */
    public long delayed() {
        return count - counts.getOrDefault(0L, 0L);
    }

    /** The sum of all waits. */
    public long seconds() {
        return seconds;
    }

    public double mean() {
        return count == 0 ? 0 : (double) seconds / count;
    }

    /** The shortest wait that so many percent did not exceed. */
    public long percentile(int percent) {
        long seen = 0;
        for (Map.Entry<Long, Long> entry : counts.entrySet()) {
            seen += entry.getValue();
            if (seen * 100 >= count * percent) {
                return entry.getKey();
            }
        }
        return 0;
    }
}
