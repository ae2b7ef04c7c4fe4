package dev.bellows.cli.controllers.resourcequota;

import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.PlanSection;
import dev.bellows.cli.view.controller.TimelineColumn;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.plan.Plan;
import java.util.List;

/** What the commands show of ResourceQuotas: the pods that they hold back, and why. */
public final class ResourceQuotaView implements ControllerView {
    @Override
    public void writeText(Simulation simulation, TextPage page) {
        section(simulation).writeText(page);
    }

    @Override
    public void writeJson(Simulation simulation, JsonOutput json) {
        section(simulation).writeJson(json);
    }

    @Override
    public List<TimelineColumn> csvColumns(Simulation simulation) {
        return List.of();
    }

    @Override
    public ChartGroup charts(Simulation simulation) {
        return section(simulation).charts();
    }

    @Override
    public List<GateMeasure<Summary>> simulationGates() {
        return List.of();
    }

    @Override
    public List<PlanSection> planSections(Plan plan) {
        return List.of(new HeldPodsSection(plan.heldByQuota(), false));
    }

    private static HeldPodsSection section(Simulation simulation) {
        return new HeldPodsSection(simulation.activity().heldByQuota(), true);
    }
}
