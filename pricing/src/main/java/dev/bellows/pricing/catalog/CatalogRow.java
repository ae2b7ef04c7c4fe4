package dev.bellows.pricing.catalog;

import java.util.Optional;

/** What both kinds of row in a catalogue have. */
sealed interface CatalogRow permits MachineType, UnitRates {
    String name();

    Optional<String> region();

    default Optional<String> zone() {
        return Optional.empty();
    }

    Optional<String> currency();

    Optional<String> asOf();
}
