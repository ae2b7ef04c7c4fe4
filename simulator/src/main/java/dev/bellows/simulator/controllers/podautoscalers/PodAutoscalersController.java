package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoads;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** Starts a controller for each pod autoscaler, and draws up each workload's history at the end. */
final class PodAutoscalersController implements RunningController {
    private final RunContext run;
    private final ControlPlane plane;
    private final Timeline timeline;
    private final PodAutoscalersSpec spec;
    private final WorkloadLoads loads;
    private final PodSelections selections;
    private final KedaController keda;
    private final Map<Ref, ScaleTarget> targets = new LinkedHashMap<>();
    private final List<HorizontalController> horizontal = new ArrayList<>();

    PodAutoscalersController(PodAutoscalersSpec spec, RunContext run) {
        this.spec = spec;
        this.run = run;
        plane = run.plane();
        timeline = run.timeline();
        loads = new WorkloadLoads(plane, spec.demands(), spec.metricsWindowSeconds(), run.steps());
        selections = new PodSelections(plane, spec.horizontal(), loads);
        keda = new KedaController(plane, spec, loads);
    }

    @Override
    public Optional<WorkloadController> controllerFor(Workload workload) {
        return keda.controllerFor(workload);
    }

    @Override
    public void start(WorkloadControllers workloads) {

        spec.demands().forEach(demand -> target(workloads, demand.workload()));
        keda.start(ref -> target(workloads, ref));
        for (ObjectVersions<Hpa> hpa : spec.horizontal()) {
            Ref ref = hpa.first().target();
            horizontal.add(HorizontalController.start(
                    hpa, target(workloads, ref), selections.of(hpa), keda.metricsServerOf(ref), spec.hpaSettings()));
        }
        for (ObjectVersions<Vpa> vpa : spec.vertical()) {
            Ref ref = vpa.first().target();
            ScaleTarget sized = spec.keda().scheduledOnly().contains(ref)
                    ? new ScaleTarget(plane, workloads, ref, Optional.empty(), timeline)
                    : target(workloads, ref);
            VerticalController.start(vpa, sized, spec.vpaSettings());
        }
        for (ObjectVersions<Mpa> mpa : spec.multidim()) {
            MultidimController.start(mpa, target(workloads, mpa.first().target()), run);
        }
    }

    private ScaleTarget target(WorkloadControllers workloads, Ref ref) {
        return targets.computeIfAbsent(ref, unused -> new ScaleTarget(plane, workloads, ref, loads.of(ref), timeline));
    }

    /** Takes note of what events have done to the workloads' replicas. */
    @Override
    public void afterEvents() {
        targets.values().forEach(ScaleTarget::noteReplicas);
    }

    @Override
    public void measure() {
        loads.update();
    }

    @Override
    public List<Diagnostic> finalWarnings() {
        List<Diagnostic> ofHpas = Stream.concat(
                        horizontal.stream().map(hpa -> hpa.warning(run.steps().end())),
                        spec.horizontal().stream().map(hpa -> selections.of(hpa).warning()))
                .flatMap(Optional::stream)
                .toList();
        return Diagnostic.concat(ofHpas, keda.warnings());
    }

    /** Only the workloads that have a demand have a history. */
    @Override
    public void finish(Activity.Builder result, Function<Ref, OptionalDouble> costOf) {
        result.workloads(targets.values().stream()
                .flatMap(target -> target.close(costOf).stream())
                .sorted(Comparator.comparing(
                                (WorkloadHistory history) -> history.workload().qualifiedName())
                        .thenComparing(history -> history.workload().kind()))
                .toList());
    }
}
