package dev.bellows.pricing.importer;

import static dev.bellows.pricing.importer.AwsFiles.TYPES;
import static dev.bellows.pricing.importer.AwsFiles.job;
import static dev.bellows.pricing.importer.AwsFiles.offer;
import static dev.bellows.pricing.importer.AwsFiles.product;
import static dev.bellows.pricing.importer.AwsFiles.read;
import static dev.bellows.pricing.importer.AwsFiles.rows;
import static dev.bellows.pricing.importer.AwsFiles.spot;
import static dev.bellows.pricing.importer.AwsFiles.term;
import static dev.bellows.pricing.importer.AwsFiles.terms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for AWS, on small files. */
class AwsImportTest {
    private static final String DAY = "2025-03-01";
    private static final List<String> PLAIN = List.of("m5.large,us-east-1,2,8,0,,amd64,,0.1,,USD,2025-03-01");
    private static final String ITEM = "{'product': " + product("A") + ", 'terms': {'OnDemand': " + term("A", "0.1")
            + "}, 'publicationDate': '2025-03-01T10:00:00Z'}";
    private static final String ENCODED = "'" + ITEM.replace("'", "\\'") + "'";
    private static final String SPOT_FEED = """
            {'vers': 0.01, 'config': {'regions': [{'region': 'us-east-1', 'instanceTypes': [{'sizes': [
              {'size': 'm5.large', 'valueColumns': [{'name': 'mswin', 'prices': {'USD': '0.01'}},
                                                    {'name': 'linux', 'prices': {'USD': '0.07'}}]},
              {'size': 'm1.small', 'valueColumns': [{'name': 'linux', 'prices': {'USD': 'N/A*'}}]}]}]}]}}""";
    private static final String HISTORY = Stream.of(
                    spot("us-east-1a", "Linux/UNIX", "0.9", "2025-02-02T01:00:00+02:00"),
                    spot("us-east-1a", "Linux/UNIX (Amazon VPC)", "0.03", "2025-02-01T23:30:00.000Z"),
                    spot("us-east-1b", "Linux/UNIX", "0.05", "2025-01-15 00:00:00+00:00"),
                    spot("us-east-1c", "SUSE Linux", "0.9", "2025-02-03T00:00:00Z"),
                    spot("us-east-1-nyc-1a", "Linux/UNIX", "0.9", "2025-02-03T00:00:00Z"))
            .collect(Collectors.joining(", ", "{'SpotPriceHistory': [", "]}"));

    static Stream<String> formsOfOnePrice() {
        String date = "'publicationDate': '2025-03-01T10:00:00Z'";
        return Stream.of(
                offer(DAY, "0.1000000000"),
                "{" + date + ", " + terms("0.1") + ", 'products': {'A': " + product("A") + "}}",
                offer(DAY, "0.1", "capacitystatus=", "marketoption=", "regionCode=", "productFamily="),
                ITEM,
                "[" + ITEM + "]",
                "[" + ENCODED + "]",
                ENCODED + "\n" + ENCODED,
                "{'FormatVersion': 'aws_v1', 'PriceList': [" + ENCODED + "]}",
                "{'PriceList': [" + ITEM + "], 'NextToken': null}",
                "{'PriceList': [], 'NextToken': 'x'}\n{'PriceList': [" + ENCODED + "]}");
    }

