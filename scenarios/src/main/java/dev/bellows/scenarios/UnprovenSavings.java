package dev.bellows.scenarios;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.history.Backtest;
import java.util.Optional;
import java.util.OptionalDouble;

/** Holds a saving against how far the simulation was off for the setup that really ran. */
@Internal
public final class UnprovenSavings {
    private UnprovenSavings() {}

    /**
     * Whether there is a saving, and its share of the baseline's cost is smaller than the backtest's error, whichever way
     * that points. An unknown error proves nothing. Without a backtest there is no verdict, so the answer is false.
     *
     * @param saving in the unit of {@code baselineCost}
     */
    public static boolean isUnproven(Optional<Backtest> backtest, double saving, double baselineCost) {
        if (backtest.isEmpty() || saving <= 0) {
            return false;
        }
        OptionalDouble error = backtest.get().error();
        return error.isEmpty() || saving < Math.abs(error.getAsDouble()) * baselineCost;
    }
}
