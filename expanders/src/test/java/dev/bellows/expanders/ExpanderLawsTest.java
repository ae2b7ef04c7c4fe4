package dev.bellows.expanders;

import static dev.bellows.expanders.Options.PRICED;
import static dev.bellows.expanders.Options.RATES;
import static dev.bellows.expanders.Options.changed;
import static dev.bellows.expanders.Options.group;
import static dev.bellows.expanders.Options.machine;
import static dev.bellows.expanders.Options.names;
import static dev.bellows.expanders.Options.score;
import static dev.bellows.expanders.Options.select;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

class ExpanderLawsTest implements PricedDecisions {
    private static final ExpanderSettings SETTINGS =
            PRICED.withPriorities(PriorityTable.of(Map.of(20L, List.of("[ab]$"), 10L, List.of("[c-e]$"))));

    @Property(seed = "1")
    void theResultIsANonEmptySubsetInTheGivenOrder(
            @ForAll("chains") String chain,
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster) {
        List<String> tied = select(chain, SETTINGS, cluster, options).tied();
        assertFalse(tied.isEmpty());
        assertEquals(names(options).stream().filter(tied::contains).toList(), tied);
    }

    @Property(seed = "2")
    void theOrderOfOptionsDoesNotChangeTheTiedSet(
            @ForAll("chains") String chain,
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll Random random) {
        List<ScaleUpOption> shuffled = new ArrayList<>(options);
        Collections.shuffle(shuffled, random);
        assertEquals(
                Set.copyOf(select(chain, SETTINGS, cluster, options).tied()),
                Set.copyOf(select(chain, SETTINGS, cluster, shuffled).tied()));
    }

    @Property(seed = "3")
    void aFilterIsIdempotent(
            @ForAll("chains") String chain,
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster) {
        List<String> tied = select(chain, SETTINGS, cluster, options).tied();
        List<ScaleUpOption> kept =
                options.stream().filter(option -> tied.contains(option.name())).toList();
        assertEquals(tied, select(chain, SETTINGS, cluster, kept).tied());
    }

    @Property(seed = "4")
    void raisingOnlyAGroupsPriceNeverImprovesItsRank(
            @ForAll("byPrice") String expander,
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll @DoubleRange(min = 0, max = 5) double rise) {
        ScaleUpOption first = options.get(0);
        List<ScaleUpOption> dearer = new ArrayList<>(options);
        dearer.set(0, changed(first, group -> group.hourlyPrice(price(first) + rise)));
        Selection before = select(expander, SETTINGS, cluster, options);
        Selection after = select(expander, SETTINGS, cluster, dearer);
        assertTrue(rank(after, first.name()) >= rank(before, first.name()));
        assertTrue(before.tied().contains(first.name()) || !after.tied().contains(first.name()));
    }

    @Property(seed = "5")
    void scalingAllPricesByAPowerOfTwoChangesNoChoice(
            @ForAll("chains") String chain,
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll @IntRange(min = -20, max = 20) int power) {
        double factor = Math.scalb(1.0, power);
        PodRates rates = new PodRates(RATES.cpu() * factor, RATES.memory() * factor, RATES.gpu() * factor);
        List<ScaleUpOption> scaled = options.stream()
                .map(option -> changed(option, group -> group.hourlyPrice(price(option) * factor)))
                .toList();
        assertEquals(
                select(chain, SETTINGS, cluster, options).tied(),
                select(chain, SETTINGS.withPricing(PricingModels.rates(rates)), cluster, scaled)
                        .tied());
    }

    @Property(seed = "6")
    void suppressionFadesUnfitnessTowardsOneAsTheCountRises(
            @ForAll @IntRange(min = 1, max = 448) int cores,
            @ForAll @IntRange(min = 1, max = 400) int nodes,
            @ForAll @IntRange(min = 1, max = 600) int more,
            @ForAll("clusters") ExpansionContext cluster) {
        IntFunction<Map<String, Double>> at = count -> score(
                        "price",
                        SETTINGS,
                        cluster,
                        Options.option(group("g", cores).hourlyPrice(1), count, 1))
                .parts();
        double unfitness = at.apply(nodes).get("unfitness");
        double suppressed = at.apply(nodes).get("suppressedUnfitness");
        assertTrue(1 <= suppressed && suppressed <= unfitness);
        assertEquals(unfitness, at.apply(1).get("suppressedUnfitness"));
        assertTrue(at.apply(nodes + 1).get("suppressedUnfitness") <= suppressed);
        assertTrue(at.apply(nodes + more).get("suppressedUnfitness") <= suppressed);
    }

    @Property(seed = "7")
    void aGroupThatDoesNotExistScoresThePenaltyTimesItsTwin(
            @ForAll("option") ScaleUpOption option,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll @DoubleRange(min = 0.5, max = 10) double penalty) {
        ExpanderSettings settings = SETTINGS.withNotExistPenalty(penalty);
        assertEquals(
                penalty
                        * score(
                                        "price",
                                        settings,
                                        cluster,
                                        changed(option, group -> group.size(0).exists(true)))
                                .value(),
                score(
                                "price",
                                settings,
                                cluster,
                                changed(option, group -> group.size(0).exists(false)))
                        .value());
    }

    @Property(seed = "8")
    void aGpuGroupsSuppressedUnfitnessIsTheOverride(
            @ForAll @IntRange(min = 1, max = 448) int cores,
            @ForAll @IntRange(min = 1, max = 1000) int nodes,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll @DoubleRange(min = 1, max = 5000) double override) {
        ScaleUpOption option =
                Options.option(group("g", cores).node(gpuMachine(cores)).hourlyPrice(1), nodes, 1);
        Score score = score("price", SETTINGS.withGpuUnfitness(override), cluster, option);
        assertEquals(override, score.parts().get("suppressedUnfitness"));
    }

    @Property(seed = "9")
    void aChainIsItsLinksInTurn(
            @ForAll("chains") String chain,
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster) {
        List<Selection.Step> expected = new ArrayList<>();
        List<ScaleUpOption> left = options;
        for (String link : chain.split(",")) {
            Expander alone = Options.provider(link).create(SETTINGS);
            left = alone.narrow(left, cluster).kept();
            expected.add(new Selection.Step(link, alone.narrow(options, cluster).scores(), names(left)));
        }
        assertEquals(expected, select(chain, SETTINGS, cluster, options).steps());
    }

    @Provide
    Arbitrary<String> chains() {
        Arbitrary<String> chains = Arbitraries.of(
                        "price", "cheapest", "least-cost", "least-waste", "priority", "most-pods", "least-nodes")
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(names -> String.join(",", names));
        return Arbitraries.frequencyOf(Tuple.of(12, chains), Tuple.of(1, Arbitraries.just("random")));
    }

    @Provide
    Arbitrary<String> byPrice() {
        return Arbitraries.of("price", "cheapest", "least-cost");
    }

    @Provide
    Arbitrary<ScaleUpOption> option() {
        return options().map(options -> options.get(0));
    }

    private static NodeSpec gpuMachine(int cores) {
        return machine(cores)
                .allocatable(Resources.NONE.with(Resources.NVIDIA_GPU, 1))
                .build();
    }

    private static double price(ScaleUpOption option) {
        return option.group().hourlyPrice().orElseThrow();
    }

    /** How many options score better. */
    private static long rank(Selection selection, String group) {
        Map<String, Score> scores = selection.steps().get(0).scores();
        return scores.values().stream()
                .filter(score -> score.value() < scores.get(group).value())
                .count();
    }
}
