package dev.bellows.scenarios.study;

import dev.bellows.scenarios.study.Comparison.Difference;
import dev.bellows.scenarios.study.Comparison.Row;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.HarmScore;
import dev.bellows.simulator.history.figures.Harms;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Turns the runs of several settings into a {@link Comparison}. */
final class Ranking {
    /** The same prices summed in another order differ in the last digits, and must tie. */
    private static final MathContext SIGNIFICANT_DIGITS = new MathContext(11);

    private static final int MAX_NAMED = 3;

    /** One setting's runs. {@code harm} is the one that is shown, and {@code score} weighs them all. */
    private record SettingResult(
            int given,
            Setting setting,
            List<RunRecord> records,
            Optional<Estimate> cost,
            Estimate waiting,
            Estimate harm,
            HarmScore score) {
        double costToRank() {
            return cost.map(known -> rounded(known.mean())).orElse(Double.POSITIVE_INFINITY);
        }

        double harmToRank() {
            return rounded(harm.mean());
        }

        double waitingToRank() {
            return rounded(waiting.mean());
        }
    }

    /** The cheapest way to run a service is to serve nothing, so cost decides only among those that serve well. */
    private static final Comparator<SettingResult> ORDER = Comparator.comparing(SettingResult::score, HarmScore.ORDER)
            .thenComparingDouble(SettingResult::costToRank)
            .thenComparingDouble(SettingResult::harmToRank)
            .thenComparingDouble(SettingResult::waitingToRank);

    private Ranking() {}

    /** Takes, for each setting, its runs in order of seed. */
    static Comparison of(
            List<Setting> settings, List<List<RunRecord>> records, long firstSeed, Optional<Backtest> backtest) {
        List<Map<Figure, Double>> means =
                records.stream().map(Ranking::meanHarms).toList();
        List<HarmScore> scores = HarmScore.of(means);
        List<List<Harm>> harms = IntStream.range(0, means.size())
                .mapToObj(index -> harms(means.get(index), scores.get(index)))
                .toList();
        Optional<Indicator> harm = harmToShow(records, harms);
        List<SettingResult> given = IntStream.range(0, settings.size())
                .mapToObj(index -> result(index, settings.get(index), records.get(index), harm, scores.get(index)))
                .toList();
        List<SettingResult> ranked = given.stream().sorted(ORDER).toList();
        List<Row> rows = new ArrayList<>();
        for (SettingResult result : ranked) {
            rows.add(new Row(
                    rows.size() + 1,
                    result.given,
                    result.setting,
                    result.cost,
                    RunRecord.monthlyCost(result.records),
                    result.waiting,
                    RunRecord.summary(result.records),
                    Estimate.ofKnown(result.records.stream()
                            .map(RunRecord::removableCost)
                            .toList()),
                    result.cost.isPresent()
                            && ranked.stream().noneMatch(other -> dominates(other, result, harm.isPresent())),
                    difference(result, given.get(0), harm),
                    difference(result, ranked.get(0), harm),
                    difference(result, ranked.get(Math.max(0, rows.size() - 1)), harm),
                    result.harm,
                    harms.get(result.given),
                    Estimate.of(result.records.stream()
                            .mapToDouble(RunRecord::evictions)
                            .toArray())));
        }
        return new Comparison(
                rows.get(0).summary().isPresent(),
                firstSeed,
                records.get(0).size(),
                rows,
                warnings(settings, records),
                harm,
                backtest);
    }

    static Map<Figure, Double> meanHarms(List<RunRecord> records) {
        Map<Figure, Double> means =
                Harms.means(records.stream().map(RunRecord::harms).toList());
        means.replaceAll((harm, mean) -> rounded(mean));
        return means;
    }

    private static List<Harm> harms(Map<Figure, Double> means, HarmScore score) {
        return means.entrySet().stream()
                .map(mean -> new Harm(
                        Indicator.of(mean.getKey()),
                        mean.getValue(),
                        score.reference().getOrDefault(mean.getKey(), 0.0)))
                .toList();
    }

    private static Optional<Indicator> harmToShow(List<List<RunRecord>> records, List<List<Harm>> ofSettings) {
        List<Summary> summaries = records.stream()
                .flatMap(ofSetting -> RunRecord.summary(ofSetting).stream())
                .toList();
        List<Indicator> harms = summaries.stream()
                .flatMap(summary -> summary.indicators().stream())
                .filter(Indicator::harm)
                .distinct()
                .filter(harm -> summaries.stream()
                        .flatMap(summary -> summary.seeds().stream())
                        .anyMatch(run -> run.value(harm) > 0))
                .toList();
        // A first setting that answers nothing has failures and no latency, which must not change the choice.
        return harms.stream()
                .filter(harm ->
                        harms.stream().noneMatch(other -> other.outrankedBy().equals(Optional.of(harm))))
                .min(Comparator.comparingDouble(harm -> -largestExcess(harm, ofSettings)));
    }

