package dev.bellows.pricing.importer.download;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Feeds files to an importer, and refuses those that it does not know. */
public final class FileFeeder {
    /** A file may also start with a string that holds an object, as jq prints the items of get-products. */
    private static final Pattern JSON_START = Pattern.compile("\\[|\"?\\{");

    private final CloudImporter importer;
    private final ImportLog log;
    private final WrongFileDiagnosis wrongFile;

    public FileFeeder(String cloud, CloudImporter importer, ImportLog log) {
        this.importer = importer;
        this.log = log;
        this.wrongFile = new WrongFileDiagnosis(cloud, importer.formats());
    }

    /** Reads a stream without closing it, and returns the formats found in it. */
    public List<String> feed(String name, InputStream bytes) throws IOException {
        try (PriceFile file = new PriceFile(name, bytes, count -> {})) {
            if (!JSON_START.matcher(file.head()).lookingAt()) {
                return List.of(importer.readText(file).orElseThrow(() -> wrongFile.ofText(file)));
            }
            SortedSet<String> formats = new TreeSet<>();
            JsonCursor.read(file, wrongFile, json -> feed(json, formats));
            if (formats.isEmpty()) {
                log.warn(ImportWarning.IMPORT_FILE_EMPTY, name + " is an empty list");
            }
            return List.copyOf(formats);
        }
    }

    private void feed(JsonCursor outer, Set<String> formats) {
        outer.decoded(json -> {
            if (json.isArray()) {
                json.each(() -> feed(json, formats));
            } else if (json.isObject()) {
                formats.add(importer.read(json).orElseThrow(() -> wrongFile.ofJson(json.lastEnvelope())));
            } else {
                throw json.here().problem("holds a bare value where a page or a record should be");
            }
        });
    }
}
