package dev.bellows.cli.view.payers;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Who pays for a plan or a simulation.
 *
 * @param split absent if a node has no price
 * @param hoursBilled of a month, where the amounts are a plan's, for an hour; absent for those of a whole run
 */
public record PayerSection(CostBy by, Optional<CostSplit> split, OptionalDouble hoursBilled) {
    static final int PAYERS_SHOWN = 10;
    static final int ROWS_IN_REPORT = 400;

    private boolean isHourly() {
        return hoursBilled.isPresent();
    }

    public void write(TextPage page) {
        page.heading(
                Style.STRONG,
                isHourly() ? "Cost by " + PayerWords.noun(by) + ", after the scale-ups" : "By " + PayerWords.noun(by));
        split.ifPresentOrElse(
                known -> page.table(1, table(known, page.detail(), PAYERS_SHOWN)),
                () -> page.paragraph(1, Style.PLAIN, PayerWords.UNKNOWN));
    }

    public Panel panel() {
        return Panel.TableCard.wide(
                "Cost by " + PayerWords.noun(by),
                split.isPresent() ? "By pods' requests." : PayerWords.UNKNOWN,
                split.filter(known -> known.total() > 0)
                        .map(known -> table(known, Detail.BRIEF, ROWS_IN_REPORT))
                        .orElseGet(Table::new));
    }

    /** Adds the field {@code costBy} to the object that is open. */
    public void writeJson(JsonOutput json) {
        json.object("costBy", () -> {
            json.text("by", by.toString());
            writeParts(split, json);
        });
    }

    static void writeParts(Optional<CostSplit> split, JsonOutput json) {
        json.number("total", split.map(CostSplit::total).orElse(Double.NaN));
        json.map("payers", split.map(CostSplit::payers).orElse(Map.of()), (name, cost) -> json.number(name, cost));
        json.number("unlabelled", split.map(CostSplit::unlabelled).orElse(Double.NaN));
        json.number("idle", split.map(CostSplit::idle).orElse(Double.NaN));
        json.number("unusedCommitment", split.map(CostSplit::unusedCommitment).orElse(Double.NaN));
    }

    private Table table(CostSplit known, Detail detail, int limit) {
        Table table = new Table().text(PayerWords.header(by));
        if (isHourly()) {
            table.number("An hour").number("A month");
        } else {
            table.number("Cost");
        }
        table.number("Share").text("");
        List<Map.Entry<String, Double>> payers = List.copyOf(known.payers().entrySet());
        List<Map.Entry<String, Double>> shown = detail.shown(payers, limit);
        shown.forEach(payer -> row(table, known, payer.getKey(), payer.getValue(), ""));
        if (shown.size() < payers.size()) {
            double rest = payers.stream()
                    .skip(shown.size())
                    .mapToDouble(Map.Entry::getValue)
                    .sum();
            row(table, known, PayerWords.more(payers.size() - shown.size()), rest, "--explain shows all");
        }
        if (by.labelKey().isPresent()) {
            row(
                    table,
                    known,
                    PayerWords.unlabelled(by),
                    known.unlabelled(),
                    payers.isEmpty() ? "no pod has this label" : "");
        }
        row(
                table,
                known,
                PayerWords.IDLE,
                known.idle(),
                isHourly() ? "room that no pod requests" : "room that no pod requested, and nodes on their way");
        if (known.unusedCommitment() > 0) {
            row(table, known, PayerWords.UNUSED_COMMITMENT, known.unusedCommitment(), "paid for, and used by no node");
        }
        if (isHourly()) {
            row(table, known, PayerWords.TOTAL, known.total(), "");
        }
        return table;
    }

    private void row(Table table, CostSplit known, String name, double cost, String note) {
        List<String> cells = new ArrayList<>(List.of(name));
        if (isHourly()) {
            cells.add(Money.hourly(OptionalDouble.of(cost)));
            cells.add(Money.ofMonth(OptionalDouble.of(cost * hoursBilled.getAsDouble())));
        } else {
            cells.add(AmountFormats.money(known.total()).apply(cost));
        }
        cells.add(known.total() > 0 ? Words.percent(cost / known.total()) : "");
        cells.add(note);
        table.row(Style.PLAIN, cells);
        table.bar(cost, known.total());
    }
}
