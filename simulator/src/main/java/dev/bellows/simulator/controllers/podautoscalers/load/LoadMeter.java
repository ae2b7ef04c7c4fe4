package dev.bellows.simulator.controllers.podautoscalers.load;

import dev.bellows.simulator.engine.gauge.Gauge;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.engine.metering.FirstStart;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.OptionalDouble;

/** One workload's demand and use over time. */
public final class LoadMeter {
    /** How things stand in one second, summed over the pods that have a node. */
    static final class Levels {
        private final double rate;
        private final int ready;
        private int pods;
        private double unserved;
        private double cpuRequested;
        private double cpuUsed;
        private double memoryRequested;
        private double memoryUsed;

        Levels(double rate, int ready) {
            this.rate = rate;
            this.ready = ready;
            unserved = ready == 0 ? rate : 0;
        }

        void addContainer(Resources requests, double cpuMillis, long memoryBytes) {
            cpuRequested += (double) requests.cpuMillis();
            memoryRequested += (double) requests.memoryBytes();
            cpuUsed += cpuMillis;
            memoryUsed += (double) memoryBytes;
        }

        void addPod(double unservedRate) {
            pods++;
            unserved += unservedRate;
        }

        /** Gives the rate that goes unserved, which for a queue is no loss, and forgets it. */
        double takeUnserved() {
            double taken = unserved;
            unserved = 0;
            return taken;
        }
    }

    private final Gauge demand;
    private final UnservedMeter losses;
    private final Gauge ready;
    private final Gauge pods;
    private final Gauge cpuRequested;
    private final Gauge cpuUsed;
    private final Gauge memoryRequested;
    private final Gauge memoryUsed;

    LoadMeter(SeriesSteps steps) {
        demand = new Gauge(steps);
        losses = new UnservedMeter(steps);
        ready = new Gauge(steps);
        pods = new Gauge(steps);
        cpuRequested = new Gauge(steps);
        cpuUsed = new Gauge(steps);
        memoryRequested = new Gauge(steps);
        memoryUsed = new Gauge(steps);
    }

    void set(long now, Levels levels) {
        demand.set(now, levels.rate);
        losses.set(now, levels.ready, levels.rate, Math.min(levels.rate, levels.unserved));
        ready.set(now, levels.ready);
        pods.set(now, levels.pods);
        cpuRequested.set(now, levels.cpuRequested);
        cpuUsed.set(now, levels.cpuUsed);
        memoryRequested.set(now, levels.memoryRequested);
        memoryUsed.set(now, levels.memoryUsed);
    }

    public FirstStart firstStart() {
        return losses.firstStart;
    }

    /** Ends the run. Call it before reading. */
    public LoadMeter close() {
        losses.close();
        List.of(demand, ready, pods, cpuRequested, cpuUsed, memoryRequested, memoryUsed)
                .forEach(Gauge::close);
        return this;
    }

    public WorkloadHistory.Served served(long oomKills) {
        return new WorkloadHistory.Served(
                Math.max(losses.unserved.total(), demand.total() - losses.uncountedRequests()),
                losses.unserved.total(),
                Math.round(losses.saturated.total()),
                oomKills);
    }

    public OptionalDouble cpuUtilization() {
        return cpuUsed.shareOf(cpuRequested);
    }

    public OptionalDouble memoryUtilization() {
        return memoryUsed.shareOf(memoryRequested);
    }

    public WorkloadHistory.Course course(Curve replicas) {
        return new WorkloadHistory.Course(
                demand.curve(),
                losses.unserved.curve(),
                replicas,
                ready.curve(),
                cpuRequested.over(pods),
                memoryRequested.over(pods),
                cpuUsed.over(cpuRequested),
                memoryUsed.over(memoryRequested));
    }
}
