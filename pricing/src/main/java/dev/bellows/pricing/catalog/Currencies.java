package dev.bellows.pricing.catalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks that each region has one currency, as its prices are added and compared. */
final class Currencies {
    private static final String EVERY_REGION = "";

    private final Map<String, String> byRegion = new LinkedHashMap<>();

    /** Throws {@link IllegalArgumentException} if an earlier row that holds in this one's region has another. */
    void add(CatalogRow row) {
        if (row.currency().isEmpty()) {
            return;
        }
        String currency = row.currency().get();
        String region = RowIndex.regionOf(row);
        if (currency.equals(byRegion.get(region))) {
            return;
        }
        Iterable<String> earlier = region.equals(EVERY_REGION)
                ? byRegion.values()
                : List.of(byRegion.getOrDefault(region, currency), byRegion.getOrDefault(EVERY_REGION, currency));
        for (String other : earlier) {
            if (!other.equals(currency)) {
                throw new IllegalArgumentException(row.name() + " is in " + currency + " and earlier rows"
                        + row.region().map(name -> " in " + name).orElse("") + " are in " + other
                        + "; a region has one currency");
            }
        }
        byRegion.put(region, currency);
    }
}
