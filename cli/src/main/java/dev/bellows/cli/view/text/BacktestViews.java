package dev.bellows.cli.view.text;

import dev.bellows.simulator.history.Backtest;
import java.util.function.DoubleFunction;

/** A backtest in words and in JSON, for every command that has one. */
public final class BacktestViews {
    private BacktestViews() {}

    /** The two costs and the error, without a full stop. */
    public static String sentence(Backtest backtest) {
        if (backtest.recordedCost().isEmpty() || backtest.simulatedCost().isEmpty()) {
            return "The error is unknown, as "
                    + (backtest.groups().isEmpty()
                            ? "the history has no nodes"
                            : "a " + (backtest.recordedCost().isEmpty() ? "recorded" : "simulated")
                                    + " node has no price");
        }
        double recorded = backtest.recordedCost().getAsDouble();
        DoubleFunction<String> money = AmountFormats.money(recorded);
        String costs = "The nodes that really ran cost " + money.apply(recorded) + " and the simulated ones "
                + money.apply(backtest.simulatedCost().getAsDouble());
        if (backtest.error().isEmpty()) {
            return costs;
        }
        double error = backtest.error().getAsDouble();
        String size = Words.fixed(Math.abs(error) * 100, 1);
        return costs + ", an error of " + (size.equals(Words.fixed(0, 1)) ? "" : error > 0 ? "+" : "-") + size + "%";
    }

    /** Adds the field {@code backtest} to the object that is open. */
    public static void write(Backtest backtest, JsonOutput json) {
        json.object("backtest", () -> {
            json.number("recordedCost", backtest.recordedCost());
            json.number("simulatedCost", backtest.simulatedCost());
            json.number("error", backtest.error());
            json.objects("nodeGroups", backtest.groups(), group -> {
                json.text("name", group.name());
                json.number("recordedNodeHours", group.recordedNodeHours());
                json.number("simulatedNodeHours", group.simulatedNodeHours());
            });
            backtest.parting()
                    .ifPresent(parting -> json.object("parting", () -> {
                        json.whole("atSeconds", parting.atSeconds());
                        json.text("nodeGroup", parting.nodeGroup());
                        json.whole("recordedNodes", parting.recordedNodes());
                        json.whole("simulatedNodes", parting.simulatedNodes());
                        json.texts("causes", parting.causes());
                    }));
        });
    }
}
