package dev.bellows.pricing.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prices by zone in a catalogue, and the cells that name a zone, an architecture or a price of 0. */
class ZonePricesTest {
    private static final Catalog PRICES = read("""
            instanceType,region,zone,cpu,memoryGiB,onDemandHourly,spotHourly,asOf
            m,us-east-1,,4,16,0.2,,2026-07-01
            m,us-east-1,us-east-1a,,,,0.15,2026-08-02
            m,,US-EAST-1B,,,,0.05,2026-08-01
            m,us-east-1,us-east-1-bos-1,,,0.25,,2026-07-01
            m,us-east-1,us-east-1-bos-1a,,,,0.4,2026-07-01
            m,us-east-1,us-east-1-wl1-atl1,,,0.3,,2026-07-01
            m,us-east-1-mia-1,,4,16,0.27,,2026-07-01
            m,us-west-2,,4,16,0.22,0.07,2026-07-01
            m,eastus,,4,16,0.5,0.1,2026-07-01
            m,eastus,2,,,,0.2,2026-07-01
            """);

    private static Catalog read(String csv) {
        return Catalog.read("prices.csv", new ByteArrayInputStream(csv.getBytes(StandardCharsets.UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            us-east-1, us-east-1a,              0.2,  0.15
            us-east-1, us-east-1b,              0.2,  0.05
            us-east-1, us-east-1c,              0.2,
            us-east-1,                        , 0.2,  0.1
            us-east-1, us-east-1-bos-1a,        0.25, 0.4
            us-east-1, us-east-1-bos-1b,        0.25,
            us-east-1, us-east-1-mia-1a,        0.27,
            us-east-1, us-east-1-nyc-1a,            ,
            us-east-1, us-east-1-wl1-atl-wlz-1, 0.3,
            us-east-1, us-east-1-wl1-bos-wlz-1,     ,
                     , us-west-2a,              0.22, 0.07
                     , eu-west-1a,                  ,
            eastus,    eastus-2,                0.5,  0.2
            eastus,    0,                       0.5,  0.1
            """)
    void aNodeCostsWhatItsPlaceAsks(
            @Nullable String region, @Nullable String zone, @Nullable Double onDemand, @Nullable Double spot) {
        CatalogPricing model = CatalogPricing.of(PRICES.inRegion("us-east-1"), PRICES::inRegion);
        NodeSpec.Builder node = NodeSpec.builder(Resources.NONE).label(Labels.INSTANCE_TYPE, "m");
        Optional.ofNullable(region).ifPresent(name -> node.label(Labels.REGION, name));
        Optional.ofNullable(zone).ifPresent(name -> node.label(Labels.ZONE, name));

        assertEquals(price(onDemand), model.nodePrice(node.build()));
        assertEquals(price(spot), model.nodePrice(node.spot(true).build()));
    }

    private static OptionalDouble price(@Nullable Double amount) {
        return amount == null ? OptionalDouble.empty() : OptionalDouble.of(amount);
    }

    @Test
    void aZoneHasOneRowForEachTypeWithItsShapeAndDates() {
        Catalog region = PRICES.inRegion("us-east-1");

        assertEquals(
                List.of(MachineType.builder("m")
                        .region("us-east-1")
                        .cpu(4)
                        .memoryGiB(16)
                        .onDemandHourly(0.2)
                        .asOf("2026-07-01")
                        .spotHourly(0.15)
                        .spotAsOf("2026-08-02")
                        .build()),
                region.inZone("us-east-1a").types());
        assertSame(region.inZone("us-east-1a"), region.inZone("us-east-1a"));
    }

    @Test
    void aRowWithoutARegionHoldsBesideThoseOfZones() {
        Catalog zone = read("instanceType,zone,onDemandHourly,spotHourly\nm,,0.2,\nm,us-east-1a,,0.1\n")
                .inRegion("us-east-1")
                .inZone("us-east-1a");

        assertEquals(OptionalDouble.of(0.2), zone.find("m").orElseThrow().onDemandHourly());
        assertEquals(OptionalDouble.of(0.1), zone.find("m").orElseThrow().spotHourly());
    }

    @Test
    void writesTheColumnOnlyWhereARowHasAZone() throws IOException {
        StringBuilder zoned = new StringBuilder();
        StringBuilder plain = new StringBuilder();
        PRICES.write(zoned);
        PRICES.acrossZones().write(plain);

        assertEquals(PRICES, read(zoned.toString()));
        assertFalse(plain.toString().contains("zone"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            us-east-1-bos-1a,             us-east-1-bos-1
            us-west-2-lax-1b,             us-west-2-lax-1
            ap-southeast-2-per-1,         ap-southeast-2-per-1
            us-east-1-wl1-atl-wlz-1,      us-east-1-wl1-atl1
            us-west-2-wl1-sfo-wlz-1,      us-west-2-wl1
            eu-west-3-cmn-wlz-1a,         eu-west-3-wl1-cmn1
            eu-west-2-wl2-man-wlz-1,      eu-west-2-wl2-man1
            us-east-1-wl1,                us-east-1-wl1
            us-east-1a,
            us-gov-west-1a,
            us-central1-a,
            rack-a-row-2,
            """)
    void tellsALocalZoneByItsName(String zone, @Nullable String listedAs) {
        assertEquals(Optional.ofNullable(listedAs), ZoneNames.localZoneOf(zone));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zone | eu-west-1a            | is not a zone of us-east-1
            zone | us-east-1a us-east-1b | is not the name of one zone
            arch | sparc                 | is not an architecture
            arch | 64-bit                | is not an architecture
            """)
    void refusesACellWithItsPlace(String column, String cell, String problem) {
        CatalogException refusal = assertThrows(
                CatalogException.class,
                () -> read("instanceType,region," + column + ",spotHourly\nm,us-east-1," + cell + ",0.1\n"));

        assertTrue(String.valueOf(refusal.getMessage()).contains(":2: " + column + ": \"" + cell + "\" " + problem));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zones", "done", "none"})
    void aColumnThatResemblesZoneIsJustAnother(String column) {
        assertEquals(
                List.of(),
                read("instanceType," + column + ",spotHourly\nm,3,0.1\n").zones());
    }

    @ParameterizedTest
    @CsvSource({"x86, amd64", "X86_64, amd64", "AMD64, amd64", "arm, arm64", "Arm64, arm64", "s390x, s390x", "n/a,"})
    void understandsAnArchitecture(String cell, @Nullable String label) {
        assertEquals(
                Optional.ofNullable(label),
                read("instanceType,arch,spotHourly\nm," + cell + ",0.1\n")
                        .types()
                        .get(0)
                        .arch());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "0.0", "0.00", "0,00", "0.0000", "$0.00", "-0", "0E+00"})
    void zeroIsZeroInEverySpelling(String cell) {
        assertEquals(
                OptionalDouble.of(0),
                read("instanceType;spotHourly\nm;" + cell + "\n").types().get(0).spotHourly());
    }
}
