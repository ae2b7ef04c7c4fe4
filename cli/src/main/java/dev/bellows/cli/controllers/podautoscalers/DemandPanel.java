package dev.bellows.cli.controllers.podautoscalers;

import dev.bellows.cli.view.html.Chart;
import dev.bellows.cli.view.html.Chart.Plot;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.WorkloadHistory.Advice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The workloads that have a demand or a pod autoscaler, as a {@link ChartGroup}. */
final class DemandPanel {
    /** Those of theme.css that stand out from what ran. */
    private static final List<String> ADVICE_COLOURS = List.of("series-1", "series-3", "series-4", "series-6");

    private DemandPanel() {}

    static ChartGroup of(Simulation simulation) {
        return WorkloadTables.of(simulation)
                .charts(
                        "Demand and pod autoscalers",
                        "The most unserved first; click one for its charts. Use of CPU and memory is against the pods' requests.",
                        DemandPanel::charts,
                        history -> history.recommenders().isEmpty() ? List.of() : List.of(recommenders(history)));
    }

    private static List<Chart> charts(WorkloadHistory history) {
        WorkloadHistory.Course curves = history.course();
        List<Chart> charts = new ArrayList<>(
                history.backlog().isPresent()
                        ? BacklogViews.charts(history)
                        : List.of(new Chart(
                                "Requests a second",
                                Panel.Scale.AMOUNT,
                                new Plot("demand", "series-0", curves.demand()),
                                new Plot("unserved", "trouble", curves.unserved()))));
        charts.addAll(podCharts(history));
        return charts;
    }

    private static List<Chart> podCharts(WorkloadHistory history) {
        WorkloadHistory.Course curves = history.course();
        return List.of(
                new Chart(
                        "Replicas",
                        Panel.Scale.COUNT,
                        withAdvice(
                                history,
                                Advice::replicas,
                                new Plot("wanted", "down", curves.replicas()),
                                new Plot("ready", "series-0", curves.readyPods()))),
                new Chart(
                        "CPU request of a pod, millicores",
                        Panel.Scale.COUNT,
                        withAdvice(
                                history,
                                Advice::cpuRequestMillis,
                                new Plot("requested", "series-0", curves.cpuRequestMillis()))),
                new Chart(
                        "Memory request of a pod, MiB",
                        Panel.Scale.COUNT,
                        withAdvice(
                                        history,
                                        Advice::memoryRequestBytes,
                                        new Plot("requested", "series-2", curves.memoryRequestBytes()))
                                .stream()
                                .map(plot -> plot.over(WorkloadTables.MEBIBYTE))
                                .toList()),
                new Chart(
                        "Used of requested",
                        Panel.Scale.SHARE,
                        new Plot("CPU", "series-0", curves.cpuUtilization()),
                        new Plot("memory", "series-2", curves.memoryUtilization())));
    }

    /** What ran, and beside it each recommender that ever advised on it. */
    private static List<Plot> withAdvice(WorkloadHistory history, Function<Advice, Curve> advised, Plot... ran) {
        List<Plot> plots = new ArrayList<>(List.of(ran));
        for (int index = 0; index < history.recommenders().size(); index++) {
            Advice advice = history.recommenders().get(index);
            Curve curve = advised.apply(advice);
            if (IntStream.range(0, curve.size()).anyMatch(step -> !Double.isNaN(curve.at(step)))) {
                String name = advice.name() + (advice.acting() ? " (acts)" : " (advises)");
                plots.add(new Plot(name, ADVICE_COLOURS.get(index % ADVICE_COLOURS.size()), curve).asDashed());
            }
        }
        return plots;
    }

    private static Panel recommenders(WorkloadHistory history) {
        return Panel.TableCard.wide(
                "Recommenders of " + WorkloadTables.name(history),
                "Their last advice, and what the pods that they advised were worth. Dashed lines above show it"
                        + " over time. " + WorkloadTables.caveat(history),
                WorkloadTables.recommenders(history));
    }
}
