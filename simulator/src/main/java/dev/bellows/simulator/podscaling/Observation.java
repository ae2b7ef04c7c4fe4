package dev.bellows.simulator.podscaling;

import java.util.List;
import java.util.Map;

/**
 * A workload at one moment.
 *
 * @param replicas its {@code spec.replicas}
 * @param statusReplicas the pods that it has, without those that are being deleted
 * @param external the External metrics that have data, in thousandths
 * @param objects the same for Object metrics
 * @param oomKills since the last observation that this reader was given
 */
public record Observation(
        long atSeconds,
        int replicas,
        int statusReplicas,
        List<PodReading> pods,
        Map<String, Long> external,
        Map<String, Long> objects,
        List<OomKill> oomKills) {}
