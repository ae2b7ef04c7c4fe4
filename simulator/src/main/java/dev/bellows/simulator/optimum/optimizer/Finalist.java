package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.history.figures.Harms;
import dev.bellows.simulator.optimum.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** A setup with its runs, in order of seed from the scenario's own. */
record Finalist(SetupEvaluator.RunRequest request, List<RunOutcome> runs) {
    Finalist(SetupEvaluator.RunRequest request, RunOutcome first) {
        this(request, new ArrayList<>(List.of(first)));
    }

    RunOutcome first() {
        return runs.get(0);
    }

    Setup toSetup(Finalist today) {
        RunOutcome first = first();
        List<Setup.WorseFigure> worse = new ArrayList<>();
        today.first().harms().forEach((figure, reference) -> {
            double value = first.harms().getOrDefault(figure, 0.0);
            if (Harms.excess(figure, value, reference) > 0) {
                worse.add(new Setup.WorseFigure(figure.name(), figure.label(), figure.objectName(), value, reference));
            }
        });
        return new Setup(
                first.groups(),
                request.chain(),
                first.nodes(),
                ifFinite(first.cost()),
                first.monthlyCost(),
                ifFinite(SetupRank.mean(runs, RunOutcome::cost)),
                first.unschedulable(),
                first.waiting(),
                first.evictions(),
                request.scaleDown(),
                request.todaysGroups(),
                worse);
    }

    private static OptionalDouble ifFinite(double cost) {
        return Double.isFinite(cost) ? OptionalDouble.of(cost) : OptionalDouble.empty();
    }
}
