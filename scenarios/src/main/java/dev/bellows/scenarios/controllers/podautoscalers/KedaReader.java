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
import java.util.function.Function;
import java.util.stream.Stream;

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
        Map<Ref, List<Metric>> statedGoals = new HashMap<>();
        objects.horizontal()
                .forEach(hpa -> statedGoals.put(
                        hpa.ref(), hpa.versions().first().policy().metrics()));
        Function<ScaledObjectManifest, TriggerMetrics.Bound> bind =
                manifest -> metrics.bind(manifest.target(), manifest.triggers(), dumped(manifest, statedGoals));
        for (ObjectStore.Entry<ScaledObjectManifest> entry : objects.scaledObjects()) {
            if (targets.check(entry.location(), entry.versions().first().target(), true)) {
                entry.versions().bySecond().values().stream()
                        .filter(manifest -> !manifest.policy().pause().all())
                        .forEach(manifest ->
                                metrics.check(manifest.target(), manifest.triggers(), dumped(manifest, statedGoals)));
                scaledObjects.add(entry.versions().map(manifest -> scaledObject(manifest, bind.apply(manifest))));
                for (ObjectStore.Entry<Hpa> hpa : hpas(entry, bind)) {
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
            ObjectStore.Entry<ScaledObjectManifest> entry, Function<ScaledObjectManifest, TriggerMetrics.Bound> bind) {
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
                    goals(manifest, bind.apply(manifest)),
                    bounds.behavior());
            store.put(ref, second, new Hpa(ref, manifest.target(), policy), entry.location());
        });
        store.delete(ref, entry.versions().until());
        return store.entries();
    }

    /** The goals of a dump's HPA show the targets that a trigger takes from its environment or from an external scaler. */
    private static TriggerMetrics.Dumped dumped(ScaledObjectManifest manifest, Map<Ref, List<Metric>> statedGoals) {
        return new TriggerMetrics.Dumped(
                manifest.status().metricNames(),
                manifest.fallback().isPresent() ? manifest.status().failingMetrics() : List.of(),
                manifest.ownedHpas().stream()
                        .flatMap(hpa -> statedGoals.getOrDefault(hpa, List.of()).stream())
                        .toList());
    }

    /** A formula takes the place of all but cpu and memory. */
    private static List<Metric> goals(ScaledObjectManifest manifest, TriggerMetrics.Bound bound) {
        return manifest.modifiers()
                .map(modifiers -> Stream.concat(
                                bound.goals().stream().filter(Metric::isResource),
                                Stream.of(TriggerMetrics.goalOf(modifiers.composite())))
                        .toList())
                .orElse(bound.goals());
    }

    private static ScaledObject scaledObject(ScaledObjectManifest manifest, TriggerMetrics.Bound bound) {
        return new ScaledObject(
                manifest.ref(),
                manifest.target(),
                manifest.pollingSeconds(),
                manifest.policy(),
                bound.triggers(),
                bound.hasUnread(),
                manifest.modifiers(),
                manifest.fallback(),
                manifest.restoresReplicas(),
                manifest.status().recorded());
    }

    private static ScaledJob scaledJob(ScaledJobReader.Manifest manifest, TriggerMetrics metrics) {
        ScaledJob job = manifest.job();
        if (!job.paused()) {
            metrics.check(job.ref(), manifest.triggers(), TriggerMetrics.Dumped.NOTHING);
        }
        return new ScaledJob(
                job.ref(),
                job.pollingSeconds(),
                job.paused(),
                job.policy(),
                metrics.bind(job.ref(), manifest.triggers(), TriggerMetrics.Dumped.NOTHING)
                        .triggers(),
                job.parallelism(),
                job.template(),
                job.gradualRollout());
    }
}
