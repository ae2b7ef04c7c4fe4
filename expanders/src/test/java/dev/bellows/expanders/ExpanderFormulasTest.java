package dev.bellows.expanders;

import static dev.bellows.expanders.Options.PRICED;
import static dev.bellows.expanders.Options.RATES;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.model.Resources;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;

/** Each formula of docs/reference/expanders.md, stated again pod by pod and with none of the expanders' code. */
class ExpanderFormulasTest implements PricedDecisions {
    private static final NavigableMap<Integer, Integer> PREFERRED_CORES_FROM_SIZE =
            new TreeMap<>(Map.of(0, 1, 3, 2, 7, 4, 21, 8, 61, 16, 201, 32));

    @Property(seed = "1")
    void leastWaste(@ForAll("options") List<ScaleUpOption> options, @ForAll("clusters") ExpansionContext cluster) {
        assertScores("least-waste", PRICED, options, cluster, option -> {
            double cpu = 1 - requested(option, Resources.CPU) / capacity(option, Resources.CPU);
            double memory = 1 - requested(option, Resources.MEMORY) / capacity(option, Resources.MEMORY);
            return new Score(cpu + memory, Map.of("wastedCpu", cpu, "wastedMemory", memory));
        });
    }

    @Property(seed = "2")
    void price(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll @DoubleRange(min = 0.5, max = 10) double penalty,
            @ForAll @DoubleRange(min = 1, max = 5000) double gpuUnfitness) {
        ExpanderSettings settings = PRICED.withNotExistPenalty(penalty).withGpuUnfitness(gpuUnfitness);
        double preferred = cluster.registeredNodes().isEmpty()
                ? 4
                : PREFERRED_CORES_FROM_SIZE
                        .floorEntry(cluster.registeredNodes().getAsInt())
                        .getValue();
        assertScores("price", settings, options, cluster, option -> {
            Resources node = option.group().node().capacity();
            double unfitness = Math.exp(Math.abs(Math.log(node.cpuMillis() / 1000.0 / preferred)));
            // 1 - tanh(x) is 2 / (1 + e^2x).
            double taste = 2 / (1 + Math.exp((option.nodeCount() - 1) / 7.5));
            double suppressed = node.gpus() > 0 ? gpuUnfitness : taste * unfitness + (1 - taste);
            Score cheapest = valueForMoney(option);
            Map<String, Double> parts = new TreeMap<>(cheapest.parts());
            parts.putAll(Map.of("unfitness", unfitness, "suppressedUnfitness", suppressed));
            return new Score(cheapest.value() * suppressed * (option.group().exists() ? 1 : penalty), parts);
        });
    }

    @Property(seed = "3")
    void cheapest(@ForAll("options") List<ScaleUpOption> options, @ForAll("clusters") ExpansionContext cluster) {
        assertScores("cheapest", PRICED, options, cluster, ExpanderFormulasTest::valueForMoney);
    }

    @Property(seed = "4")
    void theExpandersThatCount(
            @ForAll("options") List<ScaleUpOption> options, @ForAll("clusters") ExpansionContext cluster) {
        assertScores(
                "most-pods",
                PRICED,
                options,
                cluster,
                option -> Score.of(eachPod(option).size()));
        assertScores("least-nodes", PRICED, options, cluster, option -> Score.of(option.nodeCount()));
        assertScores("random", PRICED, options, cluster, option -> Score.of(0));
    }

    @Property(seed = "5")
    void priority(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll("plainPatterns") Map<Long, List<String>> table) {
        assertScores(
                "priority",
                PRICED.withPriorities(PriorityTable.of(table)),
                options,
                cluster,
                option -> highestMatch(table, option.name()).map(Score::of).orElse(null));
    }

    @Provide
    Arbitrary<Map<Long, List<String>>> plainPatterns() {
        return Arbitraries.maps(
                        Arbitraries.longs().between(-3, 5),
                        Arbitraries.of("-a", "-b", "l-c", "oo", "gpu").list().ofMaxSize(2))
                .ofMaxSize(4);
    }

    private static Optional<Long> highestMatch(Map<Long, List<String>> table, String group) {
        return table.keySet().stream()
                .filter(priority ->
                        priority >= -1 && table.get(priority).stream().anyMatch(group::contains))
                .max(Long::compare);
    }

    private static Score valueForMoney(ScaleUpOption option) {
        double nodes = option.nodeCount() * option.group().hourlyPrice().orElseThrow();
        double pods = RATES.cpu() * requested(option, Resources.CPU) / 1000
                + RATES.memory() * requested(option, Resources.MEMORY) / Math.pow(1024, 3)
                + RATES.gpu() * requested(option, Resources.NVIDIA_GPU);
        double smallPod = RATES.cpu() / 2 + RATES.memory() * 500 / 1024;
        double ratio = (nodes + smallPod) / (pods + smallPod);
        return new Score(ratio, Map.of("nodesPrice", nodes, "podsPrice", pods, "ratio", ratio));
    }

    static List<Resources> eachPod(ScaleUpOption option) {
        return option.pods().stream()
                .flatMap(run -> Collections.nCopies(run.count(), run.requests()).stream())
                .toList();
    }

    static double requested(ScaleUpOption option, String resource) {
        return eachPod(option).stream().mapToLong(pod -> pod.get(resource)).sum();
    }

    private static double capacity(ScaleUpOption option, String resource) {
        return option.nodeCount() * option.group().node().capacity().get(resource);
    }

    /** The formula gives null for an option that has no score. */
    static void assertScores(
            String expander,
            ExpanderSettings settings,
            List<ScaleUpOption> options,
            ExpansionContext cluster,
            Function<ScaleUpOption, Score> formula) {
        Map<String, Score> scores = Options.provider(expander)
                .create(settings)
                .narrow(options, cluster)
                .scores();
        for (ScaleUpOption option : options) {
            Map<String, Double> expected = figures(formula.apply(option));
            Map<String, Double> actual = figures(scores.get(option.name()));
            assertEquals(expected.keySet(), actual.keySet(), option.name());
            expected.forEach((name, figure) -> assertEquals(
                    figure, actual.get(name), 1e-9 * Math.max(1, Math.abs(figure)), name + " of " + option.name()));
        }
    }

    private static Map<String, Double> figures(Score score) {
        Map<String, Double> figures = new TreeMap<>();
        if (score != null) {
            figures.putAll(score.parts());
            figures.put("score", score.value());
        }
        return figures;
    }
}
