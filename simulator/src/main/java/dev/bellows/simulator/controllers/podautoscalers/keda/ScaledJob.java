package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.model.Ref;
import java.util.List;

/**
 * A ScaledJob. Its pods are those of the workload with the same {@link Ref}.
 *
 * @param parallelism the pods that each Job runs at once
 * @param gradualRollout whether a new template leaves the running Jobs alone
 */
public record ScaledJob(
        Ref ref,
        long pollingSeconds,
        boolean paused,
        JobScalingPolicy policy,
        List<Trigger> triggers,
        int parallelism,
        boolean gradualRollout) {
    public static final String KIND = "ScaledJob";

    public ScaledJob {
        triggers = List.copyOf(triggers);
    }
}
