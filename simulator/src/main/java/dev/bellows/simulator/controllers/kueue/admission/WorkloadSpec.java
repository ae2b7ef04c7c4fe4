package dev.bellows.simulator.controllers.kueue.admission;

import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What Kueue makes of a Job: its Workload, less its name and its age.
 *
 * @param queue a LocalQueue in the pod's namespace
 * @param requests of one pod as Kueue counts them, which a LimitRange can make differ from the pod's own
 * @param pod for its namespace, node selector, node affinity and tolerations
 */
public record WorkloadSpec(String queue, int priority, int count, Resources requests, PodShape pod) {
    public WorkloadSpec withCount(int pods) {
        return pods == count ? this : new WorkloadSpec(queue, priority, pods, requests, pod);
    }

    /** Without the requests for resources whose names begin with one of these. */
    public WorkloadSpec excluding(List<String> prefixes) {
        if (prefixes.isEmpty()) {
            return this;
        }
        Map<String, Long> counted = new TreeMap<>(requests.asMap());
        counted.keySet().removeIf(resource -> prefixes.stream().anyMatch(resource::startsWith));
        return new WorkloadSpec(queue, priority, count, Resources.of(counted), pod);
    }
}
