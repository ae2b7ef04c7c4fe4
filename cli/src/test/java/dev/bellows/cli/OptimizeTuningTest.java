package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Optimization;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.Search;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search of the autoscaler's flags, and the bound of the pods that really run. */
class OptimizeTuningTest {
    private static final double ROUNDING = 1e-9;
    private static final String HEAD = "apiVersion: bellows.dev/v1\nkind: Scenario\nspec:\n";
    private static final String SMALL =
            "{name: small, capacity: {cpu: 4, memory: 16Gi}, hourlyPrice: 0.2, maxSize: 100}";
    private static final String LARGE =
            "{name: large, capacity: {cpu: 16, memory: 64Gi}, hourlyPrice: 0.7, maxSize: 100}";

    @Property(tries = 10, seed = "17", shrinking = ShrinkingMode.OFF)
    void adviceHoldsOverTheRun(@ForAll long seed) {
        String yaml = waves(new Random(seed));
        Optimization result = optimize(yaml);
        Recommendation advice = result.recommended();
        Setup setup = advice.setup();

        assertTrue(setup.evictions() <= advice.today().evictions(), "evicts more");
        assertTrue(setup.waitingPodSeconds() <= advice.today().waitingPodSeconds(), "waits longer");
        Simulation written = loader(result.yaml()).load().simulate();
        assertEquals(setup.hourlyCost().orElseThrow(), hourly(written), ROUNDING);
        assertEquals(setup.evictions(), written.evictions());

        double dearer = setup.hourlyCost().orElseThrow();
        for (Setup cheaper : advice.cheaper()) {
            assertTrue(cheaper.hourlyCost().orElseThrow() < dearer, "is no cheaper");
            dearer = cheaper.hourlyCost().orElseThrow();
            result.flags(cheaper).forEach(flag -> assertTrue(result.yaml().contains("# " + flag + "\n"), flag));
        }
        assertTrue(advice.lowerBound() <= dearer, "above a cost that was shown");
        assertTrue(advice.lowerBound() > 0.3 * dearer, "says nothing");
        for (String expander : List.of("least-waste", "least-cost", "most-pods")) {
            Simulation eager = loader(yaml)
                    .set("autoscaler.expander", expander)
                    .set("autoscaler.scale-down-utilization-threshold", "1")
                    .set("autoscaler.scale-down-unneeded-time", "0s")
                    .set("autoscaler.scale-down-delay-after-add", "0s")
                    .load()
                    .simulate();
            assertTrue(advice.lowerBound() <= hourly(eager), "above the cost with " + expander);
        }

        Statistics.label("tuned")
                .collect(!setup.scaleDownFlags().isEmpty())
                .coverage(coverage -> coverage.check(true).percentage(share -> share > 20));
        Statistics.label("has cheaper")
                .collect(!advice.cheaper().isEmpty())
                .coverage(coverage -> coverage.check(true).percentage(share -> share > 20));
    }

    @Property(tries = 8, seed = "17", shrinking = ShrinkingMode.OFF)
    void theBoundHoldsWhereNodesStand(@ForAll long seed, @ForAll boolean catalog) {
        Optimization result = loader(new GeneratedDump(seed).yaml())
                .set("duration", "1h")
                .load()
                .optimize(Search.defaults()
                        .withEffort(1)
                        .withCatalog(catalog)
                        .withFilter(type -> type.name().startsWith("m6i.")));
        Recommendation advice = result.recommended();
        double written = hourly(loader(result.yaml()).load().simulate());

        assertEquals(advice.setup().hourlyCost().orElseThrow(), written, ROUNDING);
        assertTrue(advice.lowerBound() > result.packing().hourlyKept() - ROUNDING, "below what stays");
        Stream.concat(Stream.of(advice.setup(), advice.today()), advice.cheaper().stream())
                .forEach(setup ->
                        assertTrue(advice.lowerBound() <= setup.hourlyCost().orElseThrow() + ROUNDING));
    }

    /** A node holds four pods and costs 0.2, and they run but for the minutes in which it starts. */
    @ParameterizedTest(name = "{0} pods, and {1} after half of the run")
    @CsvSource({"4, 36, 1.0", "36, 4, 1.0", "0, 40, 1.0", "8, 8, 0.4"})
    void theBoundIsOfTheWholeRun(int first, int later, double bound) {
        Recommendation advice = optimize(HEAD + "  duration: 24h\n  nodeGroups: [" + SMALL + "]\n  events: ["
                        + scale("web", 720, later) + "]\n" + deployment("web", first, 1000))
                .recommended();
        assertEquals(bound * 0.99, advice.lowerBound(), bound * 0.01);
    }

