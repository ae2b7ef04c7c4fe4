package dev.bellows.pricing.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    private static final Catalog RATES = CatalogFixtures.read("""
            instanceType,onDemandPerCore,onDemandPerGiB,onDemandPerGpu,spotPerCore,spotPerGiB
            n1-custom,0.033174,0.004446,,0.01,
            n2-custom,0.04,0.005,,0.01,0.001
            n2-custom-ext,,0.01,,,
            e2-custom,0.02,0.003,,,
            g2-custom,0.02,0.003,,,
            nvidia-l4,,,0.5,,
            """);

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "AWS,   us-east-1,   2026-08,    1367, 83, 396, 1338",
        "AZURE, eastus,      2026-08,    1324, 35, 98,  1314",
        "GCP,   us-central1, 2026-07-30, 513,  25, 73,  509",
    })
    void hasADefaultRegionOfEachCloud(Cloud cloud, String region, String asOf, int all, int gpu, int arm, int spot) {
        Catalog catalog = Catalog.builtIn(cloud);
        List<MachineType> types = catalog.types();
        assertSame(catalog, Catalog.builtIn(Cloud.named(cloud.id()).orElseThrow()));
        assertEquals(List.of(region), catalog.regions());
        assertEquals(Optional.of(asOf), catalog.asOf());
        assertEquals(Optional.of("USD"), catalog.currency());
        assertEquals(Optional.of(cloud), catalog.cloud());
        assertEquals(
                all,
                types.stream()
                        .filter(type -> Cloud.ofInstanceType(type.name()).isPresent())
                        .count());
        assertEquals(
                gpu, types.stream().filter(type -> type.gpus().orElse(1) > 0).count());
        assertEquals(
                arm,
                types.stream()
                        .filter(type -> type.arch().equals(Optional.of("arm64")))
                        .count());
        assertEquals(
                spot,
                types.stream().filter(type -> type.spotHourly().isPresent()).count());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "custom-2-5120,          2,  5,  0, 0.088578, NaN",
        "N2-custom-8-16384,      8,  16, 0, 0.4,      0.096",
        "n2-custom-2-20480-ext,  2,  20, 0, 0.2,      NaN",
        "n2-custom-2-16384-ext,  2,  16, 0, 0.16,     0.036",
        "custom-2-15360-ext,     2,  15, 0, NaN,      NaN",
        "n2d-custom-8-16384,     8,  16, 0, NaN,      NaN",
        "e2-custom-small-4096,   2,  4,  0, 0.022,    NaN",
        "g2-custom-24-98304,     24, 96, 2, 1.768,    NaN",
    })
    void pricesACustomTypeOnlyWithEveryRate(
            String name, double cpu, double memory, int gpus, double price, double spot) {
        MachineType type = RATES.find(name).orElseThrow();
        assertEquals(cpu, type.cpu().orElseThrow());
        assertEquals(memory, type.memoryGiB().orElseThrow());
        assertEquals(gpus, type.gpus().orElseThrow());
        assertEquals(price, type.onDemandHourly().orElse(Double.NaN));
        assertEquals(spot, type.spotHourly().orElse(Double.NaN));
    }

    @Test
    void knowsCustomTypesOnGcpAlone() {
        assertEquals(
                OptionalDouble.of(8),
                Catalog.builtIn(Cloud.GCP)
                        .find("n2-custom-8-16384")
                        .orElseThrow()
                        .cpu());
        assertEquals(Optional.empty(), Catalog.builtIn(Cloud.AWS).find("n2-custom-8-16384"));
        assertEquals(Optional.empty(), RATES.find("n2-custom-0-16384"));
    }

    @Test
    void neverPricesATypeAsAnotherRegion() {
        Catalog both = CatalogFixtures.read("""
                instanceType,region,cpu,onDemandHourly,currency,asOf
                box,west,2,1,USD,2026-08-02
                box,east,2,9,EUR,2026-07
                """);
        assertEquals(MachineType.builder("box").cpu(2).build(), both.find("box").orElseThrow());
        assertEquals(
                OptionalDouble.of(9),
                both.inRegion("EAST").find("BOX").orElseThrow().onDemandHourly());
        assertEquals(List.of(), both.inRegion("north").types());
        assertEquals(Optional.empty(), both.currency());
        assertEquals(Optional.of("2026-07"), both.asOf());
    }

    @Test
    void refusesANameTwiceInARegion() {
        MachineType box = MachineType.builder("box").region("west").build();
        var error = assertThrows(IllegalArgumentException.class, () -> Catalog.of(List.of(box, box), List.of()));
        assertEquals("box comes twice in west", error.getMessage());
    }

    @ParameterizedTest(name = "{1} suggests {2}")
    @CsvSource({
        "AWS,   m6i.xlarg,      m6i.xlarge",
        "AWS,   m6i-xlarge,     m6i.xlarge",
        "AWS,   m6i,            m6i.large",
        "AZURE, D4s_v5,         Standard_D4s_v5",
        "GCP,   e2-standrad-4,  e2-standard-4",
        "GCP,   something-else, ''",
    })
    void suggestsNearNames(Cloud cloud, String typed, String nearest) {
        assertEquals(
                nearest,
                Catalog.builtIn(cloud).nearNames(typed).stream().findFirst().orElse(""));
    }
}
