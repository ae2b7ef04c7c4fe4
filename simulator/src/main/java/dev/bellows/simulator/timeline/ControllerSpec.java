package dev.bellows.simulator.timeline;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a scenario asks of one controller, such as Kueue: its objects over time and the demand on them. Immutable. */
@Internal
public interface ControllerSpec {
    /** An object that decides a workload's replicas, within bounds. */
    record ReplicaScaler(Ref ref, Ref target, int minReplicas, int maxReplicas) {}

    /** Less whatever would make, scale or resize the pods of these workloads, for which a history stands in. */
    default ControllerSpec withoutWorkloads(Set<Ref> workloads) {
        return this;
    }

    /** By node, the labels that its provider gives such a machine, of which a history may hold only some. */
    default Map<String, Map<String, String>> nodeLabels() {
        return Map.of();
    }

    /** Each as it first is. */
    default List<ReplicaScaler> replicaScalers() {
        return List.of();
    }
}
