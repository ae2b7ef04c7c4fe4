package dev.bellows.scenarios.study;

import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.FleetHistory;
import dev.bellows.simulator.history.QueueHistory;
import dev.bellows.simulator.history.ServiceHistory;
import dev.bellows.simulator.history.ServiceHistory.Latency;
import dev.bellows.simulator.history.WorkloadHistory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Reads the {@link Indicator}s off a simulation. What is listed here reaches every table, JSON document and page of
 * {@code --runs} and {@code compare}. Of several measures of harm, the first that is ever above 0 is weighed.
 */
final class Indicators {
    private Indicators() {}

    static Map<Indicator, Double> of(Activity activity) {
        Map<Indicator, Double> values = new LinkedHashMap<>();
        demand(activity.workloads(), values);
        fleets(activity.fleets(), values);
        services(activity.services(), values);
        queues(activity.queues(), values);
        return values;
    }

    private static void demand(List<WorkloadHistory> workloads, Map<Indicator, Double> values) {
        double requests = sum(workloads, one -> one.served().requests());
        if (requests > 0) {
            double unserved = sum(workloads, one -> one.served().unserved());
            values.put(Indicator.UNSERVED_SHARE, unserved / requests);
            values.put(Indicator.UNSERVED_REQUESTS, unserved);
            values.put(Indicator.SATURATED, most(workloads, one ->
                    (double) one.served().saturatedSeconds()));
        }
        if (!workloads.isEmpty()) {
            values.put(Indicator.MEAN_REPLICAS, sum(workloads, one -> one.pods().meanReplicas()));
            values.put(Indicator.OOM_KILLS, sum(workloads, one ->
                    (double) one.served().oomKills()));
        }
    }

    private static void services(List<ServiceHistory> services, Map<Indicator, Double> values) {
        if (services.isEmpty()) {
            return;
        }
        List<Latency> latencies =
                services.stream().flatMap(one -> one.latency().stream()).toList();
        if (!latencies.isEmpty()) {
            values.put(Indicator.LATENCY_P50, most(latencies, Latency::p50));
            values.put(Indicator.LATENCY_P90, most(latencies, Latency::p90));
            values.put(Indicator.LATENCY_P99, most(latencies, Latency::p99));
            values.put(Indicator.LATENCY_MAX, most(latencies, Latency::max));
        }
        double failed = sum(services, one -> (double) one.requests().failed());
        values.put(
                Indicator.FAILED_SHARE,
                failed
                        / Math.max(
                                1, sum(services, one -> (double) one.requests().total())));
        values.put(Indicator.FAILED_REQUESTS, failed);
        values.put(Indicator.COLD_STARTS, sum(services, one -> (double) one.coldStarts()));
        values.put(Indicator.POD_HOURS, sum(services, ServiceHistory::podHours));
        if (services.stream().allMatch(one -> one.cost().isPresent())) {
            values.put(Indicator.POD_COST, sum(services, one -> one.cost().orElse(0)));
        }
    }

    private static void fleets(List<FleetHistory> fleets, Map<Indicator, Double> values) {
        if (fleets.isEmpty()) {
            return;
        }
        double refused = sum(fleets, one -> (double) one.matches().refused());
        values.put(
                Indicator.REFUSED_SHARE,
                refused / Math.max(1, sum(fleets, one -> (double) one.matches().total())));
        values.put(Indicator.REFUSED_MATCHES, refused);
        values.put(Indicator.EMPTY_BUFFER, most(fleets, one -> (double) one.emptySeconds()));
        values.put(Indicator.IDLE_SERVER_HOURS, sum(fleets, one -> one.servers().idleHours()));
        if (fleets.stream().allMatch(one -> one.cost().isPresent())) {
            values.put(Indicator.SERVER_COST, sum(fleets, one -> one.cost().orElse(0)));
        }
    }

    private static void queues(List<QueueHistory> queues, Map<Indicator, Double> values) {
        if (queues.isEmpty()) {
            return;
        }
        double jobs = sum(queues, one -> (double) one.jobs().submitted());
        double waited = sum(queues, one -> meanWait(one) * (double) one.jobs().submitted());
        values.put(Indicator.JOB_WAIT, waited / Math.max(1, jobs));
        values.put(
                Indicator.WAITING_JOBS, sum(queues, one -> (double) one.jobs().waiting()));
        work(queues, UnaryOperator.identity(), values);
        for (QueueHistory queue : queues) {
            String name = queue.name();
            values.put(Indicator.QUEUE_WAIT.about(name), meanWait(queue));
            values.put(Indicator.QUOTA_WAIT.about(name), queue.forQuota().mean());
            values.put(Indicator.QUOTA_WAIT_P90.about(name), (double)
                    queue.forQuota().p90());
            values.put(Indicator.NODE_WAIT.about(name), queue.forNodes().mean());
            work(List.of(queue), indicator -> indicator.about(name), values);
        }
    }

    private static void work(List<QueueHistory> queues, UnaryOperator<Indicator> whose, Map<Indicator, Double> values) {
        values.put(whose.apply(Indicator.PREEMPTIONS), sum(queues, one ->
                (double) one.preemptions().suffered()));
        values.put(
                whose.apply(Indicator.LOST_POD_HOURS),
                sum(queues, one -> one.preemptions().lostPodHours()));
        values.put(whose.apply(Indicator.FINISHED_JOBS), sum(queues, one ->
                (double) one.jobs().finished()));
    }

    private static double meanWait(QueueHistory queue) {
        return queue.forQuota().mean() + queue.forNodes().mean();
    }

    private static <T> double most(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).max().orElse(0);
    }

    private static <T> double sum(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).sum();
    }
}
