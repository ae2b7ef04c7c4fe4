package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.EnumOption;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.TypeFilters;
import dev.bellows.cli.option.TypeOrder;
import dev.bellows.cli.view.pricing.Listing;
import dev.bellows.cli.view.pricing.ListingJson;
import dev.bellows.cli.view.pricing.ListingText;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogDiscount;
import dev.bellows.pricing.catalog.CatalogLayer;
import dev.bellows.pricing.catalog.CatalogLayers;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.UnitRates;
import dev.bellows.pricing.catalog.ZoneNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bellows pricing list}. */
@Command(
        name = "list",
        sortOptions = false,
        customSynopsis = "bellows pricing list [CLOUD | --catalog FILE...] [OPTION]...",
        description = "Filter and sort the machine types of a catalogue.",
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows pricing list aws --cpu 4-8 --arch arm64 --sort price-per-core --limit 10",
            "  bellows pricing list aws --region all --name m7g.xlarge --sort price",
            "  bellows pricing list --gpu-model a100 --spot --sort price",
            "  bellows pricing list --catalog prices.csv --name 'm6i.*' -o json",
            "  bellows pricing list --catalog aws --catalog spot.csv --discount 0.1 --spot",
            "  bellows pricing list gcp -o csv > prices.csv"
        })
final class PricingListCommand implements Callable<Integer> {
    /** How the list is written. */
    enum Format {
        TABLE,
        JSON,
        CSV
    }

