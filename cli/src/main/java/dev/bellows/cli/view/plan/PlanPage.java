package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.controller.Highlights;
import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.html.TruncatedList;
import dev.bellows.cli.view.text.CommitmentNote;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The report of a plan. */
public final class PlanPage {
    private static final int MAX_LOADS = 5000;

    private final Plan plan;
    private final Highlights highlights;
    private final String groupNoun;

    private PlanPage(PlanReport report) {
        plan = report.plan();
        highlights = report.highlights();
        groupNoun = report.groupNoun();
    }

    public static ReportPage of(PlanReport report) {
        PlanPage page = new PlanPage(report);
        Plan plan = report.plan();
        ReportPage document = new ReportPage(
                "plan",
                report.scenario(),
                (report.hasClusterAutoscaler()
                                ? "Expander " + String.join(", ", report.expanders()) + " · seed "
                                : "Seed ")
                        + report.seed());
        DecisionSection decision = new DecisionSection(report);
        page.conclude(document, decision, report);
        document.add(page.figures(report.prices()));
        document.warnOf(plan.diagnostics());
        SavingsSection.panel(report.savings()).ifPresent(document::add);
        decision.panel().ifPresent(document::add);
        report.payers().ifPresent(payers -> document.add(payers.panel()));
        report.autoscalerSections().forEach(section -> section.panels().forEach(document::add));
        report.controllerSections().forEach(section -> section.panels().forEach(document::add));
        PreemptionSection.panel(plan.preempted()).ifPresent(document::add);
        RoundsSection.panel(report).ifPresent(document::add);
        new UnschedulableSection(plan.unschedulable(), plan.nodeGroups().size(), report.groupNoun())
                .panel("No " + report.groupNoun() + " can take them.")
                .ifPresent(document::add);
        BelowCutoffSection.panel(plan.belowCutoff()).ifPresent(document::add);
        page.loads().ifPresent(document::add);

        ScaleDownSection.panel(report).ifPresent(document::add);
        document.creditPrices(report.prices());
        return document;
    }

    private void conclude(ReportPage document, DecisionSection decision, PlanReport report) {
        PriceBasis prices = report.prices();
        Plan.Cost cost = plan.cost();
        double added = cost.hourlyAdded().orElse(0);
        double saved = cost.hourlyRemovable().orElse(0);
        long removable = plan.nodes().stream().filter(NodeVerdict::removable).count();
        long stuck = UnschedulableSection.pods(plan.unschedulable());
        String sentence;
        if (cost.hourlyAfter().isEmpty()) {
            sentence = "The cluster's cost is " + decision.cost();
        } else if (added > 0) {
            sentence = "New nodes add " + CellFormats.aMonth(cost.monthly().added(), prices)
                    + ", which takes the cluster to "
                    + Money.ofMonth(cost.monthly().after());
        } else {
            sentence = "The cluster costs " + CellFormats.aMonth(cost.monthly().after(), prices);
        }
        if (removable > 0) {
            sentence += "; " + Words.count(removable, "node") + " can go"
                    + (saved > 0
                            ? ", saving " + CellFormats.aMonth(cost.monthly().removable(), prices)
                            : "");
        }
        if (stuck > 0) {
            sentence += "; " + Words.count(stuck, "pod") + " cannot run";
        }
        List<String> details = new ArrayList<>(decision.sentences());
        report.savings().stream()
                .findFirst()
                .filter(first -> first.hourlySaving().orElse(0) > 0)
                .ifPresent(first -> details.add(Words.count(first.fixes().size(), "change") + " would free "
                        + Words.count(first.nodes().size(), "node") + " and save "
                        + CellFormats.aMonth(first.monthlySaving(), prices) + "; see what to fix first."));
        cost.commitmentsAfter().ifPresent(use -> details.add("Commitments are " + CommitmentNote.words(use, 1) + "."));
        document.conclude(sentence + ".", stuck > 0 ? Style.BAD : Style.ofCostChange(added - saved), details);
    }

    private Panel figures(PriceBasis prices) {
        Plan.Cost cost = plan.cost();
        long added =
                plan.nodeGroups().stream().mapToLong(DecisionSection::added).sum();
        long grown = plan.nodeGroups().stream()
                .filter(group -> DecisionSection.added(group) > 0)
                .count();
        long stuck = UnschedulableSection.pods(plan.unschedulable());
        long removable = plan.nodes().stream().filter(NodeVerdict::removable).count();
        List<Panel.Figure> figures = new ArrayList<>(List.of(
                CellFormats.monthly(
                        "Cost a month", cost.hourlyAfter(), cost.monthly().after(), prices, Style.PLAIN),
                CellFormats.monthly(
                        "Of that, added",
                        cost.hourlyAdded(),
                        cost.monthly().added(),
                        prices,
                        Style.ofCostChange(cost.hourlyAdded().orElse(0))),
                new Panel.Figure(
                        "Nodes added",
                        Words.number(added),
                        added == 0 ? "no scale-up" : "in " + Words.count(grown, groupNoun)),
                new Panel.Figure(
                        "Pending pods",
                        Words.number(plan.pods().pending()),
                        "of " + Words.number(plan.pods().total()) + "; "
                                + Words.number(plan.pods().fitExisting()) + " fit already"
                                + (plan.pods().fitUpcoming() > 0
                                        ? ", " + Words.number(plan.pods().fitUpcoming()) + " on upcoming nodes"
                                        : "")),
                new Panel.Figure(
                        "Cannot be helped", Words.number(stuck), "pending pods", stuck > 0 ? Style.BAD : Style.PLAIN),
                new Panel.Figure(
                        "Nodes that can go",
                        Words.number(removable),
                        removable > 0 && cost.hourlyRemovable().isPresent()
                                ? "saving " + Money.ofMonth(cost.monthly().removable()) + " a month"
                                : "of " + Words.number(plan.nodes().size()) + " existing")));
        figures.addAll(highlights.figures());
        return new Panel.Figures(figures);
    }

    private Optional<Panel> loads() {
        Map<NodeLoad, Integer> alike = new LinkedHashMap<>();
        plan.loads().stream()
                .sorted(Comparator.comparingDouble(load -> -Math.max(load.cpuShare(), load.memoryShare())))
                .forEach(load -> alike.merge(load, 1, Integer::sum));
        List<Panel.Load> loads = new ArrayList<>();
        alike.forEach((load, count) -> {
            String group = load.nodeGroup().orElse(CellFormats.NO_GROUP);
            loads.add(new Panel.Load(
                    load.name().orElse(Words.number(count) + " new " + group),
                    group,
                    load.pods(),
                    CellFormats.percent(load.cpuShare()),
                    CellFormats.percent(load.memoryShare())));
        });
        TruncatedList<Panel.Load> cut = new TruncatedList<>(loads, MAX_LOADS);
        String note = "Requested over allocatable once the pending pods are placed, fullest first. New nodes that are"
                + " alike share their bars" + cut.note("node") + ".";
        return loads.isEmpty() ? Optional.empty() : Optional.of(new Panel.Loads(note, cut.shown()));
    }
}
