package dev.bellows.cli.view.simulate;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.controller.Highlights;
import dev.bellows.cli.view.payers.PayerSection;
import dev.bellows.cli.view.plan.MissingPrices;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.scenarios.study.Runs;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.NodeGroup;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A scenario's runs, and what a reader needs to know of the scenario behind them.
 *
 * @param seed the first
 * @param expanders the chain, in order
 * @param costBy present if it was asked for
 */
public record SimulationReport(
        String scenario,
        long seed,
        List<String> expanders,
        List<NodeGroup> groups,
        PriceBasis prices,
        Runs runs,
        Optional<CostBy> costBy,
        Optional<Backtest> backtest) {

    /** The first seed's. */
    public Simulation simulation() {
        return runs.first();
    }

    /** The duration. */
    public double hours() {
        return simulation().durationSeconds() / 3600.0;
    }

    /** Why the cost is unknown, as a clause. */
    public String unpriced() {
        if (simulation().cost().total().isPresent()) {
            return "on another seed, a node group without a price grows; give every group an hourlyPrice";
        }
        return MissingPrices.describe(simulation().nodeGroups().stream()
                .filter(group -> group.cost().isEmpty())
                .map(Simulation.Group::name)
                .toList());
    }

    /** Who pays for the first seed's run: the namespaces, unless others were asked for. */
    PayerSection payers() {
        CostBy by = costBy.orElse(CostBy.NAMESPACE);
        return new PayerSection(by, simulation().cost().by(by), OptionalDouble.empty());
    }

    Optional<BacktestSection> backtestSection() {
        return backtest.map(found -> new BacktestSection(found, simulation()));
    }

    /** What the controllers add to the answer. */
    Highlights highlights() {
        return Highlights.join(ControllerViews.ALL.stream().map(controller -> controller.highlights(runs.summary())));
    }
}
