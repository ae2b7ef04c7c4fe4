package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.League;
import dev.bellows.scenarios.study.League.Outcome;
import dev.bellows.scenarios.study.League.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A league in a few sentences: what ranks first, how it stands to the baseline, and what is cheap by serving less. */
final class LeagueVerdict {
    private LeagueVerdict() {}

    static String of(League league) {
        return String.join(" ", sentences(league));
    }

    static List<String> sentences(League league) {
        SettingNames names = new SettingNames(league);
        Row best = league.best();
        String all = Words.count(league.scenarios().size(), "scenario");
        List<String> sentences = new ArrayList<>();
        if (league.rows().stream().allMatch(row -> row.count(Outcome.WIN) + row.count(Outcome.LOSS) == 0)) {
            sentences.add(
                    league.rows().stream().allMatch(row -> row.costRatio().isEmpty())
                            ? "No scenario has a known cost above 0, so no setting is cheaper."
                            : "No setting is cheaper or dearer than the baseline on " + all + ".");
        } else if (best.given() == 0) {
            Row next = league.rows().get(1);
            sentences.add("The baseline, " + names.full(best.values()) + ", ranks first across " + all + ".");
            sentences.add("Next is " + names.full(next.values()) + ": it " + against(next, "the baseline") + ".");
        } else {
            sentences.add(names.full(best.values()) + " ranks first across " + all + ": it "
                    + against(best, names.rival(league.baseline())) + ".");
            Row baseline = league.baseline();
            List<String> worse = new ArrayList<>();
            HarmChanges.rise("pod-seconds of waiting", best.waiting(), baseline.waiting())
                    .ifPresent(worse::add);
            HarmChanges.rise("evictions", best.evictions(), baseline.evictions())
                    .ifPresent(worse::add);
            if (best.slower() > 0) {
                worse.add("latency or pod wait on " + Words.count(best.slower(), "scenario"));
            }
            if (!worse.isEmpty()) {
                sentences.add("It is worse than the baseline in " + Words.list(worse) + ".");
            }
        }
        if (best.given() != 0) {
            Optional.ofNullable(best.values().get("autoscaler.expander"))
                    .map(chain -> Arrays.stream(chain.split("[^\\w.-]+", -1))
                            .filter(name -> !name.isEmpty())
                            .toList())
                    .flatMap(ServeNote::of)
                    .ifPresent(sentences::add);
        }
        league.rows().stream()
                .filter(row -> row.servesLess() > 0)
                .findFirst()
                .ifPresent(row -> sentences.add(names.full(row.values()) + " serves less than another setting on "
                        + Words.count(row.servesLess(), "scenario") + ", which no saving makes up for."));

        BacktestNote.ofSeveral(league.scenarios().stream()
                        .flatMap(scenario -> scenario.backtest().stream())
                        .toList())
                .ifPresent(sentences::add);
        league.rows().stream()
                .filter(row -> row.unproven() > 0)
                .findFirst()
                .ifPresent(row -> sentences.add("The saving of " + names.full(row.values()) + " is unproven on "
                        + Words.count(row.unproven(), "scenario") + "."));
        return sentences;
    }

    private static String against(Row row, String baseline) {
        String losses = "loses on " + Words.number(row.count(Outcome.LOSS));
        if (row.costRatio().isEmpty()) {
            return "wins against " + baseline + " on " + Words.number(row.count(Outcome.WIN)) + " and " + losses;
        }
        int compared = row.compared().size();
        return "costs " + change(row.costRatio().orElseThrow())
                + (row.costRatio().orElseThrow() == 1 ? " as " : " than ")
                + baseline + " on average" + (compared < row.results().size() ? " over " + compared + " of them" : "")
                + ", at worst " + change(row.worst().orElseThrow().costRatio().orElseThrow()) + ", and " + losses;
    }

    private static String change(double ratio) {
        return ratio == 1 ? "the same" : AmountFormats.percent(Math.abs(ratio - 1)) + (ratio < 1 ? " less" : " more");
    }
}
