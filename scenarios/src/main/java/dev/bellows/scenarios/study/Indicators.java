package dev.bellows.scenarios.study;

import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.WorkloadHistory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Reads the {@link Indicator}s off a simulation. What is listed here reaches every table, JSON document and page of
 * {@code --runs} and {@code compare}. Of several measures of harm, the first that is ever above 0 is weighed.
 */
final class Indicators {
    private Indicators() {}

    static Map<Indicator, Double> of(Activity activity) {
        Map<Indicator, Double> values = new LinkedHashMap<>();
        demand(activity.workloads(), values);
        return values;
    }

    private static void demand(List<WorkloadHistory> workloads, Map<Indicator, Double> values) {
        double requests = sum(workloads, one -> one.served().requests());
        if (requests > 0) {
            double unserved = sum(workloads, one -> one.served().unserved());
            values.put(Indicator.UNSERVED_SHARE, unserved / requests);
            values.put(Indicator.UNSERVED_REQUESTS, unserved);
            values.put(
                    Indicator.SATURATED,
                    workloads.stream()
                            .mapToDouble(one -> (double) one.served().saturatedSeconds())
                            .max()
                            .orElse(0));
        }
        if (!workloads.isEmpty()) {
            values.put(Indicator.MEAN_REPLICAS, sum(workloads, one -> one.pods().meanReplicas()));
            values.put(Indicator.OOM_KILLS, sum(workloads, one ->
                    (double) one.served().oomKills()));
        }
    }

    private static <T> double sum(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).sum();
    }
}
