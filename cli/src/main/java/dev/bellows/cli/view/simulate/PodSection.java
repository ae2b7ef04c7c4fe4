package dev.bellows.cli.view.simulate;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.Simulation.WorkloadTotals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The pods' waits, their disruptions, and the incidents behind them. */
final class PodSection {
    private static final int WORKLOADS_SHOWN = 5;
    private static final int WORKLOADS_NAMED = 3;
    private static final int INCIDENTS_SHOWN = 6;

    private final Simulation simulation;

    PodSection(Simulation simulation) {
        this.simulation = simulation;
    }

    void write(TextPage page) {
        if (simulation.pendingPodSeconds() > 0) {
            writeWaiting(page);
        }
        writeDisruptions(page);
        if (!simulation.incidents().isEmpty()) {
            writeIncidents(page);
        }
    }

    List<Panel> panels() {
        Simulation.Waiting waiting = simulation.waiting();
        List<WorkloadTotals> workloads = simulation.workloads().stream()
                .sorted(Comparator.comparingLong(WorkloadTotals::pendingPodSeconds)
                        .reversed())
                .toList();
        return List.of(
                waiting.delayed() == 0
                        ? Panel.TableCard.halfWide("Waiting", "No pod waited for a node.", new Table())
                        : Panel.TableCard.halfWide(
                                "Waiting",
                                "The time without a node. Pods of negative priority are left out.",
                                waitTimes()),
                Panel.TableCard.halfWide(
                        "What became of the pods",
                        Words.count(simulation.pods().created(), "pod") + " in all, without those of DaemonSets.",
                        outcomes()),
                Panel.TableCard.wide(
                        "Workloads",
                        workloads.isEmpty()
                                ? "There were none."
                                : "Disrupted pods were evicted, preempted or lost with their node.",
                        workloads(workloads)));
    }

    private Table waitTimes() {
        Simulation.Waiting waiting = simulation.waiting();
        Table table = new Table()
                .number("Pods")
                .number("Waited")
                .number("Mean")
                .number("Median")
                .number("90%")
                .number("99%")
                .number("Longest");
        table.row(
                Style.PLAIN,
                Words.number(waiting.pods()),
                Words.number(waiting.delayed()),
                AmountFormats.span(waiting.mean()),
                span(waiting.p50()),
                span(waiting.p90()),
                span(waiting.p99()),
                span(waiting.max()));
        return table;
    }

    private static Table workloads(List<WorkloadTotals> workloads) {
        long longest = workloads.stream()
                .mapToLong(WorkloadTotals::pendingPodSeconds)
                .max()
                .orElse(0);
        Table table = new Table()
                .text("Waited most")
                .number("Pods")
                .number("Disrupted")
                .reportOnly()
                .number("Pod-seconds")
                .number("Longest");
        for (WorkloadTotals totals : workloads) {
            table.row(
                    Style.PLAIN,
                    Words.kindAndName(totals.workload()),
                    Words.number(totals.pods()),
                    Words.number(totals.disrupted()),
                    Words.number(totals.pendingPodSeconds()),
                    span(totals.longestWait()));
            table.bar((double) totals.pendingPodSeconds(), (double) longest);
        }
        return table;
    }

    private Table outcomes() {
        Simulation.PodCounts pods = simulation.pods();
        Table table = new Table().text("").number("Pods");
        Stream.of(
                        Map.entry("Completed", pods.completed()),
                        Map.entry("Deleted", pods.deleted()),
                        Map.entry("Evicted by scale-down", pods.evicted()),
                        Map.entry("Preempted", pods.preempted()),
                        Map.entry("Lost with their node", pods.interrupted()),
                        Map.entry("Running at the end", pods.running()),
                        Map.entry("Pending at the end", pods.pending()))
                .filter(outcome -> outcome.getValue() > 0)
                .forEach(outcome -> {
                    table.row(Style.PLAIN, outcome.getKey(), Words.number(outcome.getValue()));
                    table.bar(outcome.getValue().doubleValue(), (double) pods.created());
                });
        return table;
    }

    private void writeWaiting(TextPage page) {
        Simulation.Waiting waiting = simulation.waiting();
        long fillers = simulation.pendingPodSeconds() - waiting.podSeconds();
        page.heading(
                Style.STRONG,
                "Waiting: " + Words.count(waiting.podSeconds(), "pod-second")
                        + (fillers > 0
                                ? ", and " + Words.number(fillers) + " more by filler pods of negative priority"
                                : ""));
        if (waiting.delayed() > 0) {
            page.table(1, waitTimes());
            page.gap();
        }
        List<WorkloadTotals> waited = workloadsBy(WorkloadTotals::pendingPodSeconds);
        page.table(1, workloads(page.shown(waited, WORKLOADS_SHOWN)));
        page.more(1, waited, WORKLOADS_SHOWN, "workload");
        if (simulation.pods().pending() > 0) {
            page.paragraph(
                    1,
                    Style.PLAIN,
                    Words.count(simulation.pods().pending(), "pod", "is", "are") + " still pending at the end.");
        }
    }

    private void writeDisruptions(TextPage page) {
        Simulation.PodCounts pods = simulation.pods();
        List<String> kinds = new ArrayList<>();
        if (pods.evicted() > 0) {
            kinds.add(Words.count(pods.evicted(), "pod") + " evicted by the node autoscaler");
        }
        if (pods.preempted() > 0) {
            kinds.add(Words.count(pods.preempted(), "pod") + " preempted");
        }
        if (pods.interrupted() > 0) {
            kinds.add(Words.count(pods.interrupted(), "pod") + " lost with a node");
        }
        kinds.addAll(ControllerViews.collect(controller -> controller.disruptions(simulation)));
        page.heading(Style.STRONG, "Disruptions: " + (kinds.isEmpty() ? "none" : Words.list(kinds)));
        List<String> names = workloadsBy(WorkloadTotals::disrupted).stream()
                .map(totals -> totals.workload().qualifiedName() + " (" + Words.number(totals.disrupted()) + ")")
                .toList();
        if (!names.isEmpty()) {
            page.paragraph(1, Style.PLAIN, "Of " + page.names(names, WORKLOADS_NAMED));
        }
    }

    private void writeIncidents(TextPage page) {
        Table table = new Table().number("At").text("What").text("Where").prose("Detail");
        for (Incident incident : page.shown(simulation.incidents(), INCIDENTS_SHOWN)) {
            table.row(
                    Style.PLAIN,
                    AmountFormats.moment(incident.atSeconds()),
                    incident.kind().toString(),
                    incident.subject(),
                    incident.detail());
        }
        page.heading(Style.STRONG, Words.count(simulation.incidents().size(), "incident"));
        page.table(1, table);
        page.more(1, simulation.incidents(), INCIDENTS_SHOWN, "incident");
    }

    /** The workloads that have any of this, most first. */
    private List<WorkloadTotals> workloadsBy(ToLongFunction<WorkloadTotals> figure) {
        return simulation.workloads().stream()
                .filter(totals -> figure.applyAsLong(totals) > 0)
                .sorted(Comparator.comparingLong(figure).reversed())
                .toList();
    }

    private static String span(long seconds) {
        return AmountFormats.span((double) seconds);
    }
}
