package dev.bellows.pricing.importer;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Turns one cloud's files into a catalogue. It is given every file and then asked for the catalogue, which should not
 * depend on their order. A {@link CatalogException} from either method refuses the import.
 */
public interface Importer {
    /**
     * Reads one file.
     *
     * @param name what messages call the file
     * @param bytes not empty, and unpacked if the file was gzipped
     * @return what it was recognised as, in words for people
     */
    List<String> read(String name, InputStream bytes) throws IOException;

    /** Joins what the files held. Rows of regions that the user did not ask for are left out afterwards. */
    Catalog finish();
}
