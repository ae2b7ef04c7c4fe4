package dev.bellows.pricing.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Offers of 40 to 55 MB import in a heap that could not hold their bytes. */
class StreamingTest {
    @ParameterizedTest
    @ValueSource(strings = {"products first", "terms first", "CSV"})
    void importsInASmallHeap(String form) throws IOException, InterruptedException {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx24m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeOffer.class.getName(),
                        form)
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, java.waitFor(), output);
        assertEquals(
                LargeOffer.PRODUCTS / 100,
                output.lines().filter(row -> row.contains(".large,us-east-1,")).count());
        assertTrue(output.lines().anyMatch(row -> row.startsWith("m59900.large,") && row.contains(",1.599,")));
    }
}
