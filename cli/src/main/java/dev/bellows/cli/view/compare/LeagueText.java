package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.study.League;
import java.util.List;

/** {@code compare --each} for a person: the verdict, the ranking and, if asked, every scenario. */
public final class LeagueText {
    private static final int ROWS_SHOWN = 20;

    private LeagueText() {}

    public static void write(League league, TextPage page) {
        LeagueTables tables = new LeagueTables(league);
        int first = page.shown(league.rows(), ROWS_SHOWN).size();
        List<League.Row> shown = league.rows().stream()
                .filter(row -> row.rank() <= first || row.given() == 0)
                .toList();
        page.heading(Style.STRONG, LeagueVerdict.of(league));
        page.gap();
        page.table(1, tables.ranking(shown));
        if (shown.size() < league.rows().size()) {
            page.paragraph(1, Style.FAINT, TextPage.rest(league.rows().size() - shown.size(), "setting"));
        }
        page.gap();
        if (page.explains()) {
            page.table(1, tables.results());
            page.gap();
        }
        page.table(1, tables.legend());
        if (!page.explains()) {
            page.paragraph(1, Style.FAINT, "--explain shows each scenario.");
        }
    }
}
