package dev.bellows.simulator.gauge;

import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.timeline.Timeline;
import java.util.List;

/** The equal steps into which a run is cut for its series. */
public record Steps(long seconds, long end) {
    private static final int MOST_BY_DEFAULT = 2000;
    private static final List<Integer> ROUND_STEPS =
            List.of(1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 21_600, 86_400, 172_800);

    public static Steps of(Timeline timeline) {
        long end = Clock.seconds(timeline.duration());
        long round = ROUND_STEPS.stream()
                .filter(step -> end <= (long) step * MOST_BY_DEFAULT)
                .findFirst()
                .orElseThrow();
        return new Steps(timeline.step().map(Clock::seconds).orElse(round), end);
    }

    public int count() {
        return (int) ((end + seconds - 1) / seconds);
    }

    public long length(int step) {
        return Math.min(seconds, end - step * seconds);
    }
}
