package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.scenarios.timeline.series.SignalReader;
import dev.bellows.simulator.controllers.podautoscalers.PodAutoscalersSpec;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.hpa.HpaSettings;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdateMode;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaSettings;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.settings.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Brings the demand and the pod autoscalers together with their workloads. */
final class PodAutoscalersReader {
    private final Map<Ref, Workload> workloads;
    private final ClassLoader plugins;
    private final TargetSelectors selectors;
    private final Instant start;
    private final NamespaceBounds bounds;
    private final KafkaTopics topics;
    private final List<WorkloadDemand> demands;
    private final Map<Ref, List<Value>> listedMetrics = new HashMap<>();
    private final HpaSettings hpaSettings;
    private final VpaSettings vpaSettings;
    private final long metricsWindow;

    /** Reads what the Scenario itself says. */
    PodAutoscalersReader(
            TimelineContext context, TargetSelectors selectors, NamespaceBounds bounds, KafkaTopics topics) {
        this.topics = topics;
        this.bounds = bounds;
        this.selectors = selectors;
        workloads = context.workloads();
        plugins = context.plugins();
        start = context.start();
        demands = DemandReader.read(
                context.scenario().field("demand"),
                context.names(),
                ref -> Objects.requireNonNull(workloads.get(ref)).shape().containers().running().stream()
                        .map(Container::name)
                        .toList(),
                new SignalReader(context.start(), context.end(), context.dates(), context.warnings()),
                context.warnings());
        for (Value entry : context.scenario().field("demand").items()) {
            listedMetrics.putIfAbsent(
                    context.names().workloadOf(context.names().find(entry.get("workload"))),
                    entry.get("metrics").entries());
        }
        Value settings = context.scenario().field("podAutoscalers");
        hpaSettings = flags(
                settings.get("hpa"), HpaSettings.DEFAULT, HpaSettings::knows, HpaSettings.FLAGS, HpaSettings::with);
        vpaSettings = flags(
                settings.get("vpa"), VpaSettings.DEFAULT, VpaSettings::knows, VpaSettings.FLAGS, VpaSettings::with);
        metricsWindow = settings.get("metricsWindow")
                .optional(window -> window.parse(PodAutoscalersReader::window))
                .orElse(PodAutoscalersSpec.METRICS_WINDOW_SECONDS);
    }

    boolean hasDemand(Ref workload) {
        return listedMetrics.containsKey(workload);
    }

    private interface Setter<S> {
        S with(S settings, String flag, String value);
    }

    private static <S> S flags(Value flags, S defaults, Predicate<String> known, List<String> names, Setter<S> setter) {
        S settings = defaults;
        for (Value flag : flags.entries()) {
            String name = flag.key().replaceFirst("^--", "");
            if (!known.test(name)) {
                throw flag.error("unknown flag" + Suggestions.hint(name, names));
            }
            S before = settings;
            settings = flag.parse(text -> setter.with(before, name, text));
        }
        return settings;
    }

    private static long window(String text) {
        long seconds = Durations.parse(text).toSeconds();
        if (seconds < 1) {
            throw new IllegalArgumentException("must be at least 1s");
        }
        return seconds;
    }

