package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Layers and discounts, from the command line. */
class PriceLayersCasesTest {
    private static final Path INPUT = Path.of(
            System.getProperty("bellows.root"), "cli/src/test/resources/cases/clouds/account-discount/input.yaml");

    /** The discount holds for today's groups and for every candidate: ten m6i.xlarge at 0.144, or ten c6i.xlarge at 0.1275. */
    @Test
    void accountDiscount() {
        CaseAnswer answer =
                CaseAnswer.of("clouds/account-discount", "optimize input.yaml --catalog --name c6i.xlarge --effort 1");

        assertEquals(1.44, answer.number("/recommended/today/hourlyCost"), 1e-9);
        assertEquals(1.275, answer.number("/recommended/hourlyCost"), 1e-9);
    }

    @ParameterizedTest
    @CsvSource({"plan, --seed=1", "simulate, --duration=10m", "optimize, --effort=1"})
    void explainNamesTheLayer(String command, String option) {
        Run.bellows(command, option, "--explain", INPUT.toString())
                .assertSays("pool the built-in aws catalogue, less 25%");
    }

    @Test
    void pricingListShowsWhatLayersComeTo(@TempDir Path folder) throws IOException {
        Path spot = Files.writeString(folder.resolve("spot.csv"), "instanceType,spotHourly\nm6i.xlarge,0.05\n");
        JsonNode type = Run.bellows(
                        "pricing",
                        "list",
                        "--catalog=aws",
                        "--catalog=" + spot,
                        "--discount=0.25",
                        "--name=m6i.xlarge",
                        "-o",
                        "json")
                .json()
                .requiredAt("/types/0");

        assertEquals(0.144, type.required("onDemandHourly").asDouble());
        assertEquals(0.0375, type.required("spotHourly").asDouble());
    }
}