    private static final String ALL_REGIONS = "all";
    private static final String IMPORT_ADVICE =
            "\nMake a catalogue with 'bellows pricing import', and give it as --catalog.";

    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Parameters(
            arity = "0..1",
            paramLabel = "CLOUD",
            converter = Clouds.class,
            completionCandidates = Clouds.class,
            description = "The built-in catalogue of aws, azure or gcp; all three by default.")
    @Nullable
    Cloud cloud;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = Formats.class,
            completionCandidates = Formats.class,
            order = 0,
            description = "table (the default), json, or csv, which is a catalogue again.")
    Format format = Format.TABLE;

    @Option(
            names = "--catalog",
            paramLabel = "FILE",
            order = 1,
            description =
                    "A catalogue of your own, - for standard input, or aws, azure or gcp. Repeat it for layers, of which a later one wins, price by price.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--discount",
            paramLabel = "SHARE",
            order = 4,
            description = "The share to take off every price, such as 0.25.")
    double discount;

    @Option(
            names = "--region",
            paramLabel = "REGION",
            order = 2,
            description =
                    "Only this region, or all. A built-in catalogue lists us-east-1, eastus or us-central1 by default.")
    @Nullable
    String region;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            order = 3,
            description = "The prices that hold in this zone: its own, else its region's.")
    @Nullable
    String zone;

    @Mixin
    TypeFilters filters = new TypeFilters();

    @Option(
            names = "--sort",
            paramLabel = "KEY",
            converter = TypeOrder.Names.class,
            completionCandidates = TypeOrder.Names.class,
            order = 30,
            description = "name (the default), cpu, memory, gpus, price, spot or price-per-core.")
    TypeOrder sort = TypeOrder.NAME;

    @Option(
            names = {"-r", "--reverse"},
            order = 31,
            description = "Largest first.")
    boolean reverse;

    @Option(names = "--limit", paramLabel = "N", order = 32, description = "Only the first N types.")
    int limit = Integer.MAX_VALUE;

    PricingListCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (limit < 1) {
            throw new UsageException("--limit must be at least 1, got " + limit);
        }
        if (!(discount >= 0 && discount < 1)) {
            throw new UsageException(
                    "--discount must be a share from 0 to below 1, such as 0.28 for 28%, got " + discount);
        }
        Listing listing = listing(zone == null ? sources() : inZone(zone.strip()));
        switch (format) {
            case TABLE ->
                ListingText.write(
                        listing,
                        new TextPage(streams.out(), streams.environment().colour(), true));
            case JSON -> ListingJson.write(listing, streams.out());
            case CSV -> listing.shown().write(streams.out());
        }
        return ExitCode.DONE;
    }

    private List<Listing.Source> inZone(String name) {
        Optional<String> shown = ZoneNames.regionOf(name.toLowerCase(Locale.ROOT));
        if (region != null && !region.equalsIgnoreCase(shown.orElse(region)) && !region.equalsIgnoreCase(ALL_REGIONS)) {
            throw new UsageException(name + " is not a zone of " + region);
        }
        region = shown.orElse(region);
        List<Listing.Source> sources = sources();
        boolean known = shown.isPresent()
                || sources.stream()
                        .flatMap(source -> source.catalog().zones().stream())
                        .anyMatch(name::equalsIgnoreCase);
        if (!known) {
            throw new UsageException("no prices name the zone " + name + ", and its name shows no region");
        }
        List<Listing.Source> priced = sources.stream()
                .map(source -> source.inZone(name))
                .filter(source -> !source.catalog().types().isEmpty())
                .toList();
        if (priced.isEmpty()) {
            throw new UsageException("no prices for " + name
                    + (ZoneNames.localZoneOf(name).isPresent() ? ", a Local Zone, which has prices of its own" : "")
                    + IMPORT_ADVICE);
        }
        return priced;
    }

    private List<Listing.Source> sources() {
        if (files.isEmpty()) {
            return builtIn(cloud == null ? List.of(Cloud.values()) : List.of(cloud));
        }
        if (cloud != null) {
            throw new UsageException("give either " + cloud.id()
                    + " or --catalog, not both; for layers, write --catalog " + cloud.id() + " --catalog FILE");
        }
        List<CatalogLayer> layers = files.stream().map(this::layer).toList();
        if (layers.size() == 1 && layers.get(0) instanceof CatalogLayer.OwnFile only) {
            return inRegion(Listing.Source.of(only.name(), paid(only.whole())));
        }
        return layered(new CatalogLayers(layers));
    }

    /** As in a Scenario, a file that is named after a cloud comes first only where it stands alone. */
    private CatalogLayer layer(Path file) {
        if (file.toString().equals("-")) {
            return new CatalogLayer.OwnFile("standard input", Catalog.read("standard input", streams.in()));
        }
        Optional<Cloud> named = Cloud.named(file.toString());
        return named.isPresent() && (files.size() > 1 || !Files.isRegularFile(file))
                ? new CatalogLayer.BuiltIn(named.get())
                : new CatalogLayer.OwnFile(file.toString(), Catalog.read(file));
    }

    /** By default the regions of the files, else the default one of each built-in catalogue. */
    private List<Listing.Source> layered(CatalogLayers layers) {
        List<String> regions = region == null ? layers.mainRegions() : layers.regions();
        String wanted = region;
        if (wanted != null && !wanted.equalsIgnoreCase(ALL_REGIONS)) {
            if (!layers.covers(wanted)) {
                throw noPrices(regions);
            }
            regions = List.of(wanted.toLowerCase(Locale.ROOT));
        }
        String name = layers.list().stream().map(CatalogLayer::name).collect(Collectors.joining(" + "));
        return regions.isEmpty()
                ? List.of(new Listing.Source(name, Optional.empty(), layers.inRegion("", this::paid)))
                : regions.stream()
                        .map(one -> new Listing.Source(name, Optional.of(one), layers.inRegion(one, this::paid)))
                        .toList();
    }

    private Catalog paid(Catalog listed) {
        return new CatalogDiscount(discount).applyTo(listed);
    }

    private List<Listing.Source> builtIn(List<Cloud> clouds) {
        List<Listing.Source> sources = new ArrayList<>();
        List<String> known = new ArrayList<>();
        for (Cloud one : clouds) {
            String wanted = region == null ? one.defaultRegion() : region;
            for (String name : Catalog.builtInRegions(one)) {
                known.add(name);
                if (wanted.equalsIgnoreCase(name) || wanted.equalsIgnoreCase(ALL_REGIONS)) {
                    sources.add(new Listing.Source(one.id(), Optional.of(name), paid(Catalog.builtIn(one, name))));
                }
            }
        }
        if (sources.isEmpty()) {
            throw noPrices(known);
        }
        return sources;
    }

    private UsageException noPrices(List<String> known) {
        return new UsageException("no prices for " + region + ", only for " + String.join(", ", known) + IMPORT_ADVICE);
    }

    private List<Listing.Source> inRegion(List<Listing.Source> sources) {
        String wanted = region;
        if (wanted == null || wanted.equalsIgnoreCase(ALL_REGIONS)) {
            return sources;
        }
        List<Listing.Source> kept = sources.stream()
                .filter(source -> source.region().orElse(wanted).equalsIgnoreCase(wanted))
                .toList();
        if (kept.isEmpty()) {
            throw noPrices(
                    sources.stream().flatMap(source -> source.region().stream()).toList());
        }
        return kept;
    }

    private Listing listing(List<Listing.Source> sources) {
        // A row without a region is in every source.
        List<MachineType> all =
                sources.stream().flatMap(Listing.Source::rows).distinct().toList();
        List<Predicate<MachineType>> tests = filters.tests(all);
        if (sort.comparesMoney() || filters.maxPrice != null) {
            requireOneCurrency(sources);
        }
        List<MachineType> matched = all.stream()
                .filter(type -> tests.stream().allMatch(test -> test.test(type)))
                .sorted(sort.comparator(reverse, filters.spot))
                .toList();
        // Unit rates have no shape to filter by, so they belong to a whole catalogue only.
        List<UnitRates> rates = tests.isEmpty() && matched.size() <= limit
                ? sources.stream()
                        .flatMap(source -> source.catalog().rates().stream())
                        .distinct()
                        .toList()
                : List.of();
        Catalog shown = Catalog.of(matched.subList(0, Math.min(limit, matched.size())), rates);
        return new Listing(sources, shown, matched, filters.spot);
    }

    private static void requireOneCurrency(List<Listing.Source> sources) {
        List<String> currencies = sources.stream()
                .flatMap(source -> source.catalog().currency().stream())
                .distinct()
                .toList();
        if (currencies.size() > 1) {
            throw new UsageException(
                    "prices in " + String.join(" and ", currencies) + " cannot be compared; choose a --region");
        }
    }

    /** For CLOUD. */
    static final class Clouds extends EnumOption<Cloud> {
        Clouds() {
            super(Cloud.class);
        }
    }

    /** For {@code --output}. */
    static final class Formats extends EnumOption<Format> {
        Formats() {
            super(Format.class);
        }
    }
}
