package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.controllers.agones.AgonesSpec;
import dev.bellows.simulator.controllers.knative.KnativeSpec;
import dev.bellows.simulator.controllers.kueue.KueueSpec;
import dev.bellows.simulator.controllers.podautoscalers.PodAutoscalersSpec;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.keda.KedaSpec;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Takes out of the controllers' specs whatever would make or scale the pods that a history has recorded. */
final class ReplacedControllers {
    private final ControllerSpecs specs;
    private final ObjectEdits edits;
    private final PodAutoscalersSpec autoscalers;
    private final Map<Ref, Hpa> hpas = new HashMap<>();

    /** By target, the HPAs and ScaledObjects that the user has changed. */
    private final Map<Ref, Ref> changed = new LinkedHashMap<>();

    ReplacedControllers(ControllerSpecs specs, ObjectEdits edits) {
        this.specs = specs;
        this.edits = edits;
        autoscalers = PodAutoscalersSpec.in(specs);
        for (ObjectVersions<Hpa> versions : autoscalers.horizontal()) {
            Hpa hpa = versions.first();
            hpas.put(hpa.target(), hpa);
            noteIfChanged(hpa.ref(), hpa.target());
        }
        autoscalers
                .keda()
                .scaledObjects()
                .forEach(versions ->
                        noteIfChanged(versions.first().ref(), versions.first().target()));
    }

    private void noteIfChanged(Ref autoscaler, Ref target) {
        if (edits.changesScaling(autoscaler)) {
            changed.put(target, autoscaler);
        }
    }

    /** Whether an autoscaler, and not its manifest, decides the workload's replicas. */
    boolean scales(Ref workload) {
        return hpas.containsKey(workload);
    }

    /** Holds a recorded count to the bounds of an autoscaler that the user has changed. None stays none. */
    IntUnaryOperator changedBounds(Ref workload) {
        Hpa hpa = hpas.get(workload);
        return hpa == null || !changed.containsKey(workload)
                ? count -> count
                : count -> count == 0
                        ? 0
                        : Math.max(
                                hpa.policy().minReplicas(),
                                Math.min(hpa.policy().maxReplicas(), count));
    }

    /** The changed autoscalers of these workloads. */
    List<Ref> changedAmong(Set<Ref> workloads) {
        return changed.entrySet().stream()
                .filter(entry -> workloads.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    ControllerSpecs without(Set<Ref> replaced) {
        return new ControllerSpecs(
                specs.all().stream().map(spec -> without(spec, replaced)).toList());
    }

    private ControllerSpec without(ControllerSpec spec, Set<Ref> replaced) {
        if (spec instanceof PodAutoscalersSpec) {
            KedaSpec keda = autoscalers.keda();
            return new PodAutoscalersSpec(
                    autoscalers.demands().stream()
                            .filter(demand -> !replaced.contains(demand.workload()))
                            .toList(),
                    others(autoscalers.horizontal(), Hpa::target, replaced),
                    others(autoscalers.vertical(), Vpa::target, replaced),
                    others(autoscalers.multidim(), Mpa::target, replaced),
                    autoscalers.hpaSettings(),
                    autoscalers.vpaSettings(),
                    autoscalers.metricsWindowSeconds(),
                    new KedaSpec(
                            others(keda.scaledObjects(), ScaledObject::target, replaced),
                            others(keda.scaledJobs(), ScaledJob::ref, replaced),
                            keda.scheduledOnly()));
        }
        if (spec instanceof KueueSpec kueue) {
            return new KueueSpec(
                    kueue.setup(),
                    others(kueue.jobs(), KueueSpec.ManagedJob::job, replaced),
                    kueue.streams().stream()
                            .filter(stream -> !replaced.contains(stream.name()))
                            .toList(),
                    kueue.podsReadySeconds(),
                    kueue.excludedPrefixes());
        }
        if (spec instanceof KnativeSpec knative) {
            return new KnativeSpec(knative.services().stream()
                    .filter(service -> service.versions().stream()
                            .noneMatch(revision ->
                                    replaced.contains(revision.first().ref())))
                    .toList());
        }
        return spec instanceof AgonesSpec agones
                ? new AgonesSpec(
                        agones.fleets().stream()
                                .filter(fleet -> !replaced.contains(fleet.ref()))
                                .toList(),
                        agones.policyServer())
                : spec;
    }

    private static <T> List<ObjectVersions<T>> others(
            List<ObjectVersions<T>> objects, Function<T, Ref> workload, Set<Ref> replaced) {
        return objects.stream()
                .filter(versions -> !replaced.contains(workload.apply(versions.first())))
                .toList();
    }
}
