package dev.bellows.simulator.controllers.podautoscalers.hpa;

import dev.bellows.simulator.controllers.podautoscalers.hpa.MetricOutcome.Cause;
import dev.bellows.simulator.controllers.podautoscalers.hpa.MetricOutcome.Failure;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Metric;
import dev.bellows.simulator.podscaling.PodReading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a workload's pods into counted, unready and missing ones for one per-pod metric, as Kubernetes' {@code
 * groupPods} does, and adds up each class. Amounts are in thousandths.
 */
final class PodMetricGroups {
    private static final int ALL_CONTAINERS = -1;

    private final Metric metric;
    private final HpaSettings settings;
    private final long now;
    private final boolean cpu;
    private final boolean memory;
    private final boolean utilization;

    private int counted;
    private int unready;
    private int missing;
    private long usage;
    private long countedRequest;
    private long unreadyRequest;
    private long missingRequest;
    private long missingUsageAtMost;
    private @Nullable Failure failure;

    PodMetricGroups(Metric metric, HpaSettings settings, long now) {
        this.metric = metric;
        this.settings = settings;
        this.now = now;
        cpu = metric.isResource() && metric.name().equals(Resources.CPU);
        memory = metric.isResource() && metric.name().equals(Resources.MEMORY);
        utilization = metric.type() == Metric.Target.UTILIZATION;
    }

    void add(PodReading pod) {
        boolean sampled = isSampled(pod);
        int only = ALL_CONTAINERS;
        if (metric.container().isPresent() && (sampled || utilization)) {
            only = indexOf(pod, metric.container().get());
            if (only == pod.containers().size()) {
                failure = new Failure(
                        metric, Cause.NO_CONTAINER, metric.container().get());
                return;
            }
        }
        // The controller wants the requests even of pods that it then ignores.
        long request = utilization ? request(pod, only) : 0;
        if (pod.deleting() || pod.phase() == PodReading.Phase.FAILED) {
            return;
        }
        if (pod.phase() == PodReading.Phase.PENDING || (sampled && cpu && isStarting(pod))) {
            unready++;
            unreadyRequest = SaturatingMath.plus(unreadyRequest, request);
        } else if (sampled) {
            counted++;
            countedRequest = SaturatingMath.plus(countedRequest, request);
            usage = SaturatingMath.plus(usage, usage(pod, only));
        } else {
            missing++;
            missingRequest = SaturatingMath.plus(missingRequest, request);
            long assumed =
                    utilization ? SaturatingMath.scale(request, Math.max(100, metric.target()), 100) : metric.target();
            missingUsageAtMost = SaturatingMath.plus(missingUsageAtMost, assumed);
        }
    }

    /** Why the pods give no value, if they do not. */
    @Nullable
    Failure failure() {
        if (failure != null) {
            return failure;
        }
        if (counted == 0) {
            return new Failure(metric, missing > 0 && unready == 0 ? Cause.NO_DATA : Cause.NO_READY_PODS);
        }
        return utilization && countedRequest == 0 ? new Failure(metric, Cause.ZERO_REQUEST) : null;
    }

    int counted() {
        return counted;
    }

    int unready() {
        return unready;
    }

    int missing() {
        return missing;
    }

    /** The value over the counted pods, in the unit of the target. */
    long measured() {
        return value(usage, countedRequest, counted);
    }

    /** The value if the unready and missing pods are idle. */
    long atLeast() {
        long request = SaturatingMath.plus(countedRequest, SaturatingMath.plus(unreadyRequest, missingRequest));
        return value(usage, request, counted + unready + missing);
    }

    /** The value if the missing pods are busy. */
    long atMost() {
        return value(
                SaturatingMath.plus(usage, missingUsageAtMost),
                SaturatingMath.plus(countedRequest, missingRequest),
                counted + missing);
    }

    private long value(long used, long requested, int pods) {
        return utilization ? SaturatingMath.scale(used, 100, requested) : used / pods;
    }

    /** The metrics server knows no resources but cpu and memory. */
    private boolean isSampled(PodReading pod) {
        return metric.isResource()
                ? (cpu || memory) && pod.usage().isPresent()
                : pod.metrics().containsKey(metric.name());
    }

    /** Whether the pod's cpu sample may show its start-up rather than its load. */
    private boolean isStarting(PodReading pod) {
        if (now - pod.startedAt() < settings.cpuInitializationSeconds()) {
            PodReading.Usage sample = pod.usage().orElseThrow();
            return !pod.ready() || sample.atSeconds() < pod.readinessChangedAt() + sample.windowSeconds();
        }
        return !pod.ready() && pod.readinessChangedAt() - pod.startedAt() < settings.initialReadinessDelaySeconds();
    }

    private long usage(PodReading pod, int only) {
        if (!metric.isResource()) {
            return pod.metrics().getOrDefault(metric.name(), 0L);
        }
        List<PodReading.Use> uses = pod.usage().orElseThrow().containers();
        long sum = 0;
        for (int i = 0; i < uses.size(); i++) {
            if (only == ALL_CONTAINERS || only == i) {
                PodReading.Use use = uses.get(i);
                sum = SaturatingMath.plus(sum, cpu ? use.cpuMillis() : use.memoryBytes());
            }
        }
        return thousandths(sum);
    }

    private long request(PodReading pod, int only) {
        if (only == ALL_CONTAINERS
                && pod.podLevelRequests().isPresent()
                && pod.podLevelRequests().get().has(metric.name())) {
            return thousandths(pod.podLevelRequests().get().get(metric.name()));
        }
        List<Container> containers = pod.containers();
        long sum = 0;
        for (int i = 0; i < containers.size(); i++) {
            if (only == ALL_CONTAINERS || only == i) {
                Resources requests = containers.get(i).requests();
                long amount = cpu ? requests.cpuMillis() : requests.memoryBytes();
                if (amount == 0 && failure == null && (cpu || memory) && !requests.has(metric.name())) {
                    failure = new Failure(
                            metric, Cause.NO_REQUEST, containers.get(i).name());
                }
                sum = SaturatingMath.plus(sum, amount);
            }
        }
        return thousandths(sum);
    }

    private long thousandths(long amount) {
        return cpu ? amount : SaturatingMath.scale(amount, 1000, 1);
    }

    /** The container's position; the number of containers if there is none of that name. */
    private static int indexOf(PodReading pod, String name) {
        List<Container> containers = pod.containers();
        int index = 0;
        while (index < containers.size() && !containers.get(index).name().equals(name)) {
            index++;
        }
        return index;
    }
}
