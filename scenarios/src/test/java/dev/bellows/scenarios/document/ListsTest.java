package dev.bellows.scenarios.document;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Pod, metadata: {name: a}}\n- {apiVersion: v1, kind: Pod, metadata: {name: b}}\nkind: List",
                "kind: PodList\napiVersion: v1\nitems: [{metadata: {name: a}}, {metadata: {name: b}}]",
                "items: [{metadata: {name: a}}, {apiVersion: v1, kind: Pod, metadata: {name: b}}]\nkind: PodList\napiVersion: v1",
                "{\"kind\": \"PodList\", \"items\": [{\"metadata\": {\"name\": \"a\"}}, {\"metadata\": {\"name\": \"b\"}}], \"apiVersion\": \"v1\"}",
                "items:\n- {items: [{metadata: {name: a}}], kind: PodList, apiVersion: v1}\n- {kind: List, items: [{apiVersion: v1, kind: Pod, metadata: {name: b}}]}\nkind: List",
                "kind: List\nitems:\n- &pod {apiVersion: v1, kind: Pod, metadata: {name: a}}\n- {<<: *pod, metadata: {name: b}}",
                "apiVersion: v1\nkind: PodList\nitems: &all [{metadata: {name: a}}, {metadata: {name: b}}]\n---\nkind: List\nitems: []\n---\nkind: List\nitems:"
            })
    void replacesAListByItsItems(String text) {
        assertEquals(
                List.of("v1 Pod a", "v1 Pod b"),
                Read.all(text).stream()
                        .map(item -> item.apiVersion() + " " + item.title())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"items\": [|{\"kind\": \"Pod\"},", "items:|- kind: Pod"})
    void handsOnItemsBeforeTheListEnds(String head, String item) {
        ByteArrayInputStream stream = new ByteArrayInputStream(
                (head + "\n" + (item + "\n").repeat(100_000)).getBytes(StandardCharsets.UTF_8));
        int size = stream.available();

        assertThrows(
                IllegalStateException.class,
                () -> Source.stream("-", stream).read(first -> {
                    throw new IllegalStateException("enough");
                }));

        assertTrue(stream.available() > size / 2, "read " + (size - stream.available()) + " of " + size);
    }

    @Test
    void itemsThatWaitOnDiskForTheirKindComeBackUnchanged() {
        String item = "{\"metadata\": {\"name\": \"p%d\"}, \"spec\": {\"a\": 1, \"a\": 2, \"b\": ["
                + "1.10, ".repeat(200) + "true, null, \"\u00e9\"]}},\n";
        String items = IntStream.range(0, 1500)
                .mapToObj(i -> String.format(Locale.ROOT, item, i))
                .collect(Collectors.joining());

        List<Document> waited =
                Read.all("{\"apiVersion\": \"v1\", \"items\": [\n" + items + "], \"kind\": \"PodList\"}");
        List<Document> direct =
                Read.all("{\"apiVersion\": \"v1\", \"kind\": \"PodList\", \"items\": [\n" + items + "]}");

        assertEquals(
                direct.stream().map(pod -> pod.root().content()).toList(),
                waited.stream().map(pod -> pod.root().content()).toList());
        Warnings warnings = new Warnings();
        waited.get(1499).warnOfRepeatedKeys(warnings);
        assertTrue(
                warnings.messages().get(0).startsWith("in.yaml:1501: Pod p1499: spec.a: "),
                warnings.messages().toString());
    }

    @Test
    void readsOtherPeoplesFiles() {
        Path manifests = Path.of(System.getProperty("bellows.root"), "../shared/data/manifests");
        assumeTrue(Files.isDirectory(manifests));
        Map<String, Integer> objects = new TreeMap<>();

        for (Path file : Folders.files(manifests)) {
            Source.file(file)
                    .read(object -> objects.merge(
                            object.kind().isEmpty()
                                    ? "no kind"
                                    : file.getFileName().toString(),
                            1,
                            Integer::sum));
        }

        assertNull(objects.get("no kind"));
        assertEquals(
                List.of(35, 59, 358, 10, 1),
                Stream.of(
                                "online-boutique.yaml",
                                "argo-cd-install.yaml",
                                "gke-get-all.yaml",
                                "aks-pods.json",
                                "php-apache-hpa.yaml")
                        .map(objects::get)
                        .toList());
    }
}
