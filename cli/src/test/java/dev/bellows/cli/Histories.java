package dev.bellows.cli;

import dev.bellows.cli.view.simulate.SimulationReport;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Measures;
import dev.bellows.scenarios.study.Runs;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.Scaling;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Made-up workloads, whose figures the tests of the views can state exactly. */
public final class Histories {
    private Histories() {}

    /**
     * Of 1,000,000 requests, under an MPA with two recommenders. It has no pods in its first step, and then 3 of 250m
     * and 300Mi; its demand and use are noise, which packs worst.
     */
    public static WorkloadHistory workload(String name, double unserved, int steps, int scalings) {
        SplittableRandom random = new SplittableRandom(name.hashCode());
        Curve noise = Curve.of(steps, step -> step == 0 ? Double.NaN : random.nextDouble());
        Curve replicas = Curve.of(steps, step -> step == 0 ? 0 : 3);
        Curve cpu = Curve.of(steps, step -> step == 0 ? Double.NaN : 250);
        Curve memory = Curve.of(steps, step -> step == 0 ? Double.NaN : 300 << 20);
        Curve none = Curve.of(steps, step -> Double.NaN);
        Resources size = Resources.of("250m", "300Mi");
        Scaling.Kind[] kinds = Scaling.Kind.values();
        return new WorkloadHistory(
                new Ref(Ref.DEPLOYMENT, "shop", name),
                List.of(new Ref("MultidimPodAutoscaler", "shop", name)),
                new WorkloadHistory.Served(1_000_000, unserved, unserved > 0 ? 90 : 0, 1),
                new WorkloadHistory.Pods(2.5, 4, 3, size, OptionalDouble.of(0.62), OptionalDouble.empty(), 2),
                OptionalDouble.of(1.5),
                new WorkloadHistory.Course(
                        Curve.of(steps, step -> random.nextDouble(400)),
                        noise,
                        replicas,
                        replicas,
                        cpu,
                        memory,
                        noise,
                        noise),
                IntStream.range(0, scalings)
                        .mapToObj(index -> new Scaling(
                                30L * index,
                                kinds[index % kinds.length],
                                3,
                                "cpu was at " + (80 + index) + "% for " + name))
                        .toList(),
                List.of(
                        new WorkloadHistory.Advice(
                                "joint",
                                true,
                                replicas,
                                cpu,
                                memory,
                                0.05,
                                OptionalInt.of(3),
                                List.of(new Sizing("app", size, size, size, size)),
                                "the least cost"),
                        new WorkloadHistory.Advice(
                                name, false, none, noise, none, Double.NaN, OptionalInt.empty(), List.of(), "")));
    }

    /** The simulation with this activity, as one run. */
    public static SimulationReport report(Scenario scenario, Simulation plain, Activity activity) {
        Simulation simulation = new Simulation(
                plain.start(),
                plain.durationSeconds(),
                plain.nodeGroups(),
                plain.cost(),
                plain.utilization(),
                plain.pendingPodSeconds(),
                plain.waiting(),
                plain.pods(),
                plain.workloads(),
                plain.changes(),
                plain.incidents(),
                plain.nodes(),
                plain.series(),
                plain.unschedulable(),
                plain.diagnostics(),
                activity);
        Runs runs = new Runs(simulation, new Summary(List.of(Measures.of(0, simulation))), List.of());
        return new SimulationReport(
                scenario.name(),
                0,
                List.of("least-waste"),
                scenario.cluster().nodeGroups(),
                scenario.prices(),
                runs,
                Optional.empty(),
                Optional.empty());
    }

    /** An hour of the shop, with so many workloads; the later ones leave more unserved. */
    public static SimulationReport hour(int workloads, String prefix) {
        return hour(steps -> Activity.builder()
                .workloads(IntStream.rangeClosed(1, workloads)
                        .mapToObj(index -> workload(prefix + index, 1000.0 * index, steps, 4))
                        .toList())
                .build());
    }

    /** An hour of the shop, with an activity of so many steps. */
    public static SimulationReport hour(IntFunction<Activity> activity) {
        String yaml = Samples.SHOP.replace("  seed: 7\n", "  seed: 7\n  duration: 1h\n");
        Scenario scenario = Scenario.loader().stream(
                        "hour", new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)))
                .load();
        Simulation plain = scenario.simulate();
        return report(scenario, plain, activity.apply(plain.series().samples().size()));
    }
}
