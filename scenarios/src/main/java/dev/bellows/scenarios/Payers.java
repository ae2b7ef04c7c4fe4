package dev.bellows.scenarios;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.run.PlanCharges;
import java.util.Optional;

/**
 * Says who pays for a plan. A simulation answers for itself, with {@code simulation.cost().by(payer)}.
 *
 * <pre>{@code
 * Optional<CostSplit> teams = Payers.ofPlan(scenario, CostBy.label("team"));
 * }</pre>
 */
public final class Payers {
    private Payers() {}

    /**
     * Splits the {@code hourlyAfter} of {@link Scenario#plan()}; absent if a node has no price.
     *
     * @throws dev.bellows.scenarios.input.InputException as the plan does
     */
    public static Optional<CostSplit> ofPlan(Scenario scenario, CostBy by) {
        return scenario.inputs()
                .charges(scenario.timeline(), scenario.seed(), PlanCharges::afterScaleUps)
                .by(by);
    }

    /** The same for the hourly cost of {@link Scenario#settle()}. */
    @Internal
    public static Optional<CostSplit> onceSettled(Scenario scenario, CostBy by) {
        return scenario.inputs()
                .charges(scenario.timeline(), scenario.seed(), PlanCharges::onceSettled)
                .by(by);
    }
}
