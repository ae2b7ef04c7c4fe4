package dev.bellows.pricing.importer.gcp;

import static dev.bellows.pricing.importer.download.Imported.list;
import static dev.bellows.pricing.importer.gcp.Records.REGION;
import static dev.bellows.pricing.importer.gcp.Records.accelerators;
import static dev.bellows.pricing.importer.gcp.Records.page;
import static dev.bellows.pricing.importer.gcp.Records.pair;
import static dev.bellows.pricing.importer.gcp.Records.sku;
import static dev.bellows.pricing.importer.gcp.Records.type;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.UnitRates;
import dev.bellows.pricing.importer.PriceImport;
import dev.bellows.pricing.importer.download.Imported;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcpImporterTest {
    private static final String NAME = "n2-standard-2";
    private static final String TYPE = type(NAME, 2, 8);
    private static final String CORE = sku("N2 Instance Core running in Americas", 0.03);
    private static final String RAM = sku("N2 Instance Ram running in Americas", 0.004);

    private static Imported run(String... files) {
        return Imported.texts(Cloud.GCP, files);
    }

    @ParameterizedTest
    @CsvSource({
        "e2-standard-2, E2 Instance",
        "c4n-standard-2, C4N Instance",
        "h4d-standard-2, H4D Instance",
        "n2d-standard-2, N2D AMD Instance",
        "t2a-standard-2, T2A Arm Instance",
        "n1-standard-2, N1 Predefined Instance",
        "c2-standard-2, Compute optimized",
        "c2-standard-2, Compute optimized Instance",
        "m1-ultramem-2, Memory-optimized Instance",
        "n1-ultramem-2, Memory-optimized Instance",
        "m3-ultramem-2, M3 Memory-optimized Instance",
        "m4-ultramem-2, M4 Instance",
        "m4-ultramem-224, M4Ultramem224 Instance"
    })
    void pricesAFamilyByItsStem(String name, String stem) {
        for (String spot : List.of("Spot Preemptible ", "Preemptible ")) {
            run(page(pair(stem, 0.03, 0.004), pair(spot + stem, 0.01, 0.001)), type(name, 2, 8))
                    .assertPrices(REGION, name, 0.092, 0.028);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "N2 Sole Tenancy Instance Core running in Americas",
        "Sole Tenancy Premium for N2 Instance Core running in Americas",
        "Reserved N2 Instance Core running in Americas",
        "DWS Defined Duration N2 Instance Core running in Americas",
        "N2 Instance Core running in Calendar Mode in Americas",
        "N2 Custom Instance Core running in Americas",
        "N2D AMD Instance Core running in Americas",
        "Licensing Fee for N2 Instance Core running in Americas"
    })
    void aLookalikeGivesNoPriceRatherThanAPartialOne(String description) {
        Imported imported = run(page(sku(description, 0.03), RAM), TYPE);
        imported.assertPrices(REGION, NAME, null, null);
        imported.assertWarns("no price for n2-standard-2: no region has a SKU");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "GiBy.h | GBy.h | 0.094360 |",
                "'units':'0', | \"\" | 0.092 |",
                "'tieredRates':[ | 'tieredRates':[{'unitPrice':{'currencyCode':'USD'}}, | 0.092 |",
                "'pricingInfo':[ | 'pricingInfo':[{'pricingExpression':{'tieredRates':[{'unitPrice':{'units':'9'}}]}},"
                        + " | 0.092 |",
                "OnDemand | Commit1Yr | | commitment, reservation or sole tenancy",
                "4000000 | 0 | | no price",
                "GiBy.h | GiBy | | unknown unit",
                "USD | EUR | | no conversion rate",
                "us-central1 | global | | no region"
            })
    void readsARate(String usual, String changed, @Nullable Double price, @Nullable String dropped) {
        Imported imported = run(page(CORE, RAM.replace(usual, changed)), TYPE);
        imported.assertPrices(REGION, NAME, price, null);
        assertEquals(
                dropped == null ? Map.of() : Map.of(dropped, 1L),
                imported.result().dropped());
    }

    @Test
    void convertsToUsdAndSaysSo() {
        String yen = sku("N2 Instance Core running in Americas", 4.5)
                .replace("USD", "JPY")
                .replace("'effectiveTime'", "'currencyConversionRate':150,'effectiveTime'");
        Imported imported = run(page(yen, RAM), TYPE);
        imported.assertPrices(REGION, NAME, 0.092, null);
        imported.assertWarns("prices in JPY were converted to USD");
        assertEquals(Optional.of("USD"), imported.catalog().currency());
        assertEquals(Optional.of("2025-06-01"), imported.catalog().asOf());
    }

    @ParameterizedTest
    @CsvSource({
        "e2-micro, 2, 1, 0.014",
        "e2-small, 2, 2, 0.028",
        "e2-medium, 2, 4, 0.056",
        "e2-nano, 2, 1,",
        "f1-micro, 1, 0.6, 0.0076",
        "g1-small, 1, 1.7, 0.0257"
    })
    void billsSharedCores(String name, int cores, double gib, @Nullable Double price) {
        Imported imported = run(
                page(
                        pair("E2 Instance", 0.04, 0.004),
                        sku("Micro Instance with burstable CPU running in Americas", 0.0076),
                        sku("Small Instance with 1 VCPU running in Americas", 0.0257)),
                type(name, cores, gib, "'isSharedCpu':true"));
        imported.assertPrices(REGION, name, price, null);
        assertEquals(OptionalDouble.of(cores), imported.type(REGION, name).cpu());
    }

    @Test
    void m2PaysAPremiumOnM1() {
        String base = pair("Memory-optimized Instance", 0.03, 0.005);
        String premium = pair("Memory Optimized Upgrade Premium for Memory-optimized Instance", 0.01, 0.001);
        String m2 = type("m2-ultramem-208", 208, 5888);
        run(page(base, premium), m2).assertPrices(REGION, "m2-ultramem-208", 43.648, null);
        run(page(base), m2).assertPrices(REGION, "m2-ultramem-208", null, null);
    }

    /** Cores and GiB cost 0.001, and a GiB of SSD 0.0001 at the common rate and 0.0002 at a family's own. */
    private static String bundledParts() {
        Stream<String> families = Stream.of("A2", "A3", "A3Ultra", "C3", "C4", "C4A", "G2", "G4", "H4D", "Z3")
                .map(family -> pair(family + " Instance", 0.001, 0.001));
        Stream<String> others = Stream.of(
                sku("Nvidia Tesla A100 GPU running in Americas", 2),
                sku("Nvidia Tesla A100 80GB GPU running in Americas", 3),
                sku("Nvidia H100 80GB GPU running in Americas", 9),
                sku("Nvidia H100 80GB Mega GPU running in Americas", 10),
                sku("H200 141GB GPU running in Americas", 11),
                sku("RTX 6000 96GB running in Americas", 4),
                sku("SSD backed Local Storage", 0.073),
                sku("C4 Instance Local SSD running in Americas", 0.146),
                sku("H4D Instance Local SSD running in Americas", 0.146));
        return page(Stream.concat(families, others).toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "a2-highgpu-2g, 24, 0, 2, 4.124",
        "a2-ultragpu-1g, 12, 0, 1, 3.1495",
        "a3-highgpu-8g, 208, 0, 8, 72.908",
        "a3-megagpu-8g, 208, 0, 8, 80.908",
        "a3-ultragpu-8g, 224, 0, 8,",
        "a3-ultragpu-8g, 224, 32, 8, 89.524",
        "a3-ultragpu-8g-nolssd, 224, 0, 8, 88.324",
        "a2-newgpu-1g, 12, 0, -1,",
        "g2-standard-4, 4, 0, 1,",
        "g4-standard-6, 6, 0, 1,",
        "g4-standard-96, 96, 0, 2, 8.196",
        "c3-standard-8, 8, 0, 0, 0.108",
        "c3-standard-8-lssd, 8, 0, 0, 0.183",
        "c4-standard-8-lssd, 8, 0, 0, 0.183",
        "c4-standard-288-lssd-metal, 288, 6, 0, 3.988",
        "c4a-standard-8-lssd, 8, 2, 0,",
        "h4d-highmem-192-lssd, 192, 0, 0,",
        "h4d-highmem-192-lssd, 192, 10, 0, 1.042",
        "z3-highmem-88, 88, 0, 0, 3.788",
        "z3-highmem-88-standardlssd, 88, 6, 0, 1.988"
    })
    void addsBundledGpusAndSsdOrGivesNoPrice(String name, int cores, int partitions, int gpus, @Nullable Double price) {
        Imported imported =
                run(bundledParts(), type(name, cores, 100, "'bundledLocalSsds':{'partitionCount':" + partitions + "}"));
        imported.assertPrices(REGION, name, price, null);
        assertEquals(gpus, imported.type(REGION, name).gpus().orElse(-1));
    }

    @Test
    void believesTheAcceleratorsOfARecord() {
        Imported imported = run(
                bundledParts(),
                type("a2-newgpu-1g", 12, 100, accelerators("nvidia-tesla-a100", 3)),
                type("ct5lp-hightpu-4t", 112, 192, accelerators("ct5lp", 4)));
        imported.assertPrices(REGION, "a2-newgpu-1g", 6.112, null);
        assertEquals(
                Optional.of("nvidia-tesla-a100"),
                imported.type(REGION, "a2-newgpu-1g").gpuModel());
        assertEquals(
                OptionalInt.of(0), imported.type(REGION, "ct5lp-hightpu-4t").gpus());
    }

    @Test
    void aSpotPriceNeedsEveryPartAsSpot() {
        String spot = pair("Spot Preemptible C3 Instance", 0.0005, 0.0005);
        String name = "c3-standard-8-lssd";
        String ssd = sku("SSD backed Local Storage attached to Spot Preemptible VMs in Iowa", 0.0365);
        run(bundledParts(), page(spot), type(name, 8, 100)).assertPrices(REGION, name, 0.183, null);
        run(bundledParts(), page(spot, ssd), type(name, 8, 100)).assertPrices(REGION, name, 0.183, 0.0915);
    }

    @Test
    void knowsTheGpusAndArchitectureOfEveryBuiltInType() {
        List<MachineType> builtIn = Catalog.builtIn(Cloud.GCP).types();
        Imported imported = run(builtIn.stream()
                .map(one -> type(one.name(), (int) one.cpu().orElseThrow(), 1))
                .toArray(String[]::new));
        Catalog shapes = imported.catalog();
        for (MachineType expected : builtIn) {
            assertEquals(
                    expected.shape().toBuilder().memoryGiB(1).build(),
                    shapes.find(expected.name()).orElseThrow().shape());
            int cores = (int) expected.cpu().orElseThrow();
            assertTrue(
                    BundledDevices.localSsdGiB(expected.name(), cores, OptionalInt.empty())
                            .isPresent(),
                    expected.name());
        }
    }

    @Test
    void skusAloneGiveRates() {
        Imported imported = run(page(
                CORE,
                pair("Custom Instance", 0.03, 0.004),
                sku("Custom Extended Instance Ram running in Americas", 0.01),
                sku("N2D AMD Custom Extended Ram running in Americas", 0.008),
                sku("Nvidia Tesla T4 GPU running in Americas", 0.35),
                sku("Nvidia Tesla T4 GPU attached to Spot Preemptible VMs running in Americas", 0.14)));
        assertEquals(List.of(), imported.catalog().types());
        assertEquals(
                List.of("n1-custom", "n1-custom-ext", "n2d-custom-ext", "nvidia-tesla-t4"),
                imported.catalog().rates().stream().map(UnitRates::name).toList());
        UnitRates t4 = imported.catalog().findRates("nvidia-tesla-t4").orElseThrow();
        assertEquals(OptionalDouble.of(0.35), t4.onDemandPerGpu());
        assertEquals(OptionalDouble.of(0.14), t4.spotPerGpu());
        imported.assertPrices(REGION, "custom-2-15360-ext", 0.132, null);
        imported.assertWarns("need a machine-types file");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "[T,T]",
                "T",
                "{'items':[T]}",
                "{'items':{'zones/a':{'warning':{}},'zones/b':{'machineTypes':[T]}}}"
            })
    void readsMachineTypesInEveryWrapper(String wrapper) {
        Imported imported = run(wrapper.replaceAll("\\bT\\b", type("x9-big-2", 2, 8, "'architecture':'ARM64'")));
        MachineType.Builder expected =
                MachineType.builder("x9-big-2").region("europe-west1").cpu(2).memoryGiB(8);
        assertEquals(
                List.of(expected.gpus(0).arch("arm64").build()),
                imported.catalog().types());
        imported.assertWarns("no machine type has a price");
    }

    @ParameterizedTest
    @CsvSource({"DEPRECATED, 0.092", "OBSOLETE,"})
    void pricesOnlyWhatCanBeOrdered(String state, @Nullable Double price) {
        run(page(CORE, RAM), type(NAME, 2, 8, "'deprecated':{'state':'" + state + "'}"))
                .assertPrices(REGION, NAME, price, null);
    }

    @Test
    void warnsUntilTheLastPageIsGiven() {
        String first = "{'skus':" + list(CORE) + ",'nextPageToken':'abc'}";
        run(first, TYPE).assertWarns("1.json points to a further page");
        run(page(CORE), "{'items':[],'nextPageToken':'abc'}").assertWarns("2.json points to a further page");
        Imported whole = run(page(RAM), TYPE, first);
        whole.assertPrices(REGION, NAME, 0.092, null);
        assertEquals(List.of(), whole.result().warnings());
    }

    @Test
    void keepsOnlyTheRegionAskedFor() {
        String both = page(CORE, RAM).replace("['us-central1']", "['us-central1','us-east1']");
        assertEquals(List.of(REGION, "us-east1"), run(both, TYPE).catalog().regions());
        Imported one = Imported.texts(PriceImport.of(Cloud.GCP).region("us-east1"), List.of(both, TYPE));
        assertEquals(List.of("us-east1"), one.catalog().regions());
        assertFalse(one.warns("region"));
    }

    @Property(seed = "3", tries = 20)
    void rivalSkusAreSettledWhateverTheOrder(@ForAll long seed) {
        List<String> files = new ArrayList<>(List.of(
                CORE,
                RAM,
                TYPE,
                type(NAME, 2, 8, "'deprecated':{'state':'OBSOLETE'}"),
                sku("N2 Instance Core running in Iowa", 0.02),
                sku("N2 Instance Ram running in Iowa", 0.009).replace("2025", "2020")));
        Collections.shuffle(files, new Random(seed));
        Imported imported = Imported.texts(PriceImport.of(Cloud.GCP), files);
        imported.assertPrices(REGION, NAME, 0.092, null);
        imported.assertWarns("SKUs disagree on a rate of n2 in us-central1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'name':'n2-standard-2','guestCpus':2} | 1.json:1: memoryMb: is missing",
                "{'name':'a','guestCpus':0} | 1.json:1: guestCpus: should be above 0, not \"0\"",
                "{'name':'**','guestCpus':2} | 1.json:1: name: should be a name such as n2-standard-4, not \"**\"",
                "{'items':[{'kind':'Pod'}]} | 1.json:1: guestCpus: is missing",
                "{'skus':[{'displayName':'E2'}]} | 1.json:1: description: is missing"
            })
    void refusesMalformedRecordsByField(String file, String message) {
        assertEquals(
                message, assertThrows(CatalogException.class, () -> run(file)).getMessage());
    }
}
