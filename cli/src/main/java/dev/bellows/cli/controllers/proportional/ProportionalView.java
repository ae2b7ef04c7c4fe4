package dev.bellows.cli.controllers.proportional;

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

/** It has no section of its own: its targets' pods are among the workloads', and a plan's warnings give their replicas. */
public final class ProportionalView implements ControllerView {
    @Override
    public void writeText(Simulation simulation, TextPage page) {
        // See the workloads' table.
    }

    @Override
    public void writeJson(Simulation simulation, JsonOutput json) {
        // See the field workloads.
    }

    @Override
    public List<TimelineColumn> csvColumns(Simulation simulation) {
        return List.of();
    }

    @Override
    public ChartGroup charts(Simulation simulation) {
        return new ChartGroup("Proportional autoscalers", "", "Scalings", new Table(), List.of());
    }

    @Override
    public List<GateMeasure<Summary>> simulationGates() {
        return List.of();
    }
}
