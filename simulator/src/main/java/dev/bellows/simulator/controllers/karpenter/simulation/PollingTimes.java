package dev.bellows.simulator.controllers.karpenter.simulation;

/** The times of a loop that keeps its rhythm while it has nothing to do, and is skipped. */
final class PollingTimes {
    private PollingTimes() {}

    /** The first of {@code start}, {@code start + period} and so on that is not before {@code earliest}. */
    static long first(long start, long period, long earliest) {
        return earliest <= start ? start : earliest + Math.floorMod(start - earliest, period);
    }
}