    @ParameterizedTest
    @MethodSource("formsOfOnePrice")
    void everyFormOfAPriceListGivesTheSameRow(String file) {
        ImportResult result = read(file);
        assertEquals(PLAIN, rows(result));
        assertEquals(List.of(), result.warnings());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            productFamily=Dedicated Host | not a machine (disks, traffic, hosts)
            instanceType= | not a machine (disks, traffic, hosts)
            operatingSystem=Ubuntu Pro | not plain Linux
            tenancy=Dedicated | dedicated hardware
            preInstalledSw=SQL Web | with licensed software
            capacitystatus=UnusedCapacityReservation | capacity reservation
            marketoption=CapacityBlock | capacity block or another market
            operation=RunInstances:0010 | with a licence or of another market
            locationType=AWS Local Zone | in a Local Zone that the file gives no code for
            locationType=AWS Outposts | in neither a region nor a Local Zone, as on Outposts
            """)
    void saysWhyAProductIsDropped(String change, String why) {
        ImportResult result = read(offer(DAY, "0.1", change));
        assertEquals(List.of(), rows(result));
        assertEquals(Map.of(why, 1L), result.dropped());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            memory=1,952 Gib | us-east-1,2,1952,0,,amd64
            memory=0.613 GiB | us-east-1,2,0.613,0,,amd64
            memory=NA;vcpu= | us-east-1,,,0,,amd64
            physicalProcessor=AWS Graviton3 Processor | us-east-1,2,8,0,,arm64
            physicalProcessor=Variable | us-east-1,2,8,0,,
            physicalProcessor=Variable;processorArchitecture=32-bit or 64-bit | us-east-1,2,8,0,,amd64
            instanceFamily=GPU instance | us-east-1,2,8,,,amd64
            instanceFamily=GPU instance;gpu=0.125 | us-east-1,2,8,1,,amd64
            instanceFamily=Machine Learning ASIC Instances;gpu=4 | us-east-1,2,8,0,,amd64
            productFamily=Compute Instance (bare metal) | us-east-1,2,8,0,,amd64
            regionCode=;location=EU (Frankfurt) | eu-central-1,2,8,0,,amd64
            regionCode=;location=Europe (Zurich) | eu-central-2,2,8,0,,amd64
            regionCode=;location=South America (São Paulo) | sa-east-1,2,8,0,,amd64
            regionCode=;location=AWS GovCloud (US) | us-gov-west-1,2,8,0,,amd64
            """)
    void readsTheShapeAndRegionOfAProduct(String changes, String cells) {
        assertEquals(
                List.of("m5.large," + cells + ",,0.1,,USD,2025-03-01"),
                rows(read(offer(DAY, "0.1", changes.split(";", -1)))));
    }

    @Test
    void namesALocationThatItDoesNotKnow() {
        ImportResult result = read(offer(DAY, "0.1", "regionCode=", "location=Moon (Far Side)"));
        assertEquals(List.of(), rows(result));
        assertTrue(result.warnings().get(0).startsWith("no region is known for \"Moon (Far Side)\""));
    }

    @Test
    void aPriceOfZeroIsNoPrice() {
        assertEquals(List.of("m5.large,us-east-1,2,8,0,,amd64,,,,,"), rows(read(offer(DAY, "0.0000000000"))));
    }

    @Test
    void theNewerListWinsAndOfTwoAsNewTheLowerPrice() {
        ImportResult newer = read(offer("2024-01-01", "0.05"), offer(DAY, "0.1"));
        assertEquals(PLAIN, rows(newer));
        assertEquals(List.of(), newer.warnings());
        ImportResult tied = read(offer(DAY, "0.2"), offer(DAY, "0.1"));
        assertEquals(PLAIN, rows(tied));
        assertTrue(tied.warnings().get(0).contains("m5.large in us-east-1; the lowest is kept"));
    }

    @Test
    void spotIsTheMeanOfEachZonesNewestAndBeatsTheFeed() {
        assertEquals(List.of("m5.large,us-east-1,,,,,,,,0.04,USD,2025-02-01"), rows(read(HISTORY, SPOT_FEED)));
        assertEquals(List.of("m5.large,us-east-1,,,,,,,,0.07,USD,"), rows(read(SPOT_FEED)));
    }

    @Test
    void aGivenDayDatesOnlyUndatedPrices() {
        LocalDate day = LocalDate.of(2026, 1, 2);
        assertEquals(
                Optional.of("2026-01-02"),
                job(SPOT_FEED).asOf(day).run().catalog().asOf());
        assertEquals(PLAIN, rows(job(ITEM).asOf(day).run()));
        assertEquals(Optional.empty(), job(TYPES).asOf(day).run().catalog().asOf());
    }

    @Test
    void aRegionKeepsOneCurrency() {
        ImportResult result = read(offer(DAY, "0.7").replace("USD", "CNY"), SPOT_FEED);
        assertEquals(List.of("m5.large,us-east-1,2,8,0,,amd64,,0.7,,CNY,2025-03-01"), rows(result));
        assertTrue(result.warnings().get(0).startsWith("a region has one currency"));
        assertEquals(
                Optional.of("CNY"),
                read(spot("cn-north-1a", "Linux/UNIX", "0.3", DAY + "T00:00:00Z"))
                        .catalog()
                        .currency());
    }

