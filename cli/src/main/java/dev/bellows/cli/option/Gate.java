package dev.bellows.cli.option;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.view.controller.GateMeasure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/**
 * A condition of {@code --fail-on} that makes a result fail a build: a measure above a limit.
 *
 * @param name as messages show it
 * @param <R> the kind of result
 */
public record Gate<R>(String name, GateMeasure<R> measure, BigDecimal limit) {

    static final String MONTHLY_DELTA = "monthly-delta";

    /** Drops the noise of binary sums, by which three nodes at 0.1 would cost more than 0.3. */
    private static final MathContext MEANINGFUL = new MathContext(12);

    private static final int DECIMALS_SHOWN = 4;

    /** Names the tripped gates, and returns the exit code. */
    public static int report(List<String> tripped, Streams streams) {
        tripped.forEach(gate -> streams.say("gate tripped", gate));
        return tripped.isEmpty() ? ExitCode.DONE : ExitCode.GATE;
    }

    boolean isOnCost() {
        return measure.name().endsWith("cost") || measure.name().equals(MONTHLY_DELTA);
    }

    /** What trips it, if anything, in a result that has its measure. {@code suffix} follows the figure. */
    Optional<String> check(R result, String suffix) {
        double figure = measure.value().apply(result).orElseThrow();
        if (!Double.isFinite(figure)) {
            return Optional.of(name + ": the cluster's cost is too large to count");
        }
        BigDecimal value = new BigDecimal(figure, MEANINGFUL)
                .movePointRight(measure.limit() == GateMeasure.Limit.PERCENT ? 2 : 0)
                .stripTrailingZeros();
        return value.compareTo(limit) > 0
                ? Optional.of(name + ": " + measure.sentence().apply(shown(value)) + suffix)
                : Optional.empty();
    }

    /** With few decimals, but enough to show that it is above the limit. */
    private BigDecimal shown(BigDecimal value) {
        BigDecimal rounded = value.setScale(DECIMALS_SHOWN, RoundingMode.HALF_UP);
        return rounded.compareTo(limit) > 0 ? rounded.stripTrailingZeros() : value;
    }
}