    /** Of the harm, or of the one that outranks it and is shown with it. */
    private static double largestExcess(Indicator shown, List<List<Harm>> ofSettings) {
        Indicator first = shown.outrankedBy().orElse(shown);
        return ofSettings.stream()
                .flatMap(List::stream)
                .filter(harm ->
                        harm.indicator().equals(shown) || harm.indicator().equals(first))
                .mapToDouble(harm -> harm.indicator().excess(harm.mean(), harm.least()))
                .max()
                .orElse(0);
    }

    private static SettingResult result(
            int given, Setting setting, List<RunRecord> records, Optional<Indicator> harm, HarmScore score) {
        return new SettingResult(
                given,
                setting,
                records,
                Estimate.ofKnown(records.stream().map(RunRecord::cost).toList()),
                Estimate.of(records.stream().mapToDouble(RunRecord::waiting).toArray()),
                Estimate.of(records.stream()
                        .mapToDouble(record -> record.harm(harm))
                        .toArray()),
                score);
    }

    private static boolean dominates(SettingResult one, SettingResult other, boolean byHarms) {
        int cost = Double.compare(one.costToRank(), other.costToRank());
        int harm = byHarms
                ? Double.compare(one.score.distance(), other.score.distance())
                : Double.compare(one.waitingToRank(), other.waitingToRank());
        return HarmScore.ORDER.compare(one.score, other.score) <= 0 && cost <= 0 && harm <= 0 && (cost < 0 || harm < 0);
    }

    private static Optional<Difference> difference(SettingResult one, SettingResult other, Optional<Indicator> harm) {
        if (one.given == other.given) {
            return Optional.empty();
        }
        List<OptionalDouble> costs = new ArrayList<>();
        double[] waits = new double[one.records.size()];
        double[] harms = new double[waits.length];
        for (int seed = 0; seed < waits.length; seed++) {
            RunRecord mine = one.records.get(seed);
            RunRecord theirs = other.records.get(seed);
            costs.add(minus(mine.cost(), theirs.cost()));
            waits[seed] = mine.waiting() - theirs.waiting();
            harms[seed] = rounded(mine.harm(harm)) - rounded(theirs.harm(harm));
        }
        return Optional.of(new Difference(Estimate.ofKnown(costs), Estimate.of(waits), Estimate.of(harms)));
    }

    private static OptionalDouble minus(OptionalDouble one, OptionalDouble other) {
        return one.isPresent() && other.isPresent()
                ? OptionalDouble.of(rounded(one.getAsDouble()) - rounded(other.getAsDouble()))
                : OptionalDouble.empty();
    }

    static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, SIGNIFICANT_DIGITS).doubleValue() : value;
    }

    /** Each once; one that only some settings have names them. */
    static List<Diagnostic> warnings(List<Setting> settings, List<List<RunRecord>> records) {
        Map<Diagnostic, List<String>> settingsByWarning = new LinkedHashMap<>();
        for (int index = 0; index < settings.size(); index++) {
            for (Diagnostic warning : RunRecord.distinctWarnings(records.get(index))) {
                settingsByWarning
                        .computeIfAbsent(warning, ignored -> new ArrayList<>())
                        .add(settings.get(index).name());
            }
        }
        return attributed(settingsByWarning, settings.size(), "with", "settings");
    }

    /** Ends each warning that not {@code all} have in the names of those that do. */
    static List<Diagnostic> attributed(
            Map<Diagnostic, List<String>> namesByWarning, int all, String preposition, String plural) {
        List<Diagnostic> warnings = new ArrayList<>();
        namesByWarning.forEach((warning, names) -> warnings.add(
                names.size() == all
                        ? warning
                        : new Diagnostic(
                                warning.code(),
                                warning.bearing(),
                                warning.place(),
                                warning.text() + " (" + preposition + " " + summarize(names, plural) + ")")));
        return warnings;
    }

    private static String summarize(List<String> names, String plural) {
        return names.size() <= MAX_NAMED
                ? String.join("; ", names)
                : names.get(0) + " and " + (names.size() - 1) + " other " + plural;
    }
}
