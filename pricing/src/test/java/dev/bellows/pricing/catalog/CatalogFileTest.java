package dev.bellows.pricing.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogFileTest {
    private static final String CLEAN = """
            instanceType,region,cpu,memoryGiB,arch,onDemandHourly,spotHourly,currency,asOf
            big,west,128,1024,amd64,8.064,,EUR,2026-07-30
            small,west,2,3.75,arm64,0.096,0.0042,EUR,2026-07-30
            """;

    static Stream<Arguments> resaved() {
        String german = CLEAN.replace(',', ';').replace('.', ',').replace("2026-07-30", "30.07.2026");
        return Stream.of(
                arguments("semicolons and decimal commas", german),
                arguments(
                        "thousands and a sign", german.replace("1024", "1.024").replace("8,064", "8,064 €")),
                arguments("tabs", CLEAN.replace(',', '\t')),
                arguments("BOM and CRLF", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                arguments("CR", CLEAN.replace('\n', '\r')),
                arguments("BOM and quotes", "\uFEFF" + CLEAN.replaceAll("[^,\n]+", "\"$0\"")),
                arguments("sep line and title", "sep=;\nPrices, July;;\n;;\n" + german),
                arguments("a title that names a column", "Region,west\n" + CLEAN),
                arguments("empty rows", CLEAN.replace("\n", "\n\n,,,\n")),
                arguments("spaces", CLEAN.replace(",", " , ")),
                arguments("extra columns", CLEAN.replaceAll("(?m)^(.+)$", ",$1,note")),
                arguments(
                        "recased",
                        CLEAN.replace("instanceType", "Instance Type").replace("onDemandHourly", "ON_DEMAND_HOURLY")),
                arguments("reordered", CLEAN.replaceAll("(?m)^([^,]+),(.+)$", "$2,$1")),
                arguments("scientific", CLEAN.replace("0.0042", "4.20E-03")),
                arguments("American dates", CLEAN.replace("2026-07-30", "7/30/2026")),
                arguments(
                        "other words",
                        CLEAN.replace("amd64", "x86_64").replace("EUR", "eur").replace("cpu", "vCPUs")),
                arguments("a total", CLEAN + "Total,,130,1027.75,,8.16,,,\n"),
                arguments("joined to itself", CLEAN + CLEAN));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("resaved")
    void readsTheSameAfterASpreadsheet(String change, String text) {
        assertEquals(CatalogFixtures.read(CLEAN), CatalogFixtures.read(text), change);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            onDemandHourly | onDemandHorly  | :1: unknown column "onDemandHorly"; did you mean onDemandHourly?
            onDemandHourly | Price          | :1: unknown column "Price"; did you mean onDemandHourly?
            spotHourly     | spot price     | :1: unknown column "spot price"; did you mean spotHourly?
            memoryGiB      | memoryMiB      | :1: unknown column "memoryMiB"; did you mean memoryGiB?
            instanceType   | sku            | :1: the header has no column instanceType; it has "sku", "region"
            arch           | vCPU           | :1: vCPU: a second column for cpu
            onDemandHourly,spotHourly | a,b | :1: the header has no column onDemandHourly or spotHourly
            small,west,2,  | big,west,2,    | :3: cpu: "2" disagrees with line 2, which has 128 for big in west
            0.0042,EUR     | 0.0042,USD     | :3: small is in USD and earlier rows in west are in EUR
            0.096          | $0.096         | :3: onDemandHourly: "$0.096" is not in the row's currency, EUR
            0.096          | -0.096         | :3: onDemandHourly: "-0.096" is a negative price
            0.096          | 0,096          | :3: 10 cells under a header of 9
            small,west,2,  | small,west,0,  | :3: cpu: "0" must be above 0
            small,west     | small,         | :3: region: the cell is empty, but line 2 has one
            small,west     | ,west          | :3: instanceType: the cell is empty
            ,,EUR          | ,,euro         | :2: currency: "euro" is not a currency's code
            2026-07-30     | 8/1/2026       | :2: asOf: "8/1/2026" may be 2026-01-08 or 2026-08-01
            """)
    void refusesWithThePlaceAndTheCause(String from, String to, String message) {
        String said = assertThrows(CatalogException.class, () -> CatalogFixtures.read(CLEAN.replace(from, to)))
                .getMessage();
        assertTrue(said.startsWith("prices.csv" + message), said);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                | the file is empty
            {"products": {}}                                  | no header in the first 50 lines
            sku,usd/a,1/                                      | The first line is "sku,usd"
            instanceType,spotHourly/                          | no rows under the header
            instanceType,spotHourly/a,$1/b,€1/                | follows prices in $
            instanceType,spotHourly/a,1/Made in July/         | is no machine type
            instanceType,spotHourly/a,1/```/                  | is no machine type
            instanceType,spotHourly,spotPerCore/a,1,2/        | a row holds one or the other
            """)
    void refusesWhatIsNoCatalogue(String lines, String problem) {
        String said = assertThrows(CatalogException.class, () -> CatalogFixtures.read(lines.replace('/', '\n')))
                .problem();
        assertTrue(said.contains(problem), said);
    }

    @Test
    void saysWhatIsWrongWithAFile(@TempDir Path folder) throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.csv"), CLEAN, StandardCharsets.UTF_16LE);
        assertTrue(problem(wide).startsWith("not UTF-8 text"));
        assertTrue(problem(folder).startsWith("this is a folder"));
        assertEquals("no such file", problem(folder.resolve("absent.csv")));
    }

    @Test
    void readsTextByItsByteOrderMark(@TempDir Path folder) throws IOException {
        for (var charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Path file = Files.writeString(folder.resolve("marked.csv"), "\uFEFF" + CLEAN, charset);
            assertEquals(CatalogFixtures.read(CLEAN).types(), Catalog.read(file).types());
        }
    }

    private static String problem(Path file) {
        return assertThrows(CatalogException.class, () -> Catalog.read(file)).problem();
    }

    @Test
    void readsAFileWithFewColumns() {
        Catalog catalog = CatalogFixtures.read("instanceType,onDemandHourly\nbox,1.250 €");
        assertEquals(
                List.of(MachineType.builder("box")
                        .onDemandHourly(1.25)
                        .currency("EUR")
                        .build()),
                catalog.types());
        assertEquals(Optional.empty(), catalog.asOf());
    }

    @Test
    void writesTheFormatThatLaterReleasesMustRead() {
        Catalog catalog = Catalog.of(
                List.of(MachineType.builder("=SUM(A1)")
                        .region("r")
                        .cpu(2)
                        .spotHourly(1e-7)
                        .asOf("2026-08")
                        .build()),
                List.of(UnitRates.builder("nvidia-l4")
                        .region("r")
                        .onDemandPerGpu(0.560040239)
                        .currency("USD")
                        .build()));
        String text = """
                instanceType,region,cpu,memoryGiB,gpus,gpuModel,arch,maxPods,onDemandHourly,spotHourly,currency,asOf,\
                onDemandPerCore,onDemandPerGiB,onDemandPerGpu,spotPerCore,spotPerGiB,spotPerGpu
                '=SUM(A1),r,2,,,,,,,0.0000001,,2026-08,,,,,,
                nvidia-l4,r,,,,,,,,,USD,,,,0.560040239,,,
                """;
        assertEquals(text, CatalogFixtures.written(catalog));
        assertEquals(catalog, CatalogFixtures.read(text));
    }

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void aBuiltInCatalogueSurvivesAGermanSpreadsheet(Cloud cloud) {
        String german = CatalogFixtures.written(Catalog.builtIn(cloud))
                .replace(',', ';')
                .replaceAll("(;\\d+)\\.", "$1,");
        assertEquals(Catalog.builtIn(cloud), CatalogFixtures.read(german));
    }

    @Property(seed = "3")
    void everyValueComesBackExactly(
            @ForAll
                    @Chars({'=', '+', '-', '@', '\'', '"', ',', ';', '#', 'a', '1', 'é'})
                    @StringLength(min = 1, max = 6)
                    String name,
            @ForAll @DoubleRange(min = 0.001, max = 5000) @Scale(3) double memory,
            @ForAll @DoubleRange(min = 0, max = 5000) @Scale(9) double price) {
        Catalog catalog = Catalog.of(
                List.of(MachineType.builder(name)
                        .memoryGiB(memory)
                        .gpuModel(name)
                        .spotHourly(price / 3)
                        .build()),
                List.of(UnitRates.builder(name).spotPerGiB(price).build()));
        assertEquals(catalog, CatalogFixtures.read(CatalogFixtures.written(catalog)));
    }
}
