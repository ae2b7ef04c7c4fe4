package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.ClusterWarning;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.timeline.Event;
import java.util.function.Consumer;

/** Hands each event to the part of a run that it concerns: the workloads or the cloud. */
record EventApplier(
        ControlPlane plane, WorkloadControllers workloads, SimulatedCloud cloud, Consumer<Diagnostic> warnings)
        implements Event.Visitor {
    @Override
    public void visit(Event.Scale event) {
        workloads
                .find(event.workload())
                .ifPresentOrElse(
                        workload -> workload.scale(plane, event.replicas()),
                        () -> warnings.accept(ClusterWarning.EVENT_WITHOUT_WORKLOAD.of(
                                event.workload() + " does not exist at the time of an event that scales it")));
    }

    @Override
    public void visit(Event.OutOfCapacity event) {
        cloud.apply(event);
    }

    @Override
    public void visit(Event.Interrupt event) {
        cloud.apply(event);
    }

    @Override
    public void visit(Event.ZoneOutage event) {
        cloud.apply(event);
    }

    @Override
    public void visit(Event.Price event) {
        cloud.apply(event);
    }

    @Override
    public void visit(Event.Apply event) {
        workloads.apply(event);
    }

    @Override
    public void visit(Event.Delete event) {
        event.objects().forEach(workloads::delete);
    }
}
