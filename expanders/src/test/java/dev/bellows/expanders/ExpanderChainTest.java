package dev.bellows.expanders;

import static dev.bellows.expanders.Options.EMPTY_CLUSTER;
import static dev.bellows.expanders.Options.PRICED;
import static dev.bellows.expanders.Options.group;
import static dev.bellows.expanders.Options.machine;
import static dev.bellows.expanders.Options.option;
import static dev.bellows.expanders.Options.score;
import static dev.bellows.expanders.Options.select;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.expander.Shortlist;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpanderChainTest {
    private static final List<ScaleUpOption> OPTIONS = List.of(
            option(group("tight", 2).hourlyPrice(0.1), 4, 8),
            option(group("roomy", 16).hourlyPrice(0.5), 1, 10),
            option(group("vast", 32).hourlyPrice(0.4), 1, 10));

    @ParameterizedTest(name = "{0} leaves {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "random                  | tight roomy vast",
                "most-pods               | roomy vast",
                "least-nodes             | roomy vast",
                "least-waste             | tight",
                "least-nodes,least-waste | roomy",
                "least-nodes,cheapest    | vast",
                "least-waste,least-nodes | tight",
                "most-pods,random        | roomy vast",
            })
    void eachLinkKeepsTheBestOfWhatIsLeft(String chain, String tied) {
        Selection selection = select(chain, PRICED, EMPTY_CLUSTER, OPTIONS);
        assertEquals(List.of(tied.split(" ")), selection.tied());
        for (Selection.Step step : selection.steps()) {
            assertEquals(
                    List.of("tight", "roomy", "vast"), List.copyOf(step.scores().keySet()), step.expander());
        }
    }

    @Test
    void leastWasteAddsTheSharesOfCapacityNotOfAllocatable() {
        NodeSpec node = machine(4).allocatable(Resources.of("3", "8Gi")).build();
        assertEquals(
                new Score(0.875, Map.of("wastedCpu", 0.25, "wastedMemory", 0.625)),
                score("least-waste", PRICED, EMPTY_CLUSTER, option(group("g", 4).node(node), 2, 6)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "prize | unknown expander \"prize\"; the known ones are cheapest, least-cost, least-nodes, least-waste, most-pods,"
                        + " price, priority, random",
                "price,most-pods,price | the expander \"price\" is named more than once, which the autoscaler refuses",
                "random,price | the expander \"random\" settles every choice, so the autoscaler refuses \"price\" after"
                        + " it; put \"random\" last",
            })
    void refusesWhatTheAutoscalerRefuses(String chain, String message) {
        var error = assertThrows(ExpanderException.class, () -> select(chain, PRICED, EMPTY_CLUSTER, OPTIONS));
        assertEquals(message, error.getMessage());
    }

    @Test
    void aLinkWithoutPricesFailsOnlyWhenItDecides() {
        ExpanderSettings unpriced = ExpanderSettings.defaults();
        Selection settled = select("least-waste,price", unpriced, EMPTY_CLUSTER, OPTIONS);
        assertEquals(List.of("tight"), settled.tied());
        assertTrue(settled.warnings().get(0).contains("pricing.podRates"));
        assertThrows(ExpanderException.class, () -> select("least-nodes,price", unpriced, EMPTY_CLUSTER, OPTIONS));
        assertThrows(ExpanderException.class, () -> select("price", unpriced, EMPTY_CLUSTER, OPTIONS.subList(0, 1)));
    }

    @Test
    void aSettledChoiceStandsThoughALaterLinkWouldDropIt() {
        List<ScaleUpOption> options = List.of(option(group("unpriced", 2), 1, 2), OPTIONS.get(1));
        assertEquals(
                List.of("unpriced"),
                select("least-waste,price", PRICED, EMPTY_CLUSTER, options).tied());
    }

    @Test
    void aPlugInThatBreaksWhileOnlyScoringCostsOnlyItsScores() {
        Expander broken = (options, context) -> {
            throw new IllegalStateException("oops");
        };
        Selection selection = run(keeping(OPTIONS.subList(0, 1)), broken);
        assertEquals(List.of("tight"), selection.tied());
        assertTrue(selection.warnings().get(0).endsWith("IllegalStateException: oops"));
    }

    @Test
    void aPlugInMayKeepNoneOrReorderButNotRevive() {
        assertEquals(List.of(), run(keeping(List.of()), keeping(OPTIONS)).tied());
        assertEquals(
                List.of("tight", "vast"),
                run(keeping(List.of(OPTIONS.get(2), OPTIONS.get(0)))).tied());
        var error = assertThrows(ExpanderException.class, () -> run(keeping(OPTIONS.subList(0, 2)), keeping(OPTIONS)));
        assertEquals("the custom expander kept vast, which it was not offered", error.getMessage());
    }

    @Test
    void aLinkScoresEveryOptionAndDecidesOnlyAmongSeveral() {
        List<Integer> offered = new ArrayList<>();
        Expander watching = (options, context) -> {
            offered.add(options.size());
            return new Shortlist(options, Map.of(), List.of());
        };
        run(watching, keeping(OPTIONS.subList(0, 2)), watching, keeping(OPTIONS.subList(0, 1)), watching);
        assertEquals(List.of(3, 3, 2, 3), offered);
    }

    @Test
    void aPlugInThatCannotBeLoadedKeepsItsCause(@TempDir Path folder) throws IOException {
        try (URLClassLoader plugins = Options.listing("example.Absent", folder)) {
            var error = assertThrows(ExpanderException.class, () -> ExpanderChain.available(plugins));
            assertInstanceOf(ServiceConfigurationError.class, error.getCause());
        }
    }

    private static Expander keeping(List<ScaleUpOption> kept) {
        return (options, context) -> new Shortlist(kept, Map.of(), List.of());
    }

    private static Selection run(Expander... expanders) {
        return new ExpanderChain(Stream.of(expanders)
                        .map(expander -> new ExpanderChain.Link("custom", expander))
                        .toList())
                .select(OPTIONS, EMPTY_CLUSTER);
    }
}
