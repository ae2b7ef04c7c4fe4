package dev.bellows.cli.view.compare;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Comparison.Difference;
import dev.bellows.scenarios.study.Comparison.Row;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A comparison in one sentence: the cheapest setting against the baseline, or against the runner-up if it is that. */
public final class ComparisonVerdict {
    private final Comparison comparison;
    private final SettingNames names;
    private final Row best;
    private final Row rival;
    private final Difference gap;

    private ComparisonVerdict(Comparison comparison, Row rival) {
        this.comparison = comparison;
        this.names = new SettingNames(comparison);
        this.best = comparison.best();
        this.rival = rival;
        this.gap = rival.fromBest().orElseThrow();
    }

    /** Takes a comparison of at least two settings. Further sentences say what the best one makes worse, and needs. */
    public static String of(Comparison comparison) {
        SettingNames names = new SettingNames(comparison);
        Row rival = rival(comparison);
        List<String> sentences = new ArrayList<>();
        sentences.add(
                hasOtherHarms(comparison) ? new LeastHarmVerdict(comparison).sentence(rival) : overall(comparison));
        if (comparison.unproven(comparison.best())) {
            sentences.add("Its saving is unproven.");
        }
        worse(comparison.best(), rival, names).ifPresent(sentences::add);
        sentences.addAll(ControllerViews.collect(controller -> controller.tradeOffs(comparison, names::rival)));
        Scenario winner = comparison.best().setting().scenario();
        if (!winner.hasGkeAutoscaler()) {
            ServeNote.of(winner.autoscaler().get(Flag.EXPANDER)).ifPresent(sentences::add);
        }
        return String.join(" ", sentences);
    }

    /** How far the simulation is off for the setup that ran; none without a history. */
    static Optional<String> backtest(Comparison comparison) {
        return BacktestNote.sentence(
                comparison.backtest(), comparison.rows().stream().anyMatch(comparison::unproven));
    }

    /** The baseline or, if that is the best or no different from it, the next that differs. */
    private static Row rival(Comparison comparison) {
        Row best = comparison.best();
        List<Row> differing = comparison.rows().stream()
                .filter(row -> row.fromBest()
                        .filter(gap -> !isZero(gap, best) || !row.harms().equals(best.harms()))
                        .isPresent())
                .toList();
        return differing.stream()
                .filter(row -> row.given() == 0)
                .findFirst()
                .or(() -> differing.stream().findFirst())
                .orElse(comparison.baseline());
    }

    /** Whether a setting is held back by a harm that the table does not show, or the best has no cost to speak of. */
    static boolean hasOtherHarms(Comparison comparison) {
        List<Indicator> shown = comparison.harm().stream()
                .flatMap(harm -> Stream.concat(Stream.of(harm), harm.outrankedBy().stream()))
                .toList();
        boolean onlyOthersPriced = comparison.best().cost().isEmpty()
                && comparison.rows().stream().anyMatch(row -> row.cost().isPresent());
        return onlyOthersPriced
                || comparison.rows().stream()
                        .flatMap(row -> row.harms().stream())
                        .anyMatch(harm -> !harm.tolerated() && !shown.contains(harm.indicator()));
    }

    /** A single queue's wait is left to its controller, which also says who gains. */
    private static Optional<String> worse(Row best, Row rival, SettingNames names) {
        List<String> worse = new ArrayList<>(HarmChanges.harms(
                best, rival, harm -> harm.subject().isEmpty() || !harm.name().equals(Indicator.JOB_WAIT.name())));
        worse.addAll(HarmChanges.disruptions(best, rival));
        return worse.isEmpty()
                ? Optional.empty()
                : Optional.of("It is worse than " + names.rival(rival) + " in " + Words.list(worse) + ".");
    }

    private static String overall(Comparison comparison) {
        if (comparison.harm().isPresent()) {
            return new HarmVerdict(comparison, comparison.harm().get()).sentence();
        }
        List<Row> differing = comparison.rows().stream()
                .filter(row ->
                        row.fromBest().isPresent() && !isZero(row.fromBest().get(), comparison.best()))
                .toList();
        if (comparison.best().cost().isEmpty()) {
            return "No setting has a known cost, as some nodes have no price; "
                    + (differing.isEmpty()
                            ? "they do not differ in waiting."
                            : new SettingNames(comparison).full(comparison.best()) + " leaves the least waiting.");
        }
        if (differing.isEmpty()) {
            return "Every setting gives the same cost and "
                    + (comparison.simulated() ? "waiting." : "helps as many pods.");
        }
        Row rival =
                differing.stream().filter(row -> row.given() == 0).findFirst().orElse(differing.get(0));
        return new ComparisonVerdict(comparison, rival).sentence();
    }

    /** How the settings are ranked, as a phrase. */
    static String order(Comparison comparison) {
        if (hasOtherHarms(comparison)) {
            return "by cost where every harm is near its least; then by harm, with stuck pods, lost demand and starved queues before slowness";
        }
        return HarmWords.of(comparison).map(HarmWords::order).orElse("by cost, then waiting");
    }

    /** Whether every run gave exactly no difference. */
    static boolean isZero(Estimate gap) {
        return gap.mean() == 0 && gap.margin().orElse(0) == 0;
    }

    private static boolean isZero(Difference gap, Row best) {
        return isZero(gap.waiting())
                && gap.cost().map(ComparisonVerdict::isZero).orElse(best.cost().isEmpty());
    }

    private String sentence() {
        return names.full(best) + cost() + waiting() + othersAtThatCost() + ".";
    }

    private String cost() {
        String other = names.rival(rival);
        if (gap.cost().isEmpty()) {
            return " is the cheapest of known cost; against " + other + ", whose cost is unknown, it comes";
        }
        Estimate saved = gap.cost().get();
        if (isZero(saved)) {
            return " costs the same as " + other + ",";
        }
        String less =
                AmountFormats.percent(saved.mean() / rival.cost().orElseThrow().mean()) + " less than " + other;
        return saved.withinNoise()
                ? " is the cheapest on average, but within the noise: " + less + ","
                : " is the cheapest: " + less + ",";
    }

    private String waiting() {
        double more = -gap.waiting().mean();
        if (isZero(gap.waiting())) {
            return comparison.simulated() ? " with the same waiting" : " with as many pods helped";
        }
        if (gap.waiting().withinNoise()) {
            return " with no clear difference in waiting";
        }
        String way = more > 0 ? "more" : "less";

        double theirs = rival.waiting().mean();
        if (theirs == 0) {
            return " with " + AmountFormats.count(more, "pod-second") + " of waiting against none";
        }
        return more >= theirs
                ? " with " + Words.upTo(best.waiting().mean() / theirs, 1) + " times the waiting"
                : " with " + AmountFormats.percent(Math.abs(more) / theirs) + " " + way + " waiting";
    }

    private String othersAtThatCost() {
        List<Estimate> close = comparison.rows().stream()
                .filter(row -> row.rank() != rival.rank())
                .flatMap(row -> row.fromBest().flatMap(Difference::cost).stream())
                .filter(cost -> isZero(cost) || cost.withinNoise())
                .toList();
        String how = close.stream().allMatch(ComparisonVerdict::isZero) ? " the same" : " about the same";
        return close.isEmpty() ? "" : "; " + Words.count(close.size(), "other setting", "costs", "cost") + how;
    }
}
