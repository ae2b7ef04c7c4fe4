package dev.bellows.scenarios;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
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
                .planCharges(scenario.timeline(), scenario.seed())
                .by(by);
    }

    /** The same for the hourly cost of the scenario's settlement. */
    @Internal
    public static Optional<CostSplit> ofSettlement(Scenario scenario, Settlement settlement, CostBy by) {
        return PlanCharges.of(
                        settlement,
                        scenario.cluster().billing(),
                        scenario.inputs().weightsOf(scenario.timeline()))
                .by(by);
    }
}
