package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One file of the pricing website: its on-demand table or its spot table. */
final class WebsiteFeeds {
    private record Row(Product product, PriceRecord price) {}

    private final ImportLog log;
    private final AwsRegions regions;
    private final AwsPricesAndShapes pricesAndShapes;
    private final List<Row> rows = new ArrayList<>();
    private boolean spot;

    WebsiteFeeds(ImportLog log, AwsRegions regions, AwsPricesAndShapes pricesAndShapes) {
        this.log = log;
        this.regions = regions;
        this.pricesAndShapes = pricesAndShapes;
    }

    void readOnDemand(JsonCursor json) {
        json.fields(location -> json.records(row -> readRow(location, row)));
    }

    private void readRow(String location, PriceRecord row) {
        if (row.name().equals("currentVersionUrl") || row.name().equals("regionCode")) {
            throw row.problem("this is the index of the offer files; download the currentVersionUrl of your region");
        }
        // The address of the feed picks the system and the software, and the user may have picked others.
        String system = row.text(ProductAttribute.OPERATING_SYSTEM.column());
        String software = row.text(ProductAttribute.SOFTWARE.column());
        if (!(system.isEmpty() || system.equals("Linux")) || !(software.isEmpty() || software.equals("NA"))) {
            log.drop(ProductSelection.NOT_LINUX);
            return;
        }
        regions.wanted("", location)
                .map(region -> Product.of(region, attribute -> row.get(attribute.column())))
                .ifPresent(product -> rows.add(new Row(product, row.get("price"))));
    }

    void readSpot(JsonCursor json) {
        json.fields(field -> {
            if (field.equals("regions")) {
                spot = true;
                json.records(this::readSpotRegion);
            }
        });
    }

    private void readSpotRegion(PriceRecord listing) {
        String region = listing.get("region").required();
        for (PriceRecord family : listing.get("instanceTypes").children()) {
            for (PriceRecord size : family.get("sizes").children()) {
                if (regions.wantsPlace(region)) {
                    linuxPrice(size)
                            .ifPresentOrElse(
                                    price -> pricesAndShapes.addRegionSpotPrice(
                                            size.get("size").required(), region, price),
                                    () -> log.drop(AwsPricesAndShapes.NO_SPOT_PRICE));
                }
            }
        }
    }

    private static Optional<HourlyPrice> linuxPrice(PriceRecord size) {
        return HourlyPrice.among(size.get("valueColumns").children().stream()
                .filter(column -> column.text("name").equals("linux"))
                .flatMap(column -> column.get("prices").children().stream())
                .filter(amount -> !amount.text().startsWith("N/A"))
                .toList());
    }

    /** Hands over the rows, whose date and currency may stand after them, and names the format if it was a feed. */
    Optional<String> finish(PriceRecord top) {
        PriceRecord manifest = top.get("manifest");
        Optional<Instant> published = manifest.get("hawkFilePublicationDate").time();
        for (Row row : rows) {
            pricesAndShapes.addProduct(
                    row.product(),
                    HourlyPrice.of(row.price(), manifest.get("currencyCode")).map(price -> price.at(published)));
        }
        if (top.has("regions")) {
            return Optional.of("website on-demand feed");
        }
        return spot ? Optional.of("website spot feed") : Optional.empty();
    }
}
