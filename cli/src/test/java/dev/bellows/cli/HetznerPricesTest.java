package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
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

    /** Two nodes of cpx31, at 0.0218 an hour and at most 13.6032 a month. One cx42, at most 17.0352, would do. */
    private String cluster() throws IOException {
        importing(TYPES).json();
        return Files.writeString(folder.resolve("scenario.yaml"), """
                apiVersion: bellows.dev/v1
                kind: Scenario
                spec:
                  pricing: {catalog: prices.csv, region: fsn1}
                  nodeGroups:
                    - {name: pool, instanceType: cpx31}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web}
                spec:
                  replicas: 6
                  selector: {matchLabels: {app: web}}
                  template:
                    metadata: {labels: {app: web}}
                    spec: {containers: [{name: app, resources: {requests: {cpu: 1200m, memory: 1Gi}}}]}
                """).toString();
    }

    private Run onCluster(String command) throws IOException {
        return Run.bellows(Stream.concat(Stream.of(command.split(" ")), Stream.of(cluster()))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "plan, /cost/hourlyAfter, 0.0436",
        "plan, /cost/monthlyAfter, 27.2064",
        "plan --set=pricing.discount=0.5, /cost/monthlyAfter, 13.6032",
        "simulate --set=duration=24h, /cost/hourly, 0.0436",
        "simulate --set=duration=24h, /cost/monthly, 27.2064",
        "simulate --set=duration=1460h, /cost/total, 54.4128",
        "simulate --set=duration=1460h, /cost/monthly, 27.2064",
        "diff --set=Deployment/web:spec.replicas=9, /delta/hourlyCost, 0.0218",
        "diff --set=Deployment/web:spec.replicas=9, /delta/monthlyCost, 13.6032",
        "diff --set=Deployment/web:spec.replicas=9, /before/monthlyCost, 27.2064",
        "diff --set=Deployment/web:spec.replicas=9 --set=duration=24h, /delta/monthlyCost, 13.6032",
        "compare --vary=autoscaler.expander=price --vary=autoscaler.expander=cheapest, /settings/0/monthlyCost, 27.2064",
        "compare --vary=autoscaler.expander=price --vary=autoscaler.expander=cheapest --set=duration=24h, /settings/0/monthlyCost, 27.2064",
        "optimize --effort=1 --catalog, /recommended/today/monthlyCost, 27.2064",
        "optimize --effort=1 --catalog, /recommended/monthlyCost, 17.0352",
        "optimize --effort=1 --catalog, /recommended/monthlySaving, 10.1712"
    })
    void aMonthIsWithinTheCapInEveryCommand(String command, String field, double amount) throws IOException {
        assertEquals(amount, onCluster(command + " -o=json").json().at(field).asDouble(), 0.01);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plan --explain --cost-by=namespace",
                "simulate --set=duration=24h",
                "compare --vary=autoscaler.expander=price --vary=autoscaler.expander=cheapest",
                "optimize --effort=1",
                "diff --set=Deployment/web:spec.replicas=0 --cost-by=namespace"
            })
    void noTextShowsAMonthOfHourlyPrices(String command) throws IOException {
        String text = onCluster(command).out();

        assertTrue(text.contains("27.21"), text);
        assertFalse(text.contains("31.83"), text);
    }

    @ParameterizedTest
    @CsvSource({"13, 1", "14, 0"})
    void theMonthlyGateGoesByTheCap(int limit, int code) throws IOException {
        assertEquals(
                code,
                onCluster("diff --set=Deployment/web:spec.replicas=9 --fail-on=monthly-delta>" + limit)
                        .code());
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
