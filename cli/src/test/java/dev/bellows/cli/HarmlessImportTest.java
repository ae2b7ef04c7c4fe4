package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which downloads may replace a catalogue. */
class HarmlessImportTest {
    private static final Path CASES =
            Path.of(System.getProperty("bellows.root"), "cli/src/test/resources/cases/clouds");
    private static final String OLD = "instanceType,onDemandHourly\nold,1\n";
    private static final String LACKS = "lacks pages";
    private static final String MIXES = "mixes pages";

    @TempDir
    Path folder;

    /** Each item is a size and a price, such as {@code A=1}. */
    private static String azure(String region, boolean last, String... items) {
        return Stream.of(items)
                .map(item -> item.split("="))
                .map(item -> "{'currencyCode':'USD','retailPrice':" + item[1] + ",'armRegionName':'" + region
                        + "','productName':'VM','skuName':'x','serviceName':'Virtual Machines','type':'Consumption',"
                        + "'unitOfMeasure':'1 Hour','armSkuName':'Standard_" + item[0] + "'}")
                .collect(Collectors.joining(
                        ",", "{'Items':[", "],'NextPageLink':" + (last ? "null}" : "'/" + region + "?$skip=1000'}")));
    }

    private static String gcp(String next, String day, String... ids) {
        return Stream.of(ids)
                .map(id -> "{'skuId':'" + id + "','description':'"
                        + (id.equals("d") ? "Micro Instance with burstable CPU" : "Nvidia L4 GPU")
                        + " running in Iowa','category':{'usageType':"
                        + "'OnDemand'},'serviceRegions':['us-central1'],'pricingInfo':[{'effectiveTime':'" + day
                        + "T00:00:00Z','pricingExpression':{'usageUnit':'h','tieredRates':[{'unitPrice':"
                        + "{'currencyCode':'USD','units':'1'}}]}}]}")
                .collect(Collectors.joining(",", "{'skus':[", "],'nextPageToken':'" + next + "'}"));
    }

    private static String spot(String next, String zone) {
        return "{'SpotPriceHistory':[{'AvailabilityZone':'" + zone + "','InstanceType':'m5.large','SpotPrice':'0.04',"
                + "'ProductDescription':'Linux/UNIX','Timestamp':'2025-03-01T00:00:00Z'}],'NextToken':'" + next + "'}";
    }

    static Stream<Arguments> faulty() {
        String first = azure("eastus", false, "A=1");
        String last = azure("eastus", true, "B=2");
        return Stream.of(
                arguments("azure", LACKS, List.of(first)),
                arguments("azure", LACKS, List.of(first, azure("westus", true, "B=2"))),
                arguments("azure", MIXES, List.of(first, last, azure("eastus", true, "C=3"))),
                arguments("azure", MIXES, List.of(first, azure("eastus", false, "C=3"), last)),
                arguments("azure", MIXES, List.of(last, azure("eastus", true, "B=3"))),
                arguments("azure", MIXES, List.of(first, azure("eastus", true, "A=1", "B=2"))),
                arguments("azure", "an empty list", List.of(first, last, "[]")),
                arguments("aws", LACKS, List.of(spot("more", "us-east-1a"), spot("", "eu-west-1a"))),
                arguments("aws", "holds no price", List.of("{'InstanceTypes':[{'InstanceType':'m5.large'}]}")),
                arguments("gcp", "only unit rates", List.of(gcp("", "2025-01-01", "a"))),
                arguments("gcp", LACKS, List.of(gcp("more", "2025-01-01", "a"))),
                arguments("gcp", MIXES, List.of(gcp("more", "2025-01-01", "a", "b"), gcp("", "2025-06-01", "c", "d"))),
                arguments(
                        "gcp",
                        MIXES,
                        List.of(
                                gcp("more", "2025-01-01", "a"),
                                gcp("", "2025-01-01", "b"),
                                gcp("", "2025-01-01", "c"))));
    }

