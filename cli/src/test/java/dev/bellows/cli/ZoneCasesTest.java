package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prices that belong to a zone or a region, and the words of a catalogue. */
class ZoneCasesTest {
    private static final String WEB = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 2
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writePrices() throws IOException {
        Files.writeString(folder.resolve("prices.csv"), """
                instanceType,region,zone,cpu,memoryGiB,onDemandHourly,spotHourly
                box,us-east-1,,4,16,1,
                box,us-east-1,us-east-1a,,,,0.6
                box,us-east-1,us-east-1b,,,,0.2
                box,us-east-1,us-east-1-bos-1,,,1.5,
                box,us-west-2,,4,16,2,
                bargain,us-west-2,,4,16,0.5,
                gift,eu-north-1,,4,16,0.00,
                """);
    }

    private Run run(String command, String groups, String objects, String... options) throws IOException {
        Path input = Files.writeString(folder.resolve("input.yaml"), """
                apiVersion: bellows.dev/v1
                kind: Scenario
                spec:
                  pricing: {catalog: prices.csv}
                  nodeGroups: [%s]
                ---
                %s""".formatted(groups, objects));
        return Run.bellows(Stream.concat(Stream.of(command, input.toString(), "-o", "json"), Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void groupsInTwoRegions() {
        CaseAnswer answer = CaseAnswer.of("clouds/groups-in-two-regions", "plan input.yaml");

        answer.assertGrows(8);
        assertEquals(8, answer.added("large-hel"));
        assertEquals(0.2184, answer.number("/cost/hourlyAfter"), 1e-9);
    }

    @Test
    void localZone() {
        assertTrue(CaseAnswer.of("clouds/local-zone", "plan cluster.yaml")
                .json()
                .requiredAt("/cost/hourlyBefore")
                .isNull());
    }

    @Test
    void catalogueSaysX86() {
        CaseAnswer answer = CaseAnswer.of("clouds/catalogue-says-x86", "plan input.yaml");

        answer.assertGrows(answer.added("x"));
        assertTrue(answer.added() > 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spot: true, zone: us-east-1b                             | 0.6
            spot: true, zones: [us-east-1a, us-east-1b]              | 1.4
            spot: true, zones: [us-east-1a, us-east-1b], discount: 0.5 | 0.7
            zones: [us-east-1a, us-east-1-bos-1a]                    | 3.5
            zones: [us-east-1a, us-west-2a]                          | 4
            spot: true, labels: {topology.kubernetes.io/region: us-east-1} | 1.2
            """)
    void aGroupPaysForWhereItsNodesAre(String fields, double hourly) throws IOException {
        Run plan = run("plan", "{name: g, instanceType: box, size: 3, " + fields + "}", WEB);

        new CaseAnswer(plan.json()).assertCosts(hourly);
    }

    @ParameterizedTest
    @CsvSource({"us-east-1b, 0.2", "us-east-1a, 0.6"})
    void aNodeOutsideItsGroupsZonesPaysForItsOwn(String zone, double hourly) throws IOException {
        Run plan =
                run("plan", "{name: g, instanceType: box, spot: true, zone: us-east-1a, nodes: [first]}", """
                apiVersion: v1
                kind: Node
                metadata: {name: first, labels: {node.kubernetes.io/instance-type: box, topology.kubernetes.io/zone: %s}}
                status: {capacity: {cpu: 4, memory: 16Gi, pods: 110}, conditions: [{type: Ready, status: "True"}]}
                """.formatted(
                                zone));

        new CaseAnswer(plan.json()).assertCosts(hourly);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            instanceType: box, spot: true, zones: [us-east-1a, us-east-1c] | no spot price for box in us-east-1c
            instanceType: box, zone: us-east-1-nyc-1a                      | us-east-1-nyc-1a is a Local Zone
            instanceType: gift, zone: eu-north-1a                          | a price of 0 is taken to mean free for gift
            """)
    void saysWhatIsOddAboutAPrice(String fields, String warning) throws IOException {
        String said = run("plan", "{name: g, " + fields + "}", WEB).json().toString();

        assertTrue(said.contains(warning), said);
    }

    @Test
    void aRegionWithoutPricesLeavesTheOthersTheirs() throws IOException {
        Run plan = run(
                "plan",
                "{name: far, instanceType: box, zone: sa-east-1a}, {name: near, instanceType: box, zone: us-west-2a}",
                WEB);

        assertEquals(2, new CaseAnswer(plan.json()).price("near"));
    }

    @Test
    void optimizeFindsATypeThatOnlyTheSecondRegionHas() throws IOException {
        Path recommended = folder.resolve("recommended.yaml");
        run(
                "optimize",
                "{name: east, instanceType: box, zone: us-east-1a},"
                        + " {name: west, instanceType: box, labels: {topology.kubernetes.io/region: us-west-2}}",
                WEB,
                "--catalog",
                "--out",
                recommended.toString());

        CaseAnswer replanned = new CaseAnswer(
                Run.bellows("plan", recommended.toString(), "-o", "json").json());
        assertEquals(1, replanned.number("/cost/hourlyAfter"), 1e-9);
    }

    @Test
    void listsThePricesOfAZoneWithTheirShapes() {
        String prices = folder.resolve("prices.csv").toString();

        assertEquals(List.of("us-east-1b 0.2", "us-east-1a 0.6"), spotPrices("--catalog", prices, "--cpu", "4"));
        assertEquals(List.of("us-east-1a 0.6"), spotPrices("--catalog", prices, "--zone", "us-east-1a"));
    }

    private static List<String> spotPrices(String... options) {
        String[] args = Stream.concat(
                        Stream.of("pricing list --spot --sort spot -o json".split(" ")), Stream.of(options))
                .toArray(String[]::new);
        return new CaseAnswer(Run.bellows(args).json())
                .all("types")
                .map(type -> type.get("zone").asString() + " "
                        + type.get("spotHourly").asDouble())
                .toList();
    }
}