    /** Adds the autoscalers that can run, and warns of what each one lacks. */
    PodAutoscalersSpec spec(
            PodAutoscalerObjects.Entries objects, Warnings warnings, Consumer<InputException> refusals) {
        TargetChecks targets = new TargetChecks(workloads, demands, warnings);
        MetricReaders readers = new MetricReaders();
        KedaReader.Result keda =
                KedaReader.read(objects, new TriggerMetrics(demands, readers, topics, start, warnings), targets);
        List<ObjectVersions<Mpa>> multidim = MpaRecommenders.read(objects, plugins, targets, warnings, refusals);
        List<ObjectStore.Entry<Hpa>> horizontal = withoutConflicts(
                withTarget(keda.horizontal(), Hpa::target, true, targets),
                Hpa::target,
                "neither of them scales it",
                false,
                warnings);
        List<ObjectStore.Entry<Vpa>> vertical = withoutConflicts(
                withTarget(objects.vertical(), Vpa::target, false, targets),
                Vpa::target,
                "only the first of them acts",
                true,
                warnings);
        Map<Ref, List<ObjectStore.Entry<Hpa>>> scaled = horizontal.stream()
                .collect(Collectors.groupingBy(hpa -> hpa.versions().first().target()));
        // Beside a cron trigger, an HPA acts although the Scenario has no demand, and finds its pods idle.
        TargetChecks withWindows = new TargetChecks(workloads, keda.demands(), warnings);
        for (ObjectStore.Entry<Hpa> hpa : horizontal) {
            hpa.versions()
                    .bySecond()
                    .values()
                    .forEach(one -> keda.goalsToCheck(one).ifPresent(goals -> {
                        withWindows.checkGoals(hpa.location(), one.target(), goals);
                        readers.add(one.target(), goals);
                    }));
        }
        multidim.forEach(
                versions -> versions.bySecond().values().forEach(mpa -> readers.add(mpa.target(), mpa.goals())));
        demands.forEach(demand -> readers.faultOf(demand, listedMetrics.getOrDefault(demand.workload(), List.of()))
                .ifPresent(refusals));
        for (ObjectStore.Entry<Vpa> vpa : vertical) {
            Vpa first = vpa.versions().first();
            targets.checkSizing(vpa.location(), first.target(), first.policies());
            scaled.getOrDefault(first.target(), List.of()).forEach(hpa -> checkPairing(hpa, vpa, targets, warnings));
        }
        return new PodAutoscalersSpec(
                keda.demands(),
                horizontal.stream()
                        .map(entry -> entry.versions().map(hpa -> hpa.withSelector(selectors.of(hpa.target()))))
                        .toList(),
                vertical.stream()
                        .map(entry -> entry.versions()
                                .map(vpa -> vpa.within(bounds.of(vpa.target().namespace()))))
                        .toList(),
                multidim,
                hpaSettings,
                vpaSettings,
                metricsWindow,
                keda.spec());
    }

    private static <T> List<ObjectStore.Entry<T>> withTarget(
            List<ObjectStore.Entry<T>> entries, Function<T, Ref> targetOf, boolean scales, TargetChecks targets) {
        return entries.stream()
                .filter(entry -> targets.check(
                        entry.location(), targetOf.apply(entry.versions().first()), scales))
                .toList();
    }

    /** Two HPAs on the same pods both stop, with {@code AmbiguousSelector}; of two VPAs, one has the pods. */
    private static <T> List<ObjectStore.Entry<T>> withoutConflicts(
            List<ObjectStore.Entry<T>> entries,
            Function<T, Ref> targetOf,
            String consequence,
            boolean firstActs,
            Warnings warnings) {
        Map<Ref, List<ObjectStore.Entry<T>>> earlier = new HashMap<>();
        Set<ObjectStore.Entry<T>> idle = Collections.newSetFromMap(new IdentityHashMap<>());
        for (ObjectStore.Entry<T> entry : entries) {
            Ref target = targetOf.apply(entry.versions().first());
            List<ObjectStore.Entry<T>> sameTarget = earlier.computeIfAbsent(target, unused -> new ArrayList<>());
            for (ObjectStore.Entry<T> conflicting : sameTarget) {
                if (conflicting.versions().overlaps(entry.versions())) {
                    warnings.add(
                            ScalerWarning.SCALERS_SHARE_TARGET,
                            entry.location(),
                            "has the same target as " + conflicting.ref() + ", so " + consequence + "; keep one");
                    idle.addAll(firstActs ? List.of(entry) : List.of(entry, conflicting));
                }
            }
            sameTarget.add(entry);
        }
        return entries.stream().filter(entry -> !idle.contains(entry)).toList();
    }

    private static void checkPairing(
            ObjectStore.Entry<Hpa> hpa, ObjectStore.Entry<Vpa> vpa, TargetChecks targets, Warnings warnings) {
        Vpa firstVpa = vpa.versions().first();
        if (firstVpa.update().mode() == UpdateMode.OFF || !hpa.versions().overlaps(vpa.versions())) {
            return;
        }
        targets.sharedResource(firstVpa.target(), hpa.versions().first().policy(), firstVpa.policies())
                .ifPresent(resource -> warnings.add(
                        ScalerWarning.SCALERS_SHARE_RESOURCE,
                        "an HPA and a VPA on one resource",
                        vpa.location(),
                        "sizes " + resource + ", whose utilisation " + hpa.ref() + " scales on. Each undoes the other's"
                                + " work, which tends to end in many tiny pods or a few huge ones. Take " + resource
                                + " out of controlledResources, or replace both by a MultidimPodAutoscaler with the"
                                + " recommender joint"));
    }
}
