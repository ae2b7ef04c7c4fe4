package dev.bellows.pricing.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.pricing.PricingException;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogLayersTest {
    private static final String REGION = "us-east-1";
    private static final List<String> ZONES = List.of("", "us-east-1a", "us-east-1b", "us-east-1-bos-1a");

    private static CatalogLayer file(String csv) {
        byte[] bytes = (csv.replace(';', '\n') + "\n").getBytes(StandardCharsets.UTF_8);
        return new CatalogLayer.OwnFile("a.csv", Catalog.read("a.csv", new ByteArrayInputStream(bytes)));
    }

    private static Catalog layered(String region, CatalogLayer... layers) {
        return new CatalogLayers(List.of(layers)).inRegion(region);
    }

    private static CatalogLayer spot(String rows) {
        return file("instanceType,region,zone,spotHourly;" + rows.replace("@", "m6i.xlarge,us-east-1,"));
    }

    @ParameterizedTest(name = "{1} over {0} in \"{2}\": {3}")
    @CsvSource(delimiter = '|', textBlock = """
            @,1                 | @,2                           | ''               | 2
            @us-east-1a,1       | @,2                           | us-east-1a       | 2
            @,1                 | @us-east-1a,2                 | us-east-1a       | 2
            @,1                 | @us-east-1a,2                 | us-east-1b       | 1
            @,1                 | @us-east-1a,2;@us-east-1b,4   | ''               | 3
            @us-east-1a,1       | @,2;@us-east-1a,5             | us-east-1a       | 5
            @us-east-1-bos-1a,1 | @,2                           | us-east-1-bos-1a | 1
            @,1                 | @,                            | ''               | 1
            @,1                 | @,0                           | ''               | 0
            @,1                 | M6I.XLARGE,US-EAST-1,,2       | ''               | 2
            @,1                 | m6i.xlarge,,,2                | us-east-1a       | 2
            @,1                 | m6i.xlarge,eu-west-1,,2       | ''               | 1
            """)
    void aLaterLayerWinsPriceByPrice(String lower, String upper, String zone, double price) {
        Catalog both = layered(REGION, spot(lower), spot(upper));

        assertEquals(
                OptionalDouble.of(price),
                both.inZone(zone).find("m6i.xlarge").orElseThrow().spotHourly());
    }

    @Test
    void eachPriceKeepsItsDateAndTheTypeItsShape() {
        MachineType listed = Catalog.builtIn(Cloud.AWS).find("m6i.xlarge").orElseThrow();
        CatalogLayer today = file("instanceType,spotHourly,asOf;m6i.xlarge,0.05,2026-12-24");

        assertEquals(
                Optional.of(listed.toBuilder()
                        .spotHourly(0.05)
                        .spotAsOf("2026-12-24")
                        .build()),
                layered(REGION, new CatalogLayer.BuiltIn(Cloud.AWS), today).find("m6i.xlarge"));
    }

    @Test
    void oneRateReplacesOnlyItself() {
        CatalogLayer lower = file("instanceType,onDemandPerCore,onDemandPerGiB;n2-custom,1,0.5");
        CatalogLayer upper = file("instanceType,onDemandPerCore,spotHourly;n2-custom,2,;n2-custom-2-4096,,0.25");
        MachineType type = layered("", lower, upper).find("n2-custom-2-4096").orElseThrow();

        assertEquals(OptionalDouble.of(6), type.onDemandHourly());
        assertEquals(OptionalDouble.of(0.25), type.spotHourly());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m6i.xlarge,,1,EUR
            m6i.xlarge,us-east-1,1,USD;m6i.xlarge,eu-west-1,1,EUR
            """)
    void refusesTwoCurrencies(String rows) {
        CatalogLayer own = file("instanceType,region,spotHourly,currency;" + rows);

        assertThrows(PricingException.class, () -> layered(REGION, new CatalogLayer.BuiltIn(Cloud.AWS), own));
    }

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void aBuiltInCatalogueOnItselfIsItself(Cloud cloud) {
        CatalogLayer layer = new CatalogLayer.BuiltIn(cloud);

        assertEquals(Catalog.builtIn(cloud), layered(cloud.defaultRegion(), layer, layer));
    }

    @Property
    void aCatalogueOnItselfIsItself(@ForAll("catalogs") Catalog catalog) {
        CatalogLayer layer = new CatalogLayer.OwnFile("a.csv", catalog);
        Catalog twice = layered(REGION, layer, layer);

        assertEquals(catalog, twice);
        ZONES.forEach(zone -> assertEquals(catalog.inZone(zone), twice.inZone(zone), zone));
    }

    @Provide
    Arbitrary<Catalog> catalogs() {
        Arbitrary<Optional<Integer>> amount =
                Arbitraries.integers().between(1, 64).optional(0.6);
        Arbitrary<String> date = Arbitraries.of("", "2026-07", "2026-08-01");
        return Combinators.combine(
                        Arbitraries.of("small", "Small", "large"),
                        Arbitraries.of(ZONES),
                        amount,
                        amount,
                        amount,
                        amount,
                        date,
                        date)
                .as((name, zone, cpu, onDemand, spot, windows, asOf, spotAsOf) -> {
                    MachineType.Builder type = MachineType.builder(name)
                            .region(REGION)
                            .zone(zone)
                            .asOf(asOf)
                            .spotAsOf(spotAsOf);
                    cpu.ifPresent(type::cpu);
                    onDemand.ifPresent(type::onDemandHourly);
                    spot.ifPresent(type::spotHourly);
                    windows.ifPresent(type::windowsHourly);
                    return type.build();
                })
                .list()
                .ofMaxSize(6)
                .uniqueElements(type -> List.of(type.name(), type.zone()))
                .map(types -> Catalog.of(types, List.of()));
    }
}
