package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Builds the importer that docs/reference/more-clouds.md shows, and uses it as the page does. */
class ImporterPluginTest {
    @TempDir
    static Path folder;

    private static String jar;

    @BeforeAll
    static void buildTheJar() throws IOException {
        jar = DocsPlugin.build("docs/reference/more-clouds.md", folder);
    }

    @Test
    void filesAreUnpackedAndTheOptionsApplied() throws IOException {
        Path list = folder.resolve("list.txt.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(list))) {
            out.write("small north 2 4 5\nsmall south 2 4 6\n".getBytes(StandardCharsets.UTF_8));
        }
        JsonNode answer = Run.bellows(
                        "pricing",
                        "import",
                        "ACME",
                        list.toString(),
                        "--plugin",
                        jar,
                        "--region=south",
                        "--as-of=2026-08-01",
                        "-o=json")
                .json();
        assertEquals("acme", answer.at("/cloud").asString());
        assertEquals(1, answer.at("/types").size());
        assertEquals(0.06, answer.at("/types/0/onDemandHourly").asDouble());
        assertEquals("2026-08-01", answer.at("/types/0/asOf").asString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            small north                        | list.txt: a line should have five words
            small north two 4 5                | list.txt: the importer "acme" failed
            small north 2 4 5;small north 2 4 6 | the importer "acme" failed
            ''                                 | is empty
            """)
    void aFailureLeavesTheCatalogue(String lines, String message) throws IOException {
        Path list = Files.writeString(folder.resolve("list.txt"), lines.replace(';', '\n'));
        Path out = Files.writeString(folder.resolve("prices.csv"), "old");
        Run.bellows("pricing", "import", "acme", list.toString(), "--plugin", jar, "--out", out.toString())
                .assertRefused(message);
        assertEquals("old", Files.readString(out));
    }

    @Test
    void anUnknownCloudIsPointedToTheCsvFormat() {
        Run run = Run.bellows("pricing", "import", "acme", "list.txt");
        run.assertRefused("aws, azure, digitalocean, gcp, hetzner");
        run.assertRefused("CSV file with the columns instanceType,cpu,memoryGiB,onDemandHourly");
    }
}
