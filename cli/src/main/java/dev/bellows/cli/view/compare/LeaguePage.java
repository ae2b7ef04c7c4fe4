package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.League;
import dev.bellows.scenarios.study.League.Row;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The report of {@code compare --each}. */
public final class LeaguePage {
    private static final int MAX_RESULTS = 5000;

    private LeaguePage() {}

    public static ReportPage of(League league) {
        LeagueTables tables = new LeagueTables(league);
        ReportPage page = new ReportPage(
                "compare",
                Words.count(league.scenarios().size(), "scenario"),
                Words.count(league.rows().size(), "setting") + " of "
                        + Words.list(List.copyOf(league.baseline().values().keySet())) + " · " + tables.runs());
        List<String> verdict = LeagueVerdict.sentences(league);
        page.conclude(verdict.get(0), Style.PLAIN, verdict.subList(1, verdict.size()));
        page.warnOf(league.diagnostics());
        frontier(league).ifPresent(page::add);
        page.add(Panel.TableCard.wide("Ranking", "Below 1 is less than the baseline.", tables.ranking(league.rows())));
        page.add(Panel.TableCard.wide("How to read the ranking", "", tables.legend()));
        page.add(Panel.TableCard.wide("Each scenario", "Waiting is in pod-seconds.", tables.results(), MAX_RESULTS));
        return page;
    }

    /** Absent if no setting has a known cost. */
    private static Optional<Panel> frontier(League league) {
        boolean simulated =
                league.scenarios().stream().anyMatch(one -> one.duration().isPresent());
        ToDoubleFunction<Row> harm = simulated
                ? Row::waiting
                : row -> row.results().stream()
                        .mapToDouble(League.Result::unschedulablePods)
                        .sum();
        SettingNames names = new SettingNames(league);
        List<Row> priced = league.rows().stream()
                .filter(row -> row.costRatio().isPresent())
                .toList();
        List<Panel.Point> points = priced.stream()
                .map(row -> new Panel.Point(
                        row.rank(),
                        String.join(", ", names.cells(row.values())),
                        priced.stream().noneMatch(other -> beats(other, row, harm)),
                        costs(row),
                        new Panel.Interval(harm.applyAsDouble(row), harm.applyAsDouble(row), harm.applyAsDouble(row))))
                .toList();
        return points.isEmpty()
                ? Optional.empty()
                : Optional.of(new Panel.Frontier(
                        "Cost against " + (simulated ? "waiting" : "pods that cannot be helped"),
                        "Lower and further left is better; the numbers are ranks. Whiskers span the best and the worst scenario.",
                        "Mean cost, % of the baseline's",
                        simulated ? "Waiting in all, pod-seconds" : "Pods that cannot be helped, in all",
                        points));
    }

    private static boolean beats(Row one, Row other, ToDoubleFunction<Row> harm) {
        int byCost =
                Double.compare(one.costRatio().orElseThrow(), other.costRatio().orElseThrow());
        int byHarm = Double.compare(harm.applyAsDouble(one), harm.applyAsDouble(other));
        return byCost <= 0 && byHarm <= 0 && byCost + byHarm < 0;
    }

    private static Panel.Interval costs(Row row) {
        DoubleSummaryStatistics ratios = row.compared().stream()
                .mapToDouble(result -> result.costRatio().orElseThrow())
                .summaryStatistics();
        return new Panel.Interval(100 * row.costRatio().orElseThrow(), 100 * ratios.getMin(), 100 * ratios.getMax());
    }
}
