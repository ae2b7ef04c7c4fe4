package dev.bellows.scenarios;

import dev.bellows.expanders.ExpanderChain;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.scenarios.format.CandidateMachineTypes;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.AbsentPools;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.loader.LoadDiagnostics;
import dev.bellows.scenarios.loader.LoadedControllers;
import dev.bellows.scenarios.loader.LoadedInputs;
import dev.bellows.scenarios.optimize.AutoscalerHost;
import dev.bellows.scenarios.optimize.KeptObjects;
import dev.bellows.scenarios.optimize.OptimizationResults;
import dev.bellows.scenarios.optimize.PoolOptimization;
import dev.bellows.scenarios.optimize.RecommendedScenario;
import dev.bellows.scenarios.timeline.TimelineReader;
import dev.bellows.scenarios.timeline.TimingReader;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.decision.PodCharges;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.optimizer.OptimizationProblem;
import dev.bellows.simulator.optimum.optimizer.PoolOptimizer;
import dev.bellows.simulator.optimum.savings.FixableInput;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.run.Controllers;
import dev.bellows.simulator.run.PlanCharges;
import dev.bellows.simulator.run.PoolSide;
import dev.bellows.simulator.run.Simulator;
import dev.bellows.simulator.run.SteadyPlan;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Timing;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * All of a {@link Scenario} but its seed and its timeline, and how it is planned, simulated and optimised.
 *
 * @param spec with {@code objects}, what an optimisation needs of the files; absent for a scenario built in code
 */
