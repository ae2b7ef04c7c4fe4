package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.loader.InputWarning;
import dev.bellows.scenarios.study.CostDiff;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.LongFunction;

/** The sentences of a change's cost, as plain text that every format shares. */
public final class DiffWords {
    private static final double GIB = 1L << 30;

    private final DiffReport report;
    private final CostDiff diff;

    public DiffWords(DiffReport report) {
        this.report = report;
        diff = report.diff();
    }

    /** The answer, in one sentence. */
    public String answer() {
        return answer(Money::phrase);
    }

    /** The same for a report, whose readers think in months. */
    public String answerByTheMonth() {
        return answer((hourly, monthly) -> CellFormats.aMonth(monthly, report.prices()));
    }

    private String answer(BiFunction<Double, OptionalDouble, String> amount) {
        int stuck = diff.newlyStuckPods();
        if (stuck > 0 && report.hourlyDelta().orElse(0) < 0) {
            return "This change leaves " + Words.count(stuck, "pod") + " without a node; with "
                    + (stuck == 1 ? "that" : "those") + " not running, it " + money(amount)
                    + BacktestNote.mark(diff.unproven()) + nodes() + ".";
        }
        return "This change " + money(amount) + BacktestNote.mark(diff.unproven()) + nodes()
                + (stuck == 0 ? "" : ", but leaves " + Words.count(stuck, "pod") + " without a node") + ".";
    }

    private String money(BiFunction<Double, OptionalDouble, String> amount) {
        if (report.hourlyDelta().isEmpty()) {
            return "has no known cost";
        }
        double delta = report.hourlyDelta().getAsDouble();
        if (delta == 0) {
            if (report.nodesDelta() != 0
                    && diff.after().plan().cost().commitmentsAfter().isPresent()) {
                return "stays inside the commitments and leaves the bill as it is";
            }
            if (diff.newlyStuckPods() > 0) {
                return "adds no cost";
            }
            return diff.spareRoom().isPresent() ? "fits in spare room and adds no cost" : "costs nothing";
        }
        if (diff.withinNoise()) {
            return "makes a difference within the noise: " + signed(delta, Money.amount(Math.abs(delta))) + " ± "
                    + Money.perHour(diff.hourlyDelta().orElseThrow().margin().orElseThrow());
        }
        return (delta > 0 ? "adds " : "saves ")
                + amount.apply(
                        Math.abs(delta),
                        OptionalDouble.of(
                                Math.signum(delta) * diff.monthlyDelta().orElseThrow()));
    }

    private String nodes() {
        String before = AmountFormats.mean(diff.before().nodes());
        String after = AmountFormats.mean(diff.after().nodes());
        return before.equals(after) || diff.withinNoise()
                ? ""
                : ", going from " + before + " to "
                        + AmountFormats.count(diff.after().nodes(), "node");
    }

    static String signed(double value, String size) {
        return (value < 0 ? "-" : "+") + size;
    }

    /** The whole cluster's cost on both sides, or why it is unknown. */
    public String cost() {
        OptionalDouble before = diff.before().hourlyCost();
        OptionalDouble after = diff.after().hourlyCost();
        if (before.isEmpty() || after.isEmpty()) {
            return "unknown, as " + report.unpriced();
        }
        double delta = report.hourlyDelta().orElse(0);
        return Money.phrase(after.getAsDouble(), diff.after().monthlyCost()) + " for the whole cluster, "
                + (delta == 0
                        ? "as before"
                        : (delta > 0 ? "up" : "down") + " from " + Money.perHour(before.getAsDouble()));
    }

    /** How the two sides were run. */
    public String method() {
        String spread = diff.hourlyDelta().stream()
                .flatMapToDouble(delta -> delta.margin().stream())
                .filter(margin -> margin >= 0.00005 && !diff.withinNoise())
                .mapToObj(margin -> "; chance moves the difference by ± " + Money.perHour(margin))
                .findFirst()
                .orElse("");
        return diff.duration()
                        .map(time -> "both sides simulated for " + Durations.format(time) + " on the same demand")
                        .orElse("both sides run until scale-up and scale-down have settled")
                + ", on " + AmountFormats.seeds(report.seed(), diff.runs()) + spread;
    }

