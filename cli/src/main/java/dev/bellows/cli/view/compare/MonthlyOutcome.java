package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Estimate;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;

/** What the first-ranked setting comes to in a month, against the baseline: the lead of a report or a comment. */
final class MonthlyOutcome {
    private final Comparison comparison;
    private final Comparison.Row best;
    private final Optional<Estimate> change;

    MonthlyOutcome(Comparison comparison) {
        this.comparison = comparison;
        best = comparison.best();
        change = best.given() == 0 ? Optional.empty() : best.fromBaseline().flatMap(Comparison.Difference::cost);
    }

    String sentence() {
        String name = new SettingNames(comparison).full(best);
        String lead = comparison.rows().size() == 1
                ? "With " + name + ", the cluster"
                : (best.given() == 0 ? "The baseline, " + name + "," : name) + " ranks first and";
        if (best.cost().isEmpty()) {
            return lead + " has no known cost, as a node has no price.";
        }
        return lead + " costs "
                + CellFormats.aMonth(
                        best.monthlyCost(), best.setting().scenario().prices())
                + change.map(this::against).orElse("") + cheapest() + ".";
    }

    /** Rank goes by harm first, so the lowest bill can be another setting's. */
    private String cheapest() {
        return comparison.rows().stream()
                .filter(row -> row.cost().isPresent() && monthly(row) < monthly(best))
                .min(Comparator.comparingDouble(MonthlyOutcome::monthly))
                .map(row -> "; " + new SettingNames(comparison).full(row) + " costs " + Money.ofMonth(row.monthlyCost())
                        + ", but does more harm")
                .orElse("");
    }

    Style style() {
        return change.filter(known -> !known.withinNoise() && !comparison.unproven(best))
                .map(known -> Style.ofCostChange(known.mean()))
                .orElse(Style.PLAIN);
    }

    private String against(Estimate gap) {
        if (ComparisonVerdict.isZero(gap)) {
            return ", the same as the baseline";
        }
        double more = monthly(best) - monthly(comparison.baseline());
        return ", " + Money.ofMonth(OptionalDouble.of(Math.abs(more))) + (more > 0 ? " more" : " less")
                + " than the baseline" + (gap.withinNoise() ? ", which is within the noise" : "")
                + BacktestNote.mark(comparison.unproven(best));
    }

    private static double monthly(Comparison.Row row) {
        return row.monthlyCost().orElseThrow();
    }
}
