package dev.bellows.cli.view.simulate;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.plan.UnschedulableSection;
import dev.bellows.cli.view.text.TextPage;

/** A simulation for a person: cost and waiting, then where each comes from, then what happened when. */
public final class SimulationText {
    private SimulationText() {}

    public static void write(SimulationReport report, TextPage page) {
        var simulation = report.simulation();
        new Headline(report).write(page);
        report.backtestSection().ifPresent(section -> section.write(page));
        new CostSection(report).write(page);
        ControllerViews.ALL.forEach(controller -> controller.writeText(simulation, page));
        new PodSection(simulation).write(page);
        new UnschedulableSection(
                        simulation.unschedulable(), simulation.nodeGroups().size())
                .write(page);
        new TimelineSection(simulation, page).write();
    }
}
