package dev.bellows.pricing.importer;

import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import java.time.LocalDate;
import java.util.Optional;

/** What an {@link Importer} is told, and where it accounts for the records that it reads. */
public final class ImportContext {
    private final ImportLog log;
    private final Optional<LocalDate> asOf;

    ImportContext(ImportLog log, Optional<LocalDate> asOf) {
        this.log = log;
        this.asOf = asOf;
    }

    /** The day on which a price must be in force to count, if the import names one. */
    public Optional<LocalDate> day() {
        return log.day();
    }

    /** Counts a record that is used, under a fixed phrase such as "on-demand price". */
    public void keep(String what) {
        log.keep(what);
    }

    /** Counts a record that is not used, under a fixed phrase such as "not Linux". */
    public void drop(String why) {
        log.drop(why);
    }

    /** Says that a page of the download is missing, so that the result replaces no catalogue. */
    public void pageMissing(String message) {
        log.warn(ImportWarning.IMPORT_PAGE_MISSING, message);
    }

    /** Warns that some prices cannot be used. */
    public void pricesLeftOut(String message) {
        log.warn(ImportWarning.IMPORT_PRICES_LEFT_OUT, message);
    }

    /** The day that the user stated, which dates prices as today does not. */
    Optional<LocalDate> asOf() {
        return asOf;
    }

    ImportLog log() {
        return log;
    }
}
