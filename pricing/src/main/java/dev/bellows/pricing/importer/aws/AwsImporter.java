package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.importer.download.CloudImporter;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceFile;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Tells the formats of AWS apart by the fields at their top. */
public final class AwsImporter implements CloudImporter {
    private static final String GET_PRODUCTS = "get-products";
    private static final String SPOT_HISTORY = "spot price history";
    private static final String INSTANCE_TYPES = "describe-instance-types";

    private final ImportLog log;
    private final AwsRegions regions;
    private final AwsPricesAndShapes pricesAndShapes;
    private final ProductSelection products;
    private final Ec2Records ec2;

    public AwsImporter(ImportLog log) {
        this.log = log;
        this.regions = new AwsRegions(log);
        this.pricesAndShapes = new AwsPricesAndShapes(log);
        this.products = new ProductSelection(log, regions);
        this.ec2 = new Ec2Records(log, regions, pricesAndShapes);
    }

    @Override
    public Optional<String> read(JsonCursor json) {
        return read(json, new PageContents());
    }

    private Optional<String> read(JsonCursor json, PageContents contents) {
        OfferFile offer = new OfferFile(log, products, pricesAndShapes);
        WebsiteFeeds website = new WebsiteFeeds(log, regions, pricesAndShapes);
        PriceRecord top = json.envelope(Map.of(
                "products", () -> offer.readProducts(json),
                "product", () -> offer.readProduct(json.record()),
                "terms", () -> offer.readTerms(json),
                "PriceList", () -> json.each(() -> json.decoded(element -> readListed(element, contents))),
                "SpotPriceHistory", () -> json.records(change -> ec2.readSpotPrice(change, contents)),
                "InstanceTypes", () -> json.records(ec2::readInstanceType),
                "regions", () -> website.readOnDemand(json),
                "config", () -> website.readSpot(json),
                // The feed's index of its own labels, which can be larger than a record may be.
                "sets", () -> {}));
        if (top.has("products") || top.has("product")) {
            offer.finish(top);
            if (top.has("product")) {
                offer.describe(top, contents);
            }
            return Optional.of(top.has("products") ? "offer JSON" : GET_PRODUCTS);
        }
        if (top.has("SpotPrice")) {
            ec2.readSpotPrice(top, contents);
            return Optional.of(SPOT_HISTORY);
        }
        if (top.has("InstanceType") && (top.has("VCpuInfo") || top.has("MemoryInfo"))) {
            ec2.readInstanceType(top);
            return Optional.of(INSTANCE_TYPES);
        }
        return page(top, "PriceList", GET_PRODUCTS, contents)
                .or(() -> page(top, "SpotPriceHistory", SPOT_HISTORY, contents))
                .or(() -> page(top, "InstanceTypes", INSTANCE_TYPES, contents))
                .or(() -> website.finish(top));
    }

    @Override
    public Optional<String> readText(PriceFile file) throws IOException {
        return new OfferCsv(file, log, products, pricesAndShapes).read() ? Optional.of("offer CSV") : Optional.empty();
    }

    @Override
    public String formats() {
        return "the EC2 offer files (JSON or CSV), the JSON of get-products, describe-spot-price-history and"
                + " describe-instance-types, and the pricing website's feeds";
    }

    @Override
    public Catalog finish() {
        regions.warnOfUnknown();
        return pricesAndShapes.join();
    }

    private void readListed(JsonCursor element, PageContents contents) {
        if (!element.isObject()
                || read(element, contents).filter(GET_PRODUCTS::equals).isEmpty()) {
            throw element.here().problem("PriceList holds something that is not a product");
        }
    }

    private Optional<String> page(PriceRecord top, String list, String format, PageContents contents) {
        if (!top.has(list)) {
            return Optional.empty();
        }
        log.page(format, top, "NextToken", contents);
        return Optional.of(format);
    }
}
