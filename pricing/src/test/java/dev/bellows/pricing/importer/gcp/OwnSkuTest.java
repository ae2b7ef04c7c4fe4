package dev.bellows.pricing.importer.gcp;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.importer.download.Imported;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A type with a SKU of its own gets that price or none, whatever its family costs. */
class OwnSkuTest {
    @ParameterizedTest(name = "{0} with {2}")
    @CsvSource({
        "g4-standard-6, 6, 1/8 vGPU no lssd, 0.5",
        "g4-standard-24, 24, 1/8 vGPU no lssd, 2",
        "g4-standard-24, 24, 1/2 vGPU no lssd, 0.5",
        "g4-standard-12, 12, Nvidia L4 GPU,",
        "m4n-ultramem-224, 224, M4NUltramem224, 4.24",
        "m4n-ultramem-224, 224, M4Ultramem224,",
        "h4d-megamem-192, 192, H4D-megamem-192, 3.92",
        "h4d-megamem-192, 192, N2,",
        "h4d-highmem-192, 192, H4D Highmem 192, 3.92",
        "h4d-standard-192, 192, H4D-megamem-192, 292"
    })
    void pricesATypeByItsOwnSku(String name, int cores, String own, @Nullable Double price) {
        String page = Records.page(
                Records.pair("G4 Instance", 1, 1),
                Records.pair("M4N Instance", 1, 1),
                Records.pair("H4D Instance", 1, 1),
                Records.sku("RTX 6000 96GB running in Iowa", 1),
                own.contains("GPU")
                        ? Records.sku(own + " running in Iowa", 0.5)
                        : Records.sku(own + " Instance Core running in Iowa", 0.01) + ","
                                + Records.sku(own + "Instance Ram running in Iowa", 0.02));

        Imported.texts(Cloud.GCP, page, Records.type(name, cores, 100)).assertPrices(Records.REGION, name, price, null);
    }
}
