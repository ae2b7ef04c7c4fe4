package dev.bellows.simulator.run;

import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.history.figures.Harms;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers the figures of all {@link Controllers} and node autoscalers, in their order, from a finished run. */
public final class RunFigures {
    private static final List<FigureSource> SOURCES = Stream.concat(
                    Controllers.ALL.stream().map(Controller::figures), NodeAutoscalers.ALL.figures())
            .toList();
    private static final Map<String, Figure> BY_NAME = byName();

    private RunFigures() {}

    private static Map<String, Figure> byName() {
        Map<String, Figure> figures = new LinkedHashMap<>();
        for (FigureSource source : SOURCES) {
            for (Figure figure : source.figures()) {
                if (figures.put(figure.name(), figure) != null) {
                    throw new IllegalStateException("two figures are named " + figure.name());
                }
            }
        }
        return figures;
    }

    /** The figure with that name in JSON. */
    public static Optional<Figure> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    /** The figures that this run has, in the order in which to show them. */
    public static Map<Figure, Double> of(Activity activity) {
        Map<Figure, Double> values = new LinkedHashMap<>();
        SOURCES.forEach(source -> source.measure(activity, values));
        return values;
    }

    /** The harms that this run has, those of single objects too. */
    public static Map<Figure, Double> harms(Simulation run) {
        Map<Figure, Double> harms = new LinkedHashMap<>();
        harms.put(Harms.STUCK_PODS, (double)
                (pods(run.unschedulable()) + QuotaHold.pods(run.activity().heldByQuota())));
        harms.putAll(of(run.activity()));
        harms.keySet().removeIf(figure -> !figure.harm());
        Controllers.ALL.forEach(controller -> controller.figures().measureHarmsByObject(run.activity(), harms));
        harms.put(Harms.POD_WAIT, podWait(run));
        return harms;
    }

    /**
     * A plan's one harm. Pods that a controller holds back are stuck too, and so are those that the autoscaler ignores,
     * unless a negative priority marks them as fillers.
     */
    public static Map<Figure, Double> harms(Plan plan) {
        long ignored = plan.belowCutoff().stream()
                .filter(pods -> pods.priority() >= 0)
                .mapToLong(Plan.BelowCutoff::pods)
                .sum();
        return Map.of(Harms.STUCK_PODS, (double) (pods(plan.unschedulable()) + heldBackPods(plan) + ignored));
    }

    private static long pods(List<Unschedulable> stuck) {
        return stuck.stream().mapToLong(Unschedulable::pods).sum();
    }

    /** A disrupted pod and its successor count as one, or more evictions would seem to shorten the waits. */
    private static double podWait(Simulation run) {
        Set<Ref> measured = Controllers.ALL.stream()
                .flatMap(controller -> controller.figures().measuredWorkloads(run.activity()))
                .collect(Collectors.toSet());
        long seconds = 0;
        long pods = 0;
        for (Simulation.WorkloadTotals workload : run.workloads()) {
            if (!measured.contains(workload.workload())) {
                seconds += workload.harmfulWaitSeconds();
                pods += workload.pods() - workload.disrupted();
            }
        }
        for (QuotaHold hold : run.activity().heldByQuota()) {
            if (!measured.contains(hold.workload())) {
                seconds += hold.podSeconds();
                pods += hold.pods();
            }
        }
        return (double) seconds / Math.max(1, pods);
    }

    /** The pods that controllers keep from the scheduler. */
    public static long heldBackPods(Plan plan) {
        return Controllers.ALL.stream()
                .mapToLong(controller -> controller.figures().heldBackPods(plan))
                .sum();
    }

    /** What all controllers added to the running time. */
    public static FigureSource.Effort effort(Activity activity) {
        return Controllers.ALL.stream()
                .map(controller -> controller.figures().effort(activity))
                .reduce(FigureSource.Effort.NONE, FigureSource.Effort::plus);
    }
}
