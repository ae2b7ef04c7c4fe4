package dev.bellows.pricing.importer.download;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;
import java.util.Collection;

/** What an import has to say of machine types that the cloud lists, and does not simply sell. */
public enum AvailabilityWarning implements WarningCode {
    /** Some machine types cannot be ordered, and are left out of the catalogue. */
    IMPORT_TYPES_UNAVAILABLE(
            "left out, as they cannot be ordered: ", "; give a group that still runs one an hourlyPrice"),
    /** Some machine types in the catalogue are deprecated, so the cloud will stop selling them. */
    IMPORT_TYPES_DEPRECATED("deprecated, and kept while they can be ordered: ", ""),
    /** Some machine types in the catalogue were out of stock at the time of the download. */
    IMPORT_TYPES_OUT_OF_STOCK("out of stock at the time of the download, and kept: ", "");

    private final String before;
    private final String after;

    AvailabilityWarning(String before, String after) {
        this.before = before;
        this.after = after;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.FINDING;
    }

    /** Warns of these types, if there are any. */
    public void report(Collection<String> types, ImportLog log) {
        if (!types.isEmpty()) {
            log.warn(this, before + ImportLog.abbreviate(types) + after);
        }
    }
}
