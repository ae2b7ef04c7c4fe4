package dev.bellows.cli.controllers.podautoscalers;

import dev.bellows.cli.view.controller.ControllerTables;
import dev.bellows.cli.view.controller.ScalingViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Resources;
import java.util.List;

/** The field {@code demand} of {@code simulate -o json}. The fields are a promise: add to them, but change none. */
final class DemandJson {
    private final JsonOutput json;

    private DemandJson(JsonOutput json) {
        this.json = json;
    }

    static void write(List<WorkloadHistory> workloads, JsonOutput json) {
        json.objects("demand", workloads, new DemandJson(json)::workload);
    }

    private void workload(WorkloadHistory history) {
        json.text("workload", history.workload().qualifiedName());
        json.text("kind", history.workload().kind());
        json.objects("autoscalers", history.autoscalers(), autoscaler -> {
            json.text("name", autoscaler.qualifiedName());
            json.text("kind", autoscaler.kind());
        });
        WorkloadHistory.Served served = history.served();
        json.number("requests", served.requests());
        json.number("unservedRequests", served.unserved());
        json.number("unservedShare", ControllerTables.share(served.unserved(), served.requests()));
        json.whole("saturatedSeconds", served.saturatedSeconds());
        json.whole("oomKills", served.oomKills());
        history.backlog().ifPresent(backlog -> json.object("queue", () -> BacklogViews.writeJson(backlog, json)));
        WorkloadHistory.Pods pods = history.pods();
        json.number("meanReplicas", pods.meanReplicas());
        json.whole("peakReplicas", pods.peakReplicas());
        json.whole("lastReplicas", pods.lastReplicas());
        size("lastRequests", pods.lastRequests());
        json.number("cpuUtilization", pods.cpuUtilization());
        json.number("memoryUtilization", pods.memoryUtilization());
        json.whole("resizedPods", pods.resized());
        json.number("cost", history.cost());
        ScalingViews.writeJson(history.scalings(), json);
        json.objects("recommenders", history.recommenders(), this::advice);
    }

    private void advice(WorkloadHistory.Advice advice) {
        json.text("name", advice.name());
        json.flag("acting", advice.acting());
        json.number("meanHourlyWorth", advice.meanHourlyWorth());
        json.number(
                "lastReplicas", advice.lastReplicas().stream().asDoubleStream().findFirst());
        json.objects("lastSizes", advice.lastSizes(), sizing -> {
            json.text("container", sizing.container());
            size("lowerBound", sizing.lowerBound());
            size("target", sizing.target());
            size("upperBound", sizing.upperBound());
            size("uncappedTarget", sizing.uncappedTarget());
        });
        json.text("lastReason", advice.lastReason());
    }

    private void size(String name, Resources amounts) {
        json.object(name, () -> {
            json.number("cpuMillis", amounts.has(Resources.CPU) ? (double) amounts.cpuMillis() : Double.NaN);
            json.number("memoryBytes", amounts.has(Resources.MEMORY) ? (double) amounts.memoryBytes() : Double.NaN);
        });
    }
}
