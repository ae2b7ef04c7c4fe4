package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.ScrapeGap;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;

/** The points at which the exporter was scraped. Only at those does the absence of a series mean that its object is gone. */
final class ScrapedSpan {
    /** Anything shorter may be just the wait for the next scrape. */
    private static final Duration SHORTEST_GAP = Duration.ofMinutes(3);
    /** So many objects of a kind are not all deleted in one step, for good. */
    private static final int MANY_OBJECTS = 3;

    private final TimeGrid grid;
    private final BitSet scraped;
    private final int first;
    private final int last;

    /** Takes at least two points. */
    ScrapedSpan(TimeGrid grid, BitSet scraped) {
        this.grid = grid;
        this.scraped = scraped;
        first = scraped.nextSetBit(0);
        last = scraped.length() - 1;
    }

    int firstPoint() {
        return first;
    }

    Instant start() {
        return grid.time(first);
    }

    Instant end() {
        return grid.time(last);
    }

    /** Since the start, and within the span. */
    long second(int point) {
        return (Math.max(first, Math.min(last, point)) - first) * grid.step().toSeconds();
    }

    /** Since the start, and possibly outside the span. */
    long secondOfEpoch(double epochSeconds) {
        return (long) epochSeconds - start().getEpochSecond();
    }

    long seconds() {
        return second(last);
    }

    /** The points that prove a series of this query absent. */
    BitSet evidence(Matrix matrix) {
        BitSet evidence = (BitSet) scraped.clone();
        evidence.andNot(matrix.partial());
        return evidence;
    }

    /** When what was last seen at this point is known to be gone, which is at the latest the span's end. */
    long secondGone(int lastSeen, BitSet evidence) {
        int point = evidence.nextSetBit(lastSeen + 1);
        return second(point < 0 ? last : point);
    }

    /** The point from which the metric was no longer collected, if all its series stop at once while others go on. */
    OptionalInt droppedAt(Matrix matrix) {
        int end = matrix.series().values().stream()
                .mapToInt(SeriesRuns::last)
                .max()
                .orElse(last);
        long ending = matrix.series().values().stream()
                .filter(one -> one.last() == end)
                .count();
        return ending >= MANY_OBJECTS && isLong(last - end) ? OptionalInt.of(end + 1) : OptionalInt.empty();
    }

    /** Whether so many steps are more than the wait for a scrape. */
    boolean isLong(int steps) {
        return grid.step().multipliedBy(steps).compareTo(SHORTEST_GAP) >= 0;
    }

    List<ScrapeGap> gaps() {
        List<ScrapeGap> gaps = new ArrayList<>();
        int from = scraped.nextClearBit(first);
        while (from < last) {
            int to = scraped.nextSetBit(from);
            if (isLong(to - from)) {
                gaps.add(new ScrapeGap(second(from), second(to)));
            }
            from = scraped.nextClearBit(to);
        }
        return gaps;
    }
}
