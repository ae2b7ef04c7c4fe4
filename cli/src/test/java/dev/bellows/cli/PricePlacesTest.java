package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Where a dump's nodes are decides their prices. */
class PricePlacesTest {
    @TempDir
    Path folder;

    private static String spotNode(String name, String pool, String place) {
        return """
                ---
                {apiVersion: v1, kind: Node, status: {capacity: {cpu: 4, memory: 16Gi}}, metadata: {name: %s, labels: {
                  eks.amazonaws.com/nodegroup: %s, eks.amazonaws.com/capacityType: SPOT,
                  node.kubernetes.io/instance-type: m5.xlarge, %s}}}
                """.formatted(name, pool, place);
    }

    private static String inZone(String zone, String id) {
        return "topology.kubernetes.io/zone: " + zone + (id.isEmpty() ? "" : ", topology.k8s.aws/zone-id: " + id);
    }

    private String byZoneId() throws IOException {
        Path prices = Files.writeString(folder.resolve("spot.csv"), """
                instanceType,zone,spotHourly
                m5.xlarge,use1-az1,0.05
                m5.xlarge,USE1-AZ4,0.09
                m5.xlarge,use1-bos1-az1,0.9
                """);
        return "--set=pricing.catalog=[aws, " + prices + "]";
    }

    @ParameterizedTest
    @CsvSource({"us-east-1a, use1-az4, 0.09", "us-east-1a, use1-az1, 0.05", "us-east-1-bos-1a, use1-bos1-az1, 0.9"})
    void aNodeTellsWhichIdItsZoneHas(String zone, String id, double price) throws IOException {
        JsonNode plan = Run.plan(spotNode("a", "pool", inZone(zone, id)), byZoneId(), "-o=json")
                .json();

        assertEquals(price, plan.at("/nodes/0/hourlyPrice").asDouble());
        assertEquals(price, plan.at("/nodeGroups/0/hourlyPrice").asDouble());
    }

    @Test
    void aZoneWithoutAnIdStopsAGateOnCostUntilItIsStated() throws IOException {
        String node = spotNode("a", "pool", inZone("us-east-1a", ""));

        Run.plan(node, byZoneId(), "--fail-on=hourly-cost>1").assertRefused("zone-id-unknown");
        JsonNode plan = Run.plan(node, byZoneId(), "--set=pricing.zoneIds.us-east-1a=use1-az4", "-o=json")
                .json();
        assertEquals(0.09, plan.at("/cost/hourlyBefore").asDouble());
    }

    @Test
    void theMeanOfARegionLeavesOutTheIdOfALocalZone() throws IOException {
        String node = spotNode("a", "pool", "topology.kubernetes.io/region: us-east-1");

        assertEquals(
                0.07,
                Run.plan(node, byZoneId(), "-o=json")
                        .json()
                        .at("/cost/hourlyBefore")
                        .asDouble());
    }

    @Test
    void aRegionHasItsPricesEvenIfThatOfMostNodesHasNone() throws IOException {
        Path prices = Files.writeString(
                folder.resolve("prices.csv"), "instanceType,region,spotHourly\nm5.xlarge,us-west-2,0.07\n");
        String nodes = spotNode("a", "main", inZone("eu-west-1a", ""))
                + spotNode("b", "main", inZone("eu-west-1a", ""))
                + spotNode("c", "other", inZone("us-west-2a", ""));

        JsonNode plan =
                Run.plan(nodes, "--set=pricing.catalog=" + prices, "-o=json").json();

        assertTrue(plan.at("/nodeGroups/0/hourlyPrice").isNull());
        assertEquals(0.07, plan.at("/nodeGroups/1/hourlyPrice").asDouble());
    }
}
