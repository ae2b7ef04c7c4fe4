package dev.bellows.scenarios.study;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.Harms;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.run.RunFigures;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/** What is kept of one plan or simulation. */
record RunRecord(
        OptionalDouble cost,
        OptionalDouble monthlyCost,
        double waiting,
        Optional<Measures> measures,
        OptionalDouble removableCost,
        List<Diagnostic> warnings,
        Map<Figure, Double> harms,
        double evictions) {

    static RunRecord of(long seed, Simulation simulation) {
        return new RunRecord(
                simulation.cost().total(),
                simulation.cost().monthly(),
                (double) simulation.waiting().podSeconds(),
                Optional.of(Measures.of(seed, simulation)),
                OptionalDouble.empty(),
                simulation.diagnostics(),
                RunFigures.harms(simulation),
                (double) simulation.evictions());
    }

    /** A plan's waiting is its stuck pods. */
    static RunRecord of(SettledCluster settled) {
        Plan plan = settled.plan();
        Map<Figure, Double> harms = RunFigures.harms(plan);
        OptionalDouble peak = plan.cost().hourlyAfter();
        OptionalDouble cost = settled.hourlyCost();
        OptionalDouble removed = peak.isPresent() && cost.isPresent()
                ? OptionalDouble.of(
                        Math.max(0, Ranking.rounded(peak.getAsDouble()) - Ranking.rounded(cost.getAsDouble())))
                : OptionalDouble.empty();
        return new RunRecord(
                cost,
                settled.monthlyCost(),
                harms.getOrDefault(Harms.STUCK_PODS, 0.0),
                Optional.empty(),
                removed,
                plan.diagnostics(),
                harms,
                settled.evictions());
    }

    /** The value of a comparison's measure of harm, which is the waiting where it has no other. */
    double harm(Optional<Indicator> indicator) {
        return indicator.flatMap(harm -> measures.map(run -> run.value(harm))).orElse(waiting);
    }

    /** The mean of the seeds. */
    static OptionalDouble monthlyCost(List<RunRecord> records) {
        return Estimate.meanOfKnown(
                records.stream().map(record -> record.monthlyCost).toList());
    }

    /** Absent for plans. */
    static Optional<Summary> summary(List<RunRecord> records) {
        List<Measures> seeds =
                records.stream().flatMap(record -> record.measures.stream()).toList();
        return seeds.isEmpty() ? Optional.empty() : Optional.of(new Summary(seeds));
    }

    /** A finding about one object has other figures on each seed, so it is taken from the first seed that has it. */
    static List<Diagnostic> distinctWarnings(List<RunRecord> records) {
        Set<Diagnostic> all = new LinkedHashSet<>();
        for (RunRecord record : records) {
            Set<Map.Entry<String, Place>> found = all.stream()
                    .filter(warning -> warning.bearing() == Diagnostic.Bearing.FINDING
                            && !warning.place().equals(Place.NOWHERE))
                    .map(warning -> Map.entry(warning.code(), warning.place()))
                    .collect(Collectors.toSet());
            record.warnings.stream()
                    .filter(warning -> !found.contains(Map.entry(warning.code(), warning.place())))
                    .forEach(all::add);
        }
        return List.copyOf(all);
    }
}
