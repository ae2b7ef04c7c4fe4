package dev.bellows.cli.view.text;

import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PriceSource;
import dev.bellows.pricing.catalog.DateRange;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows where prices come from, wherever costs are shown. */
public final class PriceNote {
    private PriceNote() {}

    /** Such as "the built-in aws catalogue, us-east-1, as of 2026-08, in USD"; absent for a scenario's own prices. */
    public static Optional<String> words(PriceBasis basis) {
        if (basis.source().equals(PriceBasis.STATED.source())) {
            return Optional.empty();
        }
        String source = basis.source()
                + (basis.regions().isEmpty() ? "" : ", " + Words.list(basis.regions()))
                + DateRange.of(Stream.concat(basis.asOf().stream(), basis.newestAsOf().stream()))
                        .map(dates -> ", as of " + dates)
                        .orElse("")
                + basis.currency().map(currency -> ", in " + currency).orElse("")
                + less(basis.discount());
        return Optional.of(source
                + basis.podRates()
                        .filter(rates -> basis.podRatesFitted())
                        .map(rates -> "; pod rates fitted to it: " + Words.upTo(rates.cpu(), 5) + " a core, "
                                + Words.upTo(rates.memory(), 5) + " a GiB and " + Words.upTo(rates.gpu(), 3)
                                + " a GPU, per hour")
                        .orElse(""));
    }

    private static String less(double share) {
        return share > 0 ? ", less " + Words.upTo(share * 100, 2) + "%" : "";
    }

    /** With {@code --explain}, a line for each node group on what gave it its price. */
    public static void writeSources(PriceBasis basis, TextPage page) {
        if (!page.explains() || words(basis).isEmpty() || basis.nodeGroups().isEmpty()) {
            return;
        }
        Table table = new Table().text("Node group").prose("Priced by");
        for (PriceSource source : basis.nodeGroups()) {
            String own = source.groupDiscount() > 0 ? less(source.groupDiscount()) + " of its own" : "";
            table.row(Style.PLAIN, source.nodeGroup(), source.title() + less(source.discount()) + own);
        }
        page.gap();
        page.table(1, table);
    }

    /** Adds the field {@code pricing}. */
    public static void write(PriceBasis basis, JsonOutput json) {
        json.object("pricing", () -> {
            json.text("source", basis.source());
            json.text("region", basis.region());
            json.text("currency", basis.currency());
            json.text("asOf", basis.asOf());
            json.text("newestAsOf", basis.newestAsOf());
            json.texts("regions", basis.regions());
            json.objectOrNull("podRates", basis.podRates(), rates -> {
                json.number("cpu", rates.cpu());
                json.number("memory", rates.memory());
                json.number("gpu", rates.gpu());
            });
            json.flag("podRatesFitted", basis.podRatesFitted());
            json.number("discount", basis.discount());
            json.objects("nodeGroups", basis.nodeGroups(), source -> {
                json.text("name", source.nodeGroup());
                json.text("layer", source.layer());
                json.number("discount", source.discount());
                json.number("groupDiscount", source.groupDiscount());
            });
        });
    }
}
