package dev.bellows.cli.option;

import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.GateMeasure.Limit;
import dev.bellows.cli.view.diff.DiffReport;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.ChangedScenario;
import dev.bellows.scenarios.study.CostDiff;
import java.util.List;
import java.util.Optional;

/** The gates of {@code diff}. What is hidden on either side is hidden from them. */
public final class DiffGates extends GateParser<DiffReport> {
    public DiffGates() {
        super("N such as 12.5");
    }

    /** See {@link GateCheck#tripped}. */
    public static List<String> tripped(
            List<Gate<DiffReport>> gates, AllowOption allowed, ChangedScenario change, DiffReport report) {
        if (gates.isEmpty()) {
            return List.of();
        }
        VolumeUsers volumes =
                new VolumeUsers(change.after().cluster(), report.diff().diagnostics());
        return new GateCheck<>(report, List.of(), one -> evidence(one.diff(), volumes), allowed).tripped(gates, "");
    }

    /** What needs a node or a price on one side only still moves the difference. */
    private static GateEvidence evidence(CostDiff diff, VolumeUsers volumes) {
        GateEvidence before = GateEvidence.of(diff.before().plan(), volumes);
        GateEvidence after = GateEvidence.of(diff.after().plan(), volumes);
        boolean simulated = diff.duration().isPresent();
        boolean movesNodes = diff.nodeGroups().stream().anyMatch(group -> group.before() != group.after());
        boolean lacksRoom = diff.newlyStuckPods() > 0 || diff.rolloutPeak().isPresent();
        return new GateEvidence(
                diff.diagnostics(),
                diff.newlyUnschedulable(),
                simulated,
                simulated
                        || after.placesPods()
                        || movesNodes
                        || !diff.rollouts().isEmpty(),
                after.placesVolumes()
                        || diff.after()
                                .simulation()
                                .filter(volumes::arePlacedIn)
                                .isPresent(),
                before.wantsNodes() || after.wantsNodes() || movesNodes || lacksRoom,
                diff.hourlyDelta().isEmpty() || before.lacksPrice() || after.lacksPrice());
    }

    @Override
    List<GateMeasure<DiffReport>> measures() {
        return List.of(
                new GateMeasure<>(
                        "unschedulable",
                        Limit.NONE,
                        report -> Optional.of((double) report.diff().newlyStuckPods()),
                        report -> "",
                        GateMeasure.saysCount("the change leaves # without a node", "pod")),
                new GateMeasure<>(
                        Gate.MONTHLY_DELTA,
                        Limit.NUMBER,
                        report -> report.diff().monthlyDelta().stream().boxed().findFirst(),
                        DiffReport::unpriced,
                        GateMeasure.says("the change adds # a month", amount -> Words.fixed(amount, 2))),
                new GateMeasure<>(
                        "hourly-cost",
                        Limit.NUMBER,
                        report -> report.diff().after().hourlyCost().stream()
                                .boxed()
                                .findFirst(),
                        DiffReport::unpriced,
                        GateMeasure.says("the cluster would cost # an hour")));
    }
}
