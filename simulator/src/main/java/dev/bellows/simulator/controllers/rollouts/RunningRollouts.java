package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Rollouts of one simulation. */
final class RunningRollouts implements RunningController {
    private final List<RolloutController> rollouts = new ArrayList<>();
    private @Nullable WorkloadControllers workloads;

    @Override
    public Optional<WorkloadController> controllerFor(Workload workload) {
        return RolloutStrategy.of(workload).map(strategy -> {
            RolloutController rollout = new RolloutController(
                    workload, strategy, ref -> Objects.requireNonNull(workloads).find(ref));
            rollouts.add(rollout);
            return rollout;
        });
    }

    @Override
    public void start(WorkloadControllers all) {
        workloads = all;
    }

    @Override
    public List<Diagnostic> finalWarnings() {
        return rollouts.stream().flatMap(rollout -> rollout.warnings().stream()).toList();
    }

    @Override
    public void finish(Activity.Builder result, Function<Ref, OptionalDouble> costOf) {
        // A Rollout's pods are counted as any workload's are.
    }
}
