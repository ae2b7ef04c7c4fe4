package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.hpa.HpaSettings;
import dev.bellows.simulator.controllers.podautoscalers.keda.KedaSpec;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaSettings;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import dev.bellows.simulator.podscaling.Metric;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The load on workloads, and the pod autoscalers that answer it. */
public record PodAutoscalersSpec(
        List<WorkloadDemand> demands,
        List<ObjectVersions<Hpa>> horizontal,
        List<ObjectVersions<Vpa>> vertical,
        List<ObjectVersions<Mpa>> multidim,
        HpaSettings hpaSettings,
        VpaSettings vpaSettings,
        long metricsWindowSeconds,
        KedaSpec keda)
        implements ControllerSpec {
    /** How often metrics-server scrapes, as its manifests install it. */
    public static final long METRICS_WINDOW_SECONDS = 15;

    public static final PodAutoscalersSpec NONE = new PodAutoscalersSpec(
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            HpaSettings.DEFAULT,
            VpaSettings.DEFAULT,
            METRICS_WINDOW_SECONDS,
            KedaSpec.NONE);

    public PodAutoscalersSpec {
        demands = withQueueMetrics(demands, horizontal, multidim);
        horizontal = List.copyOf(horizontal);
        vertical = List.copyOf(vertical);
        multidim = List.copyOf(multidim);
    }

    /** An autoscaler sees only the metrics that a demand lists, so a queue lists those that its autoscalers ask for. */
    private static List<WorkloadDemand> withQueueMetrics(
            List<WorkloadDemand> demands, List<ObjectVersions<Hpa>> horizontal, List<ObjectVersions<Mpa>> multidim) {
        Map<Ref, List<Metric>> asked = new HashMap<>();
        BiConsumer<Ref, HorizontalPolicy> ask = (target, policy) ->
                asked.computeIfAbsent(target, unused -> new ArrayList<>()).addAll(policy.metrics());
        horizontal.forEach(
                versions -> versions.bySecond().values().forEach(hpa -> ask.accept(hpa.target(), hpa.policy())));
        multidim.forEach(
                versions -> versions.bySecond().values().forEach(mpa -> ask.accept(mpa.target(), mpa.goals())));
        return demands.stream()
                .map(demand -> demand.withQueueMetrics(asked.getOrDefault(demand.workload(), List.of()).stream()
                        .filter(metric -> !metric.isResource())
                        .map(Metric::name)
                        .toList()))
                .toList();
    }

    /** The one among a scenario's specs, or {@link #NONE}. */
    public static PodAutoscalersSpec in(ControllerSpecs specs) {
        return specs.find(PodAutoscalersSpec.class).orElse(NONE);
    }

    @Override
    public ControllerSpec withoutWorkloads(Set<Ref> workloads) {
        return new PodAutoscalersSpec(
                demands.stream()
                        .filter(demand -> !workloads.contains(demand.workload()))
                        .toList(),
                ObjectVersions.without(horizontal, Hpa::target, workloads),
                ObjectVersions.without(vertical, Vpa::target, workloads),
                ObjectVersions.without(multidim, Mpa::target, workloads),
                hpaSettings,
                vpaSettings,
                metricsWindowSeconds,
                new KedaSpec(
                        ObjectVersions.without(keda.scaledObjects(), ScaledObject::target, workloads),
                        ObjectVersions.without(keda.scaledJobs(), ScaledJob::ref, workloads),
                        keda.scheduledOnly()));
    }

    /** An HPA that KEDA makes goes by the name of its ScaledObject. */
    @Override
    public List<ReplicaScaler> replicaScalers() {
        Map<Ref, Ref> scaledObjects = new HashMap<>();
        keda.scaledObjects()
                .forEach(versions -> scaledObjects.put(
                        versions.first().target(), versions.first().ref()));
        return horizontal.stream()
                .map(ObjectVersions::first)
                .map(hpa -> new ReplicaScaler(
                        scaledObjects.getOrDefault(hpa.target(), hpa.ref()),
                        hpa.target(),
                        hpa.policy().minReplicas(),
                        hpa.policy().maxReplicas()))
                .toList();
    }
}
