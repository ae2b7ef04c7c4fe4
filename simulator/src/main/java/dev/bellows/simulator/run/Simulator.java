package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.controllers.scheduler.Scheduler;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.NodeDiagnostics;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.engine.metering.RunMeter;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Runs a cluster through a timeline. Whenever the clock stops, in order: timers fire (nodes arrive, deletions and pods finish),
 * events apply, reconcilers and the scheduler run until neither has more to do, the {@link Controllers} act on that and
 * then measure it, and the {@link NodeAutoscalers} loop if they are due. Then the clock jumps to the next moment at
 * which any of that could happen.
 */
public final class Simulator {
    private static final int PROGRESS_REPORTS = 1000;

    private final long end;

    private final List<Event> events;
    private final Set<Diagnostic> warnings = new LinkedHashSet<>();
    private final Clock clock;
    private final ControlPlane plane;
    private final RunMeter meter;
    private final Scheduler scheduler;
    private final SimulatedCloud cloud;
    private final RunningNodeAutoscaler autoscalers;
    private final WorkloadControllers workloads;
    private final List<RunningController> controllers;
    private final EventApplier eventApplier;
    private int nextEvent;

    Simulator(
            Cluster input,
            AutoscalerSettings settings,
            Strategy strategy,
            Timeline timeline,
            long seed,
            NodeAutoscalers nodeAutoscalers) {
        end = Clock.seconds(timeline.duration());

        events = timeline.events().stream()
                .sorted(Comparator.comparingLong(event -> Clock.seconds(event.at())))
                .toList();
        LiveCluster cluster = new LiveCluster(input, settings);
        warnings.addAll(NodeDiagnostics.of(cluster));
        clock = new Clock(input.now(), timeline.timing());
        plane = new ControlPlane(cluster, clock, new Chance(seed), timeline.timing());
        meter = new RunMeter(plane, timeline);
        scheduler = new Scheduler(plane, timeline.scoring());
        cloud = new SimulatedCloud(plane, timeline);
        autoscalers = nodeAutoscalers.create(new NodeAutoscaler.Context(
                input,
                SeriesSteps.of(timeline),
                plane,
                cloud,
                scheduler,
                settings,
                strategy,
                timeline.controllers(),
                warnings::add));
        meter.start();
        cloud.start();
        RunContext context = new RunContext(
                plane, input, settings, timeline, scheduler.affinities(), autoscalers, seed, warnings::add);
        controllers = Controllers.ALL.stream()
                .map(controller -> controller.create(context))
                .toList();
        workloads = new WorkloadControllers(
                plane,
                input,
                timeline,
                workload -> controllers.stream()
                        .flatMap(controller -> controller.controllerFor(workload).stream())
                        .findFirst());
        eventApplier = new EventApplier(plane, workloads, cloud, warnings::add);
        autoscalers.start();
        warnings.addAll(workloads.warnings());
        controllers.forEach(RunningController::podsAdopted);
        controllers.forEach(controller -> controller.start(workloads));
    }

    /**
     * Simulates. The same arguments give the same result.
     *
     * @param secondsDone is told now and then how far the run has come
     * @throws dev.bellows.simulator.expander.ExpanderException if the expanders cannot decide
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static Simulation simulate(
            Cluster cluster,
            AutoscalerSettings settings,
            Strategy strategy,
            Timeline timeline,
            long seed,
            LongConsumer secondsDone) {
        return new Simulator(cluster, settings, strategy, timeline, seed, NodeAutoscalers.ALL).run(secondsDone);
    }

    /** For a test to listen in. */
    ControlPlane plane() {
        return plane;
    }

    Simulation run(LongConsumer secondsDone) {
        long reported = 0;
        for (long millis = 0; millis < Clock.millisOf(end); millis = nextStop()) {
            step(millis, false);
            if ((clock.now() - reported) * PROGRESS_REPORTS >= end) {
                reported = clock.now();
                secondsDone.accept(reported);
            }
        }
        secondsDone.accept(end);
        return finish();
    }

    /** The same run without any short cut: every part acts in every second. A test holds the two against each other. */
    Simulation runEverySecond() {
        for (long millis = 0;
                millis < Clock.millisOf(end);
                millis = Math.min(nextStop(), Clock.millisOf(clock.now() + 1))) {
            step(millis, true);
        }
        return finish();
    }

    private void step(long millis, boolean exhaustive) {
        stopIfInterrupted();
        clock.advanceTo(millis);
        long second = clock.now();
        while (nextEventAt() <= second) {
            events.get(nextEvent++).accept(eventApplier);
            autoscalers.markDirty();
            if (nextEventAt() > second) {
                controllers.forEach(RunningController::afterEvents);
            }
        }
        reconcileAndSchedule();
        controllers.forEach(RunningController::afterScheduling);
        reconcileAndSchedule();
        if (exhaustive) {
            workloads.wakeAll();
            scheduler.retryAll();
            autoscalers.markDirty();
            reconcileAndSchedule();
        }
        controllers.forEach(RunningController::measure);
        autoscalers.tick();
    }

    private void reconcileAndSchedule() {
        while (plane.hasWork() || scheduler.hasWork()) {
            stopIfInterrupted();
            plane.reconcile();
            scheduler.schedule();
        }
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the simulation was interrupted");
        }
    }

    private long nextStop() {
        return Math.min(Math.min(clock.nextTimerMillis(), Clock.millisOf(nextEventAt())), autoscalers.nextTickMillis());
    }

    private long nextEventAt() {
        return nextEvent < events.size() ? Clock.seconds(events.get(nextEvent).at()) : Clock.NEVER;
    }

    private Simulation finish() {
        clock.advanceTo(Clock.millisOf(end) - clock.tickMillis());
        controllers.forEach(controller -> warnings.addAll(controller.finalWarnings()));
        warnings.addAll(autoscalers.finalWarnings(end));
        return meter.close(
                cloud.owners(),
                autoscalers.bootingNodes(),
                autoscalers.unschedulable(),
                List.copyOf(warnings),
                this::activity);
    }

    private Activity activity(Function<Ref, OptionalDouble> costOf) {
        Activity.Builder result = Activity.builder();
        controllers.forEach(controller -> controller.finish(result, costOf));
        autoscalers.finish(result);
        return result.build();
    }
}
