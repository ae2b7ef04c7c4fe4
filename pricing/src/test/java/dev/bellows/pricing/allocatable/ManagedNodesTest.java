package dev.bellows.pricing.allocatable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManagedNodesTest {
    private static NodeSpec node(Cloud cloud, String type, boolean spot, Long slots, boolean managed) {
        KubeletConfig kubelet = slots == null ? KubeletConfig.UNSTATED : KubeletConfig.UNSTATED.withMaxPods(slots);
        return node(cloud, type, new NodeSettings(spot, managed, false, "", false, OptionalLong.empty(), kubelet));
    }

    private static NodeSpec node(Cloud cloud, String type, NodeSettings settings) {
        NodeDefaults platform = switch (cloud) {
            case AWS -> new EksNodes();
            case GCP -> new GkeNodes();
            case AZURE -> new AksNodes();
        };
        return ManagedNodes.of(
                platform, Optional.of(cloud), Catalog.builtIn(cloud).find(type).orElseThrow(), settings);
    }

    @ParameterizedTest(name = "{0} GiB leave {1}")
    @CsvSource({"1, 0", "2, 1", "3, 1.66", "4, 2.5", "8, 6", "16, 13", "48, 43", "96, 88.5", "160, 151", "192, 182"})
    void digitalOceanLeavesPodsWhatItDocuments(double gib, double left) {
        assertEquals(left, gib - (double) DigitalOceanNodes.reservedMemory(gib) / Reserves.GIB, 0.001);
    }

    @ParameterizedTest(name = "{1} reserves {4}m and {5}Mi, with {6} pods")
    @CsvSource({
        "AWS, m5.large, , true, 70, 574, 29",
        "AWS, m5.large, 110, true, 70, 574, 110",
        "AWS, m5.4xlarge, , true, 110, 2829, 110",
        "AWS, m5.4xlarge, , false, 110, 2829, 234",
        "AWS, c5.24xlarge, , true, 310, 8362, 250",
        "GCP, e2-standard-4, , true, 80, 2662, 110",
        "GCP, n1-standard-2, , true, 70, 1740, 110",
        "GCP, e2-micro, , true, 1060, 255, 110",
        "GCP, n2-standard-64, , true, 230, 12165, 110",
        "AZURE, Standard_D2s_v5, , true, 100, 2048, 250",
        "AZURE, Standard_D8s_v5, 30, true, 180, 620, 30",
        "AZURE, Standard_D64s_v5, , true, 740, 4817, 250"
    })
    void reservesWhatTheServiceDoes(
            Cloud cloud, String type, Long stated, boolean managed, long cpu, long mib, long slots) {
        NodeSpec node = node(cloud, type, false, stated, managed);

        assertEquals(cpu, node.capacity().cpuMillis() - node.allocatable().cpuMillis());
        assertEquals(
                mib + 100, (node.capacity().memoryBytes() - node.allocatable().memoryBytes()) >> 20);
        assertEquals(slots, node.allocatable().get(Resources.PODS));
    }

    @ParameterizedTest(name = "{0}: managed {1}, Windows {2}, prefixes {3}")
    @CsvSource({
        "m6i.large, true, false, false, 29",
        "m6i.large, true, false, true, 110",
        "m6i.large, false, false, true, 29",
        "m6i.8xlarge, true, false, true, 250",
        "t3.nano, true, false, true, 34",
        "m4.large, true, false, true, 20",
        "m5.large, true, true, false, 9",
        "t3.small, true, true, false, 3",
        "m5.xlarge, true, true, false, 14",
        "m5.24xlarge, true, true, false, 49",
        "m5.large, true, true, true, 110"
    })
    void podSlotsOnEksFollowTheAddresses(String type, boolean managed, boolean windows, boolean prefixes, long slots) {
        NodeSettings settings =
                new NodeSettings(false, managed, windows, "", prefixes, OptionalLong.empty(), KubeletConfig.UNSTATED);
        assertEquals(slots, node(Cloud.AWS, type, settings).allocatable().get(Resources.PODS));
    }

    @ParameterizedTest(name = "{1} with {2}Gi leaves {3}Gi")
    @CsvSource({
        "AWS, m5.large, , 17",
        "AWS, m5.large, 200, 179",
        "GCP, e2-standard-4, , 43",
        "GCP, e2-standard-4, 500, 338",
        "AZURE, Standard_D2s_v5, , 111"
    })
    void podsGetWhatIsLeftOfTheDisk(Cloud cloud, String type, Long gib, long left) {
        NodeSettings settings = new NodeSettings(
                false,
                true,
                false,
                "",
                false,
                gib == null ? OptionalLong.empty() : OptionalLong.of(gib << 30),
                KubeletConfig.UNSTATED);
        assertEquals(left << 30, node(cloud, type, settings).allocatable().get(Resources.EPHEMERAL_STORAGE));
    }

    /** The figures are what real nodes of these types report. */
    @ParameterizedTest(name = "{1}")
    @CsvSource({"AWS, m6gd.2xlarge, 32144656", "GCP, n1-standard-2, 7657228", "AZURE, Standard_D8s_v3, 32918628"})
    void memoryIsWithinHalfAPercentOfARealNodes(Cloud cloud, String type, long kib) {
        assertEquals(kib, node(cloud, type, false, null, true).capacity().memoryBytes() / 1024.0, kib * 0.005);
    }

    @ParameterizedTest(name = "{1} has {3}")
    @CsvSource({
        "AWS, m7g.xlarge, false, kubernetes.io/arch=arm64",
        "AWS, m5.large, true, eks.amazonaws.com/capacityType=SPOT",
        "AWS, g4dn.12xlarge, false, nvidia.com/gpu: 4",
        "AWS, g4ad.xlarge, false, amd.com/gpu: 1",
        "GCP, g2-standard-24, false, cloud.google.com/gke-accelerator=nvidia-l4",
        "GCP, e2-standard-4, true, cloud.google.com/gke-spot=true",
        "AZURE, Standard_D2s_v5, true, kubernetes.azure.com/scalesetpriority=spot:NoSchedule",
        "GCP, t2a-standard-4, false, kubernetes.io/arch=arm64:NoSchedule",
        "GCP, g2-standard-4, false, nvidia.com/gpu=present:NoSchedule",
        "AZURE, Standard_NC6s_v3, false, kubernetes.azure.com/accelerator=nvidia"
    })
    void carriesTheServicesLabelsTaintsAndDevices(Cloud cloud, String type, boolean spot, String expected) {
        String node = node(cloud, type, spot, null, true).toString();
        assertTrue(node.contains(expected), node);
    }

    @ParameterizedTest(name = "{0} is in {1}")
    @CsvSource({
        "us-east-1a, us-east-1",
        "us-gov-west-1b, us-gov-west-1",
        "us-east-1-nyc-1a, us-east-1",
        "europe-west1-b, europe-west1",
        "asia-northeast3-a, asia-northeast3",
        "eastus2-1, eastus2",
        "westeurope-3, westeurope",
        "zone-a, ",
        "zone-1, ",
        "east-1, ",
        "a, ",
        "1, "
    })
    void tellsTheRegionOfAZone(String zone, String region) {
        assertEquals(Optional.ofNullable(region), Regions.ofZone(zone));
    }
}
