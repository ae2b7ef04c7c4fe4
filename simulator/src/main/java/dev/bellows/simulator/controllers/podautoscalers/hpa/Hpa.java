package dev.bellows.simulator.controllers.podautoscalers.hpa;

import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.HorizontalPolicy;

/**
 * A HorizontalPodAutoscaler.
 *
 * @param target the workload that it scales
 * @param selector the target's, by which the HPA also measures the pods of others
 */
public record Hpa(Ref ref, Ref target, HorizontalPolicy policy, LabelSelector selector) {
    public static final String KIND = "HorizontalPodAutoscaler";

    /** One that measures only its target's pods. */
    public Hpa(Ref ref, Ref target, HorizontalPolicy policy) {
        this(ref, target, policy, LabelSelector.NOTHING);
    }

    public Hpa withSelector(LabelSelector value) {
        return new Hpa(ref, target, policy, value);
    }
}
