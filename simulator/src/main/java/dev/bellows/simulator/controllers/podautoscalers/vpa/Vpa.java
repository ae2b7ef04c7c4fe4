package dev.bellows.simulator.controllers.podautoscalers.vpa;

import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.ContainerPolicy;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.List;

/**
 * A VerticalPodAutoscaler object.
 *
 * @param recorded the {@code status.recommendation} of a dumped object, which holds until there is a sample
 */
public record Vpa(
        Ref ref,
        Ref target,
        List<ContainerPolicy> policies,
        UpdatePolicy update,
        List<Sizing> recorded,
        LimitRangeBounds limitRange) {
    public static final String KIND = "VerticalPodAutoscaler";

    public Vpa {
        policies = List.copyOf(policies);
        recorded = List.copyOf(recorded);
    }

    /** One in a namespace without a LimitRange. */
    public Vpa(Ref ref, Ref target, List<ContainerPolicy> policies, UpdatePolicy update, List<Sizing> recorded) {
        this(ref, target, policies, update, recorded, LimitRangeBounds.NONE);
    }

    public Vpa within(LimitRangeBounds bounds) {
        return new Vpa(ref, target, policies, update, recorded, bounds);
    }
}
