package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.podautoscalers.keda.KedaSpec;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoads;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.podscaling.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** KEDA's operator in one simulation. The HPAs that it makes run among the others. */
final class KedaController {
    private final ControlPlane plane;
    private final KedaSpec spec;
    private final WorkloadLoads loads;
    private final Map<Ref, WorkloadDemand> demands = new HashMap<>();
    private final Map<Ref, ScaleTarget> jobTargets = new HashMap<>();
    private final Map<Ref, Function<Observation, Observation>> metricsServers = new HashMap<>();
    private final List<ScaledJobController> jobs = new ArrayList<>();

    KedaController(ControlPlane plane, PodAutoscalersSpec scaling, WorkloadLoads loads) {
        this.plane = plane;
        this.loads = loads;
        spec = scaling.keda();
        scaling.demands().forEach(demand -> demands.put(demand.workload(), demand));
    }

    Optional<WorkloadController> controllerFor(Workload workload) {
        Ref ref = workload.ref();
        if (!ref.kind().equals(ScaledJob.KIND)) {
            return Optional.empty();
        }
        return spec.scaledJobs().stream()
                .filter(versions -> versions.first().ref().equals(ref) && plane.now() < versions.until())
                .findFirst()
                .map(versions -> new ScaledJobRuns(
                        plane,
                        workload,
                        () -> versions.at(Math.max(versions.from(), plane.now())),
                        demandOf(ref).flatMap(WorkloadDemand::queue).isPresent(),
                        () -> Optional.ofNullable(jobTargets.get(ref)).ifPresent(ScaleTarget::noteReplicas)));
    }

    void start(Function<Ref, ScaleTarget> targets) {
        for (ObjectVersions<ScaledObject> object : spec.scaledObjects()) {
            Ref ref = object.first().target();
            ScaledObjectController started = ScaledObjectController.start(object, targets.apply(ref), loads.of(ref));
            metricsServers.merge(ref, started::serve, (earlier, later) -> earlier.andThen(later));
        }
        for (ObjectVersions<ScaledJob> job : spec.scaledJobs()) {
            Ref ref = job.first().ref();
            jobs.add(ScaledJobController.start(
                    job, jobTargets.computeIfAbsent(ref, targets), loads.of(ref), demandOf(ref)));
        }
    }

    /** What KEDA makes of the metrics before an HPA of that workload sees them. Call it after {@link #start}. */
    Function<Observation, Observation> metricsServerOf(Ref workload) {
        return metricsServers.getOrDefault(workload, Function.identity());
    }

    List<Diagnostic> warnings() {
        return jobs.stream().flatMap(job -> job.warning().stream()).toList();
    }

    private Optional<WorkloadDemand> demandOf(Ref workload) {
        return Optional.ofNullable(demands.get(workload));
    }
}
