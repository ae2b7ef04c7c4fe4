package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.Ref;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Pods of one workload that no scale-up helps.
 *
 * @param workload the controller at the top of their owners, or the pod itself
 * @param reasons by node group, in the groups' order
 */
public record Unschedulable(Ref workload, int pods, Map<String, List<Misfit>> reasons) {
    public Unschedulable {
        reasons = Collections.unmodifiableMap(new LinkedHashMap<>(reasons));
    }
}
