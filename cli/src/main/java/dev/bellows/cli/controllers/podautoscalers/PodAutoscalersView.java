package dev.bellows.cli.controllers.podautoscalers;

import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.TimelineColumn;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import java.util.ArrayList;
import java.util.List;

/** What the commands show of the workloads that have a demand or a pod autoscaler. */
public final class PodAutoscalersView implements ControllerView {

    private static final String DEMAND = "demand";

    @Override
    public void writeText(Simulation simulation, TextPage page) {
        DemandSection.write(simulation, page);
    }

    @Override
    public void writeJson(Simulation simulation, JsonOutput json) {
        DemandJson.write(simulation.activity().workloads(), json);
    }

    @Override
    public List<TimelineColumn> csvColumns(Simulation simulation) {
        return simulation.activity().workloads().stream()
                .flatMap(one -> csvColumns(one).stream())
                .toList();
    }

    @Override
    public ChartGroup charts(Simulation simulation) {
        return DemandPanel.of(simulation);
    }

    @Override
    public List<GateMeasure<Summary>> simulationGates() {
        List<GateMeasure<Summary>> gates = new ArrayList<>(List.of(
                GateMeasure.of(
                        "unserved", Indicator.UNSERVED_REQUESTS, DEMAND, GateMeasure.says("# requests went unserved")),
                GateMeasure.of(
                        "unserved",
                        Indicator.UNSERVED_SHARE,
                        DEMAND,
                        GateMeasure.says("#% of the requests went unserved")),
                GateMeasure.of(
                        "saturated", Indicator.SATURATED, DEMAND, GateMeasure.says("a workload was saturated for #s")),
                GateMeasure.of(
                        "oom-kills",
                        Indicator.OOM_KILLS,
                        DEMAND,
                        GateMeasure.says("pods were killed for memory # times"))));
        gates.addAll(BacklogViews.gates());
        return gates;
    }

    private static List<TimelineColumn> csvColumns(WorkloadHistory history) {
        List<TimelineColumn> columns = new ArrayList<>();
        String suffix = ":" + history.workload();
        WorkloadHistory.Course curves = history.course();
        columns.add(new TimelineColumn("demand" + suffix, curves.demand()));
        columns.add(new TimelineColumn("unserved" + suffix, curves.unserved()));
        columns.add(new TimelineColumn("replicas" + suffix, curves.replicas()));
        columns.add(new TimelineColumn("readyPods" + suffix, curves.readyPods()));
        columns.add(new TimelineColumn("cpuRequestMillis" + suffix, curves.cpuRequestMillis()));
        columns.add(new TimelineColumn("memoryRequestBytes" + suffix, curves.memoryRequestBytes()));
        columns.add(new TimelineColumn("cpuUtilization" + suffix, curves.cpuUtilization()));
        columns.add(new TimelineColumn("memoryUtilization" + suffix, curves.memoryUtilization()));
        history.backlog().ifPresent(backlog -> columns.addAll(BacklogViews.csvColumns(backlog, suffix)));
        for (int index = 0; index < history.recommenders().size(); index++) {
            WorkloadHistory.Advice advice = history.recommenders().get(index);
            // By place, as one recommender may be listed twice with other options.
            String by = suffix + ":" + (index + 1);
            columns.add(new TimelineColumn("advisedReplicas" + by, advice.replicas()));
            columns.add(new TimelineColumn("advisedCpuMillis" + by, advice.cpuRequestMillis()));
            columns.add(new TimelineColumn("advisedMemoryBytes" + by, advice.memoryRequestBytes()));
        }
        return columns;
    }
}
