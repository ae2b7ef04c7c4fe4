package dev.bellows.pricing.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BuiltInCatalogTest {
    private static Catalog file(Cloud cloud, String name) throws IOException {
        try (InputStream in = BuiltInCatalog.of(cloud).open(name)) {
            return Catalog.read(name, in);
        }
    }

    private static NodeSpec.Builder node(String type, String region) {
        return NodeSpec.builder(Resources.of("4", "16Gi"))
                .label(Labels.INSTANCE_TYPE, type)
                .label(Labels.REGION, region);
    }

    private static Optional<Quote> quote(NodeSpec node) {
        Cloud cloud =
                Cloud.ofInstanceType(node.labels().get(Labels.INSTANCE_TYPE)).orElseThrow();
        return CatalogPricing.of(Catalog.builtIn(cloud)).quote(node);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"AWS, 36, 17711, 20999, 5102", "AZURE, 57, 51626, 41107, 38933", "GCP, 43, 12689, 12605, 0"})
    void hasEveryRegion(Cloud cloud, int regions, int onDemand, int spot, int windows) {
        List<MachineType> types = Catalog.builtInRegions(cloud).stream()
                .flatMap(region -> Catalog.builtIn(cloud, region).types().stream())
                .toList();

        assertEquals(regions, Catalog.builtInRegions(cloud).size());
        assertEquals(
                onDemand,
                types.stream().filter(type -> type.onDemandHourly().isPresent()).count());
        assertEquals(
                spot,
                types.stream().filter(type -> type.spotHourly().isPresent()).count());
        assertEquals(
                windows,
                types.stream().filter(type -> type.windowsHourly().isPresent()).count());
    }

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void aRegionsFileIsAnOrdinaryCatalogue(Cloud cloud) throws IOException {
        Catalog loaded = Catalog.builtIn(cloud);

        for (MachineType row : file(cloud, cloud.defaultRegion() + ".csv.gz").types()) {
            MachineType type = loaded.find(row.name()).orElseThrow();
            assertEquals(
                    List.of(row.onDemandHourly(), row.spotHourly(), row.windowsHourly(), row.asOf()),
                    List.of(type.onDemandHourly(), type.spotHourly(), type.windowsHourly(), type.asOf()),
                    row.name());
        }
    }

    @Test
    void theRatesAreAnOrdinaryCatalogue() throws IOException {
        for (UnitRates row : file(Cloud.GCP, "rates.csv").rates()) {
            assertEquals(
                    Optional.of(row.toBuilder().currency("USD").build()),
                    Catalog.builtIn(Cloud.GCP, row.region().orElseThrow()).findRates(row.name()));
        }
    }

    @ParameterizedTest(name = "{0} in {1}, {2}, spot {3}")
    @CsvSource({
        "m6i.xlarge,        eu-west-1,    linux,   false, 0.214,    2025-06-13",
        "m6i.xlarge,        EU-West-1,    linux,   false, 0.214,    2025-06-13",
        "p3.2xlarge,        eu-west-1,    linux,   true,  1.0361,   2026-08",
        "p3.2xlarge,        eu-west-1,    windows, false, 3.673,    2022-11",
        "p3.2xlarge,        eu-west-1,    windows, true,  NaN,      ''",
        "p3.2xlarge,        eu-central-1, windows, false, NaN,      ''",
        "p3.2xlarge,        eu-north-1,   linux,   false, NaN,      ''",
        "m6i.xlarge,        cn-north-1,   linux,   false, NaN,      ''",
        "m6i.xlarge,        ../gcp/rates, linux,   false, NaN,      ''",
        "Standard_D4as_v5,  eastus,       windows, false, 0.356,    2026-08-01",
        "e2-standard-4,     us-central1,  windows, false, NaN,      ''",
        "custom-2-4096,     asia-east1,   linux,   false, 0.097469, 2026-07-30",
        "custom-1-8192-ext, us-east4,     linux,   false, 0.086081, 2020-06",
        "n2-custom-2-4096,  europe-west4, linux,   false, NaN,      ''",
    })
    void pricesANodeInItsOwnRegionAndSystem(
            String type, String region, String os, boolean spot, double price, String date) {
        Optional<Quote> quote =
                quote(node(type, region).label(Labels.OS, os).spot(spot).build());

        assertEquals(price, quote.map(Quote::hourly).orElse(Double.NaN), 1e-6);
        assertEquals(date, quote.map(found -> String.join(" ", found.dates())).orElse(""));
    }

    @ParameterizedTest(name = "{1} {0} with {2}: {3} cards")
    @CsvSource(delimiter = '|', textBlock = """
            nvidia.com/gpu        | 2  | a=b                                                         | 2
            nvidia.com/gpu        | 6  | nvidia.com/gpu.count=2 nvidia.com/gpu.replicas=3            | 2
            nvidia.com/gpu        | 6  | nvidia.com/gpu.replicas=3                                   | 2
            nvidia.com/gpu.shared | 8  | nvidia.com/gpu.replicas=8                                   | 1
            nvidia.com/gpu        | 0  | nvidia.com/gpu.count=4                                      | 4
            nvidia.com/gpu        | 8  | cloud.google.com/gke-max-shared-clients-per-gpu=4           | 2
            nvidia.com/gpu        | 48 | cloud.google.com/gke-accelerator-count=1                    | 1
            nvidia.com/gpu        | 7  | nvidia.com/gpu.count=7 nvidia.com/gpu.product=A100-MIG-1g.5gb | NaN
            nvidia.com/gpu        | 7  | cloud.google.com/gke-gpu-partition-size=1g.5gb              | NaN
            nvidia.com/gpu        | 6  | nvidia.com/gpu.replicas=many                                | NaN
            """)
    void billsAttachedGpusByTheCard(String resource, int offered, String labels, double cards) {
        NodeSpec.Builder node = node("n1-standard-4", "europe-west2");
        double bare = quote(node.build()).orElseThrow().hourly();
        node.capacity(Resources.of("4", "15Gi").with(resource, offered))
                .label("cloud.google.com/gke-accelerator", "nvidia-tesla-t4");
        for (String label : labels.split(" ", -1)) {
            node.label(label.substring(0, label.indexOf('=')), label.substring(label.indexOf('=') + 1));
        }

        assertEquals(bare + cards * 0.41, quote(node.build()).map(Quote::hourly).orElse(Double.NaN), 1e-9);
    }

    @Test
    void aTypesOwnGpusCostTheSameHoweverTheyAreSliced() {
        NodeSpec.Builder node = node("a2-highgpu-1g", "us-central1");
        Optional<Quote> whole = quote(node.build());
        node.capacity(Resources.of("12", "85Gi").with(Resources.NVIDIA_GPU, 7))
                .label("cloud.google.com/gke-gpu-partition-size", "1g.5gb");

        assertTrue(whole.isPresent());
        assertEquals(whole, quote(node.build()));
    }

    @Test
    void oneRegionLeadsToTheOthers() {
        assertSame(
                Catalog.builtIn(Cloud.AWS, "eu-west-1"),
                Catalog.builtIn(Cloud.AWS).inRegion("EU-WEST-1"));
        assertEquals(List.of(), Catalog.builtIn(Cloud.AWS).inRegion("eastus").types());
    }

    @Property(seed = "13")
    void aShapeHoldsEverywhereAndAPriceInItsRegionAlone(
            @ForAll Cloud cloud,
            @ForAll @IntRange(max = 1000) int regionIndex,
            @ForAll @IntRange(max = 10_000) int typeIndex) {
        List<String> regions = Catalog.builtInRegions(cloud);
        List<String> names = BuiltInCatalog.of(cloud).typeNames();
        String region = regions.get(regionIndex % regions.size());
        String name = names.get(typeIndex % names.size());
        MachineType type = Catalog.builtIn(cloud, region).find(name).orElseThrow();

        assertEquals(Catalog.builtInShape(cloud, name), Optional.of(type.shape()));
        assertEquals(type.hasPrice() ? Optional.of(region) : Optional.empty(), type.region());
        assertEquals(
                OptionalDouble.empty(),
                Catalog.builtIn(cloud, "moon-1").find(name).orElseThrow().onDemandHourly());
    }
}
