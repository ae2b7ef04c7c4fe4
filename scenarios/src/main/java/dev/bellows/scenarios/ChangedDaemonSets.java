package dev.bellows.scenarios;

import dev.bellows.simulator.engine.cluster.TrialCluster;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import java.util.List;
import java.util.stream.Stream;

/**
 * Starts the pods of new and changed DaemonSets on the nodes that there are. Karpenter counts only the pods that such a
 * node has, so without them a larger DaemonSet would take no room at all.
 */
final class ChangedDaemonSets {
    private ChangedDaemonSets() {}

    static boolean areAny(Cluster before, Cluster after) {
        return !before.daemonSets().containsAll(after.daemonSets());
    }

    static Scenario started(Scenario scenario) {
        Cluster cluster = scenario.cluster();
        TrialCluster trial = new TrialCluster(cluster, scenario.autoscaler());
        List<Pod> pods = Stream.concat(
                        cluster.pods().stream()
                                .flatMap(pod -> trial.isPreempted(pod) ? replacement(pod) : Stream.of(pod)),
                        trial.daemonPods().stream())
                .toList();
        return scenario.withCluster(cluster.toBuilder().pods(pods).build());
    }

    private static Stream<Pod> replacement(Pod preempted) {
        return Stream.of(preempted)
                .filter(pod -> pod.controller().isPresent()
                        && pod.deleted().isEmpty()
                        && pod.shape().role() == PodShape.Role.ORDINARY)
                .map(pod -> pod.toBuilder().node(null).build());
    }
}