    @Test
    void aShapeJoinsEveryRegion() {
        String ireland = offer(DAY, "0.2", "regionCode=eu-west-1");
        assertEquals(
                List.of(
                        "m5.large,eu-west-1,2,8,0,,amd64,29,0.2,,USD,2025-03-01",
                        "m5.large,us-east-1,2,8,0,,amd64,29,,0.04,USD,2025-02-01"),
                rows(read(HISTORY, TYPES, ireland)));
        assertEquals(List.of("m5.large,,2,8,0,,amd64,29,,,,"), rows(read(TYPES)));
        assertEquals(
                List.of("m5.large,eu-west-1,2,8,0,,amd64,29,,,,"),
                rows(job(TYPES, HISTORY).region("EU-West-1").run()));
    }

    @Test
    void namesTheRegionsThereAreWhenTheOneAskedForIsNot() {
        ImportResult result = job(ITEM).region("us-east1").run();
        assertEquals(Map.of("another region", 1L), result.dropped());
        assertEquals(List.of("the files hold nothing of the region us-east1; they have us-east-1"), result.warnings());
    }

    @Test
    void countsGpuSlicesAndOnlyTheDefaultNetworkCard() {
        assertEquals(List.of("g0.large,,,1.5,1,L4,arm64,20,,,,"), rows(read("""
                [{'InstanceType': 'g0.large', 'MemoryInfo': {'SizeInMiB': 1536},
                  'ProcessorInfo': {'SupportedArchitectures': ['arm64']},
                  'GpuInfo': {'Gpus': [{'Name': 'L4', 'Count': 0, 'LogicalGpuCount': 1}]},
                  'NetworkInfo': {'MaximumNetworkInterfaces': 9, 'Ipv4AddressesPerInterface': 10,
                    'DefaultNetworkCardIndex': 1, 'NetworkCards': [
                      {'NetworkCardIndex': 0, 'MaximumNetworkInterfaces': 7},
                      {'NetworkCardIndex': 1, 'MaximumNetworkInterfaces': 2}]}}]""")));
    }

    @Test
    void theOnDemandFeedIsHeldToLinux() {
        String feed = """
                {'regions': {'EU (Ireland)': {'x': {'Instance Type': 'm5.large', 'vCPU': '2', 'Memory': '8.0 GiB',
                  'price': '0.11', 'Operating System': 'Linux'}}},
                 'manifest': {'currencyCode': 'USD', 'hawkFilePublicationDate': '2025-03-01T10:00:00Z'}}""";
        assertEquals(List.of("m5.large,eu-west-1,2,8,,,,,0.11,,USD,2025-03-01"), rows(read(feed)));
        assertEquals(
                Map.of("not plain Linux", 1L),
                read(feed.replace("Linux", "Windows")).dropped());
    }

    @ParameterizedTest
    @ValueSource(strings = {"PriceList", "SpotPriceHistory", "InstanceTypes"})
    void warnsUntilTheLastPageOfTheSameFormatIsGiven(String list) {
        String first = "{'" + list + "': [], 'NextToken': 'abc'}";
        assertTrue(read(first, ITEM).warnings().get(0).startsWith("file1 points to a further page (NextToken)"));
        assertEquals(
                List.of(), read("{'" + list + "': [], 'NextToken': ''}", first).warnings());
    }

    @Property(seed = "3", tries = 40)
    void theOrderOfTheFilesMakesNoDifference(@ForAll long seed) {
        List<String> files = new ArrayList<>(List.of(
                ITEM,
                TYPES,
                TYPES.replace("8192", "8000"),
                HISTORY,
                SPOT_FEED,
                offer(DAY, "0.3", "memory=7 GiB"),
                offer("2020-01-01", "0.01"),
                offer(DAY, "0.2", "regionCode=eu-west-1", "instanceType=c5.large")));
        ImportResult expected = read(files.toArray(String[]::new));
        Collections.shuffle(files, new Random(seed));
        ImportResult shuffled = read(files.toArray(String[]::new));
        assertEquals(
                List.of(rows(expected), expected.kept(), expected.dropped(), expected.warnings()),
                List.of(rows(shuffled), shuffled.kept(), shuffled.dropped(), shuffled.warnings()));
    }
}
