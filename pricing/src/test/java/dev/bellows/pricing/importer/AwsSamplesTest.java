package dev.bellows.pricing.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real downloads, which are other people's and so not in the repository. */
class AwsSamplesTest {
    private static final Path FOLDER = Path.of(System.getProperty("bellows.root"), "../shared/data/pricing/aws");
    private static final Map<String, ImportResult> IMPORTED = new HashMap<>();

    /** Imports the files whose names start so. */
    private static ImportResult imported(String starts) throws IOException {
        assumeTrue(Files.isDirectory(FOLDER), "the samples are absent");
        if (!IMPORTED.containsKey(starts)) {
            PriceImport job = PriceImport.of(Cloud.AWS);
            try (Stream<Path> files = Files.list(FOLDER)) {
                files.filter(file -> Stream.of(starts.split(" "))
                                .anyMatch(file.toFile().getName()::startsWith))
                        .forEach(job::file);
            }
            IMPORTED.put(starts, job.run());
        }
        return Objects.requireNonNull(IMPORTED.get(starts));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            offer-us-east-1-p4d | p4d.24xlarge,us-east-1,96,1152,8,,amd64,,32.7726,,USD,2024-05-28
            offer-us-east-1-m5 | m5.large,us-east-1,2,8,0,,amd64,,0.096,,USD,
            offer-eu-west-1 | c1.medium,eu-west-1,2,1.7,0,,amd64,,0.148,,USD,
            offer-eu-west-1 | c3.2xlarge,eu-west-1,8,15,0,,amd64,,0.478,,USD,
            offer-eu-west-1 | c4.large,eu-west-1,2,3.75,0,,amd64,,0.113,,USD,
            offer-eu-west-1 | g2.2xlarge,eu-west-1,8,15,1,,amd64,,0.702,,USD,
            offer-eu-west-1 | m4.large,eu-west-1,2,8,0,,amd64,,0.111,,USD,
            offer-eu-west-1 | t2.nano,eu-west-1,1,0.5,0,,amd64,,0.0063,,USD,
            offer-eu-west-1 | x1.32xlarge,eu-west-1,128,1952,0,,amd64,,16.006,,USD,
            get-products-a1 | a1.large,us-east-1,2,4,0,,arm64,,0.051,,USD,2022-
            get-products-one | m5.large,us-east-1,2,8,0,,amd64,,0.096,,USD,2021-
            spot-price | m5.large,us-east-1,,,,,,,,0.04122,USD,2021-02-09
            describe-instance-types-25 | a1.large,,2,4,0,,arm64,29,,,,
            describe-instance-types-25 | c1.medium,,2,1.69921875,0,,amd64,12,,,,
            describe-instance-types-25 | c5.24xlarge,,96,192,0,,amd64,737,,,,
            describe-instance-types-picked | a1.large,,2,4,0,,arm64,29,,,,
            describe-instance-types-picked | m5.large,,2,8,0,,amd64,29,,,,
            describe-instance-types-picked | t3.medium,,2,4,0,,amd64,17,,,,
            describe-instance-types-picked | m7g.xlarge,,4,16,0,,arm64,58,,,,
            describe-instance-types-picked | g4dn.12xlarge,,48,192,4,T4,amd64,234,,,,
            describe-instance-types-picked | g4ad.xlarge,,4,16,1,Radeon Pro V520,amd64,8,,,,
            describe-instance-types-picked | g6f.large,,2,8,1,L4,amd64,20,,,,
            describe-instance-types-picked | p4d.24xlarge,,96,1152,8,A100,amd64,737,,,,
            describe-instance-types-picked | p5.48xlarge,,192,2048,8,H100,amd64,100,,,,
            website | m5.large,us-east-1,2,8,0,,,,0.096,0.0416,USD,2026-08-06
            website | t3.medium,us-east-1,2,4,0,,,,0.0416,0.0171,USD,2026-08-06
            website | m7g.xlarge,us-east-1,4,16,0,,,,0.1632,0.087,USD,2026-08-06
            website | c7i.2xlarge,us-east-1,8,16,0,,,,0.357,0.1367,USD,2026-08-06
            website | g4dn.xlarge,us-east-1,4,16,,,,,0.526,0.3206,USD,2026-08-06
            """)
    void givesTheRow(String files, String row) throws IOException {
        String key = row.substring(0, row.indexOf(',', row.indexOf(',') + 1) + 1);
        String found = AwsFiles.rows(imported(files)).stream()
                .filter(line -> line.startsWith(key))
                .collect(Collectors.joining("\n"));
        assertTrue(found.startsWith(row), found);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "offer-us-east-1-m5, 1, 3",
        "offer-cn, 0, 1",
        "offer-global, 0, 44",
        "offer-eu-west-1, 74, 17",
        "spot-price, 1, 245",
        "describe-instance-types-25, 25, 0",
        "describe-instance-types-picked, 34, 0",
        "website-ondemand, 1322, 0"
    })
    void accountsForEveryRecord(String files, int types, long dropped) throws IOException {
        ImportResult result = imported(files);
        assertEquals(types, result.catalog().acrossZones().types().size());
        assertEquals(
                dropped,
                result.dropped().values().stream().mapToLong(Long::longValue).sum());
    }

    @Test
    void takesNothingFromACapacityBlockOrAReservation() throws IOException {
        assertEquals(1, imported("offer-us-east-1-p4d").catalog().types().size());
        assertEquals(30L, imported("offer-global").dropped().get("reserved term"));
    }

    @Test
    void theFeedsAndShapesGiveTheBuiltInCatalogue() throws IOException {
        Catalog joined =
                imported("website describe-instance-types-picked").catalog().inRegion("us-east-1");
        // The other types' on-demand prices are from older sources.
        List<MachineType> ofTheFeeds = Catalog.builtIn(Cloud.AWS).types().stream()
                .filter(type -> type.onDemandHourly().isPresent()
                        && type.asOf().orElseThrow().equals("2026-08"))
                .toList();
        assertEquals(1322, ofTheFeeds.size());
        for (MachineType builtIn : ofTheFeeds) {
            MachineType type = joined.find(builtIn.name()).orElseThrow();
            assertEquals(
                    builtIn.onDemandHourly().orElse(-1), type.onDemandHourly().orElse(-1), 1e-6, type.name());
            assertEquals(builtIn.spotHourly(), type.spotHourly(), type.name());
            assertTrue(type.gpus().isEmpty() || type.gpus().equals(builtIn.gpus()), type.name());
            if (type.maxPods().isPresent()) {
                assertEquals(builtIn.shape(), type.shape());
            }
        }
    }
}
