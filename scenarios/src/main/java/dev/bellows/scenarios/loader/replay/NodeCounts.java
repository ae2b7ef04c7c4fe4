package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.engine.metering.RecordedBill;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.Series;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** How many nodes one group had over time. */
final class NodeCounts {
    private final NavigableMap<Long, Integer> counts = new TreeMap<>(Map.of(0L, 0));
    private final long end;

    NodeCounts(List<RecordedBill.Lease> leases, long end) {
        this.end = end;
        for (RecordedBill.Lease lease : leases) {
            counts.merge(Math.max(0, lease.from()), 1, Integer::sum);
            counts.merge(Math.max(0, lease.to()), -1, Integer::sum);
        }
        counts.tailMap(end, true).clear();
        int count = 0;
        for (Map.Entry<Long, Integer> change : counts.entrySet()) {
            count += change.getValue();
            change.setValue(count);
        }
    }

    /** The count in that second; before the start, that at the start. */
    int at(long second) {
        return Objects.requireNonNull(counts.floorEntry(Math.max(0, second))).getValue();
    }

    Set<Long> changes() {
        return counts.keySet();
    }

    double nodeHours() {
        return nodeSeconds(0, end) / (double) Duration.ofHours(1).toSeconds();
    }

    Curve curve(Series series) {
        return Curve.of(series.samples().size(), step -> {
            long from = step * series.stepSeconds();
            long to = Math.min(end, from + series.stepSeconds());
            return nodeSeconds(from, to) / (double) (to - from);
        });
    }

    private double nodeSeconds(long from, long to) {
        double sum = 0;
        long since = from;
        for (long change : counts.subMap(from, false, to, false).keySet()) {
            sum += (double) at(since) * (double) (change - since);
            since = change;
        }
        return sum + (double) at(since) * (double) (to - since);
    }
}
