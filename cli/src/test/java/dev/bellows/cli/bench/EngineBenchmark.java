package dev.bellows.cli.bench;

import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.history.ServiceHistory;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.plan.Plan;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The engine alone, on scenarios that are already read. {@code cli/bench/engine} runs these in the folder where it wrote
 * the scenarios. The serial collector keeps the work of collecting on the one core that is timed.
 */
@Fork(value = 1, jvmArgsPrepend = "-XX:+UseSerialGC")
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class EngineBenchmark {
    @Benchmark
    public Plan plan(Whole input) {
        return input.scenario.plan();
    }

    @Benchmark
    public Simulation simulate(Whole input) {
        return input.scenario.simulate();
    }

    @Benchmark
    @BenchmarkMode(Mode.Throughput)
    @OutputTimeUnit(TimeUnit.SECONDS)
    public Simulation requests(FirstMinutes input, Tally tally) {
        Simulation simulation = input.scenario.simulate();
        for (ServiceHistory service : simulation.activity().services()) {
            tally.requests += service.requests().total();
        }
        return simulation;
    }

    private static Scenario.Loader loader(String name) {
        return Scenario.loader().path(Path.of(name + ".yaml"));
    }

    /** A scenario as it is written. */
    @State(Scope.Benchmark)
    public static class Whole {
        @Param("mixed-10k")
        public String name;

        Scenario scenario;

        @Setup
        public void load() {
            scenario = loader(name).load();
        }
    }

    /** The start of a scenario that is too long to repeat. */
    @State(Scope.Benchmark)
    public static class FirstMinutes {
        @Param("knative-100m")
        public String name;

        Scenario scenario;

        @Setup
        public void load() {
            scenario = loader(name).set("duration", "10m").load();
        }
    }

    /** JMH reports its field as a rate. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Tally {
        public long requests;

        @Setup(Level.Iteration)
        public void reset() {
            requests = 0;
        }
    }
}
