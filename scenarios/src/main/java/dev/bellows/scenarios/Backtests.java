package dev.bellows.scenarios;

import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import java.util.Optional;

/** Holds a simulation of a recorded span against the nodes that really ran. */
public final class Backtests {
    private Backtests() {}

    /** Whether the scenario was loaded with a history file, and starts from its nodes. */
    public static boolean hasHistory(Scenario scenario) {
        return scenario.inputs().diagnostics().recorded().isPresent();
    }

    /** Of a simulation of that scenario, on any seed; absent unless it {@linkplain #hasHistory has a history}. */
    public static Optional<Backtest> of(Scenario scenario, Simulation simulation) {
        return scenario.inputs()
                .diagnostics()
                .recorded()
                .flatMap(recorded -> scenario.timeline()
                        .map(timeline -> recorded.against(simulation, scenario.autoscaler(), timeline)));
    }
}
