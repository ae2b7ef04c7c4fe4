package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.controllers.podautoscalers.keda.CronWindow;
import dev.bellows.simulator.controllers.podautoscalers.keda.Trigger;
import dev.bellows.simulator.engine.demand.Signal;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.Metric;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds each trigger its metric in a demand, and adds those of {@code cron} triggers to the demands. */
final class TriggerMetrics {
    private final Map<Ref, WorkloadDemand> stated = new HashMap<>();
    private final Map<Ref, WorkloadDemand> demands = new LinkedHashMap<>();
    private final MetricReaders readers;
    private final KafkaTopics topics;
    private final Instant start;
    private final Warnings warnings;

    /**
     * What a dump tells of one object's triggers.
     *
     * @param names of their metrics
     * @param fallingBack the names of those that fail, if the object has a fallback
     * @param goals those of the HPA that KEDA has made
     */
    record Dumped(List<String> names, List<String> fallingBack, List<Metric> goals) {
        static final Dumped NOTHING = new Dumped(List.of(), List.of(), List.of());
    }

    /** The triggers of one object that KEDA polls, and whether it has another whose target is not known. */
    record Bound(List<Trigger> triggers, List<Metric> goals, boolean hasUnread) {}

    TriggerMetrics(
            List<WorkloadDemand> scenarioDemands,
            MetricReaders readers,
            KafkaTopics topics,
            Instant start,
            Warnings warnings) {
        this.readers = readers;
        this.topics = topics;
        this.start = start;
        this.warnings = warnings;
        scenarioDemands.forEach(demand -> demands.put(demand.workload(), demand));
        stated.putAll(demands);
    }

    /** The Scenario's, with the windows of the triggers so far. */
    List<WorkloadDemand> demands() {
        return List.copyOf(demands.values());
    }

    /** The workloads that have a demand only for their windows. */
    Set<Ref> scheduledOnly() {
        return demands.keySet().stream()
                .filter(workload -> !stated.containsKey(workload))
                .collect(Collectors.toSet());
    }

    Bound bind(Ref workload, List<TriggerManifest> manifests, Dumped dumped) {
        List<Trigger> triggers = new ArrayList<>();
        List<Metric> goals = new ArrayList<>();
        for (TriggerManifest manifest : manifests) {
            if (manifest instanceof TriggerManifest.Usage usage) {
                goals.add(usage.metric());
                continue;
            }
            Optional<Trigger> trigger = manifest instanceof TriggerManifest.Window window
                    ? Optional.of(addWindow(workload, window))
                    : external(workload, (TriggerManifest.External) manifest, dumped);
            trigger.ifPresent(triggers::add);
            trigger.map(TriggerMetrics::goalOf).ifPresent(goals::add);
        }
        return new Bound(triggers, goals, goals.size() < manifests.size());
    }

    /** What an HPA holds the trigger's metric against. */
    static Metric goalOf(Trigger trigger) {
        return new Metric(
                Metric.Source.EXTERNAL,
                trigger.metric(),
                Optional.empty(),
                trigger.average() ? Metric.Target.AVERAGE_VALUE : Metric.Target.VALUE,
                Math.round(trigger.target() * 1000));
    }

    private Optional<Trigger> external(Ref workload, TriggerManifest.External trigger, Dumped dumped) {
        String metric = metricName(workload, trigger, dumped);
        readers.add(workload, metric);
        OptionalDouble target = trigger.target().isPresent()
                ? trigger.target()
                : dumped.goals().stream()
                        .filter(goal -> goal.name().startsWith(trigger.prefix()))
                        .mapToDouble(goal -> (double) goal.target() / 1000)
                        .findFirst();
        if (target.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Trigger(
                trigger.name(),
                metric,
                trigger.average(),
                target.getAsDouble(),
                trigger.activation(),
                trigger.subscription().flatMap(topics::capOf),
                trigger.cached(),
                !isFed(workload, metric)
                        && dumped.fallingBack().stream().anyMatch(name -> name.startsWith(trigger.prefix()))));
    }

