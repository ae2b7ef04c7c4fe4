package dev.bellows.cli.view.simulate;

import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.Chart;
import dev.bellows.cli.view.html.Chart.Plot;
import dev.bellows.cli.view.html.ChartSampler;
import dev.bellows.cli.view.html.EventLog;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.TruncatedList;
import dev.bellows.cli.view.plan.RoundExplainer;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.history.Series;
import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The timeline of a simulation: its charts, and the resizes and incidents to mark. */
final class TimelinePanel {

    /** As many as theme.css has. */
    private static final int COLOURS = 10;

    private static final int DIGITS = 4;

    private final Simulation simulation;

    private TimelinePanel(Simulation simulation) {
        this.simulation = simulation;
    }

    static Panel of(Simulation simulation, RoundExplainer explainer, String title, long maxLogBytes) {
        ChartSampler sampler = new ChartSampler(simulation, ChartSampler.MAX_STEPS, DIGITS);
        List<EventLog.Event> events = Stream.concat(
                        simulation.incidents().stream().map(TimelinePanel::event),
                        simulation.changes().stream().map(change -> event(change, explainer)))
                .sorted(Comparator.comparingLong(EventLog.Event::at))
                .toList();
        return new Panel.Timeline(
                title,
                simulation.start().getEpochSecond(),
                simulation.durationSeconds(),
                sampler.stepSeconds(),
                sampler.lanes(new TimelinePanel(simulation).charts()),
                EventLog.of(events, maxLogBytes));
    }

    private List<Chart> charts() {
        List<Chart> charts = new ArrayList<>();
        charts.add(new Chart("Nodes", Panel.Scale.STACKED, nodes()));
        charts.add(new Chart(
                "Pending pods",
                Panel.Scale.COUNT,
                plot("most at once", "idle", Series.Sample::mostPending).asPeaks(),
                plot("mean", "trouble", Series.Sample::pendingPods)));
        charts.add(new Chart(
                "Requested of allocatable",
                Panel.Scale.SHARE,
                plot("CPU", "series-0", Series.Sample::cpu),
                plot("memory", "series-2", Series.Sample::memory)));
        if (simulation.cost().total().isPresent()) {
            charts.add(new Chart(
                    "Cost",
                    Panel.Scale.AMOUNT,
                    plot("per hour", "series-3", sample -> sample.hourlyCost().orElse(0))));
        }
        return charts;
    }

    /** The groups that had nodes, the most used first; those beyond the colours are added up. */
    private List<Plot> nodes() {
        List<Simulation.Group> groups = simulation.nodeGroups();
        List<Integer> used = IntStream.range(0, groups.size())
                .filter(index -> groups.get(index).peak() > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -groups.get(index).nodeHours()))
                .toList();
        List<Plot> plots = new ArrayList<>();
        for (int index : new TruncatedList<>(used, COLOURS).shown()) {
            plots.add(plot(
                    groups.get(index).name(),
                    "series-" + plots.size(),
                    sample -> sample.nodes().get(index)));
        }
        List<Integer> rest = used.subList(plots.size(), used.size());
        if (!rest.isEmpty()) {
            plots.add(plot(
                    Words.count(rest.size(), "other group"),
                    "idle",
                    sample -> rest.stream().mapToDouble(sample.nodes()::get).sum()));
        }
        UngroupedNodes.curve(simulation)
                .ifPresent(curve -> plots.add(new Plot(CellFormats.NO_GROUP, "ungrouped", curve)));
        return plots;
    }

    private Plot plot(String name, String colour, ToDoubleFunction<Series.Sample> figure) {
        List<Series.Sample> samples = simulation.series().samples();
        return new Plot(name, colour, Curve.of(samples.size(), step -> figure.applyAsDouble(samples.get(step))));
    }

    private static EventLog.Event event(Change change, RoundExplainer explainer) {
        EventLog.Trend trend = switch (change.reason()) {
            case SCALE_UP, MIN_SIZE, REPLACEMENT -> EventLog.Trend.UP;
            case EMPTY, DRAINED, UNDERUTILIZED, DRIFTED, EXPIRED -> EventLog.Trend.DOWN;
            case REFUSED, TIMED_OUT, INTERRUPTED -> EventLog.Trend.TROUBLE;
        };
        String what = switch (change.reason()) {
            case SCALE_UP -> "Scale-up";
            case MIN_SIZE -> "Up to minSize";
            case EMPTY, DRAINED, REFUSED, REPLACEMENT, UNDERUTILIZED, DRIFTED, EXPIRED, INTERRUPTED ->
                change.reason().toString();
            case TIMED_OUT -> "Timed out";
        };
        String delta = change.delta() == 0 ? "" : (change.delta() > 0 ? " +" : " ") + Words.number(change.delta());
        return new EventLog.Event(
                change.atSeconds(),
                trend,
                what,
                TimelineSection.subject(change) + delta,
                change.detail(),
                change.round().map(explainer::explanation));
    }

    private static EventLog.Event event(Incident incident) {
        String what = switch (incident.kind()) {
            case OUT_OF_CAPACITY -> "Out of capacity";
            case INTERRUPTION -> "Interruption";
            case ZONE_OUTAGE -> "Zone outage";
            case PRICE_CHANGE -> "Price change";
            case DRAIN_FAILED -> "Drain failed";
        };
        EventLog.Trend trend =
                incident.kind() == Incident.Kind.PRICE_CHANGE ? EventLog.Trend.OTHER : EventLog.Trend.TROUBLE;
        return new EventLog.Event(incident.atSeconds(), trend, what, incident.subject(), incident.detail());
    }
}
