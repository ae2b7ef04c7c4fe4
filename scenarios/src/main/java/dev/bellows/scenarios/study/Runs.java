package dev.bellows.scenarios.study;

import dev.bellows.scenarios.Backtests;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A scenario simulated on consecutive seeds.
 *
 * @param first the whole history on the scenario's own seed
 * @param diagnostics the warnings of every seed, each once
 */
public record Runs(Simulation first, Summary summary, List<Diagnostic> diagnostics) {
    public Runs {
        diagnostics = List.copyOf(diagnostics);
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }

    /** Of the scenario that was run, if it has a history: the first seed's nodes, and the mean cost of all seeds. */
    public Optional<Backtest> backtest(Scenario scenario) {
        OptionalDouble mean =
                summary.cost().stream().mapToDouble(Estimate::mean).findFirst();
        return Backtests.of(scenario, first).map(backtest -> backtest.withSimulatedCost(mean));
    }

    /** How many seeds ran. */
    public int count() {
        return summary.seeds().size();
    }
}
