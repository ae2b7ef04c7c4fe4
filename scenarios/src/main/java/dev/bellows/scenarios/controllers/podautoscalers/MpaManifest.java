package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdateMode;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.ContainerPolicy;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import java.util.List;
import java.util.Map;

/**
 * A MultidimPodAutoscaler as it was written: its recommenders are still only names.
 *
 * @param recommenders at least one
 */
record MpaManifest(
        Ref ref,
        Ref target,
        UpdateMode mode,
        HorizontalPolicy goals,
        List<ContainerPolicy> policies,
        List<Named> recommenders) {
    /** An entry of {@code spec.recommenders}, with the places of its two fields. */
    record Named(String name, Map<String, String> options, Location nameAt, Location optionsAt) {}

    MpaManifest withTarget(Ref other) {
        return new MpaManifest(ref, other, mode, goals, policies, recommenders);
    }
}
