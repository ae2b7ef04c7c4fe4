package dev.bellows.scenarios.format;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Gives a catalogue's zone IDs, such as {@code use1-az1}, the names that they have in the cluster's AWS account. */
final class ZoneIds {
    private final Map<String, String> names = new HashMap<>();
    private final Set<String> unnamed = new TreeSet<>();

    ZoneIds(Value idsByName) {
        for (Value entry : idsByName.entries()) {
            String id = entry.text().toLowerCase(Locale.ROOT);
            if (!ZoneNames.isZoneId(id)) {
                throw entry.error("expected the ID of the zone, such as use1-az1, found " + entry.text());
            }
            if (names.put(id, entry.key()) != null) {
                throw entry.error(id + " is the ID of another zone too");
            }
        }
    }

    Catalog named(Catalog catalog) {
        boolean renames = false;
        for (String zone : catalog.zones()) {
            String id = zone.toLowerCase(Locale.ROOT);
            if (names.containsKey(id)) {
                renames = true;
            } else if (ZoneNames.isZoneId(id)) {
                unnamed.add(id);
            }
        }
        return renames ? Catalog.of(catalog.types().stream().map(this::named).toList(), catalog.rates()) : catalog;
    }

    private MachineType named(MachineType row) {
        return row.zone()
                .map(zone -> names.get(zone.toLowerCase(Locale.ROOT)))
                .map(name -> row.toBuilder().zone(name).build())
                .orElse(row);
    }

    /** Those of the catalogues that have been {@link #named}. */
    Set<String> unnamed() {
        return Collections.unmodifiableSet(unnamed);
    }

    /** Whether the zone has no ID, and could have one of those that have no name. */
    boolean lacks(String zone) {
        Optional<String> region = unnamed.isEmpty() ? Optional.empty() : ZoneNames.regionOf(zone);
        return region.isPresent()
                && !names.containsValue(zone)
                && unnamed.stream().map(ZoneNames::regionOf).anyMatch(region::equals);
    }
}
