package dev.bellows.pricing.importer;

import static dev.bellows.pricing.importer.AwsFiles.TYPES;
import static dev.bellows.pricing.importer.AwsFiles.bytes;
import static dev.bellows.pricing.importer.AwsFiles.offer;
import static dev.bellows.pricing.importer.AwsFiles.read;
import static dev.bellows.pricing.importer.AwsFiles.rows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.catalog.Cloud;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the files of any cloud. */
class PriceImportTest {
    private static final String OFFER = offer("2025-03-01", "0.1");

    @TempDir
    Path folder;

    private static ImportResult readBytes(byte[] file) {
        return PriceImport.of(Cloud.AWS).stream("file1", new ByteArrayInputStream(file))
                .run();
    }

    private static byte[] gzip(String... members) throws IOException {
        var packed = new ByteArrayOutputStream();
        for (String member : members) {
            try (var out = new GZIPOutputStream(packed)) {
                out.write(bytes(member));
            }
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWhatWindowsSaves(String encoding) {
        for (String text : List.of(OFFER, AwsOfferCsvTest.CSV)) {
            String saved = "\ufeff" + text.replace('\'', '"').replace("\n", "\r\n");
            assertEquals(read(text), readBytes(saved.getBytes(Charset.forName(encoding))));
        }
    }

    @Test
    void readsDownloadsThatWereJoinedPackedOrNot() throws IOException {
        ImportResult joined = readBytes(gzip(OFFER, TYPES));
        assertEquals(rows(read(OFFER, TYPES)), rows(joined));
        assertEquals(read(OFFER + TYPES), joined);
        assertEquals(
                List.of(new ImportedFile("file1", List.of("describe-instance-types", "offer JSON"))), joined.files());
    }

    @Test
    void aDownloadCutOffAnywhereIsRefused() throws IOException {
        for (byte[] whole : List.of(bytes(OFFER), bytes(TYPES), gzip(OFFER))) {
            for (int length = 2; length < whole.length; length++) {
                byte[] part = Arrays.copyOf(whole, length);
                String problem = assertThrows(CatalogException.class, () -> readBytes(part))
                        .problem();
                assertTrue(problem.startsWith("ends too early"), length + ": " + problem);
            }
        }
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(" \n", "file1: is empty"),
                Arguments.of("<html><title>403 Forbidden</title>", "download failed: 403 Forbidden"),
                Arguments.of("<?xml?><Error><Message>No such key</Message>", "download failed: No such key"),
                Arguments.of("{'error': {'code': 403, 'message': 'No key'}}", "download failed: No key"),
                Arguments.of("{'__type': 'Denied', 'Message': 'Not you'}", "download failed: Not you"),
                Arguments.of("{'BillingCurrency': 'USD', 'Items': []}", "looks like a file of azure"),
                Arguments.of("{'value': [{'resourceType': 'disks'}]}", "looks like a file of azure"),
                Arguments.of("{'skus': [", "looks like a file of gcp"),
                Arguments.of("[{'guestCpus': 2}]", "looks like a file of gcp"),
                Arguments.of("{'kind': 'List'}", "file1:1: is in no format known for aws (it has the fields \"kind\")"),
                Arguments.of("InstanceTypes:\n- x", "it starts with \"InstanceTypes:\""),
                Arguments.of("instanceType,region\n", "is a catalogue already"),
                Arguments.of("PK\3\4", "is a zip archive"),
                Arguments.of("{'regions': {'a': {'regionCode': 'a'}}}", "is the index of the offer files"),
                Arguments.of("[1]", "holds a bare value"),
                Arguments.of("{'PriceList': ['none']}", "not a product"),
                Arguments.of("{'InstanceTypes': 3}", "InstanceTypes: should be a list"),
                Arguments.of("{'InstanceTypes': [{}]}", "InstanceType: is missing"),
                Arguments.of("{\n'a' 1}", "file1:2: is not valid JSON"),
                Arguments.of(offer("2025-03-01", "free"), "file1:2: USD: should be a number, not \"free\""),
                Arguments.of(offer("2025-03-01", "-1"), "should be a number from 0 up"),
                Arguments.of(offer("2025-03-01", "1e999999999"), "should be a number from 0 up"),
                Arguments.of(offer("2025-03-01", "1", "memory=7,5 GiB"), "file1:1: memory: should be a size"),
                Arguments.of(offer("March", "1"), "file1:3: publicationDate: should be a time"),
                Arguments.of("[".repeat(100), "nested more than 64 levels"),
                Arguments.of("{'InstanceTypes': [[" + "0,".repeat(300_000), "larger than the limit"),
                Arguments.of("{'items': [" + "0,".repeat(300_000), "its field \"items\" is larger than any record"),
                Arguments.of("{'a': '" + "x".repeat(5_000_000) + "'}", "longer than any in a price file"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void saysWhatIsWrongWithAFile(String file, String message) {
        String said = String.valueOf(
                assertThrows(CatalogException.class, () -> read(file)).getMessage());
        assertTrue(said.contains(message), said);
    }

    @Test
    void anEmptyListIsAWarning() {
        assertEquals(List.of("file1 is an empty list"), read("[]").warnings());
    }

    @Test
    void progressCountsStoredBytesOverAllFiles() throws IOException {
        Path packed = Files.write(folder.resolve("offer.json"), gzip(OFFER));
        Path plain = Files.write(folder.resolve("types"), bytes(TYPES));
        List<String> heard = new ArrayList<>();
        PriceImport.of(Cloud.AWS)
                .file(packed)
                .file(plain)
                .progress((done, total) -> heard.add(done + "/" + total.orElseThrow()))
                .run();
        long size = Files.size(packed) + Files.size(plain);
        assertEquals(size + "/" + size, heard.get(heard.size() - 1));
    }

    @Test
    void aPathMustBeAFile() {
        assertEquals(
                "is a folder; name the files in it",
                assertThrows(CatalogException.class, PriceImport.of(Cloud.AWS).file(folder)::run)
                        .problem());
        assertEquals(
                "no such file",
                assertThrows(CatalogException.class, PriceImport.of(Cloud.AWS).file(folder.resolve("x"))::run)
                        .problem());
    }
}
