package dev.bellows.cli.view.simulate;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.CommitmentNote;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Simulation;
import java.util.stream.Collectors;

/** The answer: what it cost and how long pods waited, and with several runs how sure that is. */
final class Headline {

    private final SimulationReport report;
    private final Summary summary;

    Headline(SimulationReport report) {
        this.report = report;
        this.summary = report.runs().summary();
    }

    String sentence() {
        int runs = report.runs().count();
        return "Over " + AmountFormats.span((double) report.simulation().durationSeconds()) + ": " + cost() + harm()
                + ", and " + waiting() + (runs > 1 ? " (means of " + runs + " runs)" : "");
    }

    void write(TextPage page) {
        int runs = report.runs().count();
        page.heading(Style.STRONG, sentence());
        page.gap();
        Table facts = new Table().text("").prose("");
        facts.row(
                Style.PLAIN, "Cost:", summary.cost().map(this::rates).orElseGet(() -> "unknown: " + report.unpriced()));
        if (runs == 1) {
            CommitmentNote.addTo(facts, report.simulation().cost().commitments(), report.hours());
            facts.row(Style.PLAIN, "Waiting:", waits(report.simulation().waiting()));
        }
        if (summary.unschedulable().mean() > 0) {
            facts.row(
                    Style.BAD,
                    "Stuck:",
                    AmountFormats.count(summary.unschedulable().mean(), "pod")
                            + " at the end, which no scale-up would help");
        }
        report.highlights().addFactsTo(facts);
        PriceNote.words(report.prices()).ifPresent(source -> facts.row(Style.FAINT, "Prices:", source));
        page.table(1, facts);
        PriceNote.writeSources(report.prices(), page);
        if (runs > 1) {
            new EstimateSection(report).write(page);
        }
    }

    private String cost() {
        return summary.cost()
                .map(cost ->
                        "the cluster costs " + AmountFormats.money(cost.mean()).apply(cost.mean()))
                .orElse("the cost is unknown");
    }

    /** Each measure of harm to the whole cluster, where there is any. Then what the controllers add. */
    private String harm() {
        return summary.indicators().stream()
                        .filter(indicator ->
                                indicator.harm() && indicator.subject().isEmpty())
                        .flatMap(indicator -> summary.indicator(indicator).filter(harm -> harm.mean() > 0).stream()
                                .map(harm -> ", " + IndicatorFormats.noun(indicator) + " is "
                                        + IndicatorFormats.format(indicator).apply(harm.mean())))
                        .collect(Collectors.joining())
                + report.highlights().clauses().stream()
                        .map(clause -> ", " + clause)
                        .collect(Collectors.joining());
    }

    private String waiting() {
        double longest = summary.waitMax().mean();
        return longest == 0 ? "no pod waits" : "pods wait up to " + AmountFormats.span(longest);
    }

    private String rates(Estimate cost) {
        return Money.phrase(cost.mean() / report.hours(), summary.monthlyCost())
                + summary.idleCost()
                        .filter(idle -> cost.mean() > 0)
                        .map(idle -> "; " + Words.percent(idle.mean() / cost.mean()) + " of it pays for idle room")
                        .orElse("");
    }

    private static String waits(Simulation.Waiting waiting) {
        if (waiting.delayed() == 0) {
            return waiting.pods() == 0 ? "no pod needed a node" : "every pod found a node at once";
        }
        return Words.number(waiting.delayed()) + " of " + Words.count(waiting.pods(), "pod") + " waited for a node, "
                + AmountFormats.span((double) waiting.podSeconds() / waiting.delayed()) + " each on average";
    }
}
