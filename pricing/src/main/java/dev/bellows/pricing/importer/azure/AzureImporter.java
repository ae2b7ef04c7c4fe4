package dev.bellows.pricing.importer.azure;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.CloudImporter;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Recognises Azure's formats, and joins prices and shapes into a catalogue. */
public final class AzureImporter implements CloudImporter {
    private static final String PRICES = "Retail Prices";
    private static final String SKUS = "resource SKUs";

    private final ImportLog log;
    private final RetailPrices prices;
    private final RetailPages pages = new RetailPages();
    private final ResourceSkus skus;

    /** {@code asOf} is the day of the download, if the user gave it, and dates the prices. */
    public AzureImporter(ImportLog log, Optional<LocalDate> asOf) {
        this.log = log;
        this.prices = new RetailPrices(log, asOf);
        this.skus = new ResourceSkus(log);
    }

    @Override
    public Optional<String> read(JsonCursor json) {
        RetailPages.Page page = pages.newPage();
        PageContents contents = new PageContents();
        Consumer<PriceRecord> priceOnPage = item -> prices.add(item, contents);
        PriceRecord object = json.envelope(Map.of(
                "Items", () -> json.records(priceOnPage.andThen(page::add)),
                "value", () -> json.records(skus::add)));
        if (object.has("Items")) {
            log.page(PRICES, object, "NextPageLink", contents);
            page.linksTo(object.text("NextPageLink"));
            return Optional.of(PRICES);
        }
        if (object.has("retailPrice")) {
            prices.add(object, contents);
            pages.addWithoutPage(object);
            return Optional.of(PRICES);
        }
        if (object.has("value")) {
            log.page(SKUS, object, "nextLink");
            return Optional.of(SKUS);
        }
        if (object.has("resourceType")) {
            skus.add(object);
            return Optional.of(SKUS);
        }
        return Optional.empty();
    }

    @Override
    public String formats() {
        return "pages of the Retail Prices API and the JSON of `az vm list-skus`";
    }

    @Override
    public Catalog finish() {
        pages.warnings().forEach(warning -> log.warn(ImportWarning.IMPORT_PAGE_MISSING, warning));
        pages.queriesByRegion().forEach((region, queries) -> log.expectLastPages(PRICES, region, queries));
        SortedMap<VmSize, MachineType> rows = prices.finish();
        Set<String> pricedRegions = rows.keySet().stream().map(VmSize::region).collect(Collectors.toSet());
        SortedMap<String, MachineType> shapes = skus.finish();
        for (VmSize listed : skus.listed()) {
            // Shapes are often downloaded for more regions than prices are; those regions would be rows of blanks.
            if (pricedRegions.isEmpty() ? log.wants(listed.region()) : pricedRegions.contains(listed.region())) {
                rows.putIfAbsent(listed, MachineType.builder(listed.name()).build());
            }
        }

        List<MachineType> types = new ArrayList<>();
        SortedSet<String> withoutShape = new TreeSet<>();
        Set<String> used = new HashSet<>();
        rows.forEach((size, priced) -> {
            MachineType shape = shapes.get(size.name());
            if (shape == null) {
                withoutShape.add(priced.name());
            }
            used.add(size.name());
            types.add(join(size, shape == null ? priced : shape, priced));
        });
        for (String name : shapes.keySet()) {
            if (used.contains(name)) {
                log.keep("size");
            } else {
                log.drop("size that is listed only in other regions");
            }
        }

        if (!withoutShape.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_SHAPES_MISSING,
                    "no cores or memory for " + ImportLog.abbreviate(withoutShape)
                            + "; add resource SKUs that list them, from `az vm list-skus --all --output json`");
        }
        if (pricedRegions.isEmpty() && !types.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_MISSING, "no size has a price; add the pages of the Retail Prices API");
        }
        return Catalog.of(types, List.of());
    }

    private static MachineType join(VmSize size, MachineType shape, MachineType priced) {
        MachineType.Builder row = shape.toBuilder().region(size.region());
        priced.onDemandHourly().ifPresent(row::onDemandHourly);
        priced.spotHourly().ifPresent(row::spotHourly);
        priced.currency().ifPresent(row::currency);
        priced.asOf().ifPresent(row::asOf);
        return row.build();
    }
}
