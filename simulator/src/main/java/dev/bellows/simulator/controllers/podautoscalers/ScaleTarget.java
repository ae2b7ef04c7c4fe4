package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.load.LoadMeter;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoad;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.gauge.Gauge;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.Scaling;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.OomKill;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A workload as its pod autoscalers reach it, by name, as events may delete it and make it again. One without a demand
 * has no metrics and keeps no history.
 */
final class ScaleTarget {
    private record Measured(WorkloadLoad load, Gauge replicas) {}

    final ControlPlane plane;
    final Ref ref;

    private final WorkloadControllers workloads;
    private final Timeline timeline;
    private final Optional<Measured> measured;
    private final Set<Ref> autoscalers = new LinkedHashSet<>();
    private final List<Scaling> log = new ArrayList<>();
    private final List<RecommendationLog> recommendationLogs = new ArrayList<>();
    private long resized;

    ScaleTarget(
            ControlPlane plane,
            WorkloadControllers workloads,
            Ref ref,
            Optional<WorkloadLoad> load,
            Timeline timeline) {
        this.plane = plane;
        this.workloads = workloads;
        this.ref = ref;
        this.timeline = timeline;
        measured = load.map(found -> new Measured(found, new Gauge(SeriesSteps.of(timeline))));
        load.ifPresent(found -> controller()
                .ifPresent(owner -> found.meter()
                        .firstStart()
                        .setStartup(owner.workload().lifecycle().startup())));
        noteReplicas();
    }

    /** Absent while there is no such workload. */
    Optional<WorkloadController> controller() {
        return workloads.find(ref);
    }

    int replicas() {
        return controller().map(found -> found.workload().replicas()).orElse(0);
    }

    void attach(Ref autoscaler) {
        autoscalers.add(autoscaler);
    }

    /** Opens a record of what a recommender advises, which has a place in the history. */
    RecommendationLog recommendationLog(String name, boolean acting) {
        RecommendationLog advice = new RecommendationLog(this, name, acting, timeline);
        recommendationLogs.add(advice);
        return advice;
    }

    boolean hasDemand() {
        return measured.isPresent();
    }

    /** A source of observations, each with the OOM kills since the one before. */
    Supplier<Observation> watch() {
        if (measured.isEmpty()) {
            return () -> new Observation(plane.now(), replicas(), replicas(), List.of(), Map.of(), Map.of(), List.of());
        }
        WorkloadLoad load = measured.get().load();
        return new Supplier<>() {
            private int killsSeen;

            @Override
            public Observation get() {
                List<OomKill> kills = load.kills();
                List<OomKill> fresh =
                        killsSeen == kills.size() ? List.of() : List.copyOf(kills.subList(killsSeen, kills.size()));
                killsSeen = kills.size();
                return load.observe(replicas(), fresh);
            }
        };
    }

    Map<String, Long> oomAfterSeconds(LivePod pod) {
        return measured.map(found -> found.load().oomAfterSeconds(pod)).orElse(Map.of());
    }

    /** Changes the replicas of a workload that exists to another number. */
    void scale(int replicas, String reason) {
        int before = replicas();
        controller().orElseThrow().scale(plane, replicas);
        note(replicas > before ? Scaling.Kind.SCALED_UP : Scaling.Kind.SCALED_DOWN, replicas, reason);
        noteReplicas();
    }

    void noteResized(int pods, String reason) {
        resized += pods;
        note(Scaling.Kind.RESIZED, pods, reason);
    }

    void noteReplicas() {
        measured.ifPresent(found -> {
            found.replicas().set(plane.now(), replicas());
            found.load().meter().firstStart().wants(plane.now(), replicas());
        });
    }

    private void note(Scaling.Kind kind, int pods, String reason) {
        if (hasDemand()) {
            log.add(new Scaling(plane.now(), kind, pods, reason));
        }
    }

    /** The requests of a pod that would be made now; none while there is no workload. */
    Resources newPodRequests() {
        return controller()
                .map(found -> plane.admitted(ref, found.workload().shape()).requests())
                .orElse(Resources.NONE);
    }

    Optional<WorkloadHistory> close(Function<Ref, OptionalDouble> costOf) {
        return measured.map(found -> {
            LoadMeter meter = found.load().meter().close();
            Gauge replicas = found.replicas().close();
            List<Scaling> scalings = new ArrayList<>(log);
            scalings.addAll(found.load().killLog());
            scalings.sort(Comparator.comparingLong(Scaling::atSeconds));
            return new WorkloadHistory(
                    ref,
                    List.copyOf(autoscalers),
                    meter.served(found.load().kills().size()),
                    new WorkloadHistory.Pods(
                            replicas.mean(),
                            (int) replicas.peak(),
                            replicas(),
                            newPodRequests(),
                            meter.cpuUtilization(),
                            meter.memoryUtilization(),
                            resized),
                    costOf.apply(ref),
                    meter.course(replicas.curve()),
                    scalings,
                    recommendationLogs.stream().map(RecommendationLog::close).toList(),
                    found.load().closeQueue());
        });
    }
}
