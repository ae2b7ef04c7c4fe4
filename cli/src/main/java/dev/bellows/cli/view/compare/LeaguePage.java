package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.League;
import java.util.List;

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
        page.add(Panel.TableCard.wide("Ranking", "Below 1 is less than the baseline.", tables.ranking(league.rows())));
        page.add(Panel.TableCard.wide("How to read the ranking", "", tables.legend()));
        page.add(Panel.TableCard.wide("Each scenario", "Waiting is in pod-seconds.", tables.results(), MAX_RESULTS));
        return page;
    }
}
