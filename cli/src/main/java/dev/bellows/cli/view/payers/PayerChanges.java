package dev.bellows.cli.view.payers;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.model.CappedHours;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Who pays for an hour without a change and with it. A side is absent if one of its nodes has no price. */
public record PayerChanges(
        CostBy by,
        Optional<CostSplit> before,
        Optional<CostSplit> after,
        double hoursBilledBefore,
        double hoursBilledAfter) {

    /** A difference that would be shown as 0.00 a month. */
    private static final double NEGLIGIBLE = 0.005 / CappedHours.HOURS_PER_MONTH;

    private String heading() {
        return "Cost by " + PayerWords.noun(by);
    }

    public void write(TextPage page) {
        page.heading(Style.STRONG, heading());
        if (delta().isPresent()) {
            page.table(1, table(page.detail(), PayerSection.PAYERS_SHOWN));
        } else {
            page.paragraph(1, Style.PLAIN, PayerWords.UNKNOWN);
        }
    }

    /** Adds the field {@code costBy} to the object that is open. */
    public void writeJson(JsonOutput json) {
        json.object("costBy", () -> {
            json.text("by", by.toString());
            json.object("before", () -> PayerSection.writeParts(before, json));
            json.object("after", () -> PayerSection.writeParts(after, json));
            json.object("delta", () -> PayerSection.writeParts(delta(), json));
        });
    }

    private Optional<CostSplit> delta() {
        return before.flatMap(old -> after.map(changed -> changed.minus(old)));
    }

    /** The payers whose cost moves most come first. */
    private Table table(Detail detail, int limit) {
        Table table = new Table()
                .text(PayerWords.header(by))
                .number("Before, an hour")
                .number("After")
                .number("Change")
                .number("Change a month");
        Optional<CostSplit> delta = delta();
        if (delta.isEmpty()) {
            return table;
        }
        Map<String, Double> changes = delta.get().payers();
        List<String> names = new ArrayList<>(changes.keySet());
        names.sort(Comparator.<String>comparingLong(name -> -(long) (Math.abs(costOf(name, delta.get())) / NEGLIGIBLE))
                .thenComparingDouble(name -> -costOf(name, after.orElseThrow())));
        List<String> shown = detail.shown(names, limit);
        shown.forEach(name -> row(table, name, side -> costOf(name, side)));
        List<String> rest = names.subList(shown.size(), names.size());
        if (!rest.isEmpty()) {
            row(
                    table,
                    PayerWords.more(rest.size()),
                    side -> rest.stream()
                            .mapToDouble(name -> costOf(name, side))
                            .sum());
        }
        if (by.labelKey().isPresent()) {
            row(table, PayerWords.unlabelled(by), CostSplit::unlabelled);
        }
        row(table, PayerWords.IDLE, CostSplit::idle);
        if (before.orElseThrow().unusedCommitment() + after.orElseThrow().unusedCommitment() > 0) {
            row(table, PayerWords.UNUSED_COMMITMENT, CostSplit::unusedCommitment);
        }
        row(table, PayerWords.TOTAL, CostSplit::total);
        return table;
    }

    private static double costOf(String payer, CostSplit split) {
        return split.payers().getOrDefault(payer, 0.0);
    }

    private void row(Table table, String name, ToDoubleFunction<CostSplit> part) {
        double old = part.applyAsDouble(before.orElseThrow());
        double changed = part.applyAsDouble(after.orElseThrow());
        OptionalDouble size = OptionalDouble.of(Math.abs(changed - old));
        String sign = changed < old ? "-" : "+";
        double month = changed * hoursBilledAfter - old * hoursBilledBefore;
        boolean same = size.getAsDouble() < NEGLIGIBLE;
        table.row(
                Style.PLAIN,
                name,
                Money.hourly(OptionalDouble.of(old)),
                Money.hourly(OptionalDouble.of(changed)),
                same ? "" : sign + Money.hourly(size),
                same ? "" : (month < 0 ? "-" : "+") + Money.ofMonth(OptionalDouble.of(Math.abs(month))));
    }
}
