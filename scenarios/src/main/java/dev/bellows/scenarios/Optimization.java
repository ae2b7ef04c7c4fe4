package dev.bellows.scenarios;

import dev.bellows.pricing.PriceBasis;
import dev.bellows.scenarios.optimize.OptimizationResults;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.Setup;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a cluster should run instead: the answer of {@link Scenario#optimize}. Immutable. */
public final class Optimization {
    private final OptimizationResults results;
    private final Optional<NodePoolCosts> nodePools;
    private final PriceBasis prices;
    private final List<Diagnostic> warnings;
    private final Supplier<String> yaml;
    private final Optional<Backtest> backtest;

    Optimization(
            OptimizationResults results,
            Optional<NodePoolCosts> nodePools,
            PriceBasis prices,
            List<Diagnostic> warnings,
            Supplier<String> yaml) {
        this(results, nodePools, prices, warnings, yaml, Optional.empty());
    }

    private Optimization(
            OptimizationResults results,
            Optional<NodePoolCosts> nodePools,
            PriceBasis prices,
            List<Diagnostic> warnings,
            Supplier<String> yaml,
            Optional<Backtest> backtest) {
        this.results = results;
        this.nodePools = nodePools;
        this.prices = prices;
        this.warnings = List.copyOf(warnings);
        this.yaml = yaml;
        this.backtest = backtest;
    }

    Optimization withBacktest(Optional<Backtest> value) {
        return new Optimization(results, nodePools, prices, warnings, yaml, value);
    }

    /** The cheapest nodes that were found, with the cost that no placement can beat. */
    public Packing packing() {
        return results.packing();
    }

    /** The node groups and expanders with which the autoscaler does best. */
    public Recommendation recommended() {
        return results.recommended();
    }

    /**
     * The arguments to give a real autoscaler for one of the recommendation's setups, as far as they differ from today's.
     * There are none for a managed service's.
     */
    public List<String> flags(Setup setup) {
        return results.host().flags(setup, recommended().today());
    }

    /** What has to run beside the {@link #flags}: {@code bellows serve}, or a managed service's own command. */
    public List<String> commands(Setup setup) {
        return results.host().commands(setup, recommended().today());
    }

    /** What the cluster's NodePools cost, and each of their constraints; absent if it has none. */
    public Optional<NodePoolCosts> nodePools() {
        return nodePools;
    }

    /** Whether there are NodePools and no node groups. The {@link #packing()} is then theirs, and today's setup stays. */
    public boolean hasOnlyNodePools() {
        return nodePools.isPresent() && results.problem().cluster().nodeGroups().isEmpty();
    }

    /** Of the scenario itself, on its own seed; absent without a history. */
    public Optional<Backtest> backtest() {
        return backtest;
    }

    /** Whether one of the recommendation's setups saves, but a smaller share than the error of the {@link #backtest()}. */
    public boolean unproven(Setup setup) {
        double baseline = recommended().hourlyBaseline().orElse(0);
        return !setup.equals(recommended().today())
                && UnprovenSavings.isUnproven(
                        backtest, baseline - setup.hourlyCost().orElse(baseline), baseline);
    }

    /** The same for lifting one constraint of the {@link #nodePools()}. */
    public boolean unproven(NodePoolCosts.Constraint constraint) {
        double baseline =
                nodePools.map(pools -> pools.today().hourlyCost().orElse(0)).orElse(0.0);
        return UnprovenSavings.isUnproven(backtest, constraint.hourlySaving().orElse(0), baseline);
    }

    /** What there was to choose from, with prices. */
    public List<NodeGroup> candidates() {
        return results.problem().candidates();
    }

    /** Where the candidates' prices come from. */
    public PriceBasis prices() {
        return prices;
    }

    /** The scenario's, the packing's and the recommendation's. */
    public List<Diagnostic> diagnostics() {
        return warnings;
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(warnings);
    }

    /**
     * The recommendation as a {@code Scenario} document, followed by the input's objects.
     *
     * @throws IllegalStateException unless the scenario was loaded with {@link Scenario.Loader#keepingObjects()}
     *     and has its own timeline
     * @throws dev.bellows.scenarios.input.InputException if it {@link #hasOnlyNodePools()}
     */
    public String yaml() {
        return yaml.get();
    }
}
