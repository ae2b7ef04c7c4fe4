package dev.bellows.simulator.controllers.podautoscalers.vpa;

import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import java.math.BigInteger;
import java.util.List;

/** The arithmetic on millicores and bytes that the three parts share. */
final class ResourceMath {
    /** The largest amount that the recommender works with. */
    static final double MAX_AMOUNT = 1e14;

    /** What a VerticalPodAutoscaler can size. */
    static final List<String> SIZED = List.of(Resources.CPU, Resources.MEMORY);

    private ResourceMath() {}

    /** Without the fraction, and no more than {@link #MAX_AMOUNT}. */
    static long truncated(double amount) {
        return (long) Math.min(amount, MAX_AMOUNT);
    }

    /** Within the bounds, of which the upper wins. A bound of 0 is none. */
    static long capped(long amount, long min, long max) {
        long raised = Math.max(amount, min);
        return max > 0 ? Math.min(raised, max) : raised;
    }

    /** What the amount becomes as its base goes from one value to another. The product of two amounts of memory does not fit a long. */
    static long inProportion(long amount, long from, long to) {
        return from == 0
                ? to
                : BigInteger.valueOf(amount)
                        .multiply(BigInteger.valueOf(to))
                        .divide(BigInteger.valueOf(from))
                        .min(BigInteger.valueOf(Quantities.MAX))
                        .longValueExact();
    }
}
