package dev.bellows.simulator.engine.gauge;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.Arrays;

/** How many of something waited for each whole number of seconds. */
public final class WaitHistogram {
    private final LongLongHashMap counts = new LongLongHashMap();
    private long count;
    private long seconds;

    public void add(long wait) {
        add(wait, 1);
    }

    public void add(long wait, long times) {
        counts.addTo(wait, times);
        count += times;
        seconds += wait * times;
    }

    public long count() {
        return count;
    }

    /** Those that waited at all. */
    public long delayed() {
        return count - counts.get(0);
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
        long[] waits = counts.keys().toArray();
        Arrays.sort(waits);
        for (long wait : waits) {
            seen += counts.get(wait);
            if (seen * 100 >= count * percent) {
                return wait;
            }
        }
        return 0;
    }
}
