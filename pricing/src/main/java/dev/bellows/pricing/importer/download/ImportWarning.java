package dev.bellows.pricing.importer.download;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What an import of a cloud's price files has to say of them. */
public enum ImportWarning implements WarningCode {
    /** A page of a download is missing, so the catalogue may lack machine types or prices. */
    IMPORT_PAGE_MISSING(Diagnostic.Bearing.DOUBT),
    /** The pages are of more than one download, so some prices may be old or missing. */
    IMPORT_PAGES_MIXED(Diagnostic.Bearing.DOUBT),
    /** A file is an empty list. */
    IMPORT_FILE_EMPTY(Diagnostic.Bearing.DOUBT),
    /** The files hold nothing of a region that was asked for. */
    IMPORT_REGION_MISSING(Diagnostic.Bearing.DOUBT),
    /** The files give no price for some machine types, or for any. */
    IMPORT_PRICES_MISSING(Diagnostic.Bearing.DOUBT),
    /** The files give prices, but not the machine types or the shapes that they are for. */
    IMPORT_SHAPES_MISSING(Diagnostic.Bearing.FINDING),
    /** Some prices are left out, as their unit, currency or region cannot be used. */
    IMPORT_PRICES_LEFT_OUT(Diagnostic.Bearing.DOUBT),
    /** The files give two prices for the same thing, and one is chosen. */
    IMPORT_PRICES_DISAGREE(Diagnostic.Bearing.DOUBT),
    /** Prices in another currency are converted to USD at the rate that their file gives. */
    IMPORT_CURRENCY_CONVERTED(Diagnostic.Bearing.FINDING),
    /** A file's date cannot be read, so its prices have none. */
    IMPORT_DATE_UNREADABLE(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    ImportWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
