package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.history.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A series as Grafana exports it. */
class GrafanaExportTest {
    private static final String SCENARIO = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              duration: 20s
              nodeGroups: [{name: web, instanceType: m6i.xlarge, size: 1, maxSize: 1}]
              demand: [{workload: deployment/web, rate: {csv: panel.csv, time: Time, value: web}}]
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 0
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: main, image: web}]}
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest(name = "{0} and {1}")
    @CsvSource(delimiter = '|', textBlock = """
            100       | 200          | 300     | false
            950 req/s | 1.20K req/s  | 2150    | false
            950       | 1.234 K      | 2184    | false
            1,234 K   | 1,5 Mil      | 1501234 | false
            2 kp/s    | 1e3 ops/s    | 3000    | false
            5 msg/s   | undefined    | 10      | false
            60 req/m  | 1.2K req/m   | 21      | true
            950 ms    | 1.5 s        | 2.45    | true
            0         | 45.5%        | 0.455   | true
            512 B     | 1 MiB        | 1049088 | true
            1 kB/s    | 2 MB/s       | 2001000 | true
            """)
    void bringsValuesToTheirBaseUnit(String first, String second, double sum, boolean told) throws IOException {
        Simulation simulation = load(first, second).simulate();

        assertEquals(10 * sum, requests(simulation), 1e-6);
        assertEquals(
                told,
                simulation.diagnostics().stream().anyMatch(one -> one.code().equals("series-unit-converted")));
    }

    @ParameterizedTest(name = "{0} and {1}")
    @CsvSource(delimiter = '|', textBlock = """
            5 kWh   | 6 kWh   | known unit
            5 Mb/s  | 6 Mb/s  | known unit
            500 m   | 1       | known unit
            950     | 1.5 s   | have no unit
            5 ms    | 5 MiB   | are in ms
            1 req/s | -1 req/s | is negative
            """)
    void refusesWhatItWouldMisread(String first, String second, String problem) {
        InputException error =
                assertThrows(InputException.class, () -> load(first, second).simulate());

        assertTrue(error.getMessage().contains(problem), error.getMessage());
    }

    /** With the raw times, and the mark and first line of the export for Excel. */
    private Scenario load(String first, String second) throws IOException {
        Files.writeString(
                folder.resolve("panel.csv"),
                "\uFEFFsep=,\r\n\"Time\",\"web\"\r\n1772445600000,\"" + first + "\"\r\n1772445610000,\"" + second
                        + "\"");
        return Scenario.load(Files.writeString(folder.resolve("scenario.yaml"), SCENARIO));
    }

    private static double requests(Simulation simulation) {
        return simulation.activity().workloads().get(0).served().requests();
    }
}
