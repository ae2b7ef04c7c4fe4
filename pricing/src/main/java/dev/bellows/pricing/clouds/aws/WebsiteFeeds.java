package dev.bellows.pricing.clouds.aws;

import dev.bellows.pricing.clouds.ImportLog;
import dev.bellows.pricing.clouds.Item;
import dev.bellows.pricing.clouds.JsonCursor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One file of the pricing website: its on-demand table or its spot table. */
final class WebsiteFeeds {
    private record Row(Product product, Item price) {}

    private final ImportLog log;
    private final Regions regions;
    private final Findings findings;
    private final List<Row> rows = new ArrayList<>();
    private boolean spot;

    WebsiteFeeds(ImportLog log, Regions regions, Findings findings) {
        this.log = log;
        this.regions = regions;
        this.findings = findings;
    }

    void readOnDemand(JsonCursor json) {
        json.fields(location -> json.records(row -> readRow(location, row)));
    }

    private void readRow(String location, Item row) {
        if (row.name().equals("currentVersionUrl") || row.name().equals("regionCode")) {
            throw row.problem("this is the index of the offer files; download the currentVersionUrl of your region");
        }
        // The address of the feed picks the system and the software, and the user may have picked others.
        String system = row.text(Attribute.OPERATING_SYSTEM.column());
        String software = row.text(Attribute.SOFTWARE.column());
        if (!(system.isEmpty() || system.equals("Linux")) || !(software.isEmpty() || software.equals("NA"))) {
            log.drop(Products.NOT_LINUX);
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

    private void readSpotRegion(Item listing) {
        String region = listing.get("region").required();
        for (Item family : listing.get("instanceTypes").children()) {
            for (Item size : family.get("sizes").children()) {
                if (!Regions.isRegion(region)) {
                    log.drop(Regions.NOT_A_REGION);
                } else if (!log.dropsRegion(region)) {
                    linuxPrice(size)
                            .ifPresentOrElse(
                                    price -> findings.spotOfRegion(
                                            size.get("size").required(), region, price),
                                    () -> log.drop(Findings.NO_SPOT_PRICE));
                }
            }
        }
    }

    private static Optional<Quote> linuxPrice(Item size) {
        return Quote.among(size.get("valueColumns").children().stream()
                .filter(column -> column.text("name").equals("linux"))
                .flatMap(column -> column.get("prices").children().stream())
                .filter(amount -> !amount.text().startsWith("N/A"))
                .toList());
    }

    /** Hands over the rows, whose date and currency may stand after them, and names the format if it was a feed. */
    Optional<String> finish(Item top) {
        Item manifest = top.get("manifest");
        Optional<Instant> published = manifest.get("hawkFilePublicationDate").time();
        for (Row row : rows) {
            findings.listed(
                    row.product(),
                    Quote.of(row.price(), manifest.get("currencyCode")).map(price -> price.at(published)));
        }
        if (top.has("regions")) {
            return Optional.of("website on-demand feed");
        }
        return spot ? Optional.of("website spot feed") : Optional.empty();
    }
}
