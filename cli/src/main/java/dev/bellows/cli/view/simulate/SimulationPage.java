package dev.bellows.cli.view.simulate;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.html.EventLog;
import dev.bellows.cli.view.html.PageData;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.html.TruncatedList;
import dev.bellows.cli.view.plan.RoundExplainer;
import dev.bellows.cli.view.plan.UnschedulableSection;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.CommitmentNote;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Runs;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** The report of a simulation: the means over its seeds, and the first one over time. */
public final class SimulationPage {
    private static final int MAX_NODES = 10_000;
    private static final int MIN_LOG_BYTES = 300_000;

    private SimulationPage() {}

    public static ReportPage of(SimulationReport report) {
        Runs runs = report.runs();
        Simulation first = runs.first();
        RoundExplainer explainer = new RoundExplainer(report.groups(), report.seed(), Detail.BRIEF);
        String seeds = AmountFormats.seeds(report.seed(), runs.count());
        ReportPage document = new ReportPage(
                "simulate",
                report.scenario(),
                AmountFormats.span((double) first.durationSeconds()) + autoscalers(report)
                        + " · "
                        + (runs.count() == 1
                                ? seeds
                                : "means of " + seeds + " with 95% intervals; the charts and tables show the first"));
        conclude(document, report);
        document.add(figures(report));
        document.warnOf(runs.diagnostics());
        List<Panel.Picker> groups = ChartGroup.panels(
                Stream.concat(
                                report.backtestSection().map(BacktestSection::charts).stream(),
                                ControllerViews.ALL.stream().map(controller -> controller.charts(first)))
                        .toList(),
                first);
        long taken = PageData.size(groups);
        String title = runs.count() == 1 ? "Over time" : "Seed " + report.seed() + " over time";
        document.add(TimelinePanel.of(first, explainer, title, Math.max(MIN_LOG_BYTES, EventLog.MAX_BYTES - taken)));
        groups.forEach(document::add);
        new UnschedulableSection(first.unschedulable(), first.nodeGroups().size())
                .panel("They are pending at the end, and no node group can take them.")
                .ifPresent(document::add);
        if (!first.nodes().isEmpty()) {
            document.add(lifetimes(first.nodes()));
        }
        if (runs.count() > 1) {
            document.add(new EstimateSection(report).panel());
        }
        new CostSection(report).panels().forEach(document::add);
        new PodSection(first).panels().forEach(document::add);
        document.creditPrices(report.prices());
        return document;
    }

    private static void conclude(ReportPage document, SimulationReport report) {
        Summary summary = report.runs().summary();
        double stuck = summary.unschedulable().mean();
        String money = summary.cost()
                .map(cost -> "At this rate the cluster costs "
                        + CellFormats.aMonth(summary.monthlyCost(), report.prices())
                        + summary.idleCost()
                                .filter(idle -> cost.mean() > 0)
                                .map(idle -> ", and " + Words.percent(idle.mean() / cost.mean())
                                        + " of that pays for idle room")
                                .orElse(""))
                .orElseGet(() -> "The cost is unknown: " + report.unpriced());
        document.conclude(
                money + (stuck > 0 ? "; " + AmountFormats.count(stuck, "pod") + " cannot run." : "."),
                stuck > 0 ? Style.BAD : Style.PLAIN,
                Stream.concat(
                                Stream.concat(
                                        Stream.of(new Headline(report).sentence() + "."),
                                        report.backtestSection().stream()
                                                .flatMap(section -> section.sentences().stream())),
                                report
                                        .simulation()
                                        .cost()
                                        .commitments()
                                        .filter(use -> report.runs().count() == 1)
                                        .map(use ->
                                                "Commitments are " + CommitmentNote.words(use, report.hours()) + ".")
                                        .stream())
                        .toList());
    }

    private static String autoscalers(SimulationReport report) {
        boolean onlyPools = report.groups().isEmpty()
                && !report.simulation().activity().nodePools().isEmpty();
        return onlyPools ? "" : " · expander " + String.join(", ", report.expanders());
    }

