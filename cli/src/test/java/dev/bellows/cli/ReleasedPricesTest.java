package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenarios that release 0.1.0 read, and a catalogue that it wrote, give the costs that they gave there. */
class ReleasedPricesTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            own-catalog.yaml | 1.02648 | the catalogue prices.csv
            built-in.yaml | 1.02648 | the built-in aws catalogue
            gce.yaml | 1.0376035555555556 | the pricing model gce
            """)
    void opensUnchanged(String file, double hourly, String source) {
        CaseAnswer answer = CaseAnswer.of("released", "plan " + file);

        assertEquals(hourly, answer.number("/cost/hourlyAfter"), 1e-9);
        assertEquals(source, answer.json().requiredAt("/pricing/source").asString());
    }
}
