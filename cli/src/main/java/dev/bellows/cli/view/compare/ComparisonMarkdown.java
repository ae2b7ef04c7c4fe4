package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.MarkdownComment;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.League;
import java.io.PrintWriter;
import java.util.List;

/** A comparison as a pull-request comment: the verdict, and the first few settings with the baseline. */
public final class ComparisonMarkdown {
    private static final int ROWS_SHOWN = 10;

    private ComparisonMarkdown() {}

    public static void write(Comparison comparison, PrintWriter out) {
        MarkdownComment comment =
                new MarkdownComment(new MonthlyOutcome(comparison).sentence(), comparison.diagnostics());
        if (comparison.rows().size() > 1) {
            comment.paragraph(ComparisonVerdict.of(comparison));
        }
        ComparisonVerdict.backtest(comparison).ifPresent(comment::paragraph);
        RankingSection ranking = new RankingSection(comparison);
        List<Comparison.Row> shown = comparison.rows().stream()
                .filter(row -> row.rank() <= ROWS_SHOWN || row.given() == 0)
                .toList();
        comment.table(ranking.ranking(shown));
        more(comparison.rows().size() - shown.size(), comment);
        comment.table(ranking.numberedValues());
        comment.table(ranking.legend());
        comment.write(out);
    }

    public static void write(League league, PrintWriter out) {
        List<String> verdict = LeagueVerdict.sentences(league);
        MarkdownComment comment = new MarkdownComment(verdict.get(0), league.diagnostics());
        verdict.stream().skip(1).forEach(comment::paragraph);
        LeagueTables tables = new LeagueTables(league);
        List<League.Row> shown = league.rows().stream()
                .filter(row -> row.rank() <= ROWS_SHOWN || row.given() == 0)
                .toList();
        comment.table(tables.ranking(shown));
        more(league.rows().size() - shown.size(), comment);
        comment.table(tables.legend());
        comment.write(out);
    }

    private static void more(int settings, MarkdownComment comment) {
        if (settings > 0) {
            comment.paragraph("... and " + Words.count(settings, "more setting"));
        }
    }
}
