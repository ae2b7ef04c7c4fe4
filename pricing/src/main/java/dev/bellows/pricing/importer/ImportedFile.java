package dev.bellows.pricing.importer;

import java.util.List;

/**
 * A file that an import read.
 *
 * @param formats what it was recognised as, in words for people; several if downloads were joined into one file
 */
public record ImportedFile(String name, List<String> formats) {
    public ImportedFile {
        formats = List.copyOf(formats);
    }
}
