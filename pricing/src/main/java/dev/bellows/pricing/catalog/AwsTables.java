package dev.bellows.pricing.catalog;

import dev.bellows.simulator.Internal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is built in of EC2 beside shapes and prices: the zones of its regions, and the hardware of its types. */
@Internal
public final class AwsTables {
    /** The columns of {@code labels.csv} after the type's name. */
    public static final List<String> HARDWARE_LABELS = List.of(
            "instance-cpu-manufacturer",
            "instance-hypervisor",
            "instance-local-nvme",
            "instance-network-bandwidth",
            "instance-ebs-bandwidth",
            "instance-cpu-sustained-clock-speed-mhz",
            "instance-encryption-in-transit-supported",
            "instance-gpu-name",
            "instance-gpu-manufacturer",
            "instance-gpu-count",
            "instance-gpu-memory",
            "instance-accelerator-name",
            "instance-accelerator-manufacturer",
            "instance-accelerator-count");

    private static final Map<String, String> LABELS = byFirstCell("labels.csv");
    private static final Map<String, String> ZONES = byFirstCell("zones.csv");
    private static final Map<String, String> REGIONS_BY_PREFIX = regionsByPrefix();

    private AwsTables() {}

    /** Those of the {@link #HARDWARE_LABELS} that the type has; none for an unknown type. */
    public static Map<String, String> hardware(String type) {
        String[] cells = BuiltInCatalog.cells(LABELS.getOrDefault(type, ""));
        Map<String, String> labels = new HashMap<>();
        for (int column = 1; column < cells.length; column++) {
            if (!cells[column].isEmpty()) {
                labels.put(HARDWARE_LABELS.get(column - 1), cells[column]);
            }
        }
        return labels;
    }

    /** Sorted; none for an unknown region. */
    public static List<String> zones(String region) {
        return words(region, 1);
    }

    /** Sorted, and no pairs with the {@link #zones}: which name stands for which id differs between accounts. */
    public static List<String> zoneIds(String region) {
        return words(region, 2);
    }

    /** The region whose zone IDs begin like this, such as {@code use1-}. */
    static Optional<String> regionOfZoneIds(String prefix) {
        return Optional.ofNullable(REGIONS_BY_PREFIX.get(prefix));
    }

    private static Map<String, String> regionsByPrefix() {
        Map<String, String> regions = new HashMap<>();
        for (String region : ZONES.keySet()) {
            zoneIds(region).forEach(id -> regions.put(id.substring(0, id.indexOf('-') + 1), region));
        }
        return regions;
    }

    private static List<String> words(String region, int column) {
        String row = ZONES.get(region);
        return row == null ? List.of() : List.of(BuiltInCatalog.cells(row)[column].split(" ", -1));
    }

    private static Map<String, String> byFirstCell(String file) {
        Map<String, String> rows = new HashMap<>();
        for (String row : BuiltInCatalog.of(Cloud.AWS).rows(file)) {
            rows.put(BuiltInCatalog.firstCell(row), row);
        }
        return rows;
    }
}
