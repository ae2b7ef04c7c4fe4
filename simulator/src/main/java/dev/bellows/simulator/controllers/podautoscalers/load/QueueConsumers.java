package dev.bellows.simulator.controllers.podautoscalers.load;

import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.demand.QueueDemand;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.BacklogHistory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts a workload's pods to work on its {@link MessageQueue}: as lasting workers, or as Jobs that take messages once. */
final class QueueConsumers {
    /** Rounding errors must not pass for a shortage of cpu. */
    private static final double SLACK = 1e-9;

    private final QueueDemand demand;
    private final boolean jobs;
    private final long windowSeconds;
    private final MessageQueue queue;
    private final Map<LivePod, List<MessageQueue.Batch>> claims = new HashMap<>();

    /** What one message takes on a node with cpu to spare. */
    private double seconds;

    QueueConsumers(QueueDemand demand, boolean jobs, long windowSeconds, SeriesSteps steps) {
        this.demand = demand;
        this.jobs = jobs;
        seconds = demand.secondsPerMessage();
        this.windowSeconds = windowSeconds;
        queue = new MessageQueue(demand.backlog(), steps);
    }

    /** The queue at the start of that second. */
    MessageQueue at(long now) {
        queue.advanceTo(now);
        return queue;
    }

    /** A Job takes its messages once it is ready, and completes when they are done. One that finds none exits. */
    void isReady(ControlPlane plane, PodLoad load) {
        LivePod pod = load.live();
        seconds = Math.max(demand.secondsPerMessage(), load.secondsAtCpuLimit());
        if (!jobs || claims.containsKey(pod)) {
            return;
        }
        List<MessageQueue.Batch> claim = at(plane.now()).claim(demand.concurrency());
        claims.put(pod, claim);
        plane.clock().after(claim.isEmpty() ? 1 : (long) Math.ceil(seconds), () -> {
            if (pod.endReason() == null) {
                plane.end(pod, LivePod.EndReason.COMPLETED);
            }
        });
    }

    void ended(long now, LivePod pod) {
        List<MessageQueue.Batch> claim = claims.remove(pod);
        if (claim != null && pod.endReason() == LivePod.EndReason.COMPLETED) {
            at(now).answer(claim);
        } else if (claim != null) {
            at(now).putBack(claim);
        }
    }

    /** The messages a second that so many pods will work on until the next sample, which decides what they use. */
    double expectedThroughput(long now, double rate, int readyPods) {

        double wanted = jobs || seconds >= (double) windowSeconds
                ? (double) at(now).length() / seconds
                : rate + (double) at(now).waiting() / (double) windowSeconds;
        return Math.min(wanted, (double) workers(readyPods) / seconds);
    }

    /** Sets the pace, given how much of the expected throughput finds no cpu. */
    void work(long now, int readyPods, double expected, double withoutCpu) {
        if (jobs) {
            return;
        }
        boolean throttled = withoutCpu > SLACK * expected;
        boolean starved = throttled && withoutCpu >= (1 - SLACK) * expected;
        long workers = starved ? 0 : workers(readyPods);
        at(now).setWorkers(workers);
        queue.setSecondsPerMessage(throttled && !starved ? (double) workers / (expected - withoutCpu) : seconds);
    }

    BacklogHistory close() {
        return queue.close();
    }

    private long workers(int readyPods) {
        return (long) readyPods * demand.concurrency();
    }
}
