package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.model.Ref;
import java.util.List;

/**
 * A ScaledJob. Its pods are those of the workload with the same {@link Ref}.
 *
 * @param parallelism the pods that each Job runs at once
 * @param template equal for two versions with the same pod template
 * @param gradualRollout whether a changed spec leaves the running Jobs alone
 */
public record ScaledJob(
        Ref ref,
        long pollingSeconds,
        boolean paused,
        JobScalingPolicy policy,
        List<Trigger> triggers,
        int parallelism,
        String template,
        boolean gradualRollout) {
    public static final String KIND = "ScaledJob";

    public ScaledJob {
        triggers = List.copyOf(triggers);
    }

    /** Whether the two are one generation to the API server. Pausing changes only an annotation. */
    public boolean hasSpecOf(ScaledJob other) {
        return other.equals(new ScaledJob(
                ref, pollingSeconds, other.paused, policy, triggers, parallelism, template, gradualRollout));
    }
}
