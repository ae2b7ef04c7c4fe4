package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.study.Comparison;
import java.util.List;

/** A comparison for a person: the verdict, the ranking, further measures, and how to read them. */
public final class ComparisonText {

    private ComparisonText() {}

    public static void write(Comparison comparison, TextPage page) {
        page.heading(Style.STRONG, ComparisonVerdict.of(comparison));
        ComparisonVerdict.backtest(comparison).ifPresent(sentence -> page.paragraph(0, Style.PLAIN, sentence));
        RankingSection ranking = new RankingSection(comparison);
        List<Comparison.Row> shown = ranking.write(page);
        new MeasureSection(shown, ranking).write(page);
        ranking.writeLegend(page);
    }
}
