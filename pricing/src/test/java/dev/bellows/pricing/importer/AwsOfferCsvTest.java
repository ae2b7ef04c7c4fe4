package dev.bellows.pricing.importer;

import static dev.bellows.pricing.importer.AwsFiles.read;
import static dev.bellows.pricing.importer.AwsFiles.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.CatalogException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The offer CSV, as downloaded and as spreadsheets save it. */
class AwsOfferCsvTest {
    static final String CSV = """
            'FormatVersion','v1.0'
            'Publication Date','2025-03-01T10:00:00Z'
            SKU,TermType,Unit,PricePerUnit,Currency,Instance Type,Operating System,Tenancy,operation,Location Type,Location,vCPU,Memory
            A,Reserved,Hrs,0.01,USD,m5.large,Linux,Shared,RunInstances,AWS Region,EU (Ireland),2,8 GiB
            A,OnDemand,Hrs,0.125,USD,m5.large,Linux,Shared,RunInstances,AWS Region,EU (Ireland),2,'8 GiB'
            B,OnDemand,Hrs,0.05,USD,m5.large,Windows,Shared,RunInstances:0002,AWS Region,EU (Ireland),2,8 GiB
            """;
    static final List<String> ROWS = List.of("m5.large,eu-west-1,2,8,,,,,0.125,,USD,2025-03-01");

    static Stream<String> spellings() {
        return Stream.of(
                CSV,
                "\ufeff" + CSV.replace("\n", "\r\n"),
                "sep=;\n" + CSV.replace(',', ';').replace("0.", "0,"),
                CSV.replace(',', '\t'),
                CSV.replace("TermType,Unit,PricePerUnit", "TERM TYPE, unit ,price_per_unit"),
                "Prices for 2025\n\n" + CSV.replace("\n", ",,\n,,,\n"),
                CSV.strip(),
                CSV + CSV.replace("SKU,", "SKU,Extra,").replace("A,", "A,x,").replace("B,", "B,x,"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsTheSame(String file) {
        assertEquals(ROWS, rows(read(file)));
    }

    @Test
    void aRespeltDateIsNotGuessed() {
        ImportResult result = read(CSV.replace("2025-03-01T10:00:00Z", "01/03/2025"));
        assertEquals(Optional.empty(), result.catalog().asOf());
        assertTrue(result.warnings().get(0).endsWith("its prices are kept without a date"));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(CSV.substring(0, CSV.length() - 20), "file1:6: ends too early"),
                Arguments.of(CSV + "C,'OnDem", "file1:7: ends too early"),
                Arguments.of(CSV.replace("0.125", "0,125"), "file1:5: has 14 cells where the header has 13"),
                Arguments.of(CSV.replace("0.125", "'1,250'"), "file1:5: PricePerUnit: 1,250 may have a decimal comma"),
                Arguments.of(CSV.replace("0.125", "1.250.000"), "file1:5: PricePerUnit: should be a number"),
                Arguments.of(CSV.replace("USD", "USD."), "file1:5: Currency: should be a currency code"),
                Arguments.of(CSV.replace("Tenancy", "Other"), "file1:3: has no column Tenancy"),
                Arguments.of(CSV.replace("vCPU", "Unit"), "file1:3: has the column Unit twice"),
                Arguments.of(CSV + "'" + "x".repeat(4_100_000), "file1:7: has a row of more than"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void refuses(String file, String message) {
        String said = String.valueOf(
                assertThrows(CatalogException.class, () -> read(file)).getMessage());
        assertTrue(said.startsWith(message), said);
    }
}