    /** How much of the spare room the change takes, and what that is worth. */
    public Optional<String> spareRoom() {
        return diff.spareRoom().map(room -> {
            List<String> parts = new ArrayList<>();
            share(
                    room.taken().cpuMillis(),
                    room.free().cpuMillis(),
                    amount -> Words.upTo(amount / 1000.0, 3),
                    " cpu",
                    parts);
            share(
                    room.taken().memoryBytes(),
                    room.free().memoryBytes(),
                    amount -> Words.upTo(amount / GIB, 2),
                    " GiB",
                    parts);
            share(room.taken().gpus(), room.free().gpus(), Words::number, " GPUs", parts);
            return "takes " + Words.list(parts)
                    + (room.hourlyWorth().isPresent()
                            ? ", worth " + Money.phrase(room.hourlyWorth().getAsDouble(), report.monthlyWorth(room))
                            : "");
        });
    }

    private static void share(long taken, long free, LongFunction<String> format, String unit, List<String> parts) {
        if (taken > 0) {
            double share = (double) taken / (double) Math.max(free, taken);
            parts.add(format.apply(taken) + " of " + format.apply(free) + " free" + unit + " ("
                    + (share < 0.005 ? "under 1%" : Words.percent(share)) + ")");
        }
    }

    /** What the rollouts take while they last. */
    public Optional<String> rolloutPeak() {
        return diff.rolloutPeak()
                .map(peak -> "takes " + Words.count(peak.nodes(), "more node") + " while it lasts"
                        + (peak.hourlyCost().isPresent()
                                ? ", at " + Money.perHour(peak.hourlyCost().getAsDouble())
                                : ""));
    }

    /** Present if a rollout may have been missed. */
    public Optional<String> unseenRollouts() {
        return diff.diagnostics().stream()
                .filter(InputWarning.ROLLOUT_NOT_SEEN::describes)
                .findFirst()
                .map(
                        any ->
                                "a snapshot has no values of variables or arguments, so a rollout for those alone is seen only with --before");
    }

    /** A sentence for each rollout whose surge lacks room, those that stall first. */
    public List<String> crampedRollouts() {
        return diff.rollouts().stream()
                .filter(rollout -> rollout.podsWithoutRoom() > 0)
                // No room that old pods give up helps those that get no node at all.
                .filter(rollout -> rollout.stalls()
                        || diff.newlyUnschedulable().stream()
                                .noneMatch(stuck -> stuck.workload().equals(rollout.workload())))
                .sorted((one, other) -> Boolean.compare(other.stalls(), one.stalls()))
                .map(rollout -> Words.kindAndName(rollout.workload())
                        + (rollout.stalls()
                                ? " stalls: " + (rollout.podsWithoutRoom() < rollout.surgePods() ? "part of " : "")
                                        + "its surge of " + Words.count(rollout.surgePods(), "pod")
                                        + (rollout.refusedBy().isPresent()
                                                ? " is not admitted, and "
                                                : " has no room and gets no new node, and ")
                                        + (rollout.workload().kind().equals(Ref.DEPLOYMENT)
                                                ? "maxUnavailable"
                                                : "its strategy")
                                        + " lets no old pod go first"
                                : " is slowed: " + Words.number(rollout.podsWithoutRoom()) + " of its surge of "
                                        + Words.count(rollout.surgePods(), "pod") + " must wait for old pods to go")
                        + rollout.refusedBy()
                                .map(refusal -> ". " + refusal.describe())
                                .orElse(""))
                .toList();
    }

    /** Such as "500m cpu, 1Gi". */
    static String requests(Resources requests) {
        List<String> parts = new ArrayList<>();
        requests.asMap().forEach((name, amount) -> {
            if (amount > 0 && !name.equals(Resources.PODS)) {
                parts.add(Quantities.format(name, amount) + (name.equals(Resources.MEMORY) ? "" : " " + name));
            }
        });
        return parts.isEmpty() ? "nothing" : String.join(", ", parts);
    }
}