    static Stream<Arguments> whole() {
        String first = azure("eastus", false, "A=1");
        String last = azure("eastus", true, "B=2");
        return Stream.of(
                arguments("azure", List.of(last, first)),
                arguments("azure", List.of(first, last, first, last)),
                arguments("azure", List.of(first, azure("eastus", true))),
                arguments("azure", List.of(first, last, azure("westus", true, "B=3"))),
                arguments("aws", List.of(spot("more", "us-east-1a"), spot("", "us-east-1b"), spot("", "eu-west-1a"))),
                arguments(
                        "gcp",
                        List.of(
                                gcp("more", "2025-01-01", "a", "b"),
                                gcp("", "2025-01-01", "c", "d"),
                                "{'name':'f1-micro','guestCpus':1,'memoryMb':614}")));
    }

    private Run importing(String cloud, List<String> pages, Path out) throws IOException {
        List<String> args = new ArrayList<>(List.of("pricing", "import", cloud, "--out", out.toString()));
        for (String page : pages) {
            args.add(Files.writeString(folder.resolve(args.size() + ".json"), page.replace('\'', '"'))
                    .toString());
        }
        return Run.bellows(args.toArray(String[]::new));
    }

    @ParameterizedTest(name = "{index}: {0} {1}")
    @MethodSource("faulty")
    void aFaultyDownloadGoesOnlyToANewFile(String cloud, String fault, List<String> pages) throws IOException {
        Path out = Files.writeString(folder.resolve("prices.csv"), OLD);

        Run run = importing(cloud, pages, out);

        assertEquals(2, run.code());
        assertTrue(run.err().contains(fault), run.err());
        assertEquals(OLD, Files.readString(out));
        assertEquals(0, importing(cloud, pages, folder.resolve("new.csv")).code());
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("whole")
    void aWholeDownloadReplacesTheCatalogue(String cloud, List<String> pages) throws IOException {
        Path out = Files.writeString(folder.resolve("prices.csv"), OLD);

        Run run = importing(cloud, pages, out);

        assertEquals(0, run.code(), run.err());
        assertNotEquals(OLD, Files.readString(out));
    }

    @Test
    void ratesAloneRenewRatesAlone() throws IOException {
        List<String> skus = List.of(gcp("", "2025-01-01", "a"));
        Path out = folder.resolve("rates.csv");
        importing("gcp", skus, out);

        assertEquals(0, importing("gcp", skus, out).code());
    }

    /** Today's spot prices lie over the built-in catalogue, and the zone where they are lowest gets the nodes. */
    @Test
    void spotPricesByZone() throws IOException {
        Path home = CASES.resolve("spot-prices-by-zone");
        importing("aws", List.of(Files.readString(home.resolve("spot.json"))), folder.resolve("spot.csv"));
        Path input = Files.copy(home.resolve("input.yaml"), folder.resolve("input.yaml"));

        CaseAnswer answer = new CaseAnswer(
                Run.bellows("plan", input.toString(), "-o", "json").json());

        assertEquals(15, answer.added("general-b"));
        assertEquals(0.75, answer.number("/cost/hourlyAfter"), 1e-9);
        assertEquals(0.192, answer.price("on-demand"), 1e-9);
    }

    @Test
    void importOfHalfThePages() throws IOException {
        Path home = CASES.resolve("import-of-half-the-pages");
        Path out = Files.copy(home.resolve("prices.csv"), folder.resolve("prices.csv"));

        assertEquals(
                2,
                importing("azure", List.of(Files.readString(home.resolve("page1.json"))), out)
                        .code());
        assertTrue(Files.readString(out).contains("Standard_D4s_v5"));
    }

    @Test
    void azurePriceNotYetInForce() {
        String home = "clouds/azure-price-not-yet-in-force";
        String command = "pricing import azure retail.json";

        assertEquals(0.115, CaseAnswer.of(home, command).number("/types/0/onDemandHourly"));
        assertEquals(0.23, CaseAnswer.of(home, command + " --as-of 2099-01-01").number("/types/0/onDemandHourly"));
    }
}
