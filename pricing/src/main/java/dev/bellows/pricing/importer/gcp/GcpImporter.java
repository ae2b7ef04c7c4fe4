package dev.bellows.pricing.importer.gcp;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.UnitRates;
import dev.bellows.pricing.importer.download.CloudImporter;
import dev.bellows.pricing.importer.download.IdCoverage;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Recognises GCP's formats, and prices every machine type in every region that has rates. */
public final class GcpImporter implements CloudImporter {
    private static final String SKUS = "Catalog SKUs";
    private static final String TYPES = "machine types";
    private static final String NEXT_PAGE = "nextPageToken";

    private final ImportLog log;
    private final Skus skus;
    private final GcpShapes shapes;
    private final IdCoverage coverage = new IdCoverage();

    public GcpImporter(ImportLog log) {
        this.log = log;
        this.skus = new Skus(log);
        this.shapes = new GcpShapes(log);
    }

    @Override
    public Optional<String> read(JsonCursor json) {
        PageContents contents = new PageContents();
        PriceRecord object =
                json.envelope(Map.of("skus", () -> readSkus(json, contents), "items", () -> readTypes(json)));
        if (object.has("skus")) {
            log.page(SKUS, object, NEXT_PAGE, contents);
            return Optional.of(SKUS);
        }
        if (object.has("pricingInfo")) {
            skus.add(object);
            coverage.addWithoutPage(object.text("skuId"));
            return Optional.of(SKUS);
        }
        // An empty list has no items.
        if (object.has("items") || object.text("kind").matches("compute#machineType(Aggregated)?List")) {
            log.page(TYPES, object, NEXT_PAGE);
            return Optional.of(TYPES);
        }
        if (object.has("guestCpus")) {
            shapes.add(object);
            return Optional.of(TYPES);
        }
        return Optional.empty();
    }

    private void readSkus(JsonCursor json, PageContents contents) {
        IdCoverage.Page page = coverage.newPage();
        json.records(sku -> {
            skus.add(sku);
            page.add(sku.text("skuId"));
            Skus.describe(sku, contents);
        });
    }

    /** The items of one zone are machine types; those of all zones are an object with a list for each zone. */
    private void readTypes(JsonCursor json) {
        if (json.isObject()) {
            json.each(() -> json.envelope(Map.of("machineTypes", () -> json.records(shapes::add))));
        } else {
            json.records(shapes::add);
        }
    }

    @Override
    public String formats() {
        return "SKU pages of the Cloud Billing Catalog API (v1) and the JSON of `gcloud compute machine-types list`";
    }

    @Override
    public Catalog finish() {
        if (coverage.hasGap()) {
            log.warn(
                    ImportWarning.IMPORT_PAGE_MISSING,
                    "a page of Catalog SKUs seems to be missing, as the SKU ids have a gap; the catalogue may lack"
                            + " prices");
        }
        log.expectLastPages(SKUS, "", 1);
        List<RegionRates> regionRates = skus.finish();
        List<GcpShape> all = shapes.finish();
        if (regionRates.isEmpty()) {
            List<MachineType> unpriced = shapes.whereListed();
            if (!unpriced.isEmpty()) {
                log.warn(
                        ImportWarning.IMPORT_PRICES_MISSING,
                        "no machine type has a price; add the SKU pages of the Cloud Billing Catalog API");
            }
            return Catalog.of(unpriced, List.of());
        }
        if (all.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_SHAPES_MISSING,
                    "only the rates of custom types and GPUs were imported; the predefined types need a machine-types"
                            + " file, from `gcloud compute machine-types list --format=json`");
        }

        List<MachineType> types = new ArrayList<>();
        List<UnitRates> rates = new ArrayList<>();
        for (RegionRates oneRegion : regionRates) {
            all.forEach(shape -> types.add(oneRegion.price(shape, skus.owners())));
            rates.addAll(oneRegion.unitRates());
        }
        warnOfUnpriced(all, types);
        return Catalog.of(types, rates);
    }

    private void warnOfUnpriced(List<GcpShape> all, List<MachineType> rows) {
        Set<String> priced = rows.stream()
                .filter(row ->
                        row.onDemandHourly().isPresent() || row.spotHourly().isPresent())
                .map(MachineType::name)
                .collect(Collectors.toSet());
        SortedMap<String, List<String>> byCause = new TreeMap<>();
        for (GcpShape shape : all) {
            if (!priced.contains(shape.name())) {
                String cause = BilledParts.whyUnpriced(shape).orElse("no region has a SKU for each of their parts");
                byCause.computeIfAbsent(cause, key -> new ArrayList<>()).add(shape.name());
            }
        }
        byCause.forEach((cause, names) -> log.warn(
                ImportWarning.IMPORT_PRICES_MISSING, "no price for " + ImportLog.abbreviate(names) + ": " + cause));
    }
}
