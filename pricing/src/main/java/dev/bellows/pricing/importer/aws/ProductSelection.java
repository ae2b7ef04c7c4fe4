package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Picks, among the hundred-odd products of a machine type in a region, the one that a Linux node is billed as. */
final class ProductSelection {
    /** A product is dropped for {@code otherwise} unless its attribute has one of the values; "" is absent. */
    private record Rule(ProductAttribute attribute, String otherwise, List<String> values) {
        boolean passes(Function<ProductAttribute, PriceRecord> product) {
            String value = product.apply(attribute).text();
            return values.stream().anyMatch(value::equalsIgnoreCase);
        }
    }

    static final String NOT_LINUX = "not plain Linux";

    private static final String REGION = "AWS Region";
    private static final String NO_MACHINE = "not a machine (disks, traffic, hosts)";

    private static final List<Rule> RULES = List.of(
            new Rule(
                    ProductAttribute.PRODUCT_FAMILY,
                    NO_MACHINE,
                    List.of("Compute Instance", "Compute Instance (bare metal)", "")),
            new Rule(ProductAttribute.OPERATING_SYSTEM, NOT_LINUX, List.of("Linux")),
            new Rule(ProductAttribute.TENANCY, "dedicated hardware", List.of("Shared")),
            // Table tools turn NA into an empty cell. The operation, below, gives licensed software away too.
            new Rule(ProductAttribute.SOFTWARE, "with licensed software", List.of("NA", "")),
            new Rule(ProductAttribute.CAPACITY_STATUS, "capacity reservation", List.of("Used", "")),
            new Rule(ProductAttribute.MARKET, "capacity block or another market", List.of("OnDemand", "")),
            new Rule(ProductAttribute.OPERATION, "with a licence or of another market", List.of("RunInstances")),
            new Rule(
                    ProductAttribute.LOCATION_TYPE,
                    AwsRegions.NOT_A_REGION,
                    List.of(REGION, "AWS Local Zone", "AWS Wavelength Zone")));

    private final ImportLog log;
    private final AwsRegions regions;

    /** One copy of each, however many SKUs describe it. */
    private final Map<Product, Product> known = new HashMap<>();

    ProductSelection(ImportLog log, AwsRegions regions) {
        this.log = log;
        this.regions = regions;
    }

    /** Empty, and counted as dropped, if it is not the one. */
    Optional<Product> pick(Function<ProductAttribute, PriceRecord> attributes) {
        if (attributes.apply(ProductAttribute.INSTANCE_TYPE).text().isEmpty()) {
            log.drop(NO_MACHINE);
            return Optional.empty();
        }
        for (Rule rule : RULES) {
            if (!rule.passes(attributes)) {
                log.drop(rule.otherwise());
                return Optional.empty();
            }
        }
        String code = attributes.apply(ProductAttribute.REGION_CODE).text();
        if (!attributes.apply(ProductAttribute.LOCATION_TYPE).text().equalsIgnoreCase(REGION)
                && !AwsRegions.isLocalZone(code)) {
            log.drop("in a Local Zone that the file gives no code for");
            return Optional.empty();
        }
        return regions.wanted(code, attributes.apply(ProductAttribute.LOCATION).text())
                .map(region -> known.computeIfAbsent(Product.of(region, attributes), Function.identity()));
    }
}
