package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.plan.PlanJson;
import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.scenarios.study.CostDiff;
import dev.bellows.scenarios.study.CostDiff.WorkloadSize;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.io.Writer;
import java.time.Duration;
import java.util.OptionalDouble;

/** {@code diff -o json}. The fields are a promise: add to them, but change none. */
public final class DiffJson {
    private final JsonOutput json;

    private DiffJson(JsonOutput json) {
        this.json = json;
    }

    public static void write(DiffReport report, Writer out) {
        JsonOutput.document(out, json -> new DiffJson(json).report(report));
    }

    private void report(DiffReport report) {
        CostDiff diff = report.diff();
        json.text("scenario", report.scenario());
        json.whole("seed", report.seed());
        json.whole("runs", diff.runs());
        json.number(
                "durationSeconds",
                diff.duration().stream().mapToDouble(Duration::toSeconds).findFirst());
        json.text("answer", new DiffWords(report).answer());
        json.object(
                "before",
                () -> totals(
                        diff.before().hourlyCost(),
                        diff.before().monthlyCost(),
                        diff.before().nodes()));
        json.object(
                "after",
                () -> totals(
                        diff.after().hourlyCost(),
                        diff.after().monthlyCost(),
                        diff.after().nodes()));
        json.object("delta", () -> {
            totals(report.hourlyDelta(), diff.monthlyDelta(), report.nodesDelta());
            json.number("hourlyMargin", diff.hourlyDelta().map(Estimate::margin).orElse(OptionalDouble.empty()));
            json.flag("withinNoise", diff.withinNoise());
            diff.backtest().ifPresent(backtest -> json.flag("unproven", diff.unproven()));
        });
        diff.backtest().ifPresent(backtest -> BacktestViews.write(backtest, json));
        json.objects("nodeGroups", diff.nodeGroups(), group -> {
            json.text("name", group.name());
            json.number("before", group.before());
            json.number("after", group.after());
        });
        json.objects("workloads", diff.workloads(), change -> {
            workload(change.workload());
            json.text("change", DiffTables.kindOfChange(change));
            json.flag("newTemplate", change.newTemplate());
            json.objectOrNull("before", change.before(), this::size);
            json.objectOrNull("after", change.after(), this::size);
        });
        json.objects("unschedulable", diff.newlyUnschedulable(), stuck -> PlanJson.writeUnschedulable(stuck, json));
        json.objects("rollouts", diff.rollouts(), rollout -> {
            workload(rollout.workload());
            json.whole("surgePods", rollout.surgePods());
            json.whole("podsWithoutRoom", rollout.podsWithoutRoom());
            json.flag("stalls", rollout.stalls());
            json.text(
                    "resourceQuota",
                    rollout.refusedBy().map(refusal -> refusal.quota().qualifiedName()));
        });
        json.objectOrNull("rolloutPeak", diff.rolloutPeak(), peak -> {
            json.whole("nodes", peak.nodes());
            json.number("hourlyCost", peak.hourlyCost());
        });
        json.objectOrNull("spareRoom", diff.spareRoom(), room -> {
            resources("taken", room.taken());
            resources("free", room.free());
            json.number("hourlyWorth", room.hourlyWorth());
            json.number("monthlyWorth", report.monthlyWorth(room));
        });
        report.payers().ifPresent(payers -> payers.writeJson(json));
        PriceNote.write(report.prices(), json);
        DiagnosticViews.write(json, diff.diagnostics());
    }

    private void totals(OptionalDouble hourlyCost, OptionalDouble monthlyCost, double nodes) {
        json.number("hourlyCost", hourlyCost);
        json.number("monthlyCost", monthlyCost);
        json.number("nodes", nodes);
    }

    private void workload(Ref workload) {
        json.text("workload", workload.qualifiedName());
        json.text("kind", workload.kind());
    }

    private void size(WorkloadSize size) {
        json.whole("pods", size.pods());
        resources("requests", size.requests());
    }

    private void resources(String name, Resources amounts) {
        json.object(name, () -> {
            json.whole("cpuMillis", amounts.cpuMillis());
            json.whole("memoryBytes", amounts.memoryBytes());
            json.whole("gpus", amounts.gpus());
        });
    }
}
