package dev.bellows.cli.controllers.rollouts;

import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.TimelineColumn;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Simulation;
import java.util.List;

/** A Rollout is shown wherever workloads are, so this adds nothing of its own. */
public final class RolloutsView implements ControllerView {
    @Override
    public void writeText(Simulation simulation, TextPage page) {}

    @Override
    public void writeJson(Simulation simulation, JsonOutput json) {}

    @Override
    public List<TimelineColumn> csvColumns(Simulation simulation) {
        return List.of();
    }

    @Override
    public ChartGroup charts(Simulation simulation) {
        return new ChartGroup("Rollouts", "", "", new Table(), List.of());
    }

    @Override
    public List<GateMeasure<Summary>> simulationGates() {
        return List.of();
    }
}
