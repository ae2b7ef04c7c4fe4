package dev.bellows.expanders.testkit;

import static dev.bellows.expanders.testkit.Checks.require;
import static dev.bellows.expanders.testkit.Checks.requireEqual;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.OptionalDouble;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** The laws that bind every pricing model. A test class implements this, and jqwik runs them all. */
public interface PricingModelLaws {
    /** The provider under test. */
    PricingModelProvider pricingModel();

    /** What the model is created with. */
    default PricingSettings pricingSettings() {
        return PricingSettings.defaults();
    }

    /** The machines to price. Override it if the model knows only its own instance types. */
    @Provide
    default Arbitrary<NodeSpec> nodes() {
        return ScaleUpArbitraries.nodes();
    }

    @Provide
    default Arbitrary<Resources> requests() {
        return ScaleUpArbitraries.requests();
    }

    @Example
    default void thePricingModelIsFoundByItsName() {
        Checks.requireListed(PricingModelProvider.class, pricingModel(), PricingModelProvider::name);
    }

    /** A model that knows no price would obey every other law. */
    @Property(seed = "1")
    @StatisticsReport(onFailureOnly = true)
    default void somePricesAreKnown(@ForAll("nodes") NodeSpec node, @ForAll("requests") Resources requests) {
        Statistics.label("a price is known")
                .collect(prices(model(), node, requests).stream().anyMatch(OptionalDouble::isPresent))
                .coverage(coverage -> coverage.check(true).count(count -> count > 0));
    }

    @Property(seed = "2")
    default void aPriceIsAbsentOrANumberFromZero(
            @ForAll("nodes") NodeSpec node, @ForAll("requests") Resources requests) {
        List<OptionalDouble> prices = prices(model(), node, requests);
        require(
                prices.stream().flatMapToDouble(OptionalDouble::stream).allMatch(p -> p >= 0 && Double.isFinite(p)),
                () -> "a price is a number from 0, but the node and the pod got " + prices);
    }

    @Property(seed = "3")
    default void aPriceDependsOnTheArgumentsAlone(
            @ForAll("nodes") NodeSpec node,
            @ForAll("requests") Resources requests,
            @ForAll("nodes") NodeSpec earlierNode,
            @ForAll("requests") Resources earlierRequests) {
        List<OptionalDouble> fresh = prices(model(), node, requests);
        PricingModel used = model();
        prices(used, earlierNode, earlierRequests);
        requireEqual("asked after other prices", fresh, prices(used, node, requests));
        Checks.requireFromSeveralThreads(fresh, () -> prices(used, node, requests));
    }

    @Property(seed = "4")
    default void aPodThatRequestsMoreIsNeverWorthLess(
            @ForAll("requests") Resources requests, @ForAll("requests") Resources more) {
        PricingModel model = model();
        OptionalDouble before = model.podPrice(requests);
        more.asMap().forEach((resource, amount) -> {
            Resources larger = requests.with(resource, requests.get(resource) + amount);
            OptionalDouble after = model.podPrice(larger);
            require(
                    before.isEmpty() || after.isEmpty() || after.getAsDouble() >= before.getAsDouble(),
                    () -> requests + " is worth " + before + ", and " + larger + " only " + after);
        });
    }

    @Property(seed = "5")
    default void aRequestOfZeroIsTheSameAsNone(@ForAll("requests") Resources requests) {
        PricingModel model = model();
        Resources zeroes = Resources.of(0, 0).with(Resources.NVIDIA_GPU, 0).with(Resources.EPHEMERAL_STORAGE, 0);
        requireEqual(
                "the price of " + requests.plus(zeroes),
                model.podPrice(requests),
                model.podPrice(requests.plus(zeroes)));
    }

    private PricingModel model() {
        return pricingModel().create(pricingSettings());
    }

    private static List<OptionalDouble> prices(PricingModel model, NodeSpec node, Resources requests) {
        return List.of(model.nodePrice(node), model.podPrice(requests));
    }
}
