package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.run.RunFigures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * What one plan or simulation of a setup came to.
 *
 * @param groups with the nodes that they started with
 * @param stuck the unschedulable pods, by workload
 * @param podsAtRisk pods that run today, and for which no place was found that is as safe
 * @param cost per hour; infinite if it is not known
 * @param harms every harm for a simulation, and none for a plan
 * @param work a measure of what the run took, in very roughly microseconds, that does not depend on the machine
 */
record RunOutcome(
        List<NodeGroup> groups,
        double cost,
        OptionalDouble monthlyCost,
        Map<Ref, Integer> stuck,
        int podsAtRisk,
        Map<Figure, Double> harms,
        long waiting,
        long evictions,
        Map<String, Integer> nodes,
        long work,
        List<Diagnostic> warnings) {

    static RunOutcome of(List<NodeGroup> groups, Plan plan) {
        return new RunOutcome(
                groups,
                plan.cost().hourlyAfter().orElse(Double.POSITIVE_INFINITY),
                plan.cost().monthly().after(),
                byWorkload(plan.unschedulable()),
                0,
                Map.of(),
                0,
                0,
                sizesAfter(plan),
                workOf(plan),
                plan.diagnostics());
    }

    static Map<String, Integer> sizesAfter(Plan plan) {
        Map<String, Integer> nodes = new LinkedHashMap<>();
        plan.nodeGroups().forEach(group -> nodes.put(group.name(), group.after()));
        return nodes;
    }

    static long workOf(Plan plan) {
        long estimated = plan.rounds().stream()
                .mapToLong(round -> (long) round.pendingPods() * round.options().size())
                .sum();
        return 9_000
                + estimated / 4
                + (plan.pods().total() / 2 + 2L * plan.loads().size())
                        * (plan.rounds().size() + 1);
    }

    static RunOutcome of(List<NodeGroup> groups, Simulation run) {
        Map<String, Integer> nodes = new LinkedHashMap<>();
        run.nodeGroups().forEach(group -> nodes.put(group.name(), group.peak()));

        long peak = nodes.values().stream().mapToLong(Integer::longValue).sum();
        FigureSource.Effort effort = RunFigures.effort(run.activity());
        long work = 5_000
                + run.pods().created() * (10 + peak / 20)
                + run.durationSeconds() * (1 + effort.loops() + peak / 50) / 2
                + (long) effort.microseconds();
        return new RunOutcome(
                groups,
                Bill.perHour(run.cost().total().orElse(Double.POSITIVE_INFINITY), run.durationSeconds()),
                run.cost().monthly(),
                byWorkload(run.unschedulable()),
                0,
                RunFigures.harms(run),
                run.waiting().podSeconds(),
                run.evictions(),
                nodes,
                work,
                run.diagnostics());
    }

    static Map<Ref, Integer> byWorkload(List<Unschedulable> stuck) {
        return stuck.stream().collect(Collectors.toMap(Unschedulable::workload, Unschedulable::pods, Integer::sum));
    }

    int unschedulable() {
        return stuck.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** This, with more work done, and more pods at risk. */
    RunOutcome plus(long moreWork, int moreAtRisk) {
        return new RunOutcome(
                groups,
                cost,
                monthlyCost,
                stuck,
                podsAtRisk + moreAtRisk,
                harms,
                waiting,
                evictions,
                nodes,
                work + moreWork,
                warnings);
    }

    /** This, with the pods at risk that it leaves pending although today's setup runs them. */
    RunOutcome against(RunOutcome today) {
        return plus(
                0,
                stuck.entrySet().stream()
                        .mapToInt(own -> Math.max(0, own.getValue() - today.stuck.getOrDefault(own.getKey(), 0)))
                        .sum());
    }
}
