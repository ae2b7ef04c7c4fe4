package dev.bellows.pricing.clouds.aws;

import dev.bellows.pricing.clouds.ImportLog;
import dev.bellows.pricing.clouds.Item;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Picks, among the hundred-odd products of a machine type in a region, the one that a Linux node is billed as. */
final class Products {
    /** A product is dropped for {@code otherwise} unless its attribute has one of the values; "" is absent. */
    private record Rule(Attribute attribute, String otherwise, List<String> values) {
        boolean passes(Function<Attribute, Item> product) {
            String value = product.apply(attribute).text();
            return values.stream().anyMatch(value::equalsIgnoreCase);
        }
    }

    static final String NOT_LINUX = "not plain Linux";

    private static final String NO_MACHINE = "not a machine (disks, traffic, hosts)";

    private static final List<Rule> RULES = List.of(
            new Rule(
                    Attribute.PRODUCT_FAMILY,
                    NO_MACHINE,
                    List.of("Compute Instance", "Compute Instance (bare metal)", "")),
            new Rule(Attribute.OPERATING_SYSTEM, NOT_LINUX, List.of("Linux")),
            new Rule(Attribute.TENANCY, "dedicated hardware", List.of("Shared")),
            // Table tools turn NA into an empty cell. The operation, below, gives licensed software away too.
            new Rule(Attribute.SOFTWARE, "with licensed software", List.of("NA", "")),
            new Rule(Attribute.CAPACITY_STATUS, "capacity reservation", List.of("Used", "")),
            new Rule(Attribute.MARKET, "capacity block or another market", List.of("OnDemand", "")),
            new Rule(Attribute.OPERATION, "with a licence or of another market", List.of("RunInstances")),
            new Rule(Attribute.LOCATION_TYPE, Regions.NOT_A_REGION, List.of("AWS Region")));

    private final ImportLog log;
    private final Regions regions;

    /** One copy of each, however many SKUs describe it. */
    private final Map<Product, Product> known = new HashMap<>();

    Products(ImportLog log, Regions regions) {
        this.log = log;
        this.regions = regions;
    }

    /** Empty, and counted as dropped, if it is not the one. */
    Optional<Product> pick(Function<Attribute, Item> attributes) {
        if (attributes.apply(Attribute.INSTANCE_TYPE).text().isEmpty()) {
            log.drop(NO_MACHINE);
            return Optional.empty();
        }
        for (Rule rule : RULES) {
            if (!rule.passes(attributes)) {
                log.drop(rule.otherwise());
                return Optional.empty();
            }
        }
        return regions.wanted(
                        attributes.apply(Attribute.REGION_CODE).text(),
                        attributes.apply(Attribute.LOCATION).text())
                .map(region -> known.computeIfAbsent(Product.of(region, attributes), Function.identity()));
    }
}
