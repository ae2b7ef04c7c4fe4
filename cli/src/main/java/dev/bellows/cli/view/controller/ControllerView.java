package dev.bellows.cli.view.controller;

import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * All that the commands show of one controller, which it reads from the public results. Only a simulation's parts are
 * required. The methods are called whether or not the scenario uses the controller.
 */
public interface ControllerView {

    /** Prints its sections of a simulation, if it has any objects. See {@link ControllerSection}. */
    void writeText(Simulation simulation, TextPage page);

    /** Adds its fields to the object of {@code simulate -o json}. */
    void writeJson(Simulation simulation, JsonOutput json);

    /** Its columns of {@code simulate --timeline}. */
    List<TimelineColumn> csvColumns(Simulation simulation);

    /** Its panel of a simulation's report. See {@link ControllerTables#charts}. */
    ChartGroup charts(Simulation simulation);

    /** What {@code simulate --fail-on} can go by. */
    List<GateMeasure<Summary>> simulationGates();

    /** What it adds to the answer of a simulation. Its measures of harm are there already. */
    default Highlights highlights(Summary summary) {
        return Highlights.NONE;
    }

    /** What it did to running pods, as items of a list, such as "2 Jobs evicted by Kueue". */
    default List<String> disruptions(Simulation simulation) {
        return List.of();
    }

    /** Its sections of a plan, if it acts in plans. */
    default List<PlanSection> planSections(Plan plan) {
        return List.of();
    }

    /** Its part of a plan's decision, if it is a node autoscaler that the scenario has. */
    default List<NodeAutoscalerSection> nodeAutoscalerSections(Plan plan) {
        return List.of();
    }

    /** What {@code plan --fail-on} can go by. */
    default List<GateMeasure<Plan>> planGates() {
        return List.of();
    }

    /** The indicators that it has for each of its objects, and by which those are ranked and compared. */
    default List<Breakdown> breakdowns() {
        return List.of();
    }

    /** Sentences to follow a comparison's verdict, on what the best setting makes worse. */
    default List<String> tradeOffs(Comparison comparison, Function<Comparison.Row, String> settingName) {
        return List.of();
    }

    /** New instances of its options of {@code simulate} and {@code compare}. */
    default List<ControllerOptions> newOptions() {
        return List.of();
    }

    /** New instances of its options of {@code init}: picocli mixins, each of which configures the loader. */
    default List<Consumer<Scenario.Loader>> newInitOptions() {
        return List.of();
    }
}
