package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The metrics that each workload's autoscalers read. By those, a mistyped name is told from one that is left to a queue. */
final class MetricReaders {
    private final Map<Ref, Set<String>> read = new HashMap<>();

    void add(Ref workload, String metric) {
        read.computeIfAbsent(workload, unused -> new TreeSet<>()).add(metric);
    }

    void add(Ref workload, HorizontalPolicy policy) {
        policy.metrics().stream()
                .filter(metric -> !metric.isResource())
                .forEach(metric -> add(workload, metric.name()));
    }

    /**
     * The fault of a demand that lists a metric which nothing reads, while its queue would stand in for another.
     *
     * @param listed the metrics of its entry
     */
    Optional<InputException> faultOf(WorkloadDemand demand, List<Value> listed) {
        Set<String> asked = read.getOrDefault(demand.workload(), Set.of());
        List<String> unlisted = asked.stream()
                .filter(name -> !demand.metrics().containsKey(name))
                .toList();
        if (demand.queue().isEmpty() || unlisted.isEmpty()) {
            return Optional.empty();
        }
        return listed.stream()
                .filter(metric -> !asked.contains(metric.key()))
                .findFirst()
                .map(metric -> {
                    String meant = Suggestions.nearest(metric.key(), unlisted).orElse(unlisted.get(0));
                    return metric.error(
                            "no autoscaler reads this metric, while " + meant + " would be the queue's length; if you"
                                    + " meant that one, correct the name; if not, also list it as {perMessage: 1}");
                });
    }
}
