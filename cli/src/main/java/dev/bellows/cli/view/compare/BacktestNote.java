package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Backtest;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What {@code compare}, {@code diff} and {@code optimize} say of a backtest beside their savings. */
public final class BacktestNote {
    private BacktestNote() {}

    /** To follow a saving. */
    public static String mark(boolean unproven) {
        return unproven ? " (unproven)" : "";
    }

    /** To follow a label. {@code anyUnproven} adds what the {@link #mark} means. */
    public static String words(Backtest backtest, boolean anyUnproven) {
        String rule = backtest.error().isPresent() ? " A smaller saving is unproven." : " So any saving is unproven.";
        return BacktestViews.sentence(backtest) + "." + (anyUnproven ? rule : "");
    }

    /** The same with its label; none without a backtest. */
    public static Optional<String> sentence(Optional<Backtest> backtest, boolean anyUnproven) {
        return backtest.map(known -> "Backtest: " + words(known, anyUnproven));
    }

    /** Of several scenarios; none if no scenario has a backtest. */
    static Optional<String> ofSeveral(List<Backtest> backtests) {
        if (backtests.isEmpty()) {
            return Optional.empty();
        }
        OptionalDouble worst = backtests.stream()
                .flatMapToDouble(one -> one.error().stream())
                .map(Math::abs)
                .max();
        long unknown = backtests.stream().filter(one -> one.error().isEmpty()).count();
        return Optional.of(
                "Backtest: on " + Words.count(backtests.size(), "scenario") + " with a history, the error is "
                        + (worst.isPresent()
                                ? "at most " + size(worst.getAsDouble())
                                        + (unknown > 0 ? ", and not known on " + Words.number(unknown) : "")
                                : "not known")
                        + ".");
    }

    private static String size(double error) {
        return AmountFormats.percent(Math.abs(error));
    }
}
