package dev.bellows.pricing.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.catalog.MachineType;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hetzner's and DigitalOcean's answers. The JSON here has ' for ". */
class SmallCloudsImportTest {
    private static final String DAY = "2026-08-01";
    private static final String EUROS = "{'pricing':{'currency':'EUR','server_types':[]}}";

    private static ImportResult run(String cloud, String... files) {
        PriceImport job =
                PriceImport.of(cloud, PriceImport.class.getClassLoader()).asOf(LocalDate.parse(DAY));
        for (String file : files) {
            job.stream("file", new ByteArrayInputStream(file.replace('\'', '"').getBytes(StandardCharsets.UTF_8)));
        }
        return job.run();
    }

    private static String codes(ImportResult result) {
        return result.diagnostics().stream()
                .map(warning -> warning.code())
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static String serverType(String name, String more) {
        return "{'name':'" + name + "','cores':4,'memory':8.0,'architecture':'arm','prices':[{'location':'fsn1',"
                + "'price_hourly':{'net':'0.0104000','gross':'0.0124'},'price_monthly':{'net':'6.49','gross':'7.72'}}]"
                + more + "}";
    }

    private static String size(String slug, String more) {
        return "{'slug':'" + slug + "','vcpus':1,'memory':512,'price_hourly':0.00743999984115362,'price_monthly':5.0"
                + more + "}";
    }

    @Test
    void aServerTypeHasItsNetPricesAndCap() {
        ImportResult result = run("hetzner", "[" + serverType("cax21", "") + "]");
        assertEquals(
                List.of(MachineType.builder("cax21")
                        .region("fsn1")
                        .cpu(4)
                        .memoryGiB(8)
                        .gpus(0)
                        .arch("arm64")
                        .onDemandHourly(0.0104)
                        .monthlyCap(6.49)
                        .currency("EUR")
                        .asOf(DAY)
                        .build()),
                result.catalog().types());
        assertEquals("import-currency-assumed", codes(result));
    }

    @Test
    void thePriceListNamesTheCurrency() {
        ImportResult result = run("hetzner", serverType("a", ""), EUROS.replace("EUR", "USD"));
        assertEquals(Optional.of("USD"), result.catalog().currency());
        assertEquals("", codes(result));
        assertEquals(
                "import-pages-mixed", codes(run("hetzner", serverType("a", ""), EUROS, EUROS.replace("EUR", "USD"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'deprecation':null                                             | 1 | ""
            'deprecated':true                                              | 1 | import-types-deprecated
            'deprecation':{'unavailable_after':'2026-08-01T10:00:00Z'}     | 1 | import-types-deprecated
            'deprecation':{'unavailable_after':'2026-07-31T10:00:00Z'}     | 0 | import-types-unavailable
            'locations':[{'name':'fsn1','available':false}]                | 1 | import-types-out-of-stock
            'locations':[{'name':'fsn1','deprecation':{'unavailable_after':'2026-01-01T00:00:00Z'}}] | 0 | import-types-unavailable
            'locations':[{'name':'hel1','deprecation':{'unavailable_after':'2026-01-01T00:00:00Z'}}] | 1 | ""
            """)
    void aServerTypeStaysWhileItIsSold(String status, int rows, String code) {
        ImportResult result = run("hetzner", serverType("a", "," + status), EUROS);
        assertEquals(rows, result.catalog().types().size());
        assertEquals(code, codes(result));
    }

    @Test
    void aSizeHasItsGpusAndARowInEachRegion() {
        MachineType.Builder row = MachineType.builder("g")
                .cpu(1)
                .memoryGiB(0.5)
                .gpus(8)
                .gpuModel("nvidia_h100")
                .arch("amd64")
                .onDemandHourly(0.00744)
                .monthlyCap(5)
                .currency("USD")
                .asOf(DAY);
        String size =
                size("g", ",'available':true,'regions':['tor1','ams3'],'gpu_info':{'count':8,'model':'nvidia_h100'}");
        assertEquals(
                List.of(row.region("ams3").build(), row.region("tor1").build()),
                run("digitalocean", "[" + size + "]").catalog().types());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'available':false,'regions':['ams3']
            'available':true,'regions':[]
            'regions':['ams3']
            """)
    void aSizeThatIsNotSoldIsLeftOut(String status) {
        ImportResult result = run("digitalocean", "[" + size("a", "," + status) + "]");
        assertEquals(List.of(), result.catalog().types());
        assertEquals("import-types-unavailable", codes(result));
    }

    @Test
    void kubernetesOptionsKeepTheSizesOfNodes() {
        ImportResult result =
                run("digitalocean", sizesPage("1:ab:2"), "{'options':{'sizes':[{'name':'b','slug':'b'}]}}");
        assertEquals(
                List.of("b"),
                result.catalog().types().stream().map(MachineType::name).toList());
    }

    /** A page is written number:names:total, with a letter for each name. Each says that page 2 exists. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2:c:3 1:ab:3        | ''
            1:ab:3 2:c:3 1:ab:3 | ''
            1:ab:null 2:c:null  | ''
            1:ab:3              | import-page-missing
            2:c:3               | import-page-missing
            1:ab:5 3:e:5        | import-page-missing
            1:ab:null           | import-page-missing
            1:ab:3 2:cd:4       | import-pages-mixed
            1:ab:3 2:b:3        | import-pages-mixed
            1:ab:3 2:c:3 2:d:3  | import-pages-mixed
            """)
    void pagesMustBeAllOfOneDownload(String pages, String code) {
        List<String> written = List.of(pages.split(" "));
        assertEquals(
                code,
                codes(run(
                        "digitalocean",
                        written.stream().map(SmallCloudsImportTest::sizesPage).toArray(String[]::new))));
        assertEquals(
                code,
                codes(run(
                        "hetzner",
                        Stream.concat(Stream.of(EUROS), written.stream().map(SmallCloudsImportTest::serverTypesPage))
                                .toArray(String[]::new))));
    }

    @Test
    void twoPricesOfOneTypeAreOfTwoDownloads() {
        String sizes = sizesPage("1:a:1");
        assertEquals("import-pages-mixed", codes(run("digitalocean", sizes, sizes.replace("5.0", "6.0"))));
        String type = serverType("a", "");
        assertEquals("import-pages-mixed", codes(run("hetzner", EUROS, type, type.replace("0.0104", "0.0204"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            hetzner      | {'sizes':[]}                                           | a file of digitalocean
            digitalocean | {'server_types':[]}                                    | a file of hetzner
            hetzner      | {'error':{'code':'unauthorized','message':'no token'}} | the download failed: no token
            digitalocean | {'id':'too_many_requests','message':'slow down'}       | the download failed: slow down
            hetzner      | {'server_types':[{'name':'a','architecture':'risc'}]}  | should be x86 or arm
            """)
    void whatIsNoPriceListIsRefused(String cloud, String file, String message) {
        String said = String.valueOf(
                assertThrows(CatalogException.class, () -> run(cloud, file)).getMessage());
        assertTrue(said.contains(message), said);
    }

    private static String sizesPage(String page) {
        String[] parts = page.split(":", -1);
        return parts[1].chars()
                .mapToObj(name -> size(Character.toString(name), ",'regions':['ams3']"))
                .collect(Collectors.joining(
                        ",",
                        "{'sizes':[",
                        "],'links':{'pages':{'last':'/v2/sizes?page=2&per_page=9'}},'meta':{'total':" + parts[2]
                                + "}}"));
    }

    private static String serverTypesPage(String page) {
        String[] parts = page.split(":", -1);
        return parts[1].chars()
                .mapToObj(name -> serverType(Character.toString(name), ""))
                .collect(Collectors.joining(
                        ",",
                        "{'server_types':[",
                        "],'meta':{'pagination':{'page':" + parts[0] + ",'last_page':2,'total_entries':" + parts[2]
                                + "}}}"));
    }
}
