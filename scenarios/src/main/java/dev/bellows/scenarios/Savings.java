package dev.bellows.scenarios;

import dev.bellows.simulator.optimum.savings.FixableInput;
import dev.bellows.simulator.optimum.savings.SavingsSearch;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.Saving;
import dev.bellows.simulator.plan.SettledCluster;
import java.util.List;
import java.util.Optional;

/** What to fix first: the changes that would let more of a plan's nodes go. */
public final class Savings {
    private Savings() {}

    /**
     * The sets of fixes that a run with them applied has proven, the largest saving first. The number of runs is bounded,
     * so a large cluster gets only the most promising sets. The same scenario gives the same savings.
     *
     * @param plan the scenario's own {@link Scenario#plan()}
     */
    public static List<Saving> find(Scenario scenario, Plan plan) {
        ScenarioInputs inputs = scenario.inputs();
        boolean takesFlags = !scenario.hasGkeAutoscaler();
        return SavingsSearch.find(
                new FixableInput(inputs.cluster(), inputs.autoscaler(), inputs.controllersOf(scenario.timeline())),
                plan,
                RandomOutcomes.work(plan),
                takesFlags,
                new SavingsSearch.Runner() {
                    @Override
                    public Plan plan(FixableInput input) {
                        return inputs.with(input).planWithoutBurstCheck(Optional.empty(), scenario.seed());
                    }

                    @Override
                    public SettledCluster settle(FixableInput input) {
                        return inputs.with(input).settle(Optional.empty(), scenario.seed());
                    }
                });
    }
}
