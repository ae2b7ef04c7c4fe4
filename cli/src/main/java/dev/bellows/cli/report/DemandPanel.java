package dev.bellows.cli.report;

import dev.bellows.cli.render.Amounts;
import dev.bellows.cli.render.Readings;
import dev.bellows.cli.render.Words;
import dev.bellows.cli.report.Subject.Chart;
import dev.bellows.cli.report.Subject.Plot;
import dev.bellows.cli.simulate.Workloads;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.Scaling;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.WorkloadHistory.Advice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The workloads that have a demand or a pod autoscaler, as a {@link SubjectGroup}. */
final class DemandPanel {
    private static final List<String> HEADERS = List.of(
            "Workload",
            "By",
            "Requests",
            "Unserved",
            "Share",
            "Saturated",
            "Mean pods",
            "Peak",
            "Last",
            "Last requests",
            "CPU used",
            "Memory used",
            "OOM kills",
            "Resized",
            "Cost");

    /** Those of theme.css that stand out from what ran. */
    private static final List<String> ADVICE_COLOURS = List.of("series-1", "series-3", "series-4", "series-6");

    private DemandPanel() {}

    static SubjectGroup of(Simulation simulation) {
        return new SubjectGroup(
                "Demand and pod autoscalers",
                "The most unserved first; click one for its charts. Use is against the pods' requests.",
                "ll" + "r".repeat(HEADERS.size() - 2),
                HEADERS,
                "Scalings",
                Workloads.worstFirst(simulation).stream()
                        .map(history -> new Subject(
                                Workloads.name(history),
                                row(history),
                                charts(history),
                                history.recommenders().isEmpty() ? List.of() : List.of(recommenders(history)),
                                history.scalings().stream()
                                        .map(DemandPanel::item)
                                        .toList()))
                        .toList());
    }

    private static Grid.Row row(WorkloadHistory history) {
        WorkloadHistory.Served served = history.served();
        WorkloadHistory.Pods pods = history.pods();
        return Grid.Row.of(
                Workloads.name(history),
                Workloads.autoscalers(history),
                Amounts.mean(served.requests()),
                Amounts.mean(served.unserved()),
                Readings.share(Workloads.unservedShare(served)),
                Amounts.span((double) served.saturatedSeconds()),
                Words.fixed(pods.meanReplicas(), 1),
                Words.number(pods.peakReplicas()),
                Words.number(pods.lastReplicas()),
                Workloads.size(pods.lastRequests()),
                Workloads.used(pods.cpuUtilization()),
                Workloads.used(pods.memoryUtilization()),
                Words.number(served.oomKills()),
                Words.number(pods.resized()),
                Cells.money(history.cost()));
    }

    private static List<Chart> charts(WorkloadHistory history) {
        WorkloadHistory.Course course = history.course();
        return List.of(
                new Chart(
                        "Requests a second",
                        Panel.Scale.AMOUNT,
                        new Plot("demand", "series-0", course.demand()),
                        new Plot("unserved", "trouble", course.unserved())),
                new Chart(
                        "Replicas",
                        Panel.Scale.COUNT,
                        withAdvice(
                                history,
                                Advice::replicas,
                                new Plot("wanted", "down", course.replicas()),
                                new Plot("ready", "series-0", course.readyPods()))),
                new Chart(
                        "CPU request of a pod, millicores",
                        Panel.Scale.COUNT,
                        withAdvice(
                                history,
                                Advice::cpuRequestMillis,
                                new Plot("requested", "series-0", course.cpuRequestMillis()))),
                new Chart(
                        "Memory request of a pod, MiB",
                        Panel.Scale.COUNT,
                        withAdvice(
                                        history,
                                        Advice::memoryRequestBytes,
                                        new Plot("requested", "series-2", course.memoryRequestBytes()))
                                .stream()
                                .map(plot -> plot.over(Workloads.MEBIBYTE))
                                .toList()),
                new Chart(
                        "Used of requested",
                        Panel.Scale.SHARE,
                        new Plot("CPU", "series-0", course.cpuUtilization()),
                        new Plot("memory", "series-2", course.memoryUtilization())));
    }

    /** What ran, and beside it each recommender that ever advised on it. */
    private static List<Plot> withAdvice(WorkloadHistory history, Function<Advice, Curve> advised, Plot... ran) {
        List<Plot> plots = new ArrayList<>(List.of(ran));
        for (int index = 0; index < history.recommenders().size(); index++) {
            Advice advice = history.recommenders().get(index);
            Curve curve = advised.apply(advice);
            if (IntStream.range(0, curve.size()).anyMatch(step -> !Double.isNaN(curve.at(step)))) {
                String name = advice.name() + (advice.acting() ? " (acts)" : " (advises)");
                plots.add(new Plot(name, ADVICE_COLOURS.get(index % ADVICE_COLOURS.size()), curve, true));
            }
        }
        return plots;
    }

    private static Panel recommenders(WorkloadHistory history) {
        List<Grid.Row> rows = history.recommenders().stream()
                .map(advice -> new Grid.Row(advice.acting() ? Tone.GOOD : Tone.PLAIN, Workloads.advice(advice)))
                .toList();
        return new Grid("llrrrl", List.of("Name", "Role", "Replicas", "Requests", "Mean per hour", "Last reason"), rows)
                .wide(
                        "Recommenders of " + Workloads.name(history),
                        "Their last advice, and what the pods that they advised were worth. Dashed lines above show it"
                                + " over time.");
    }

    private static Log.Item item(Scaling scaling) {
        String pods = Words.count(scaling.pods(), "pod");
        return switch (scaling.kind()) {
            case SCALED_UP -> item(scaling, Log.Trend.UP, "Scaled up", "to " + pods);
            case SCALED_DOWN -> item(scaling, Log.Trend.DOWN, "Scaled down", "to " + pods);
            case RESIZED -> item(scaling, Log.Trend.OTHER, "Resized", pods);
            case OOM_KILLED -> item(scaling, Log.Trend.TROUBLE, "OOM kill", pods);
        };
    }

    private static Log.Item item(Scaling scaling, Log.Trend trend, String what, String pods) {
        return new Log.Item(scaling.atSeconds(), trend, what, pods, scaling.detail(), Optional.empty());
    }
}