    /** Warns of what each trigger lacks. */
    void check(Ref workload, List<TriggerManifest> manifests, Dumped dumped) {
        for (TriggerManifest manifest : manifests) {
            if (manifest instanceof TriggerManifest.External written) {
                external(workload, written, dumped)
                        .ifPresentOrElse(trigger -> check(workload, written, trigger), () -> warnOfTarget(written));
            }
        }
    }

    private void warnOfTarget(TriggerManifest.External trigger) {
        warnings.add(
                PodAutoscalerWarning.POD_AUTOSCALER_FEATURE_NOT_MODELLED,
                trigger.location(),
                "the target of this " + trigger.type()
                        + " trigger is not known, so it asks for no replicas; state it as metadata."
                        + KedaScaler.of(trigger.type()).target().keys().get(0));
    }

    private void check(Ref workload, TriggerManifest.External written, Trigger trigger) {
        String name = trigger.metric();
        String remedy = "give the demand of " + TargetChecks.spelling(workload) + " a queue, or metrics: {'"
                + name.replace("'", "''") + "': {perRequest: 1}}"
                + Suggestions.nearest(name, listedMetrics(workload))
                        .map(near -> ", or correct the name " + near)
                        .orElse("");
        if (trigger.failing()) {
            warnings.add(
                    ScalerWarning.TRIGGER_FALLS_BACK,
                    written.location(),
                    "fails in the dump, and is taken to go on failing, so its fallback holds; to have it work, "
                            + remedy);
        } else if (!isFed(workload, name)) {
            warnings.add(
                    ScalerWarning.TRIGGER_WITHOUT_METRIC,
                    stated.containsKey(workload) ? workload + " " + name : "triggers without a demand",
                    written.location(),
                    "no demand feeds this trigger, so it never scales anything; " + remedy);
        } else if (written.subscription().isPresent() && trigger.cap().isEmpty()) {
            warnings.add(
                    ScalerWarning.KAFKA_PARTITIONS_ASSUMED,
                    written.location(),
                    "is taken to have a partition for each of maxReplicaCount, as KEDA asks for no more replicas than"
                            + " that; if there are fewer, add the topic's KafkaTopic or lower maxReplicaCount");
        }
    }

    private boolean isFed(Ref workload, String metric) {
        WorkloadDemand demand = stated.get(workload);
        return demand != null && demand.feeds(metric);
    }

    /** The first of its names that the demand lists, or else the one to suggest. */
    private String metricName(Ref workload, TriggerManifest.External trigger, Dumped dumped) {
        List<String> names = Stream.concat(
                        dumped.names().stream().filter(name -> name.startsWith(trigger.prefix())),
                        trigger.names().stream())
                .toList();
        return names.stream()
                .flatMap(name -> listedMetrics(workload).stream()
                        .filter(listed -> name.endsWith("*")
                                ? listed.startsWith(name.substring(0, name.length() - 1))
                                : listed.equals(name)))
                .findFirst()
                .orElseGet(() -> names.stream()
                        .filter(name -> !name.isEmpty() && !name.endsWith("*"))
                        .findFirst()
                        .orElseThrow());
    }

    private Set<String> listedMetrics(Ref workload) {
        WorkloadDemand demand = stated.get(workload);
        return demand == null ? Set.of() : demand.metrics().keySet();
    }

    private Trigger addWindow(Ref workload, TriggerManifest.Window window) {
        WorkloadDemand before = demands.getOrDefault(
                workload, new WorkloadDemand(workload, new Signal.Constant(0), List.of(), Map.of()));
        Map<String, WorkloadDemand.MetricSource> metrics = new TreeMap<>(before.metrics());
        metrics.put(
                window.metric(),
                new WorkloadDemand.MetricSource(
                        new CronWindow(window.start(), window.end(), window.replicas(), start), 0, false));
        demands.put(
                workload, new WorkloadDemand(workload, before.rate(), before.containers(), metrics, before.queue()));
        return Trigger.plain(window.name(), window.metric(), window.average(), 1, 0);
    }
}
