package dev.bellows.scenarios.controllers.karpenter.machines;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.simulator.model.Resources;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AksMachinesTest {
    private final MachinesOfInput input = new MachinesOfInput(NodeClassKind.AKS);

    @Test
    void reservesAsTheProviderDoes() {
        Resources allocatable =
                input.spec("osDiskSizeGB: 64").type("Standard_D4pls_v6").allocatable();

        // 8 GiB less 7.5%, less 1843Mi and 750Mi.
        assertEquals(
                Resources.of(3860, 5_226_731_929L)
                        .with(Resources.PODS, 250)
                        .with(Resources.EPHEMERAL_STORAGE, 64_000_000_000L),
                allocatable);
    }

    @ParameterizedTest
    @CsvSource({
        "D4pls_v6, series, Dpls_v6",
        "D4pls_v6, family, D",
        "D4pls_v6, memory, 8192",
        "DS2_v2, storage-premium-capable, true",
        "D2_v3, storage-premium-capable, false",
        "B2ms, version, 1",
        "NC24ads_A100_v4, series, NCads_v4",
        "NC24ads_A100_v4, version, 4",
        "NC24ads_A100_v4, gpu-name, A100",
        "D2_v3, gpu-count, 0"
    })
    void hasKarpentersLabels(String size, String label, String value) {
        assertEquals(value, input.type("Standard_" + size).labels().get("karpenter.azure.com/sku-" + label));
    }

    @ParameterizedTest
    @CsvSource({"B1ms", "B2ats_v2", "E4-2s_v5", "DC2as_v5", "NV4as_v4"})
    void leavesOutWhatAksCannotRun(String size) {
        assertTrue(Catalog.builtInShape(Cloud.AZURE, "Standard_" + size).isPresent());
        assertEquals(Optional.empty(), input.find("Standard_" + size));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "maxPods: 50 | '' | 50",
                "'' | NETWORK_PLUGIN_MODE: \"\" | 30",
                "'' | NETWORK_PLUGIN: kubenet | 110"
            })
    void podSlotsFollowTheClassElseTheNetwork(String spec, String settings, long slots) {
        assertEquals(
                slots,
                input.spec(spec)
                        .settings(settings)
                        .type("Standard_D2_v3")
                        .capacity()
                        .get(Resources.PODS));
    }

    @ParameterizedTest
    @CsvSource({"westeurope, westeurope-1 westeurope-2 westeurope-3", "westcentralus, 0"})
    void hasTheRegionsZones(String region, String zones) {
        assertEquals(
                zones,
                CatalogMachinesTest.zonesOf(input.pricing("region: " + region).type("Standard_D2_v3")));
    }
}