record ScenarioInputs(
        Cluster cluster,
        AutoscalerSettings autoscaler,
        LoadedControllers controllers,

        ExpanderSettings expanderSettings,
        Strategy expanders,
        ClassLoader plugins,
        LoadDiagnostics diagnostics,

        Optional<ScenarioSpec> spec,
        Optional<KeptObjects> objects) {
    /** Of a scenario that was read from files. */
    static ScenarioInputs ofFiles(LoadedInputs loaded, ClassLoader plugins, Optional<KeptObjects> objects) {
        LoadDiagnostics diagnostics = LoadDiagnostics.of(loaded);
        return new ScenarioInputs(
                loaded.timeline().cluster(),
                loaded.autoscaler(),
                loaded.timeline().controllers(),
                loaded.expanderSettings(),
                expanders(loaded.autoscaler(), loaded.expanderSettings(), plugins, diagnostics),
                plugins,
                diagnostics,
                Optional.of(loaded.spec()),
                objects);
    }

    /** Of one that was built in code. */
    static ScenarioInputs ofValues(
            Cluster cluster,
            AutoscalerSettings autoscaler,
            ExpanderSettings settings,
            ControllerSpecs controllers,
            ClassLoader plugins) {
        return new ScenarioInputs(
                cluster,
                autoscaler,
                LoadedControllers.fixed(controllers),
                settings,
                expanders(autoscaler, settings, plugins, LoadDiagnostics.NONE),
                plugins,
                LoadDiagnostics.NONE,
                Optional.empty(),
                Optional.empty());
    }

    private static Strategy expanders(
            AutoscalerSettings autoscaler,
            ExpanderSettings settings,
            ClassLoader plugins,
            LoadDiagnostics diagnostics) {
        return diagnostics.located(() -> ExpanderChain.of(autoscaler.get(Flag.EXPANDER), settings, plugins));
    }

    private PricingModel pricing() {
        return expanderSettings.pricing();
    }

    ControllerSpecs controllersOf(Optional<Timeline> timeline) {
        return timeline.map(Timeline::controllers).orElse(controllers.specs());
    }

    /** A Scenario can state its timing without a duration. */
    private Timing timingOf(Optional<Timeline> timeline) {
        return timeline.map(Timeline::timing)
                .or(() -> spec.map(stated -> TimingReader.read(stated.field("timing"))))
                .orElse(Timing.LIVE);
    }

    ScenarioInputs withCluster(Cluster value) {
        return new ScenarioInputs(
                value, autoscaler, controllers, expanderSettings, expanders, plugins, diagnostics, spec, objects);
    }

    ScenarioInputs with(FixableInput fixed) {
        return new ScenarioInputs(
                fixed.cluster(),
                fixed.settings(),
                LoadedControllers.fixed(fixed.specs()),
                expanderSettings,
                expanders,
                plugins,
                diagnostics,
                spec,
                objects);
    }

    ScenarioInputs withExpanders(Strategy value) {
        return new ScenarioInputs(
                cluster, autoscaler, controllers, expanderSettings, value, plugins, diagnostics, spec, objects);
    }

    Plan plan(Optional<Timeline> timeline, long seed) {
        return plan(timeline, seed, Optional.of(timingOf(timeline)));
    }

    Plan planWithoutBurstCheck(Optional<Timeline> timeline, long seed) {
        return plan(timeline, seed, Optional.empty());
    }

    private Plan plan(Optional<Timeline> timeline, long seed, Optional<Timing> timing) {
        SteadyPlan<Plan> steady = diagnostics.located(() -> SteadyPlan.plan(request(timeline, seed, timing)));
        return completed(steady.input(), steady.result());
    }

    SettledCluster settle(Optional<Timeline> timeline, long seed) {
        return settlement(timeline, seed).result();
    }

    Settlement settlement(Optional<Timeline> timeline, long seed) {
        SteadyPlan<Settlement> steady = diagnostics.located(
                () -> SteadyPlan.settlement(request(timeline, seed, Optional.of(timingOf(timeline)))));
        Settlement settled = steady.result();
        SettledCluster result = settled.result();
        return new Settlement(
                result.withPlan(completed(steady.input(), result.plan())), settled.remaining(), settled.nodes());
    }

    PodCharges planCharges(Optional<Timeline> timeline, long seed) {
        return diagnostics.located(
                () -> PlanCharges.afterScaleUps(request(timeline, seed, Optional.empty()), weightsOf(timeline)));
    }

    Timeline.Weights weightsOf(Optional<Timeline> timeline) {
        return timeline.map(Timeline::weights)
                .orElseGet(() -> TimelineReader.weights(diagnostics.prices().podRates()));
    }

    private PlanRequest request(Optional<Timeline> timeline, long seed, Optional<Timing> timing) {
        return new PlanRequest(
                PricingModels.priced(cluster, pricing()), autoscaler, expanders, controllersOf(timeline), seed, timing);
    }

    PlanInput planInput(Optional<Timeline> timeline) {
        return diagnostics.located(() -> Controllers.beforePlan(cluster, controllersOf(timeline), autoscaler));
    }

    private Plan completed(PlanInput input, Plan plan) {
        return input.complete(plan)
                .withDiagnosticsFirst(AbsentPools.named(plan.unschedulable()))
                .withDiagnosticsFirst(diagnostics.planWarnings())
                .withDiagnosticsFirst(diagnostics.warnings());
    }

    Simulation simulate(Optional<Timeline> timeline, long seed, LongConsumer secondsDone) {
        if (diagnostics.simulationFault().isPresent()) {
            throw diagnostics.simulationFault().get();
        }
        Timeline stated = timeline.orElseThrow(() -> new InputException(
                diagnostics.duration(),
                "a simulation needs a duration; add duration: 24h to the Scenario's spec, or give --set duration=24h"));
        Cluster start = diagnostics.located(() -> Controllers.beforeSimulation(cluster, stated.controllers()));
        Simulation simulation = diagnostics.located(() -> Simulator.simulate(
                PricingModels.priced(start, pricing()), autoscaler, expanders, stated, seed, secondsDone));
        return simulation
                .withDiagnosticsFirst(AbsentPools.named(simulation.unschedulable()))
                .withDiagnosticsFirst(diagnostics.webhooks().warnings())
                .withDiagnosticsFirst(diagnostics.simulationWarnings())
                .withDiagnosticsFirst(diagnostics.warnings());
    }

    Optimization optimize(Optional<Timeline> timeline, long seed, Search search) {
        if (timeline.isPresent() && diagnostics.simulationFault().isPresent()) {
            throw diagnostics.simulationFault().get();
        }
        return diagnostics.located(() -> {
            boolean onlyPools = cluster.nodeGroups().isEmpty()
                    && PoolSide.of(cluster, controllersOf(timeline)).isPresent();
            Optional<CandidateMachineTypes> machineTypes = search.candidates.catalog() && !onlyPools
                    ? Optional.of(
                            spec.map(stated -> CandidateMachineTypes.of(stated, search.candidates.filter(), plugins))
                                    .orElseGet(() -> CandidateMachineTypes.of(pricing(), diagnostics.prices())))
                    : Optional.empty();
            ExpanderSettings priced = expanderSettings.withPricing(
                    machineTypes.map(CandidateMachineTypes::model).orElse(pricing()));
            Cluster today = PricingModels.priced(cluster, priced.pricing());
            PlanInput input =
                    Controllers.beforePlan(DesiredPods.afterRollouts(today), controllersOf(timeline), autoscaler);
            OptimizationProblem problem = new OptimizationProblem(
                    today,
                    Controllers.beforePlan(today, controllersOf(timeline), autoscaler)
                            .cluster(),
                    input.cluster(),
                    List.of(),
                    autoscaler,
                    names -> ExpanderChain.of(names, priced, plugins),
                    timeline,
                    timingOf(timeline),
                    seed);
            Optional<PoolOptimizer> poolOptimizer = PoolOptimizer.of(problem, controllersOf(timeline));
            double shareOfPools = onlyPools ? 1 : poolOptimizer.isPresent() ? 0.5 : 0;
            Optional<NodePoolCosts> pools = poolOptimizer.map(optimizer -> PoolOptimization.of(
                    optimizer,
                    search.candidates,
                    search.effort,
                    share -> search.progress.accept(share * shareOfPools)));
            OptimizationResults results = onlyPools
                    ? PoolOptimization.alone(problem, pools.orElseThrow(), search.candidates)
                    : OptimizationResults.of(
                            poolOptimizer.map(PoolOptimizer::ofNodeGroups).orElse(problem),
                            search.candidates,
                            machineTypes,
                            autoscalerHost(),
                            search.maxGroups,
                            search.effort,
                            share -> search.progress.accept(shareOfPools + share * (1 - shareOfPools)));
            List<Diagnostic> all = Stream.of(
                            diagnostics.warnings(),
                            timeline.isPresent() ? diagnostics.simulationWarnings() : diagnostics.planWarnings(),
                            input.warnings(),
                            results.warnings(),
                            pools.map(NodePoolCosts::diagnostics).orElse(List.of()))
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
            return new Optimization(
                    results,
                    pools,
                    machineTypes
                            .map(used -> used.basis(
                                    results.recommended(),
                                    results.packing(),
                                    results.problem().candidates()))
                            .orElse(diagnostics.prices()),
                    all,
                    () -> yaml(results, machineTypes, onlyPools));
        });
    }

    private String yaml(OptimizationResults results, Optional<CandidateMachineTypes> machineTypes, boolean onlyPools) {
        if (onlyPools) {
            throw PoolOptimization.nothingToWrite();
        }
        KeptObjects kept = objects.orElseThrow(
                () -> new IllegalStateException("load the scenario with keepingObjects(), and keep its own timeline"));
        return RecommendedScenario.of(
                spec.orElseThrow(), kept, machineTypes, results, pricing().files());
    }

    AutoscalerHost autoscalerHost() {
        return spec.map(stated -> AutoscalerHost.of(stated, autoscaler)).orElse(AutoscalerHost.SELF);
    }
}
