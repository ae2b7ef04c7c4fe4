package dev.bellows.simulator.engine.demand;

import dev.bellows.simulator.model.Ref;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The load on one workload, which its ready pods share equally.
 *
 * @param rate requests a second
 * @param containers what that takes; a container that is not listed uses nothing
 * @param metrics what feeds its autoscalers' Pods, Object and External metrics, by name
 * @param queue present if the requests are messages that wait
 */
public record WorkloadDemand(
        Ref workload,
        Signal rate,
        List<ContainerUsage> containers,
        Map<String, MetricSource> metrics,
        Optional<QueueDemand> queue) {
    /**
     * What one container uses.
     *
     * @param container its name; absent for the pod's first
     * @param cpuSecondsPerRequest core-seconds
     * @param memoryBytesPerRequest for each request a second that reaches the pod
     */
    public record ContainerUsage(
            Optional<String> container,
            long baseCpuMillis,
            double cpuSecondsPerRequest,
            long baseMemoryBytes,
            double memoryBytesPerRequest) {}

    /**
     * A named metric: {@code series}, plus {@code perRequest} times the request rate. That is the value of an Object or
     * External metric.
     *
     * @param perMessage adds so much for each message in the queue
     * @param perPod whether each ready pod reports the whole of it as a Pods metric, rather than its share
     */
    public record MetricSource(Signal series, double perRequest, double perMessage, boolean perPod) {
        /** What a queue gives a metric that its demand does not list. */
        public static final MetricSource QUEUE_LENGTH = new MetricSource(new Signal.Constant(0), 0, 1, false);

        public MetricSource(Signal series, double perRequest, boolean perPod) {
            this(series, perRequest, 0, perPod);
        }
    }

    public WorkloadDemand {
        containers = List.copyOf(containers);
        metrics = Collections.unmodifiableMap(new TreeMap<>(metrics));
    }

    /** One whose requests do not wait. */
    public WorkloadDemand(
            Ref workload, Signal rate, List<ContainerUsage> containers, Map<String, MetricSource> metrics) {
        this(workload, rate, containers, metrics, Optional.empty());
    }

    /** What feeds the metric of that name. */
    public Optional<MetricSource> source(String metric) {
        return Optional.ofNullable(metrics.get(metric)).or(() -> queue.map(unused -> MetricSource.QUEUE_LENGTH));
    }

    public boolean feeds(String metric) {
        return source(metric).isPresent();
    }

    /** The same, which also lists those of these metrics that its queue feeds. */
    public WorkloadDemand withQueueMetrics(Collection<String> names) {
        Map<String, MetricSource> all = new TreeMap<>(metrics);
        names.forEach(name -> source(name).ifPresent(source -> all.put(name, source)));
        return new WorkloadDemand(workload, rate, containers, all, queue);
    }
}