    @Test
    void theBoundOfAPlanIsOfThePodsThatRun() {
        // The limit leaves one dear node, of which the small group would hold the pods for less.
        Recommendation advice = loader(HEAD + "  autoscaler: {max-nodes-total: 1}\n  nodeGroups: [" + SMALL + ", "
                        + LARGE.replace("0.7", "2") + "]\n" + deployment("web", 100, 1000))
                .load()
                .optimize(Search.defaults().withEffort(1))
                .recommended();
        assertEquals(84, advice.setup().unschedulablePods());
        assertEquals(2, advice.setup().hourlyCost().orElseThrow(), ROUNDING);
        assertEquals(0.8, advice.lowerBound(), ROUNDING);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "platform: eks | --scale-down- | ''",
                "platform: aks | '' | az aks update ",
                "platform: gke | '' | ''"
            })
    void givesOnlyWhatThePlatformTakes(String platform, String flag, String command) {
        Optimization result = optimize(HEAD + "  " + platform + "\n  duration: 2h\n  nodeGroups: [" + SMALL
                + "]\n  events: [" + scale("web", 30, 0) + "]\n" + deployment("web", 40, 1000));
        Setup setup = result.recommended().setup();
        assertEquals(flag.isEmpty(), result.flags(setup).isEmpty());
        assertEquals(command.isEmpty(), result.commands(setup).isEmpty());
        result.flags(setup).forEach(one -> assertTrue(one.startsWith(flag), one));
        result.commands(setup).forEach(one -> assertTrue(one.startsWith(command), one));
    }

    @Test
    void anExpanderThatNeedsPricesComesThroughServe() {
        Optimization result = optimize(HEAD + "  nodeGroups: [" + SMALL + "]\n" + deployment("web", 4, 1000));
        Setup today = result.recommended().today();
        Setup setup = new Setup(
                today.nodeGroups(),
                List.of("least-cost"),
                today.nodes(),
                today.hourlyCost(),
                today.monthlyCost(),
                today.meanHourlyCost(),
                0,
                0,
                0,
                Map.of(),
                true,
                List.of());
        assertEquals("--expander=grpc,least-waste", result.flags(setup).get(0));
        assertFalse(result.flags(setup).toString().contains("least-cost"));
        assertEquals(List.of("bellows serve --set autoscaler.expander=least-cost"), result.commands(setup));
    }

    private static String waves(Random random) {
        List<String> events = new ArrayList<>();
        StringBuilder workloads = new StringBuilder();
        for (String name : List.of("a", "b", "c")) {
            workloads.append(deployment(name, random.nextInt(30), 250 * (1 + random.nextInt(8))));
            for (int minute = 20 + random.nextInt(20); minute < 240; minute += 40) {
                events.add(scale(name, minute, random.nextInt(30)));
            }
        }
        return HEAD
                + "  duration: 4h\n  pricing: {podRates: {cpu: 0.03, memory: 0.004}}\n  autoscaler: {--scale_down_unneeded_time: 15m}\n  nodeGroups: ["
                + SMALL + ", " + LARGE + "]\n  events: " + events + "\n" + workloads;
    }

    private static String scale(String name, int minute, int replicas) {
        return "{at: " + minute + "m, scale: {workload: deployment/" + name + ", replicas: " + replicas + "}}";
    }

    private static String deployment(String name, int replicas, int millicores) {
        return "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + "}, spec: {replicas: "
                + replicas
                + ", selector: {matchLabels: {app: " + name + "}}, template: {metadata: {labels: {app: " + name
                + "}}, spec: {containers: [{name: app, resources: {requests: {cpu: " + millicores
                + "m, memory: 1Gi}}}]}}}}\n";
    }

    private static double hourly(Simulation run) {
        return run.cost().total().orElseThrow() * 3600 / (double) run.durationSeconds();
    }

    private static Optimization optimize(String yaml) {
        return loader(yaml).load().optimize(Search.defaults().withEffort(1));
    }

    private static Scenario.Loader loader(String yaml) {
        return Scenario.loader().keepingObjects().text("cluster.yaml", yaml);
    }
}
