package dev.bellows.simulator.history;

import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One Knative Service under its traffic.
 *
 * @param latency of the requests that were served; absent if none was
 * @param coldStarts how often a request found no ready pod, counting once until one was ready again
 * @param podHours of the pods that had a node
 * @param cost its pods' shares of their nodes; absent if the total cost is
 * @param scalings in order of time
 */
public record ServiceHistory(
        Ref service,
        Goal goal,
        Requests requests,
        Optional<Latency> latency,
        long coldStarts,
        double podHours,
        int peakPods,
        long panicSeconds,
        OptionalDouble cost,
        Course course,
        List<Scaling> scalings) {
    /**
     * What its autoscaler aimed at in the end.
     *
     * @param metric {@code concurrency} or {@code rps}
     * @param target for each pod, with the target utilisation worked in
     * @param peakSensitivity Bellows' own extension, which Knative lacks; 0 is Knative's behaviour
     */
    public record Goal(String metric, double target, double peakSensitivity) {}

    /**
     * What became of the requests. {@code total} is the sum of the others.
     *
     * @param refused met a full queue, with a 503
     * @param timedOut passed {@code timeoutSeconds}
     * @param lost with their pod's node
     * @param unfinished at the end
     */
    public record Requests(long total, long served, long refused, long timedOut, long lost, long unfinished) {
        /** Those that got an error. */
        public long failed() {
            return refused + timedOut + lost;
        }
    }

    /** From a request's arrival until its answer, in seconds. Percentiles have three significant digits. */
    public record Latency(double mean, double p50, double p90, double p99, double max) {}

    /**
     * The same over time.
     *
     * @param requests with {@code failed}, a second
     * @param concurrency requests that had come and were not answered
     * @param p50 with the two that follow, in seconds, of the requests that were answered in each step
     */
    public record Course(
            Curve requests,
            Curve failed,
            Curve concurrency,
            Curve replicas,
            Curve readyPods,
            Curve p50,
            Curve p99,
            Curve max) {}

    public ServiceHistory {
        scalings = List.copyOf(scalings);
    }
}
