package dev.bellows.scenarios.format;

import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.DateRange;
import dev.bellows.pricing.catalog.Quote;
import dev.bellows.simulator.model.NodeSpec;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Narrows the account of a catalogue to the prices that an answer took from it. */
final class PricesUsed {
    private PricesUsed() {}

    /** The basis with the regions and dates of these nodes' prices; as it is if the catalogue prices none of them. */
    static PriceBasis of(PriceBasis basis, CatalogPricing catalog, Collection<NodeSpec> nodes) {
        List<Quote> quotes =
                nodes.stream().flatMap(node -> catalog.quote(node).stream()).toList();
        if (quotes.isEmpty()) {
            return basis;
        }
        List<String> regions = quotes.stream()
                .flatMap(quote -> quote.region().stream())
                .distinct()
                .sorted()
                .toList();
        Optional<DateRange> dates = DateRange.of(quotes.stream().flatMap(quote -> quote.dates().stream()));
        return new PriceBasis(
                basis.source(),
                basis.region()
                        .filter(regions::contains)
                        .or(() -> regions.stream().findFirst()),
                basis.currency(),
                dates.map(DateRange::oldest),
                basis.podRates(),
                basis.podRatesFitted(),
                basis.advice(),
                dates.map(DateRange::newest),
                regions,
                basis.discount(),
                basis.nodeGroups());
    }
}
