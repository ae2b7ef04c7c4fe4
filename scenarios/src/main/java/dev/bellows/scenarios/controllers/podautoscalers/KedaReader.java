package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.keda.KedaSpec;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import dev.bellows.simulator.podscaling.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Brings KEDA's objects together with their workloads' demands, and makes the HPAs that KEDA would. */
final class KedaReader {
    /**
     * What KEDA makes of an input.
     *
     * @param horizontal the input's HPAs that are not KEDA's, and then KEDA's own
     * @param ownHpas the names of the latter
     * @param demands the Scenario's, with the windows of {@code cron} triggers
     */
    record Result(
            KedaSpec spec, List<ObjectStore.Entry<Hpa>> horizontal, Set<Ref> ownHpas, List<WorkloadDemand> demands) {
        /** The goals of an HPA, less those that have been checked as triggers. */
        Optional<HorizontalPolicy> goalsToCheck(Hpa hpa) {
            HorizontalPolicy all = hpa.policy();
            List<Metric> goals = all.metrics().stream()
                    .filter(metric -> metric.isResource() || !ownHpas.contains(hpa.ref()))
                    .toList();
            return goals.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new HorizontalPolicy(all.minReplicas(), all.maxReplicas(), goals, all.behavior()));
        }
    }

    private KedaReader() {}

    static Result read(PodAutoscalerObjects.Entries objects, TriggerMetrics metrics, TargetChecks targets) {
        List<ObjectStore.Entry<Hpa>> horizontal = new ArrayList<>(othersHpas(objects));
        Set<Ref> ownHpas = new HashSet<>();
        List<ObjectVersions<ScaledObject>> scaledObjects = new ArrayList<>();
        for (ObjectStore.Entry<ScaledObjectManifest> entry : objects.scaledObjects()) {
            if (targets.check(entry.location(), entry.versions().first().target(), true)) {
                scaledObjects.add(entry.versions().map(manifest -> scaledObject(manifest, metrics)));
                for (ObjectStore.Entry<Hpa> hpa : hpas(entry, metrics)) {
                    horizontal.add(hpa);
                    ownHpas.add(hpa.ref());
                }
            }
        }
        List<ObjectVersions<ScaledJob>> scaledJobs = objects.scaledJobs().stream()
                .map(entry -> entry.versions().map(manifest -> scaledJob(manifest, metrics)))
                .toList();
        return new Result(
                new KedaSpec(scaledObjects, scaledJobs, metrics.scheduledOnly()),
                horizontal,
                ownHpas,
                metrics.demands());
    }

    /** An HPA of the input lasts until a ScaledObject takes it for its own. */
    private static List<ObjectStore.Entry<Hpa>> othersHpas(PodAutoscalerObjects.Entries objects) {
        Map<Ref, Long> takenAt = new HashMap<>();
        for (ObjectStore.Entry<ScaledObjectManifest> entry : objects.scaledObjects()) {
            entry.versions()
                    .bySecond()
                    .forEach((second, manifest) ->
                            manifest.ownedHpas().forEach(hpa -> takenAt.merge(hpa, second, Math::min)));
        }
        List<ObjectStore.Entry<Hpa>> others = new ArrayList<>();
        for (ObjectStore.Entry<Hpa> hpa : objects.horizontal()) {
            long until = Math.min(hpa.versions().until(), takenAt.getOrDefault(hpa.ref(), Long.MAX_VALUE));
            if (hpa.versions().from() < until) {
                others.add(new ObjectStore.Entry<>(
                        hpa.ref(),
                        new ObjectVersions<>(hpa.versions().bySecond().headMap(until, false), until),
                        hpa.location()));
            }
        }
        return others;
    }

    /** One for each time between pauses, as KEDA deletes the HPA of an object that is paused. */
    private static List<ObjectStore.Entry<Hpa>> hpas(
            ObjectStore.Entry<ScaledObjectManifest> entry, TriggerMetrics metrics) {
        ObjectStore<Hpa> store = new ObjectStore<>();
        Ref ref = entry.versions().first().hpa().ref();
        entry.versions().bySecond().forEach((second, manifest) -> {
            if (manifest.policy().pause().all()) {
                store.delete(ref, second);
                return;
            }
            HorizontalPolicy bounds = manifest.hpa().policy();
            HorizontalPolicy policy = new HorizontalPolicy(
                    bounds.minReplicas(),
                    bounds.maxReplicas(),
                    bind(manifest, metrics).metrics(),
                    bounds.behavior());
            store.put(ref, second, new Hpa(ref, manifest.target(), policy), entry.location());
        });
        store.delete(ref, entry.versions().until());
        return store.entries();
    }

    private static TriggerMetrics.Bound bind(ScaledObjectManifest manifest, TriggerMetrics metrics) {
        return metrics.bind(
                manifest.target(), manifest.triggers(), manifest.status().metricNames());
    }

    private static ScaledObject scaledObject(ScaledObjectManifest manifest, TriggerMetrics metrics) {
        if (!manifest.policy().pause().all()) {
            metrics.check(
                    manifest.target(), manifest.triggers(), manifest.status().metricNames());
        }
        return new ScaledObject(
                manifest.ref(),
                manifest.target(),
                manifest.pollingSeconds(),
                manifest.policy(),
                bind(manifest, metrics).triggers(),
                manifest.triggers().stream().anyMatch(TriggerManifest.Unread.class::isInstance),
                manifest.restoresReplicas(),
                manifest.status().recorded());
    }

    private static ScaledJob scaledJob(ScaledJobReader.Manifest manifest, TriggerMetrics metrics) {
        ScaledJob job = manifest.job();
        if (!job.paused()) {
            metrics.check(job.ref(), manifest.triggers(), List.of());
        }
        return new ScaledJob(
                job.ref(),
                job.pollingSeconds(),
                job.paused(),
                job.policy(),
                metrics.bind(job.ref(), manifest.triggers(), List.of()).triggers(),
                job.parallelism(),
                job.gradualRollout());
    }
}
