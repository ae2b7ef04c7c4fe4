package dev.bellows.cli.view.simulate;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.plan.PlanJson;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.CommitmentNote;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Measures;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.history.Simulation;
import java.io.Writer;

/** {@code simulate -o json}. The fields are a promise: add to them, but change none. */
public final class SimulationJson {
    private final JsonOutput json;

    private SimulationJson(JsonOutput json) {
        this.json = json;
    }

    /** With {@code rounds}, each scale-up has its options and scores, which can outweigh all the rest. */
    public static void write(SimulationReport report, boolean rounds, Writer out) {
        JsonOutput.document(out, json -> new SimulationJson(json).report(report, rounds));
    }

    /** Adds the estimates and each seed's figures to the object that is open. */
    public static void writeSummary(Summary summary, JsonOutput json) {
        AmountFormats.write("cost", summary.cost(), json);
        AmountFormats.write("idleCost", summary.idleCost(), json);
        AmountFormats.write("pendingPodSeconds", summary.pendingPodSeconds(), json);
        AmountFormats.write("waitingPodSeconds", summary.waiting(), json);
        AmountFormats.write("waitP99Seconds", summary.waitP99(), json);
        AmountFormats.write("waitMaxSeconds", summary.waitMax(), json);
        AmountFormats.write("evictions", summary.evictions(), json);
        AmountFormats.write("unschedulablePods", summary.unschedulable(), json);
        AmountFormats.write("cpuUtilization", summary.cpuUtilization(), json);
        AmountFormats.write("memoryUtilization", summary.memoryUtilization(), json);
        IndicatorFormats.write(
                summary.indicators(),
                json,
                indicator -> AmountFormats.write(indicator.name(), summary.indicator(indicator), json));
        json.objects("seeds", summary.seeds(), new SimulationJson(json)::seed);
    }

    private void report(SimulationReport report, boolean rounds) {
        Simulation simulation = report.simulation();
        json.text("scenario", report.scenario());
        json.whole("seed", report.seed());
        json.texts("expanders", report.expanders());
        json.text("startTime", simulation.start().toString());
        json.whole("durationSeconds", simulation.durationSeconds());
        json.objects("nodeGroups", simulation.nodeGroups(), this::group);
        json.object("cost", () -> cost(simulation.cost(), report.hours()));
        report.costBy().ifPresent(asked -> report.payers().writeJson(json));
        report.backtest().ifPresent(backtest -> BacktestViews.write(backtest, json));
        json.object("utilization", () -> utilization(simulation.utilization()));
        json.whole("pendingPodSeconds", simulation.pendingPodSeconds());
        json.object("waiting", () -> waiting(simulation.waiting()));
        json.whole("evictions", simulation.evictions());
        json.object("pods", () -> pods(simulation.pods()));
        json.objects("workloads", simulation.workloads(), this::workload);
        indicators(report.runs().summary().seeds().get(0));
        ControllerViews.ALL.forEach(controller -> controller.writeJson(simulation, json));
        json.objects("changes", simulation.changes(), change -> change(change, rounds));
        json.objects("incidents", simulation.incidents(), this::incident);
        json.objects("unschedulable", simulation.unschedulable(), stuck -> PlanJson.writeUnschedulable(stuck, json));
        if (report.runs().count() > 1) {
            json.object("runs", () -> {
                json.whole("count", report.runs().count());
                json.number("confidence", Estimate.CONFIDENCE);
                writeSummary(report.runs().summary(), json);
            });
        }
        PriceNote.write(report.prices(), json);
        DiagnosticViews.write(json, report.runs().diagnostics());
    }

    private void group(Simulation.Group group) {
        json.text("name", group.name());
        json.number("nodeHours", group.nodeHours());
        json.number("cost", group.cost());
        json.whole("peak", group.peak());
    }

    private void cost(Simulation.Cost cost, double hours) {
        json.number("total", cost.total());
        json.number("hourly", cost.total().orElse(Double.NaN) / hours);
        json.number("monthly", cost.monthly());
        json.number("idle", cost.idle());
        CommitmentNote.write("commitments", cost.commitments(), json);
        json.map("byNamespace", cost.byNamespace(), (namespace, amount) -> json.number(namespace, amount));
    }

    private void utilization(Simulation.Utilization utilization) {
        json.number("cpu", utilization.cpu());
        json.number("memory", utilization.memory());
        json.number("gpu", utilization.gpu());
    }

    private void waiting(Simulation.Waiting waiting) {
        json.whole("pods", waiting.pods());
        json.whole("delayed", waiting.delayed());
        json.whole("podSeconds", waiting.podSeconds());
        json.number("meanSeconds", waiting.mean());
        json.whole("p50Seconds", waiting.p50());
        json.whole("p90Seconds", waiting.p90());
        json.whole("p99Seconds", waiting.p99());
        json.whole("maxSeconds", waiting.max());
    }

    private void pods(Simulation.PodCounts pods) {
        json.whole("created", pods.created());
        json.whole("completed", pods.completed());
        json.whole("deleted", pods.deleted());
        json.whole("evicted", pods.evicted());
        json.whole("preempted", pods.preempted());
        json.whole("interrupted", pods.interrupted());
        json.whole("running", pods.running());
        json.whole("pending", pods.pending());
    }

    private void workload(Simulation.WorkloadTotals totals) {
        json.text("workload", totals.workload().qualifiedName());
        json.text("kind", totals.workload().kind());
        json.whole("pods", totals.pods());
        json.whole("pendingPodSeconds", totals.pendingPodSeconds());
        json.whole("longestWaitSeconds", totals.longestWait());
        json.whole("disrupted", totals.disrupted());
    }

    private void change(Change change, boolean rounds) {
        json.whole("atSeconds", change.atSeconds());
        json.text("nodeGroup", change.nodeGroup());
        change.purchase().ifPresent(purchase -> {
            json.text("instanceType", purchase.instanceType());
            json.text("capacityType", purchase.capacityType());
        });
        json.whole("delta", change.delta());
        json.text("reason", change.reason().toString());
        json.text("detail", change.detail());
        if (rounds) {
            change.round().ifPresent(round -> json.object("round", () -> PlanJson.writeRound(round, json)));
        }
    }

    private void incident(Incident incident) {
        json.whole("atSeconds", incident.atSeconds());
        json.text("kind", incident.kind().toString());
        json.text("subject", incident.subject());
        json.text("detail", incident.detail());
    }

    private void seed(Measures run) {
        json.whole("seed", run.seed());
        json.number("cost", run.cost());
        json.number("idleCost", run.idleCost());
        json.whole("pendingPodSeconds", run.pendingPodSeconds());
        json.whole("waitingPodSeconds", run.waiting().podSeconds());
        json.whole("waitP99Seconds", run.waiting().p99());
        json.whole("waitMaxSeconds", run.waiting().max());
        json.whole("evictions", run.evictions());
        json.whole("unschedulablePods", run.unschedulable());
        json.number("cpuUtilization", run.utilization().cpu());
        json.number("memoryUtilization", run.utilization().memory());
        indicators(run);
    }

    private void indicators(Measures run) {
        IndicatorFormats.write(
                run.indicators().keySet(), json, indicator -> json.number(indicator.name(), run.value(indicator)));
    }
}
