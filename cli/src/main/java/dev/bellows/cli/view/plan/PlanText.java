package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.TextPage;
import dev.bellows.simulator.plan.Plan;

/** A plan for a person: the decision, then its reasons, then what was left undone. */
public final class PlanText {
    private PlanText() {}

    public static void write(PlanReport report, TextPage page) {
        Plan plan = report.plan();
        new DecisionSection(report).write(page);
        report.payers().ifPresent(payers -> payers.write(page));
        report.controllerSections().forEach(section -> section.writeText(page));
        PreemptionSection.write(plan.preempted(), page);
        new RoundsSection(report, page).write();
        report.autoscalerSections().forEach(section -> section.writeReasons(page));
        new UnschedulableSection(plan.unschedulable(), plan.nodeGroups().size(), report.groupNoun()).write(page);
        BelowCutoffSection.write(plan.belowCutoff(), page);
        report.autoscalerSections().forEach(section -> section.writeRemovals(page));
        new ScaleDownSection(report, page).write();
        SavingsSection.write(report.savings(), page);
    }
}
