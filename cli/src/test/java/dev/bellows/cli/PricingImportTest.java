package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code bellows pricing import}, as a user runs it. */
class PricingImportTest {
    private static final String SPOT = """
            {"SpotPriceHistory": [
              {"AvailabilityZone": "eu-west-1a", "InstanceType": "m5.large", "ProductDescription": "Linux/UNIX",
               "SpotPrice": "0.04", "Timestamp": "2025-03-01T00:00:00Z"},
              {"AvailabilityZone": "eu-west-1a", "InstanceType": "m5.large", "ProductDescription": "Windows",
               "SpotPrice": "0.09", "Timestamp": "2025-03-01T00:00:00Z"}], "NextToken": "more"}
            """;
    private static final String ROW = "\nm5.large,eu-west-1,eu-west-1a,,,,,,,,0.04,USD,2025-03-01";

    @TempDir
    Path folder;

    private static Run run(Environment environment, String input, String... options) {
        return Run.of(
                environment,
                input,
                Stream.concat(Stream.of("pricing", "import", "aws", "-"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static Run run(String input, String... options) {
        return run(new Environment(Map.of(), false), input, options);
    }

    @Test
    void theCatalogueGoesToStandardOutputAndTheAccountToStandardError() {
        Run run = run(SPOT);
        assertEquals(0, run.code());
        assertTrue(run.out().startsWith("instanceType,region,") && run.out().contains(ROW), run.out());
        assertEquals("""
                read: standard input (spot price history)
                kept: 1 record
                  1  spot price of a zone
                dropped: 1 record
                  1  not plain Linux
                warning: standard input points to a further page (NextToken), and no last page of spot price history\
                 was given; the catalogue may lack machine types or prices
                catalogue: 1 machine type in eu-west-1, with prices for 1 zone, as of 2025-03-01
                  0 with an on-demand price, 1 with a spot price, 0 with cpu and memory
                """, run.err());
        assertEquals(run, run(SPOT, "--out", "/dev/stdout"));
    }

    @Test
    void jsonHasTheAccountAndTheRowsWhileTheFileStaysCsv() throws IOException {
        Path out = folder.resolve("prices.csv");
        JsonNode json = run(SPOT, "-o", "json", "--out", out.toString()).json();
        assertEquals(0.04, json.at("/types/0/spotHourly").asDouble());
        assertTrue(json.at("/types/0/cpu").isNull());
        assertEquals(1, json.at("/dropped/not plain Linux").asInt());
        assertEquals("spot price history", json.at("/files/0/formats/0").asString());
        assertEquals(run(SPOT).out(), Files.readString(out));
        assertEquals(json, run(SPOT, "-o", "json").json());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"SpotPriceHistory": [ | standard input:1: ends too early
            {"InstanceTypes": []} | no machine type was found in the files
            {"products": {"A": {}}} | the most common reason to drop a record was: not a machine
            """)
    void aFailedImportLeavesTheFileAsItWas(String input, String message) throws IOException {
        Path out = Files.writeString(folder.resolve("prices.csv"), "old");
        Run run = run(input, "--out", out.toString());
        assertEquals(2, run.code());
        assertTrue(run.err().contains(message), run.err());
        assertEquals("old", Files.readString(out));
    }

    @Test
    void refusesMistakesOnTheCommandLine() throws IOException {
        String file = Files.writeString(folder.resolve("spot.json"), SPOT).toString();
        Run.bellows("pricing", "import", file, file).assertRefused("the cloud comes first");
        Run.bellows("pricing", "import", "aws").assertRefused("FILE");
        Run.bellows("pricing", "import", "aws", file, "--out", file).assertRefused("is also an input");
        Run.bellows("pricing", "import", "aws", file + "x").assertRefused("no such file");
        run(SPOT, "--as-of", "1/2/2026").assertRefused("--as-of takes a day");
        run(SPOT, "--region", " ").assertRefused("--region is empty");
        run(SPOT, "--out", folder.toString()).assertRefused("it is a folder");
        run(SPOT, "--out", folder + "/none/prices.csv").assertRefused("there is no folder");
    }

    @Test
    void progressIsDrawnAndWipedOnlyIfStandardErrorIsATerminal() {
        Run plain = run(new Environment(Map.of(), true, false), SPOT);
        assertFalse(plain.err().contains("\r"));
        Run drawn = run(new Environment(Map.of(), false, true), SPOT);
        assertTrue(drawn.err().startsWith("\rreading 0 MB\r"), drawn.err());
        assertTrue(drawn.err().endsWith("\r            \r" + plain.err()), drawn.err());
        assertEquals(plain.out(), drawn.out());
    }

    @Test
    void aKnownTotalGetsABar() {
        var err = new ByteArrayOutputStream();
        Streams streams =
                new Streams(Run.bytes(""), OutputStream.nullOutputStream(), err, new Environment(Map.of(), true));
        new ProgressBar(streams, "reading").update(1, OptionalLong.of(3), () -> "1 of 3");
        assertEquals("\rreading [##########--------------------] 33%  1 of 3", err.toString(StandardCharsets.UTF_8));
    }

    @Test
    void theHelpShowsHowToDownloadForEachCloud() {
        Run help = Run.bellows("pricing", "import", "--help");
        help.assertSays("--start-time \"$(date -u +%FT%TZ)\"");
        help.assertSays("\"\\$filter=serviceName eq 'Virtual Machines'");
        help.assertSays("gcloud compute machine-types list");
    }
}
