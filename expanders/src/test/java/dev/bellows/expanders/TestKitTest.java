package dev.bellows.expanders;

import static dev.bellows.expanders.Options.EMPTY_CLUSTER;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.expanders.testkit.ExpanderLaws;
import dev.bellows.expanders.testkit.PricingModelLaws;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Shortlist;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The kit's laws each catch a plug-in that breaks them. */
class TestKitTest {
    private static final List<ScaleUpOption> OPTIONS = List.of(
            Options.option(Options.group("small", 2).hourlyPrice(0.1), 20, 40),
            Options.option(Options.group("large", 16).hourlyPrice(0.5), 3, 40));
    private static final NodeSpec NODE = Options.machine(4).build();
    private static final Resources POD = Resources.of("1", "1Gi");

    private record FaultyExpander(Expander expander) implements ExpanderProvider {
        @Override
        public String name() {
            return "faulty";
        }

        @Override
        public Expander create(ExpanderSettings settings) {
            return expander;
        }
    }

    private record FaultyModel(ToDoubleFunction<Resources> price) implements PricingModelProvider, PricingModel {
        @Override
        public String name() {
            return "faulty";
        }

        @Override
        public PricingModel create(PricingSettings settings) {
            return this;
        }

        @Override
        public OptionalDouble nodePrice(NodeSpec node) {
            return podPrice(node.capacity());
        }

        @Override
        public OptionalDouble podPrice(Resources requests) {
            return OptionalDouble.of(price.applyAsDouble(requests));
        }
    }

    static Stream<Arguments> faults() {
        AtomicInteger calls = new AtomicInteger();
        Expander first = (options, context) -> new Shortlist(options.subList(0, 1), Map.of(), List.of());
        return Stream.of(
                fault("is in no services file", () -> laws(first).theExpanderIsFoundByItsName()),
                fault(
                        "keeps what it was not offered",
                        () -> laws((options, context) -> new Shortlist(OPTIONS, Map.of(), List.of()))
                                .onlyOfferedOptionsAreKeptAndScoredInTheGivenOrder(
                                        OPTIONS.subList(0, 1), EMPTY_CLUSTER)),
                fault(
                        "keeps the worst",
                        () -> laws((options, context) -> Shortlist.highest(options, o -> Score.of(o.nodeCount())))
                                .theKeptOptionsAreExactlyTheBestScored(OPTIONS, EMPTY_CLUSTER)),
                fault(
                        "divides 0 by 0",
                        () -> scoring(option -> Double.NaN)
                                .aScoreIsANumberThatItsPartsCombineTo(OPTIONS, EMPTY_CLUSTER)),
                fault(
                        "remembers",
                        () -> scoring(option -> calls.incrementAndGet())
                                .theAnswerDependsOnTheArgumentsAlone(OPTIONS, OPTIONS, EMPTY_CLUSTER, EMPTY_CLUSTER)),
                fault(
                        "takes the first",
                        () -> laws(first).theOrderOfTheOptionsChangesNothing(OPTIONS, EMPTY_CLUSTER, new Random(4096))),
                fault(
                        "counts runs for pods",
                        () -> scoring(option -> option.pods().size())
                                .splittingARunOfLikePodsChangesNothing(OPTIONS, EMPTY_CLUSTER, new Random(1))),
                fault(
                        "likes a high price",
                        () -> scoring(option -> -option.group().hourlyPrice().orElseThrow())
                                .aDearerNodeNeverImprovesAnOption(OPTIONS, EMPTY_CLUSTER, 1)),
                fault("prices from no services file", () -> pricing(pod -> 1).thePricingModelIsFoundByItsName()),
                fault("prices below 0", () -> pricing(pod -> -1).aPriceIsAbsentOrANumberFromZero(NODE, POD)),
                fault(
                        "prices by the call",
                        () -> pricing(pod -> calls.incrementAndGet())
                                .aPriceDependsOnTheArgumentsAlone(NODE, POD, NODE, POD)),
                fault(
                        "prices more lower",
                        () -> pricing(pod -> 1.0 / pod.cpuMillis()).aPodThatRequestsMoreIsNeverWorthLess(POD, POD)),
                fault(
                        "prices 0 GPUs",
                        () -> pricing(pod -> pod.has(Resources.NVIDIA_GPU) ? 1 : 0)
                                .aRequestOfZeroIsTheSameAsNone(POD)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void catchesAPlugInThat(String fault, Executable law) {
        assertThrows(AssertionError.class, law, fault);
    }

    private static Arguments fault(String name, Executable law) {
        return Arguments.of(name, law);
    }

    private static ExpanderLaws laws(Expander expander) {
        return () -> new FaultyExpander(expander);
    }

    private static ExpanderLaws scoring(ToDoubleFunction<ScaleUpOption> score) {
        return laws((options, context) -> Shortlist.lowest(options, option -> Score.of(score.applyAsDouble(option))));
    }

    private static PricingModelLaws pricing(ToDoubleFunction<Resources> price) {
        return () -> new FaultyModel(price);
    }
}
