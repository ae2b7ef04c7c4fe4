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
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds each trigger its metric in a demand, and adds those of {@code cron} triggers to the demands. */
final class TriggerMetrics {
    private final Map<Ref, WorkloadDemand> stated = new HashMap<>();
    private final Map<Ref, WorkloadDemand> demands = new LinkedHashMap<>();
    private final Instant start;
    private final Warnings warnings;

    /** The triggers of one object: as KEDA polls them, and as its HPA reads them. */
    record Bound(List<Trigger> triggers, List<Metric> metrics) {}

    TriggerMetrics(List<WorkloadDemand> scenarioDemands, Instant start, Warnings warnings) {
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

    /** {@code recordedNames} are the metrics' names in the object's status. */
    Bound bind(Ref workload, List<TriggerManifest> manifests, List<String> recordedNames) {
        Bound bound = new Bound(new ArrayList<>(), new ArrayList<>());
        for (TriggerManifest manifest : manifests) {
            if (manifest instanceof TriggerManifest.Usage usage) {
                bound.metrics().add(usage.metric());
            } else if (manifest instanceof TriggerManifest.Window window) {
                addWindow(workload, window);
                add(bound, new Trigger(window.metric(), 1, 0), window.type());
            } else if (manifest instanceof TriggerManifest.External external) {
                String name = metricName(workload, external, recordedNames);
                add(bound, new Trigger(name, external.target(), external.activation()), external.type());
            }
        }
        return bound;
    }

    /** Warns of each trigger that no demand feeds. */
    void check(Ref workload, List<TriggerManifest> manifests, List<String> recordedNames) {
        WorkloadDemand demand = stated.get(workload);
        for (TriggerManifest manifest : manifests) {
            if (manifest instanceof TriggerManifest.External trigger) {
                String name = metricName(workload, trigger, recordedNames);
                if (demand == null || !demand.feeds(name)) {
                    warnings.add(
                            ScalerWarning.TRIGGER_WITHOUT_METRIC,
                            demand == null ? "triggers without a demand" : workload + " " + name,
                            trigger.location(),
                            "no demand feeds this trigger, so it never scales anything; give the demand of "
                                    + TargetChecks.spelling(workload) + " a queue, or metrics: {'"
                                    + name.replace("'", "''")
                                    + "': {perRequest: 1}}"
                                    + Suggestions.nearest(name, listedMetrics(workload))
                                            .map(near -> ", or correct the name " + near)
                                            .orElse(""));
                }
            }
        }
    }

    private static void add(Bound bound, Trigger trigger, Metric.Target type) {
        bound.triggers().add(trigger);
        bound.metrics()
                .add(new Metric(
                        Metric.Source.EXTERNAL,
                        trigger.metric(),
                        Optional.empty(),
                        type,
                        Math.round(trigger.target() * 1000)));
    }

    /** The first of its names that the demand lists, or else the one to suggest. */
    private String metricName(Ref workload, TriggerManifest.External trigger, List<String> recordedNames) {
        List<String> names = Stream.concat(
                        recordedNames.stream().filter(name -> name.startsWith("s" + trigger.index() + "-")),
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

    private void addWindow(Ref workload, TriggerManifest.Window window) {
        WorkloadDemand before = demands.getOrDefault(
                workload, new WorkloadDemand(workload, new Signal.Constant(0), List.of(), Map.of()));
        Map<String, WorkloadDemand.MetricSource> metrics = new TreeMap<>(before.metrics());
        metrics.put(
                window.metric(),
                new WorkloadDemand.MetricSource(
                        new CronWindow(window.start(), window.end(), window.replicas(), start), 0, false));
        demands.put(
                workload, new WorkloadDemand(workload, before.rate(), before.containers(), metrics, before.queue()));
    }
}
