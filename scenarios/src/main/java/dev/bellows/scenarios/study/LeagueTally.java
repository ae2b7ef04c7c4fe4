package dev.bellows.scenarios.study;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.UnprovenSavings;
import dev.bellows.scenarios.study.League.Outcome;
import dev.bellows.scenarios.study.League.Result;
import dev.bellows.scenarios.study.League.Row;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.figures.HarmScore;
import dev.bellows.simulator.history.figures.Harms;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds a {@link League} scenario by scenario. It keeps a few numbers of each, and none of its objects. */
final class LeagueTally {
    private static final int MAX_WARNINGS_OF_A_CODE = 5;

    private final List<League.Entry> scenarios = new ArrayList<>();
    private final List<List<Result>> resultsByScenario = new ArrayList<>();
    private final Map<Diagnostic, List<String>> scenariosByWarning = new LinkedHashMap<>();
    private List<Map<String, String>> values = List.of();

    /** Takes, for each setting, its runs in order of seed. */
    void add(String name, List<Setting> settings, List<List<RunRecord>> records, Optional<Backtest> backtest) {
        List<Map<String, String>> own = settings.stream().map(Setting::values).toList();
        if (!scenarios.isEmpty() && !own.equals(values)) {
            throw new IllegalArgumentException(name + " must have the settings " + values + ", but has " + own);
        }
        values = own;
        Scenario baseline = settings.get(0).scenario();
        scenarios.add(new League.Entry(
                name,
                baseline.seed(),
                baseline.timeline().map(Timeline::duration),
                baseline.prices().currency(),
                backtest));
        List<Result> results = results(name, records, backtest);
        resultsByScenario.add(results);
        warnOfMissingRatios(name, settings, results);
        keepWarnings(name, Ranking.warnings(settings, records));
    }

    League league(int runs) {
        List<Row> given = IntStream.range(0, values.size())
                .mapToObj(index -> new Row(
                        0,
                        index,
                        values.get(index),
                        resultsByScenario.stream().map(all -> all.get(index)).toList()))
                .toList();
        List<Row> rows = new ArrayList<>();
        given.stream()
                .sorted(Comparator.comparingLong(Row::servesLess)
                        .thenComparingLong(row -> unknownCosts(row, given.get(0)))
                        .thenComparingDouble(LeagueTally::costToRank)
                        .thenComparingDouble(row -> Ranking.rounded(row.waiting())))
                .forEachOrdered(row -> rows.add(new Row(rows.size() + 1, row.given(), row.values(), row.results())));
        return new League(
                runs, scenarios, rows, Ranking.attributed(scenariosByWarning, scenarios.size(), "in", "scenarios"));
    }

    private static List<Result> results(String scenario, List<List<RunRecord>> records, Optional<Backtest> backtest) {
        List<HarmScore> scores =
                HarmScore.of(records.stream().map(Ranking::meanHarms).toList());
        double leastLost = scores.stream().mapToDouble(HarmScore::lost).min().orElseThrow();
        OptionalDouble baseline = cost(records.get(0));
        List<Result> results = new ArrayList<>();
        for (int index = 0; index < records.size(); index++) {
            List<RunRecord> runs = records.get(index);
            HarmScore score = scores.get(index);
            OptionalDouble cost = cost(runs);
            results.add(new Result(
                    scenario,
                    index == 0
                            ? Outcome.TIE
                            : outcome(score.lost() - scores.get(0).lost(), cost, baseline),
                    cost,
                    cost.orElse(0) > 0 && baseline.orElse(0) > 0
                            ? OptionalDouble.of(cost.orElseThrow() / baseline.orElseThrow())
                            : OptionalDouble.empty(),
                    mean(runs, run -> run.measures().isPresent() ? run.waiting() : 0),
                    mean(runs, RunRecord::evictions),
                    mean(runs, run -> run.harms().getOrDefault(Harms.STUCK_PODS, 0.0)),
                    score.lost() > leastLost,
                    score.slowed() > scores.get(0).slowed(),
                    cost.isPresent()
                            && UnprovenSavings.isUnproven(
                                    backtest, baseline.orElse(0) - cost.orElseThrow(), baseline.orElse(0))));
        }
        return results;
    }

    private static Outcome outcome(double moreLost, OptionalDouble cost, OptionalDouble baseline) {
        if (moreLost == 0 && (cost.isEmpty() || baseline.isEmpty())) {
            return Outcome.UNKNOWN;
        }
        double worse = moreLost == 0 ? cost.orElseThrow() - baseline.orElseThrow() : moreLost;
        return worse > 0 ? Outcome.LOSS : worse < 0 ? Outcome.WIN : Outcome.TIE;
    }

    private static OptionalDouble cost(List<RunRecord> runs) {
        return Estimate.ofKnown(runs.stream().map(RunRecord::cost).toList()).stream()
                .mapToDouble(known -> Ranking.rounded(known.mean()))
                .findFirst();
    }

    private static double mean(List<RunRecord> runs, ToDoubleFunction<RunRecord> figure) {
        return runs.stream().mapToDouble(figure).average().orElseThrow();
    }

    /** A setting must not gain from a scenario that drops out of its mean alone. */
    private static long unknownCosts(Row row, Row baseline) {
        return IntStream.range(0, row.results().size())
                .filter(index -> row.results().get(index).cost().isEmpty()
                        && baseline.results().get(index).cost().isPresent())
                .count();
    }

    /** Where costs of 0 leave no ratio at all, the outcomes still say which side of the baseline it is on. */
    private static double costToRank(Row row) {
        long lead = row.count(Outcome.WIN) - row.count(Outcome.LOSS);
        return row.costRatio().orElse(lead > 0 ? 0 : lead < 0 ? Double.POSITIVE_INFINITY : 1);
    }

    private void warnOfMissingRatios(String name, List<Setting> settings, List<Result> results) {
        for (int index = 0; index < results.size(); index++) {
            if (results.get(index).costRatio().isEmpty()) {
                boolean free = results.get(index).cost().isPresent();
                LeagueWarning code =
                        free ? LeagueWarning.FREE_SCENARIO_LEFT_OUT : LeagueWarning.UNPRICED_SCENARIO_LEFT_OUT;
                String who = index == 0 ? "the baseline" : settings.get(index).name();
                keep(
                        name,
                        code.of(who + (free ? " costs 0" : " has no known cost") + ", so the scenario is left out of "
                                + (index == 0 ? "every" : "its") + " mean and worst case"));
                if (index == 0) {
                    return;
                }
            }
        }
    }

    /** A large dump has thousands, which would add up over the scenarios. */
    private void keepWarnings(String name, List<Diagnostic> warnings) {
        Map<String, List<Diagnostic>> byCode = warnings.stream()
                .collect(Collectors.groupingBy(Diagnostic::code, LinkedHashMap::new, Collectors.toList()));
        for (List<Diagnostic> alike : byCode.values()) {
            alike.stream().limit(MAX_WARNINGS_OF_A_CODE).forEach(warning -> keep(name, warning));
            if (alike.size() > MAX_WARNINGS_OF_A_CODE) {
                Diagnostic first = alike.get(0);
                String text = (alike.size() - MAX_WARNINGS_OF_A_CODE)
                        + " more of this kind; compare the scenario alone for all";
                keep(name, new Diagnostic(first.code(), first.bearing(), Place.NOWHERE, text));
            }
        }
    }

    private void keep(String name, Diagnostic warning) {
        scenariosByWarning
                .computeIfAbsent(warning, ignored -> new ArrayList<>())
                .add(name);
    }
}
