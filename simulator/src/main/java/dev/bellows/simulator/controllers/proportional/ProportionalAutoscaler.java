package dev.bellows.simulator.controllers.proportional;

import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Ref;
import java.util.List;

/** One cluster-proportional-autoscaler, from its flags and its parameters. */
public record ProportionalAutoscaler(
        List<Ref> targets,
        ControlMode mode,
        boolean includeUnschedulableNodes,
        LabelSelector nodeLabels,
        int pollPeriodSeconds) {
    public ProportionalAutoscaler {
        targets = List.copyOf(targets);
    }

    /** It counts allocatable cores, and rounds their sum up. */
    int replicas(List<Node> nodes) {
        int count = 0;
        long millis = 0;
        for (Node node : nodes) {
            if ((includeUnschedulableNodes || (node.ready() && !node.cordoned()))
                    && nodeLabels.matches(node.spec().labels())) {
                count++;
                millis += node.spec().allocatable().cpuMillis();
            }
        }
        return mode.replicas(count, (millis + 999) / 1000);
    }
}
