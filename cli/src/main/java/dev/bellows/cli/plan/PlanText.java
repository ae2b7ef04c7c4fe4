package dev.bellows.cli.plan;

import dev.bellows.cli.render.Page;

/** A plan for a person: the decision, then its reasons, then what was left undone. */
public final class PlanText {
    private PlanText() {}

    public static void write(PlanReport report, Page page) {
        Machines machines = new Machines(report.groups());
        new DecisionSection(report.plan(), report.prices(), machines, page).write();
        new RoundsSection(report, machines, page).write();
        new StuckSection(report.plan(), page).write();
        new ScaleDownSection(report.plan(), page).write();
    }
}
