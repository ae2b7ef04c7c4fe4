package dev.bellows.cli.view.pricing;

import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.DateRange;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.PodRateFit;
import dev.bellows.pricing.catalog.UnitRates;
import java.util.Optional;
import java.util.OptionalDouble;

/** A listing for a person. */
public final class ListingText {
    private static final int RATE_DECIMALS = 6;
    private static final int FITTED_DECIMALS = 12;
    private static final int MAX_SOURCES_DESCRIBED = 8;

    private ListingText() {}

    public static void write(Listing listing, TextPage page) {
        if (listing.sources().size() > MAX_SOURCES_DESCRIBED
                && listing.shown().currency().isPresent()) {
            page.paragraph(
                    0,
                    Style.STRONG,
                    describe(
                            Words.count(listing.sources().size(), "region"),
                            listing.shown(),
                            DateRange.ofTypes(listing.matched())));
        } else {
            for (Listing.Source source : listing.sources()) {
                String title = source.name()
                        + source.region().map(region -> ", " + region).orElse("");
                page.paragraph(0, Style.STRONG, describe(title, source.catalog(), listing.dates(source)));
            }
        }
        page.gap();
        page.table(1, types(listing));
        page.gap();
        page.table(1, rates(listing));
        page.gap();
        page.paragraph(0, Style.PLAIN, summary(listing));
        if (listing.sources().size() == 1) {
            PodRateFit.of(listing.sources().get(0).catalog())
                    .ifPresent(fit -> page.paragraph(0, Style.FAINT, describe(fit)));
        }
    }

    private static String describe(String title, Catalog catalog, Optional<DateRange> dates) {
        return title + ": " + catalog.currency().orElse("prices") + " per hour, "
                + dates.map(range -> "as of " + range).orElse("undated");
    }

    private static String describe(PodRateFit fit) {
        return "Pod rates, fitted to " + Words.count(fit.types(), "type") + ": "
                + Words.upTo(fit.rates().cpu(), FITTED_DECIMALS) + " a core, "
                + Words.upTo(fit.rates().memory(), FITTED_DECIMALS) + " a GiB, "
                + Words.upTo(fit.rates().gpu(), FITTED_DECIMALS) + " a GPU"
                + (fit.gpuTypes() == 0 ? " (assumed)" : "");
    }

    private static String summary(Listing listing) {
        int shown = listing.shown().types().size();
        if (listing.matched().isEmpty()) {
            return "No machine type matches";
        }
        boolean zoned = listing.matched().stream().anyMatch(type -> type.zone().isPresent());
        return (shown < listing.matched().size() ? "The first " + Words.number(shown) + " of " : "")
                + Words.count(listing.matched().size(), zoned ? "row" : "machine type");
    }

    private static Table types(Listing listing) {
        Table table = new Table()
                .text("Type")
                .text("Region")
                .text("Zone")
                .number("Cpu")
                .number("GiB")
                .text("GPUs")
                .text("Arch")
                .number("Max pods")
                .number("On-demand")
                .number("Spot")
                .number(listing.spot() ? "Spot per core" : "Per core")
                .number("Windows");
        for (MachineType type : listing.shown().types()) {
            int gpus = type.gpus().orElse(0);
            table.row(
                    Style.PLAIN,
                    type.name(),
                    listing.sources().size() > 1 ? type.region().orElse("") : "",
                    type.zone().orElse(""),
                    upTo(type.cpu(), 3),
                    upTo(type.memoryGiB(), 3),
                    ((gpus > 0 ? gpus + " " : "") + type.gpuModel().orElse("")).strip(),
                    type.arch().orElse(""),
                    upTo(Listing.count(type.maxPods()), 0),
                    Money.hourly(type.onDemandHourly()),
                    Money.hourly(type.spotHourly()),
                    Money.hourly(Listing.perCore(type, listing.spot())),
                    type.windowsHourly().isPresent() ? Money.hourly(type.windowsHourly()) : "");
        }
        return table;
    }

    private static Table rates(Listing listing) {
        Table table = new Table()
                .text("Rates")
                .text("Region")
                .number("Core")
                .number("GiB")
                .number("GPU")
                .number("Spot core")
                .number("Spot GiB")
                .number("Spot GPU")
                .text("As of");
        for (UnitRates rates : listing.shown().rates()) {
            table.row(
                    Style.PLAIN,
                    rates.name(),
                    listing.sources().size() > 1 ? rates.region().orElse("") : "",
                    rate(rates.onDemandPerCore()),
                    rate(rates.onDemandPerGiB()),
                    rate(rates.onDemandPerGpu()),
                    rate(rates.spotPerCore()),
                    rate(rates.spotPerGiB()),
                    rate(rates.spotPerGpu()),
                    rates.asOf().orElse(""));
        }
        return table;
    }

    private static String upTo(OptionalDouble value, int decimals) {
        return value.isPresent() ? Words.upTo(value.getAsDouble(), decimals) : "";
    }

    private static String rate(OptionalDouble value) {
        return value.isPresent() ? Words.fixed(value.getAsDouble(), RATE_DECIMALS) : "";
    }
}
