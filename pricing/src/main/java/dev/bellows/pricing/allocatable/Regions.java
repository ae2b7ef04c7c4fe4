package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.ZoneNames;
import java.util.Optional;

/** Tells the region from the name of a zone. */
public final class Regions {
    private Regions() {}

    /** Absent for a name that no cloud would give a zone, such as {@code zone-a}. */
    public static Optional<String> ofZone(String zone) {
        return ZoneNames.regionOf(zone);
    }
}
