package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PricingListTest {
    private static final String PRICES = """
            instanceType,region,cpu,memoryGiB,gpus,gpuModel,arch,onDemandHourly,spotHourly,currency,asOf,spotPerGpu
            a.big,west,16,64,0,,amd64,0.64,0.32,USD,2026-08,
            a.small,west,2,8,0,,arm64,0.1,0.01,USD,2026-08,
            g.new,west,8,32,2,nvidia-a100,amd64,4,,USD,2026-08,
            g.old,west,4,16,1,A10,amd64,1,0.2,USD,2026-08,
            odd,west,,,,,,,,USD,2026-08,
            z.far,east,2,8,0,,amd64,0.3,,EUR,2026-07-30,
            t4,west,,,,,,,,USD,2026-08,0.14
            """;

    @TempDir
    Path folder;

    private Run list(String options) throws IOException {
        Path file = Files.writeString(folder.resolve("prices.csv"), PRICES);
        return Run.bellows(
                Stream.concat(Stream.of("pricing", "list", "--catalog", file.toString()), Stream.of(options.split(" ")))
                        .toArray(String[]::new));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            --cpu 4                           | g.old
            --cpu 4-8                         | g.new g.old
            --cpu 8-                          | a.big g.new
            --cpu -4                          | a.small g.old
            --memory 32Gi..64GiB              | a.big g.new
            --gpus                            | g.new g.old
            --gpus 0                          | a.big a.small
            --gpu-model a10                   | g.old
            --gpu-model a10*                  | g.new g.old
            --arch aarch64                    | a.small
            --name A.* --name od?             | a.big a.small odd
            --max-price 0.64                  | a.big a.small
            --spot --max-price 0.2            | a.small g.old
            --cpu 3                           | ''
            --reverse --limit 2               | odd g.old
            --sort cpu                        | a.small g.old g.new a.big odd
            --sort memory -r                  | a.big g.new g.old a.small odd
            --sort gpus -r                    | g.new g.old a.big a.small odd
            --sort price                      | a.small a.big g.old g.new odd
            --sort spot                       | a.small g.old a.big g.new odd
            --sort price-per-core             | a.big a.small g.old g.new odd
            --sort price-per-core --spot      | a.small a.big g.old
            """)
    void filtersAndSorts(String options, String names) throws IOException {
        JsonNode types = list(options + " --region west -o json").json().get("types");
        assertEquals(
                names,
                types.valueStream()
                        .map(type -> type.get("instanceType").asString())
                        .collect(Collectors.joining(" ")));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            --cpu four      | expected a number, or a range
            --cpu 8-4       | ends below its start
            --memory 16GB   | expected a number, or a range
            --arch sparc    | expected amd64 or arm64
            --sort size     | expected one of name, cpu, memory, gpus, price, spot, price-per-core
            --sort price    | prices in EUR and USD cannot be compared
            --region north  | no prices for north, only for east, west
            --limit 0       | --limit must be at least 1
            --max-price NaN | --max-price must be a number from 0
            aws             | give either aws or --catalog
            """)
    void refusesWhatItCannotDo(String options, String message) throws IOException {
        list(options).assertRefused(message);
    }

    @Test
    void aBadCatalogueIsBadInput() throws IOException {
        Path file = Files.writeString(folder.resolve("bad.csv"), "instanceType,onDemandHourly\na,cheap\n");
        Run.bellows("pricing", "list", "--catalog", file.toString())
                .assertRefused("bad.csv:2: onDemandHourly: \"cheap\"");
    }

    @Test
    void showsTheDateRegionAndCurrencyOfABuiltInCatalogue() {
        Run run = Run.bellows("pricing", "list", "aws", "--name", "m6i.xlarge");
        run.assertSays("aws, us-east-1: USD per hour, as of 2026-08");
        run.assertSays("m6i.xlarge 4 16 amd64 58 0.1920");
        run.assertSays("Pod rates, fitted to 1,366 types");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            aws --region eu-west-1 --name m6i.xlarge    | aws, eu-west-1: USD per hour, as of 2025-06-13 to 2026-08
            --region WestEurope --name Standard_D4s_v5  | azure, westeurope: USD per hour, as of 2026-08
            gcp --region all --name e2-standard-4       | 43 regions: USD per hour, as of 2026-07-30
            """)
    void listsAnyBuiltInRegion(String options, String title) {
        Run.bellows(("pricing list " + options).split(" ")).assertSays(title);
    }

    @Test
    void searchesEveryCloudByDefault() {
        JsonNode json =
                Run.bellows("pricing", "list", "--limit", "1", "-o", "json").json();
        assertEquals(1367 + 1324 + 513, json.get("matched").asInt());
        assertEquals("2026-07-30", json.at("/catalogs/2/asOf").asString());
        assertTrue(json.at("/catalogs/2/podRates/cpu").asDouble() > 0);
    }

    @Test
    void aGpuModelWithoutACountIsAtLeastOneGpu() {
        Run.bellows("pricing", "list", "azure", "--gpus").assertSays("35 machine types");
    }

    @Test
    void csvIsTheCatalogueAgain() throws IOException {
        assertEquals(
                Catalog.read("in", Run.bytes(PRICES)),
                Catalog.read("out", Run.bytes(list("-o csv").out())));
    }
}
