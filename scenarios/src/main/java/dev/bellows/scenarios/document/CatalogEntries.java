package dev.bellows.scenarios.document;

import dev.bellows.pricing.catalog.Cloud;
import java.nio.file.Files;
import java.util.Optional;

/** Tells the names of the built-in catalogues in {@code pricing.catalog} from those of files. */
public final class CatalogEntries {
    private CatalogEntries() {}

    /** The cloud that an entry names. Outside a list, a file of that name comes first. */
    public static Optional<Cloud> builtIn(Value catalog, Value entry) {
        return Cloud.named(entry.text())
                .filter(unused -> catalog.isList() || !Files.isRegularFile(Folders.resolve(entry)));
    }
}
