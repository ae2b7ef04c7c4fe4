package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** From the answer of Hetzner's API to a plan's cost. */
class HetznerPricesTest {
    private static final Path TYPES = Path.of(
            System.getProperty("bellows.root"), "cli/src/test/resources/cases/clouds/import-hetzner/server_types.json");

    @TempDir
    Path folder;

    private Run importing(Path file, String... more) {
        Stream<String> command =
                Stream.of("pricing", "import", "hetzner", file.toString(), "--out", prices().toString(), "-o=json");
        return Run.bellows(Stream.concat(command, Stream.of(more)).toArray(String[]::new));
    }

    private Path prices() {
        return folder.resolve("prices.csv");
    }

    /** The answer of Hetzner's server_types becomes a catalogue, at net prices. The figures are made up. */
    @Test
    void importHetzner() {
        importing(TYPES).json();

        JsonNode types = Run.bellows(
                        "pricing", "list", "--catalog", prices().toString(), "--region=fsn1", "--arch=arm64", "-o=json")
                .json()
                .at("/types");

        assertEquals(1, types.size());
        assertEquals("cax21", types.at("/0/instanceType").asString());
        assertEquals(4, types.at("/0/cpu").asDouble());
        assertEquals(8, types.at("/0/memoryGiB").asDouble());
        assertEquals(0.0104, types.at("/0/onDemandHourly").asDouble());
    }

    @ParameterizedTest
    @CsvSource({"--region=fsn1, 15.914, true", "--whole-months, 13.6032, false"})
    void aMonthIsAtTheCapOrThePlanSaysThatItIsNot(String option, double monthly, boolean warned) throws IOException {
        importing(TYPES, option).json();
        Path scenario = Files.writeString(folder.resolve("scenario.yaml"), """
                apiVersion: bellows.dev/v1
                kind: Scenario
                spec:
                  pricing: {catalog: prices.csv, region: fsn1}
                  nodeGroups:
                    - {name: pool, instanceType: cpx31, size: 1}
                """);

        JsonNode plan = Run.bellows("plan", scenario.toString(), "-o=json").json();

        assertEquals(monthly, plan.at("/cost/hourlyAfter").asDouble() * 730, 1e-4);
        assertEquals(13.6032, plan.at("/cost/monthlyAfter").asDouble(), 0.005);
        assertEquals(warned, plan.at("/warnings").toString().contains("17% too high"));
    }

    @Test
    void aDownloadThatLacksAPageReplacesNoCatalogue() throws IOException {
        Files.writeString(prices(), "old");
        Path page = Files.writeString(
                folder.resolve("page.json"),
                Files.readString(TYPES).replace("\"total_entries\": 3", "\"total_entries\": 5"));

        Run run = importing(page);

        assertEquals(2, run.code());
        assertTrue(run.err().contains("3 of 5 server types"), run.err());
        assertEquals("old", Files.readString(prices()));
    }
}
