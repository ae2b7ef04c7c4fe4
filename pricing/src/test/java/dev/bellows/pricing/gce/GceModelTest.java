package dev.bellows.pricing.gce;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GceModelTest {
    private static final double BOOT_DISK = 100 * 0.1 / 720;

    private static PricingModel gce(Map<String, String> options) {
        return PricingModels.named(
                "gce", PricingSettings.defaults().withOptions(options), GceModelTest.class.getClassLoader());
    }

    private static NodeSpec.Builder node(String type, int gpus) {
        NodeSpec.Builder node = NodeSpec.builder(Resources.of("4", "8Gi").with(Resources.NVIDIA_GPU, gpus));
        return type == null ? node : node.label(Labels.INSTANCE_TYPE, type);
    }

    /** Every node has 4 cores and 8Gi, which matters only where its type is not in the table. */
    @ParameterizedTest(name = "{0}, spot {1}, {2} x {3}: {4}")
    @CsvSource({
        "n1-standard-4, false, 0, , 0.203889",
        "n1-standard-4, true, 0, , 0.053889",
        "n1-standard-4, false, 1, nvidia-tesla-t4, 0.553889",
        "n1-standard-4, true, 2, nvidia-tesla-t4, 0.273889",
        "n1-standard-4, true, 1, nvidia-h100-80gb, 0.753889",
        "a2-highgpu-1g, false, 1, nvidia-tesla-a100, 3.687274",
        "e2-micro, false, 0, , 0.047419",
        "e2-medium, false, 0, , 0.047399",
        "e2-custom-4-8192, false, 0, , 0.129985",
        "e2-custom-4-8192, true, 0, , 0.048718",
        "custom-4-8192, false, 0, , 0.182153",
        "c2-custom-4-8192, true, 0, , 0.049293",
        "n4d-unlisted-4, false, 0, , 2.544201",
        "x9-standard-4, true, 0, , 0.049293",
        ", true, 0, , 0.182153"
    })
    void pricesANode(String type, boolean spot, int gpus, String accelerator, double price) {
        NodeSpec.Builder node = node(type, gpus).spot(spot);
        if (accelerator != null) {
            node.label("cloud.google.com/gke-accelerator", accelerator);
        }

        assertEquals(price, gce(Map.of()).nodePrice(node.build()).orElseThrow(), 1e-6);
    }

    @Test
    void theBootDisksLabelWinsOverTheOptionAndLocalSsdsCountOnlyAsEphemeralStorage() {
        PricingModel model = gce(Map.of("bootDiskGB", "200", "bootDiskType", "pd-standard", "localSsdCount", "2"));
        NodeSpec labelled = node("n1-standard-4", 0)
                .label("cloud.google.com/gke-boot-disk", "pd-ssd")
                .label("cloud.google.com/gke-ephemeral-storage-local-ssd", "true")
                .build();

        assertEquals(
                0.19 + 200 * 0.04 / 720,
                model.nodePrice(node("n1-standard-4", 0).build()).orElseThrow(),
                1e-9);
        assertEquals(
                0.19 + (200 * 0.17 + 750 * 0.08) / 720,
                model.nodePrice(labelled).orElseThrow(),
                1e-9);
    }

    @Test
    void pricesAPodByItsRequests() {
        Resources pod = Resources.of("1", "4Gi");
        Resources more = pod.with(Resources.NVIDIA_GPU, 1).with(Resources.EPHEMERAL_STORAGE, 100L << 30);

        assertEquals(0.050958, gce(Map.of()).podPrice(pod).orElseThrow(), 1e-9);
        assertEquals(0.050958 + 0.7 + BOOT_DISK, gce(Map.of()).podPrice(more).orElseThrow(), 1e-9);
    }

    @ParameterizedTest
    @CsvSource({"diskSize, 10, no option diskSize", "bootDiskGB, 1TB, whole number"})
    void refusesABadOption(String option, String value, String complaint) {
        assertTrue(assertThrows(PricingException.class, () -> gce(Map.of(option, value)))
                .getMessage()
                .contains(complaint));
    }
}
