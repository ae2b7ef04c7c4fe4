package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.BlockerViews;
import dev.bellows.cli.view.text.CommitmentNote;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.plan.Plan;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code plan -o json}. The fields are a promise: add to them, but change none. */
public final class PlanJson {
    private final JsonOutput json;

    private PlanJson(JsonOutput json) {
        this.json = json;
    }

    public static void write(PlanReport report, Writer out) {
        JsonOutput.document(out, json -> new PlanJson(json).report(report));
    }

    /** Adds a round's fields to the object that is open. */
    public static void writeRound(Round round, JsonOutput json) {
        new PlanJson(json).round(round);
    }

    /** Adds the fields of pods that cannot be helped to the object that is open. */
    public static void writeUnschedulable(Unschedulable stuck, JsonOutput json) {
        new PlanJson(json).unschedulable(stuck);
    }

    private void report(PlanReport report) {
        Plan plan = report.plan();
        json.text("scenario", report.scenario());
        json.whole("seed", report.seed());
        json.texts("expanders", report.expanders());
        json.objects("rounds", plan.rounds(), this::round);
        json.objects("nodeGroups", plan.nodeGroups(), this::group);
        report.autoscalerSections().forEach(section -> section.writeJson(json));
        json.object("pods", () -> pods(plan.pods()));
        report.controllerSections().forEach(section -> section.writeJson(json));
        json.objects("unschedulable", plan.unschedulable(), this::unschedulable);
        json.objects("belowCutoff", plan.belowCutoff(), this::belowCutoff);
        json.objects("preempted", plan.preempted(), this::preempted);
        json.objects("nodes", plan.nodes(), this::node);
        SavingsSection.writeJson(report.savings(), json);
        json.object("cost", () -> cost(plan.cost()));
        report.payers().ifPresent(payers -> payers.writeJson(json));
        OutcomeRange.of(report).ifPresent(range -> range.write(json));
        PriceNote.write(report.prices(), json);
        DiagnosticViews.write(json, plan.diagnostics());
    }

    private void round(Round round) {
        json.whole("pendingPods", round.pendingPods());
        choice(round.options(), round.steps());
        json.map("passedOver", round.passedOver(), (group, misfit) -> json.text(group, misfit.describe()));
        json.texts("tied", round.tied());
        json.text("chosen", round.chosen());
        json.map("scaleUp", round.scaleUp(), (group, nodes) -> json.whole(group, nodes));
        json.text("cutBy", round.cutBy());
    }

    /** Adds the fields {@code options} and {@code steps}, as a round has them. */
    public static void writeChoice(List<Round.Option> options, List<Selection.Step> steps, JsonOutput json) {
        new PlanJson(json).choice(options, steps);
    }

    private void choice(List<Round.Option> options, List<Selection.Step> steps) {
        json.objects("options", options, this::option);
        json.objects("steps", steps, step -> {
            json.text("expander", step.expander());
            json.texts("kept", step.kept());
        });
    }

    private void option(Round.Option option) {
        json.text("nodeGroup", option.nodeGroup());
        json.whole("nodeCount", option.nodeCount());
        json.whole("podCount", option.podCount());
        json.number("hourlyCost", option.hourlyCost());
        json.map("scores", option.scores(), (expander, score) -> json.object(expander, () -> score(score)));
    }

    private void score(Score score) {
        score.parts().forEach((part, value) -> {
            // A plug-in's part of this name would be a second key of it.
            if (!part.equals("score")) {
                json.number(part, value);
            }
        });
        json.number("score", score.value());
    }

    private void group(Plan.GroupSize group) {
        json.text("name", group.name());
        json.whole("before", group.before());
        json.whole("after", group.after());
        json.whole("toMinSize", group.toMinSize());
        json.whole("upcoming", group.upcoming());
        json.number("hourlyPrice", group.hourlyPrice());
        json.number("hourlyAdded", group.hourlyAdded());
    }

    private void pods(Plan.PodTotals pods) {
        json.whole("total", pods.total());
        json.whole("pending", pods.pending());
        json.whole("fitExisting", pods.fitExisting());
        json.whole("fitUpcoming", pods.fitUpcoming());
        Map<String, Long> other = new LinkedHashMap<>(pods.requests().asMap());
        other.remove(Resources.CPU);
        other.remove(Resources.MEMORY);
        json.object("requests", () -> {
            json.whole("cpuMillis", pods.requests().cpuMillis());
            json.whole("memoryBytes", pods.requests().memoryBytes());
        });
        json.map("otherRequests", other, json::whole);
    }

    private void unschedulable(Unschedulable stuck) {
        workload(stuck.workload(), stuck.pods());
        json.map(
                "reasons",
                stuck.reasons(),
                (group, misfits) ->
                        json.texts(group, misfits.stream().map(Misfit::describe).toList()));
    }

    private void preempted(Plan.Preempted pods) {
        workload(pods.workload(), pods.pods());
        json.text("by", pods.by().qualifiedName());
        json.flag("replaced", pods.replaced());
    }

    private void belowCutoff(Plan.BelowCutoff ignored) {
        workload(ignored.workload(), ignored.pods());
        json.whole("priority", ignored.priority());
    }

    private void workload(Ref workload, int pods) {
        json.text("workload", workload.qualifiedName());
        json.text("kind", workload.kind());
        json.whole("pods", pods);
    }

    private void node(NodeVerdict node) {
        json.text("name", node.name());
        json.text("nodeGroup", node.nodeGroup());
        json.text("verdict", node.verdict().toString());
        json.text("pod", node.pod());
        json.number("utilization", node.utilization());
        json.flag("removable", node.removable());
        json.text("detail", node.detail());
        json.number("hourlyPrice", node.hourlyPrice());
        BlockerViews.writeJson(node.blockers(), json);
    }

    private void cost(Plan.Cost cost) {
        json.number("hourlyBefore", cost.hourlyBefore());
        json.number("hourlyAfter", cost.hourlyAfter());
        json.number("hourlyAdded", cost.hourlyAdded());
        json.number("hourlyRemovable", cost.hourlyRemovable());
        json.number("monthlyBefore", cost.monthly().before());
        json.number("monthlyAfter", cost.monthly().after());
        json.number("monthlyAdded", cost.monthly().added());
        json.number("monthlyRemovable", cost.monthly().removable());
        CommitmentNote.write("commitmentsBefore", cost.commitmentsBefore(), json);
        CommitmentNote.write("commitmentsAfter", cost.commitmentsAfter(), json);
    }
}
