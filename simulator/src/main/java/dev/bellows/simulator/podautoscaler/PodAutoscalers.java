package dev.bellows.simulator.podautoscaler;

import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.controllers.Workloads;
import dev.bellows.simulator.drivers.PodScaling;
import dev.bellows.simulator.drivers.Versions;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.hpa.Hpa;
import dev.bellows.simulator.load.Loads;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.mpa.Mpa;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.vpa.Vpa;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Starts a controller for each pod autoscaler, and draws up each workload's history at the end. */
public final class PodAutoscalers {
    private final ControlPlane plane;
    private final Workloads workloads;
    private final Loads loads;
    private final Timeline timeline;
    private final Map<Ref, Target> targets = new LinkedHashMap<>();

    public PodAutoscalers(ControlPlane plane, Workloads workloads, Loads loads, Timeline timeline) {
        this.plane = plane;
        this.workloads = workloads;
        this.loads = loads;
        this.timeline = timeline;
        PodScaling spec = timeline.drivers().podScaling();
        spec.demands().forEach(demand -> target(demand.workload()));
        for (Versions<Hpa> hpa : spec.horizontal()) {
            HorizontalController.start(hpa, target(hpa.first().target()), spec.hpaSettings());
        }
        for (Versions<Vpa> vpa : spec.vertical()) {
            VerticalController.start(vpa, target(vpa.first().target()), spec.vpaSettings());
        }
        for (Versions<Mpa> mpa : spec.multidim()) {
            MultidimController.start(mpa, target(mpa.first().target()), timeline.weights());
        }
    }

    private Target target(Ref ref) {
        return targets.computeIfAbsent(ref, unused -> new Target(plane, workloads, ref, loads.of(ref), timeline));
    }

    /** Takes note of what events have done to the workloads' replicas. */
    public void eventsApplied() {
        targets.values().forEach(Target::noteReplicas);
    }

    /** Ends the run, with the histories of the workloads that have a demand. */
    public List<WorkloadHistory> close(Function<Ref, OptionalDouble> costOf) {
        return targets.values().stream()
                .flatMap(target -> target.close(costOf).stream())
                .sorted(Comparator.comparing(
                                (WorkloadHistory history) -> history.workload().qualifiedName())
                        .thenComparing(history -> history.workload().kind()))
                .toList();
    }
}
