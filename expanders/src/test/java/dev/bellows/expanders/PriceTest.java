package dev.bellows.expanders;

import static dev.bellows.expanders.Options.EMPTY_CLUSTER;
import static dev.bellows.expanders.Options.PRICED;
import static dev.bellows.expanders.Options.group;
import static dev.bellows.expanders.Options.machine;
import static dev.bellows.expanders.Options.option;
import static dev.bellows.expanders.Options.score;
import static dev.bellows.expanders.Options.select;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PriceTest {
    /** The worked example of docs/reference/expanders.md. */
    private static final List<ScaleUpOption> EXAMPLE = List.of(
            option(group("small", 2).hourlyPrice(0.11), 6, 12),
            option(group("medium", 4).hourlyPrice(0.2), 3, 12),
            option(group("large", 16).hourlyPrice(0.56), 1, 12));

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "small,  0.66, 0.504792, 1.296453, 2, 1.678487, 2.176080",
        "medium, 0.6,  0.504792, 1.181851, 1, 1,        1.181851",
        "large,  0.56, 0.504792, 1.105449, 4, 4,        4.421797",
    })
    void scoresTheWorkedExample(
            String name, double nodes, double pods, double ratio, double unfit, double suppressed, double value) {
        Score score = select("price", PRICED, ExpansionContext.ofSize(10), EXAMPLE)
                .steps()
                .get(0)
                .scores()
                .get(name);
        assertEquals(
                List.of("nodesPrice", "podsPrice", "ratio", "unfitness", "suppressedUnfitness"),
                List.copyOf(score.parts().keySet()));
        assertArrayEquals(
                new double[] {nodes, pods, ratio, unfit, suppressed},
                score.parts().values().stream().mapToDouble(part -> part).toArray(),
                1e-6);
        assertEquals(value, score.value(), 1e-6);
    }

    @ParameterizedTest(name = "{0} at {1} nodes picks {2}")
    @CsvSource({"price, 0, small", "price, 10, medium", "price, 100, large", "cheapest, 0, large", "cheapest, 10, large"
    })
    void onlyPriceHasATasteInNodeSize(String expander, int clusterSize, String winner) {
        assertEquals(
                List.of(winner),
                select(expander, PRICED, ExpansionContext.ofSize(clusterSize), EXAMPLE)
                        .tied());
    }

    @ParameterizedTest(name = "{0} nodes prefer {1} cores")
    @CsvSource({"0,1", "2,1", "3,2", "6,2", "7,4", "20,4", "21,8", "60,8", "61,16", "200,16", "201,32", "5000,32", ",4"
    })
    void thePreferredNodeGrowsWithTheCluster(Integer size, int cores) {
        var context = new ExpansionContext(size == null ? OptionalInt.empty() : OptionalInt.of(size));
        ScaleUpOption option = option(group("g", cores).hourlyPrice(1), 1, 1);
        assertEquals(1, score("price", PRICED, context, option).parts().get("unfitness"));
    }

    @Test
    void addsPodPricesOneByOne() {
        ExpanderSettings tenths = PRICED.withPricing(PricingModels.rates(new PodRates(0.1, 0, 0)));
        Score score =
                score("price", tenths, EMPTY_CLUSTER, option(group("g", 16).hourlyPrice(1), 1, 10));
        assertEquals(0.9999999999999999, score.parts().get("podsPrice"));
    }

    @Test
    void podsWithoutRequestsLeaveTheRatioFinite() {
        var option = new ScaleUpOption(
                group("g", 1).hourlyPrice(0.05).build(), 1, List.of(new ScaleUpOption.Pods(Resources.NONE, 3)));
        assertEquals(3.665544, score("price", PRICED, EMPTY_CLUSTER, option).value(), 1e-6);
    }

    @Test
    void aGpuLabelAloneBringsTheOverride() {
        NodeSpec labelled =
                machine(1).label("cloud.google.com/gke-accelerator", "t4").build();
        ScaleUpOption option = option(group("g", 1).node(labelled).hourlyPrice(1), 1, 1);
        assertEquals(1000, score("price", PRICED, EMPTY_CLUSTER, option).parts().get("suppressedUnfitness"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"price", "cheapest"})
    void dropsAnOptionThatCannotBePriced(String expander) {
        Selection selection = select(
                expander,
                PRICED,
                EMPTY_CLUSTER,
                List.of(option(group("free", 1), 1, 1), option(group("dear", 64).hourlyPrice(9), 1, 1)));
        assertEquals(List.of("dear"), selection.tied());
        assertEquals(Set.of("dear"), selection.steps().get(0).scores().keySet());
        assertEquals(
                List.of("the " + expander + " expander drops node group free: it has no price; give it an hourlyPrice"),
                selection.warnings());
    }

    @ParameterizedTest(name = "node prices {0}, pod rates {1}")
    @CsvSource({"false, true", "true, false", "false, false"})
    void namesWhatToAddIfNothingCanBePriced(boolean nodePrice, boolean podRates) {
        NodeGroup.Builder group = nodePrice ? group("pool", 4).hourlyPrice(1) : group("pool", 4);
        ExpanderSettings settings = podRates ? PRICED : ExpanderSettings.defaults();
        String message = assertThrows(
                        ExpanderException.class,
                        () -> select("price", settings, EMPTY_CLUSTER, List.of(option(group, 1, 1))))
                .getMessage();
        assertEquals(!nodePrice, message.contains("hourlyPrice to node group pool"), message);
        assertEquals(!podRates, message.contains("pricing.podRates"), message);
    }

    @ParameterizedTest(name = "{0} groups")
    @CsvSource(
            delimiter = '|',
            value = {"5 | g1, g2, g3, g4, g5", "7 | g1, g2, g3, g4, g5 and 2 more"})
    void namesAtMostFiveGroupsWithoutAPrice(int groups, String named) {
        List<ScaleUpOption> options = IntStream.rangeClosed(1, groups)
                .mapToObj(index -> option(group("g" + index, 4), 1, 1))
                .toList();
        var error = assertThrows(ExpanderException.class, () -> select("price", PRICED, EMPTY_CLUSTER, options));
        assertEquals(
                "the price expander cannot price any option: add hourlyPrice to node groups " + named,
                error.getMessage());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
    void refusesAFactorThatWouldBreakTheRanking(double factor) {
        assertThrows(IllegalArgumentException.class, () -> PRICED.withNotExistPenalty(factor));
        assertThrows(IllegalArgumentException.class, () -> PRICED.withGpuUnfitness(factor));
    }
}
