package dev.bellows.pricing.importer.hetzner;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What an import of Hetzner's prices has to say of them. */
public enum HetznerWarning implements WarningCode {
    /** The files name no currency, so Hetzner's prices are taken to be in EUR. */
    IMPORT_CURRENCY_ASSUMED;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.ASSUMPTION;
    }
}
