package dev.bellows.scenarios.serve.cluster;

import dev.bellows.simulator.engine.cluster.DaemonSetLoads.ResidentPod;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The little that is kept of a pod.
 *
 * @param node absent while it is pending
 */
public record ObservedPod(Optional<String> node, Footprint footprint) {
    /**
     * What the replicas of a workload share.
     *
     * @param resident present for a DaemonSet pod or a mirror pod
     */
    public record Footprint(Resources requests, int priority, Optional<ResidentPod> resident) {}

    static ObservedPod of(Pod pod, UnaryOperator<Footprint> share) {
        PodShape shape = pod.shape();
        Optional<ResidentPod> resident = Optional.empty();
        if (shape.role() != PodShape.Role.ORDINARY) {
            // A mirror pod's owner is its node, which would make each one's footprint unique.
            Ref workload = pod.controller()
                    .filter(owner -> shape.role() == PodShape.Role.DAEMON)
                    .orElseGet(() -> new Ref(Ref.POD, shape.namespace(), "static"));
            resident = Optional.of(new ResidentPod(
                    workload,
                    PodShape.builder(shape.requests())
                            .role(shape.role())
                            .priority(shape.priority())
                            .build()));
        }
        return new ObservedPod(
                pod.node().map(String::intern),
                share.apply(new Footprint(shape.requests(), shape.priority(), resident)));
    }
}