    private static Panel figures(SimulationReport report) {
        Runs runs = report.runs();
        Summary summary = runs.summary();
        List<Panel.Figure> figures = new ArrayList<>();
        figures.add(summary.cost()
                .map(cost -> figure(
                        "Cost over " + AmountFormats.span((double) runs.first().durationSeconds())
                                + CellFormats.currency(report.prices()),
                        cost,
                        AmountFormats.money(cost.mean()),
                        Money.ofMonth(summary.monthlyCost()) + " a month"))
                .orElse(new Panel.Figure("Cost", CellFormats.UNKNOWN, report.unpriced(), Style.FAINT)));
        double total = summary.cost().map(Estimate::mean).orElse(0.0);
        summary.idleCost()
                .map(idle -> figure(
                        "Idle cost",
                        idle,
                        AmountFormats.money(total),
                        total > 0 ? Words.percent(idle.mean() / total) + " of the cost" : ""))
                .ifPresent(figures::add);
        String gpu = runs.first().utilization().gpu().isPresent()
                ? ", GPU "
                        + Words.percent(
                                summary.estimate(run -> run.utilization().gpu().orElse(0))
                                        .mean())
                : "";
        figures.add(figure(
                "CPU requested",
                summary.cpuUtilization(),
                AmountFormats::percent,
                "memory " + Words.percent(summary.memoryUtilization().mean()) + gpu));
        figures.add(figure(
                "Waiting, pod-seconds",
                summary.waiting(),
                AmountFormats::mean,
                AmountFormats.mean(
                                summary.estimate(run -> (double) run.waiting().delayed())
                                        .mean()) + " of "
                        + AmountFormats.mean(
                                summary.estimate(run -> (double) run.waiting().pods())
                                        .mean()) + " pods"));
        figures.add(figure(
                "99% of waits within",
                summary.waitP99(),
                AmountFormats::span,
                "the longest " + AmountFormats.span(summary.waitMax().mean())));
        figures.add(figure("Evictions", summary.evictions(), AmountFormats::mean, "by scale-down"));
        figures.addAll(harms(summary));
        figures.addAll(report.highlights().figures());
        if (summary.unschedulable().mean() > 0) {
            figures.add(new Panel.Figure(
                    "Cannot be helped",
                    AmountFormats.estimate(summary.unschedulable(), AmountFormats::mean),
                    "pods at the end",
                    Style.BAD));
        }
        return new Panel.Figures(figures);
    }

    /** Failures go below the latency that they qualify. */
    private static List<Panel.Figure> harms(Summary summary) {
        List<Indicator> harms = summary.indicators().stream()
                .filter(indicator -> indicator.harm() && indicator.subject().isEmpty())
                .toList();
        List<Indicator> notes =
                harms.stream().flatMap(harm -> harm.outrankedBy().stream()).toList();
        return harms.stream()
                .filter(harm -> !notes.contains(harm))
                .map(harm -> figure(
                        harm.label(),
                        summary.indicator(harm).orElseThrow(),
                        IndicatorFormats.format(harm),
                        harm.outrankedBy()
                                .flatMap(summary::indicator)
                                .map(failed -> IndicatorFormats.share(failed.mean()) + " failed")
                                .orElse("")))
                .toList();
    }

    private static Panel.Figure figure(String label, Estimate estimate, DoubleFunction<String> words, String note) {
        return new Panel.Figure(label, AmountFormats.estimate(estimate, words), note);
    }

    private static Panel lifetimes(List<NodeLife> nodes) {
        TruncatedList<NodeLife> cut = new TruncatedList<>(nodes, MAX_NODES);
        Map<String, Integer> groups = new LinkedHashMap<>();
        List<Panel.Lifetime> lifetimes = new ArrayList<>();
        for (NodeLife node : cut.shown()) {
            lifetimes.add(new Panel.Lifetime(
                    node.name(),
                    groups.computeIfAbsent(node.nodeGroup().orElse(CellFormats.NO_GROUP), ignored -> groups.size()),
                    node.requestedAt(),
                    node.readyAt(),
                    node.endedAt(),
                    CellFormats.percent(node.cpuShare()),
                    CellFormats.percent(node.memoryShare())));
        }
        String note = "One bar for each of " + Words.count(nodes.size(), "node") + cut.note("node")
                + ", coloured by how much of it was requested on average. It follows the zoom above.";
        return new Panel.Lifetimes(note, List.copyOf(groups.keySet()), lifetimes);
    }
}
