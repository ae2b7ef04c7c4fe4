package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Comparison.Row;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Harm;
import dev.bellows.scenarios.study.Indicator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;

/** What is worse under one setting than under another, in words such as "evictions (81 against 15)". */
final class HarmChanges {
    /** Beside evictions, what users feel although it does not rank. */
    private static final List<Indicator> DISRUPTIONS =
            List.of(Indicator.OOM_KILLS, Indicator.COLD_STARTS, Indicator.PREEMPTIONS, Indicator.WAITING_JOBS);

    private static final double NOTABLE_RISE = 1.25;
    private static final int MAX_NAMED = 3;

    private HarmChanges() {}

    /** The harms that {@code row} does more of than is tolerated beside {@code other}; the whole cluster's first. */
    static List<String> harms(Row row, Row other, Predicate<Indicator> wanted) {
        List<String> all = row.harms().stream()
                .filter(harm -> wanted.test(harm.indicator()))
                .sorted(Comparator.comparing(harm -> harm.indicator().subject().isPresent()))
                .flatMap(harm -> mean(other, harm.indicator())
                        .filter(harm::exceeds)
                        .map(theirs -> words(harm.indicator(), harm.mean(), theirs))
                        .stream())
                .toList();
        if (all.size() <= MAX_NAMED) {
            return all;
        }
        List<String> named = new ArrayList<>(all.subList(0, MAX_NAMED));
        named.add(Words.count(all.size() - MAX_NAMED, "other harm"));
        return named;
    }

    /** The disruptions that {@code row} has notably more of. */
    static List<String> disruptions(Row row, Row other) {
        List<String> all = new ArrayList<>();
        rise("evictions", row.evictions().mean(), other.evictions().mean()).ifPresent(all::add);
        for (Indicator indicator : DISRUPTIONS) {
            if (isNotable(count(row, indicator), count(other, indicator))) {
                all.add(words(indicator, count(row, indicator), count(other, indicator)));
            }
        }
        return all;
    }

    /** Absent unless {@code count} is notably more than {@code other}. */
    static Optional<String> rise(String noun, double count, double other) {
        return isNotable(count, other) ? Optional.of(words(noun, AmountFormats::mean, count, other)) : Optional.empty();
    }

    private static boolean isNotable(double count, double other) {
        return count >= other + 1 && count >= NOTABLE_RISE * other;
    }

    private static double count(Row row, Indicator indicator) {
        return row.summary()
                .flatMap(summary -> summary.indicator(indicator))
                .map(Estimate::mean)
                .orElse(0.0);
    }

    private static Optional<Double> mean(Row row, Indicator indicator) {
        return row.harms().stream()
                .filter(harm -> harm.indicator().equals(indicator))
                .map(Harm::mean)
                .findFirst();
    }

    private static String words(Indicator indicator, double value, double other) {
        return words(IndicatorFormats.noun(indicator), IndicatorFormats.format(indicator), value, other);
    }

    private static String words(String noun, DoubleFunction<String> format, double value, double other) {
        return noun + " (" + format.apply(value) + " against " + format.apply(other) + ")";
    }
}
