package dev.bellows.simulator.controllers.proportional;

import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.PeriodicController;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Polls the cluster's size for each autoscaler of a simulation, and sets its targets' replicas. */
final class ProportionalPolls implements RunningController, RunObserver {
    private final ProportionalSpec spec;
    private final ControlPlane plane;
    /** Holds until a node changes, as most polls find the same cluster. */
    private final Map<ProportionalAutoscaler, Integer> wanted = new HashMap<>();

    ProportionalPolls(ProportionalSpec spec, ControlPlane plane) {
        this.spec = spec;
        this.plane = plane;
    }

    @Override
    public void start(WorkloadControllers workloads) {
        if (!spec.autoscalers().isEmpty()) {
            plane.observe(this);
        }
        for (ObjectVersions<ProportionalAutoscaler> versions : spec.autoscalers()) {
            PeriodicController.start(
                    plane,
                    versions.from(),
                    versions.first().pollPeriodSeconds(),
                    versions.until(),
                    () -> poll(versions.at(plane.now()), workloads));
        }
    }

    private void poll(ProportionalAutoscaler autoscaler, WorkloadControllers workloads) {
        int replicas = wanted.computeIfAbsent(
                autoscaler,
                unused -> autoscaler.replicas(plane.cluster().liveNodes().stream()
                        .map(node -> node.node().toBuilder()
                                .ready(node.isReady())
                                .cordoned(node.node().cordoned() || node.isBeingDeleted())
                                .build())
                        .toList()));
        for (Ref target : autoscaler.targets()) {
            workloads
                    .find(target)
                    .filter(controller -> controller.workload().replicas() != replicas)
                    .ifPresent(controller -> controller.scale(plane, replicas));
        }
    }

    @Override
    public void nodeAdded(LiveNode node, long requestedAt) {
        wanted.clear();
    }

    @Override
    public void nodeCordoned(LiveNode node) {
        wanted.clear();
    }

    /** It may have become ready, or its deletion may have failed. */
    @Override
    public void nodeFreed(LiveNode node) {
        wanted.clear();
    }

    @Override
    public void nodeRemoved(LiveNode node) {
        wanted.clear();
    }

    @Override
    public void finish(Activity.Builder result, Function<Ref, OptionalDouble> costOf) {
        // Its targets' pods are in the result like any others.
    }
}
