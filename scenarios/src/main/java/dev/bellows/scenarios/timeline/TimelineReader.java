package dev.bellows.scenarios.timeline;

import dev.bellows.pricing.PodRates;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the keys of a Scenario that docs/timeline.md describes. */
public final class TimelineReader {
    private TimelineReader() {}

    /**
     * Reads them in the light of the cluster.
     *
     * @param rates the scenario's, by which a node's price is divided among its resources
     */
    public static Course read(ScenarioSpec spec, Cluster cluster, Optional<PodRates> rates) {
        Value length = spec.field("duration");
        if (!length.isPresent()) {
            return new Course(cluster, Optional.empty(), List.of());
        }
        Duration duration = length.parse(
                text -> Timeline.builder(Durations.parse(text)).build().duration());
        Warnings warnings = new Warnings();
        ObjectNames names = new ObjectNames();
        ObjectNames.refs(cluster.workloads(), cluster.daemonSets(), cluster.pods(), cluster.budgets())
                .forEach(names::add);
        Timeline timeline = Timeline.builder(duration)
                .events(new EventReader(cluster, names, warnings).read(spec.field("events"), duration))
                .scoring(scoring(spec.field("scheduler", "scoring")))
                .interruptionsPerHour(interruptions(spec.field("nodeGroups")))
                .weights(weights(rates))
                .build();
        return new Course(cluster, Optional.of(timeline), warnings.messages());
    }

    private static Timeline.Scoring scoring(Value scoring) {
        return scoring.textOr("").equals("most-allocated")
                ? Timeline.Scoring.MOST_ALLOCATED
                : Timeline.Scoring.LEAST_ALLOCATED;
    }

    private static Map<String, Double> interruptions(Value groups) {
        Map<String, Double> rates = new TreeMap<>();
        for (Value group : groups.items()) {
            group.get("interruptionsPerHour")
                    .optional(Value::doubleValue)
                    .filter(rate -> rate > 0)
                    .ifPresent(rate -> rates.put(group.get("name").text(), rate));
        }
        return rates;
    }

    /** Rates that leave GPUs out say nothing of their worth, so they keep their default worth in cores. */
    private static Timeline.Weights weights(Optional<PodRates> rates) {
        Timeline.Weights usual = Timeline.Weights.DEFAULT;
        return rates.filter(own -> own.cpu() > 0 && own.memory() > 0)
                .map(own -> new Timeline.Weights(
                        own.cpu(), own.memory(), own.gpu() > 0 ? own.gpu() : usual.gpu() / usual.cpu() * own.cpu()))
                .orElse(usual);
    }
}
