package dev.bellows.scenarios.study;

import dev.bellows.simulator.history.Simulation;
import java.util.List;

/**
 * A scenario simulated on consecutive seeds.
 *
 * @param first the whole history on the scenario's own seed
 * @param warnings those of every seed, each once
 */
public record Runs(Simulation first, Summary summary, List<String> warnings) {
    public Runs {
        warnings = List.copyOf(warnings);
    }

    /** How many seeds ran. */
    public int count() {
        return summary.seeds().size();
    }
}
