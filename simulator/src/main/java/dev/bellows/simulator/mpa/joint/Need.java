package dev.bellows.simulator.mpa.joint;

import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Metric;
import java.util.List;

/** So many replicas, and why. */
record Need(int replicas, String reason) {
    static final Need NONE = new Need(0, "no goal needs any pod");

    /** A pod at its cpu limit hides how much more it wants. */
    private static final double THROTTLED = 1.5;

    /** A pod goes only once the rest would have this much to spare, so that the next reading does not call it back. */
    static final double TO_SPARE = 1.03;

    static String pods(int count) {
        return count + (count == 1 ? " pod" : " pods");
    }

    /** The fewest pods of that size that stay below every ceiling. */
    static Need of(Size size, List<Metric> goals, Reading reading, double[] fixedParts, int current) {
        Need need = NONE;
        for (Ceiling ceiling : Ceiling.of(size, goals)) {
            int line = ceiling.lines()[0];
            boolean cpu = Size.isCpu(line);
            // Too high a fixed part would overcorrect. Too low a one only takes a few more turns to the same count.
            double fixed = Math.min(ceiling.sum(fixedParts), cpu ? ceiling.amount() / 2 : Double.MAX_VALUE);
            if (!ceiling.isReachable(fixed)) {
                need = ceiling.amount() > 0
                        ? need
                        : need.max(new Need(current, "the pods request no " + Size.resource(line) + " to measure by"));
                continue;
            }
            double use = ceiling.sum(reading.use());
            boolean throttled = cpu && reading.throttled();
            double exact = reading.pods()
                    * Math.max(0, use * (throttled ? THROTTLED : 1) - fixed)
                    / (ceiling.amount() - fixed);
            int count = Math.max(whole(exact), Math.min(current, whole(exact * TO_SPARE)));
            if (count > need.replicas) {
                need = new Need(
                        count,
                        Size.words(line, use * reading.pods()) + " of " + Size.resource(line) + " in use"
                                + (throttled ? ", and more held back by limits," : "") + " needs " + pods(count)
                                + " to keep each within " + ceiling.describe(size));
            }
        }
        return need;
    }

    /** As under an HPA, a goal on a resource or a container that is not there forbids scaling down. */
    static Need ofFailed(Size size, List<Metric> goals, int current) {
        for (Metric goal : goals) {
            if (goal.isResource() && Ceiling.linesOf(goal, size).length == 0) {
                return new Need(current, "kept at " + current + " while the goal on " + goal.name() + " has no value");
            }
        }
        return NONE;
    }

    /** The pods that can bear the load for a short while: each up to its cpu request, and below its memory limit. */
    static int bare(Size size, Reading reading, double[] fixedParts) {
        return of(size, List.of(Metric.utilization(Resources.CPU, 100)), reading, fixedParts, 0).replicas;
    }

    Need max(Need other) {
        return other.replicas > replicas ? other : this;
    }

    private static int whole(double pods) {
        return (int) Math.ceil(Math.min(pods, Integer.MAX_VALUE / 4.0) - Outlook.SLACK);
    }
}
