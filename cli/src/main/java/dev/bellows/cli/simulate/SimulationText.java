package dev.bellows.cli.simulate;

import dev.bellows.cli.plan.PlanText;
import dev.bellows.cli.render.Page;

/** A simulation for a person: cost and waiting, then where each comes from, then what happened when. */
public final class SimulationText {
    private SimulationText() {}

    public static void write(SimulationReport report, Page page) {
        var simulation = report.simulation();
        new Headline(report, page).write();
        new CostSection(report, page).write();
        DemandSection.write(simulation, page);
        new RosterSection<>(Services.roster(simulation), page).write();
        new RosterSection<>(Fleets.roster(simulation), page).write();
        QueueSection.write(simulation, page);
        new PodSection(simulation, page).write();
        PlanText.writeUnschedulable(
                simulation.unschedulable(), simulation.nodeGroups().size(), page);
        new Course(simulation, page).write();
    }
}
