package dev.bellows.cli.view.optimize;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Outline;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.scenarios.Optimization;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.Setup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The report of an optimisation: the saving, and then all that the text says. */
public final class OptimizationPage {
    private final Optimization result;
    private final PriceBasis prices;
    private final List<String> sentences = new ArrayList<>();
    private final List<String> details = new ArrayList<>();
    private final List<Panel.Figure> figures = new ArrayList<>();
    private double hourlySaving;

    private OptimizationPage(Optimization result) {
        this.result = result;
        prices = result.prices();
    }

    public static ReportPage of(Scenario scenario, Optimization result) {
        OptimizationPage page = new OptimizationPage(result);
        if (!result.hasOnlyNodePools()) {
            page.addNodeGroups(
                    result.recommended(), scenario.cluster().billing().caps());
        }
        result.nodePools().ifPresent(page::addNodePools);
        ReportPage document = new ReportPage(
                "optimize",
                scenario.name(),
                scenario.timeline()
                                .map(timeline -> "Simulated for "
                                        + AmountFormats.span(
                                                (double) timeline.duration().toSeconds()))
                                .orElse("Planned")
                        + " · seed " + scenario.seed());
        BacktestNote.sentence(result.backtest(), OptimizationText.anyUnproven(result))
                .ifPresent(page.details::add);
        document.conclude(String.join(" ", page.sentences), page.savingStyle(page.hourlySaving), page.details);
        document.add(new Panel.Figures(page.figures));
        document.warnOf(result.diagnostics());
        Outline.of(Detail.FULL, text -> OptimizationText.writeAnswer(scenario, result, text))
                .forEach(section -> document.add(Panel.Article.of(section)));
        document.creditPrices(result.prices());
        return document;
    }

    private void addNodeGroups(Recommendation recommended, CappedHours caps) {
        Setup setup = recommended.setup();
        if (!OptimizationText.hasToday(recommended)) {
            sentences.add("The recommended node groups come to " + aMonth(setup.monthlyCost()) + ".");
            figure("Recommended, a month", setup.hourlyCost(), setup.monthlyCost(), Style.PLAIN);
        } else if (recommended.beatsToday()) {
            hourlySaving = recommended.hourlySaving().orElse(0);
            int helped = recommended.today().unschedulablePods()
                    - recommended.setup().unschedulablePods();
            sentences.add("The recommended setup " + change(recommended)
                    + BacktestNote.mark(result.unproven(recommended.setup()))
                    + (helped > 0 ? ", and runs " + Words.count(helped, "more pod") : "") + ".");
            figure(baselineName(recommended), recommended.hourlyBaseline(), recommended.monthlyBaseline(), Style.PLAIN);
            figure("Recommended, a month", setup.hourlyCost(), setup.monthlyCost(), Style.PLAIN);
            savingFigure(recommended);
            if (OptimizationText.movesPods(recommended)) {
                details.add("That takes " + OptimizationText.MOVING_PODS + ".");
            }
        } else {
            sentences.add("Keep today's setup, at " + aMonth(recommended.monthlyBaseline())
                    + (recommended.nodesRemovedAnyway() > 0 ? " after scale-down" : "")
                    + ": nothing that was tried beats it safely.");
            figure(baselineName(recommended), recommended.hourlyBaseline(), recommended.monthlyBaseline(), Style.PLAIN);
        }
        stuck((recommended.beatsToday() || !OptimizationText.hasToday(recommended)
                        ? recommended.setup()
                        : recommended.today())
                .unschedulablePods());
        figure(
                "Lower bound, a month",
                OptionalDouble.of(recommended.lowerBound()),
                OptimizationText.monthlyBound(recommended, caps),
                Style.PLAIN);
    }

    private static String baselineName(Recommendation recommended) {
        return recommended.nodesRemovedAnyway() > 0 ? "Today after scale-down, a month" : "Today, a month";
    }

    private String change(Recommendation recommended) {
        if (hourlySaving == 0) {
            return "comes to " + aMonth(recommended.setup().monthlyCost());
        }
        return (hourlySaving > 0 ? "saves " : "adds ") + aMonth(size(recommended.monthlySaving())) + ", from "
                + Money.ofMonth(recommended.monthlyBaseline()) + " to "
                + Money.ofMonth(recommended.setup().monthlyCost());
    }

    private void addNodePools(NodePoolCosts pools) {
        Optional<NodePoolCosts.Constraint> dearest = pools.constraints().stream()
                .filter(constraint -> constraint.hourlySaving().orElse(0) > 0)
                .max(Comparator.comparingDouble(
                        constraint -> constraint.hourlySaving().orElse(0)));
        sentences.add("With today's NodePools the cluster comes to "
                + aMonth(pools.today().monthlyCost())
                + dearest.map(constraint -> "; lifting one constraint of " + constraint.nodePool() + " saves "
                                + aMonth(Money.monthOf(constraint.hourlySaving()))
                                + BacktestNote.mark(result.unproven(constraint)))
                        .orElse("")
                + ".");
        figure(
                "With today's NodePools, a month",
                pools.today().hourlyCost(),
                pools.today().monthlyCost(),
                Style.PLAIN);
        dearest.ifPresent(constraint -> figure(
                "One constraint lifted saves, a month",
                constraint.hourlySaving(),
                Money.monthOf(constraint.hourlySaving()),
                result.unproven(constraint) ? Style.PLAIN : Style.GOOD));
        if (result.hasOnlyNodePools()) {
            stuck(pools.today().unschedulablePods());
            OptionalDouble bound = OptionalDouble.of(result.recommended().lowerBound());
            figure("Lower bound, a month", bound, Money.monthOf(bound), Style.PLAIN);
        }
    }

    private void savingFigure(Recommendation recommended) {
        recommended
                .hourlySaving()
                .ifPresent(known -> figure(
                        known < 0 ? "Added, a month" : "Saved, a month",
                        OptionalDouble.of(Math.abs(known)),
                        size(recommended.monthlySaving()),
                        savingStyle(known)));
    }

    private static OptionalDouble size(OptionalDouble amount) {
        return amount.stream().map(Math::abs).findFirst();
    }

    private Style savingStyle(double saving) {
        return result.unproven(result.recommended().setup()) ? Style.PLAIN : Style.ofCostChange(-saving);
    }

    private void stuck(int pods) {
        if (pods > 0) {
            sentences.add(Words.count(pods, "pod") + " cannot run.");
        }
    }

    private void figure(String label, OptionalDouble hourly, OptionalDouble monthly, Style style) {
        figures.add(CellFormats.monthly(label, hourly, monthly, prices, style));
    }

    private String aMonth(OptionalDouble monthly) {
        return monthly.isPresent() ? CellFormats.aMonth(monthly, prices) : "an unknown cost";
    }
}
