package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One offer file in JSON, or one item of get-products: products and their terms, joined by SKU. AWS writes the products
 * first, so only the SKUs that matter are remembered. If the terms come first, one price per SKU is.
 */
final class OfferFile {
    /** What is known of a SKU so far. */
    private static final class Sku {
        @Nullable
        Product product;

        @Nullable
        HourlyPrice price;
    }

    private final ImportLog log;
    private final ProductSelection products;
    private final AwsPricesAndShapes pricesAndShapes;
    private final Map<String, Sku> skus = new HashMap<>();
    private boolean productsRead;

    OfferFile(ImportLog log, ProductSelection products, AwsPricesAndShapes pricesAndShapes) {
        this.log = log;
        this.products = products;
        this.pricesAndShapes = pricesAndShapes;
    }

    void readProducts(JsonCursor json) {
        json.records(this::readProduct);
        productsRead = true;
    }

    void readProduct(PriceRecord item) {
        String code = item.text("sku").isEmpty() ? item.name() : item.text("sku");
        products.pick(attribute -> attribute.in(item))
                .ifPresentOrElse(product -> sku(code).product = product, () -> skus.remove(code));
        productsRead = true;
    }

    void readTerms(JsonCursor json) {
        json.fields(termType -> {
            if (termType.equals("OnDemand")) {
                json.fields(key -> readOnDemand(key, json));
            }
        });
    }

    /** An offer file has the terms of a SKU under the key SKU; get-products has each under SKU.CODE. */
    private void readOnDemand(String key, JsonCursor json) {
        int dot = key.indexOf('.');
        String code = dot < 0 ? key : key.substring(0, dot);
        if (productsRead && !skus.containsKey(code)) {
            return;
        }
        PriceRecord value = json.record();
        for (PriceRecord term : value.has("priceDimensions") ? List.of(value) : value.children()) {
            Optional<Instant> start = term.get("effectiveDate").time();
            if (log.dropsOutOfForce(start, Optional.empty())) {
                continue;
            }
            for (PriceRecord dimension : term.get("priceDimensions").children()) {
                if (isHourly(dimension.text("unit"), dimension.text("beginRange"))) {
                    HourlyPrice.among(dimension.get("pricePerUnit").children())
                            .map(price -> price.effectiveFrom(start))
                            .ifPresent(price -> {
                                Sku sku = sku(code);
                                sku.price = sku.price == null ? price : sku.price.or(price);
                            });
                }
            }
        }
    }

    /** Whether a price dimension is that of the first hour of use. */
    static boolean isHourly(String unit, String beginRange) {
        return unit.equalsIgnoreCase("Hrs") && beginRange.chars().noneMatch(digit -> digit >= '1' && digit <= '9');
    }

    /** Hands over what was joined, once the date is known, which may stand last. */
    void finish(PriceRecord top) {
        Optional<Instant> published = top.get("publicationDate").time();
        if (!top.has("terms")) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_MISSING,
                    top.file() + " has products without terms, and so without prices");
        }
        for (Sku sku : skus.values()) {
            if (sku.product != null) {
                pricesAndShapes.addProduct(
                        sku.product, Optional.ofNullable(sku.price).map(price -> price.at(published)));
            }
        }
    }

    /** Notes what tells one download of get-products from another. */
    void describe(PriceRecord top, PageContents page) {
        page.edition(top.text("publicationDate"));
        skus.forEach((code, sku) -> {
            if (sku.product != null && sku.price != null) {
                AwsRegions.parent(sku.product.region()).ifPresent(page::region);
                page.record(code, Double.toString(sku.price.amount()));
            }
        });
    }

    private Sku sku(String code) {
        return skus.computeIfAbsent(code, unused -> new Sku());
    }
}
