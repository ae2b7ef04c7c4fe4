package dev.bellows.scenarios.controllers.karpenter.machines;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.model.Labels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogMachinesTest {
    private static final String TYPE = "m5.large";

    private final MachinesOfInput input = MachinesOfInput.ec2();

    static String zonesOf(InstanceType type) {
        return type.offerings().stream().map(InstanceOffering::zone).distinct().collect(Collectors.joining(" "));
    }

    private static double price(InstanceType type, String zone, boolean spot) {
        return type.offerings().stream()
                .filter(one -> one.zone().equals(zone) && one.isSpot() == spot)
                .findFirst()
                .orElseThrow()
                .hourlyPrice();
    }

    @ParameterizedTest
    @CsvSource({
        "topology.kubernetes.io/zone, eu-west-1b, eu-west-1a eu-west-1b eu-west-1c",
        "topology.kubernetes.io/zone, eu-west-1z, eu-west-1a eu-west-1b eu-west-1c",
        "topology.kubernetes.io/zone, us-west-1c, us-west-1a us-west-1b us-west-1c",
        "topology.kubernetes.io/region, eu-west-3, eu-west-3a eu-west-3b eu-west-3c",
        "topology.k8s.aws/zone-id, euc1-az2, eu-central-1a eu-central-1b eu-central-1c"
    })
    void aPoolsRequirementShowsTheRegion(String key, String value, String zones) {
        assertEquals(zones, zonesOf(input.requiring(key, value).type(TYPE)));
        assertEquals(0, input.count(MachineWarning.LAUNCH_REGION_ASSUMED));
    }

    @Test
    void saysWhenNothingShowsTheRegion() {
        assertEquals("us-east-1", input.type(TYPE).labels().get(Labels.REGION));
        assertEquals(1, input.count(MachineWarning.LAUNCH_REGION_ASSUMED));
    }

    @Test
    void theStatusGivesTheZonesAndTheirIds() {
        InstanceType type =
                input.status("subnets: [{zone: eu-west-1b, zoneID: euw1-az3}]").type(TYPE);

        assertEquals("eu-west-1b", zonesOf(type));
        assertEquals("euw1-az3", type.offerings().get(0).labels().get(LaunchZones.ZONE_ID));
        assertEquals(0.107, price(type, "eu-west-1b", false));
        assertEquals(0, input.count(MachineWarning.LAUNCH_ZONES_ASSUMED));
    }

    @Test
    void nodesInThreeZonesShowAllThatHaveSubnets() {
        input.node(TYPE, "us-west-2a", "7Gi").node(TYPE, "us-west-2b", "7Gi");
        assertEquals("us-west-2a us-west-2b us-west-2c us-west-2d", zonesOf(input.type(TYPE)));

        input.node(TYPE, "us-west-2d", "7Gi");
        assertEquals("us-west-2a us-west-2b us-west-2d", zonesOf(input.type(TYPE)));
    }

    @Test
    void ownPricesByZoneLieOverTheBuiltInOnesAndTheDiscountComesOffBoth(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("spot.csv"),
                "instanceType,zone,spotHourly\nm5.large,eu-west-1a,0.02\nm5.large,eu-west-1b,0.04\n");

        InstanceType type =
                input.pricing("catalog: [aws, '" + file + "'], discount: 0.5").type(TYPE);

        assertEquals(0.01, price(type, "eu-west-1a", true), 1e-12);
        assertEquals(0.02, price(type, "eu-west-1b", true), 1e-12);
        assertEquals(0.0535, price(type, "eu-west-1b", false), 1e-12);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "region: cn-north-1 | no machine types to launch in cn-north-1",
                "cloud: gcp | no machine types of aws"
            })
    void refusesACatalogueWithoutItsMachines(String pricing, String problem) {
        String said =
                assertThrows(InputException.class, input.pricing(pricing)::load).problem();

        assertTrue(said.contains(problem), said);
    }
}
