package dev.bellows.pricing.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One kind of row, by name and by region.
 *
 * @param <E> the kind
 */
final class RowIndex<E extends CatalogRow> {
    /** What no two rows of a kind share. Written out, as a record's own methods are slow to start. */
    record Key(String name, String region, String zone) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && name.equals(key.name)
                    && region.equals(key.region)
                    && zone.equals(key.zone);
        }

        @Override
        public int hashCode() {
            return (name.hashCode() * 8191 + region.hashCode()) * 8191 + zone.hashCode();
        }
    }

    private final List<E> rows;
    private final Map<String, List<E>> byName = new HashMap<>();

    RowIndex(List<E> rows) {
        this.rows = rows;
        Set<Key> seen = new HashSet<>();
        for (E row : rows) {
            if (!seen.add(key(row))) {
                throw new IllegalArgumentException(row.name() + " comes twice" + where(row));
            }
            byName.computeIfAbsent(normalize(row.name()), name -> new ArrayList<>(1))
                    .add(row);
        }
    }

    static Key key(CatalogRow row) {
        return new Key(row.name(), regionOf(row), normalize(row.zone().orElse("")));
    }

    /** For comparing: in lower case, and empty if there is none. */
    static String regionOf(CatalogRow row) {
        return normalize(row.region().orElse(""));
    }

    /** For the end of a message. */
    static String where(CatalogRow row) {
        return row.zone().or(row::region).map(place -> " in " + place).orElse("");
    }

    /** The rows with exactly this name, else those that have it in another letter case. */
    List<E> named(String name) {
        List<E> alike = byName.getOrDefault(normalize(name), List.of());
        if (alike.size() < 2) {
            return alike;
        }
        List<E> exact = alike.stream().filter(row -> row.name().equals(name)).toList();
        return exact.isEmpty() ? alike : exact;
    }

    List<E> inRegion(String region) {
        String wanted = normalize(region);
        Set<Key> own = new HashSet<>();
        rows.stream()
                .filter(row -> regionOf(row).equals(wanted))
                .forEach(row -> own.add(new Key(row.name(), "", key(row).zone())));
        return rows.stream()
                .filter(row -> regionOf(row).equals(wanted) || (row.region().isEmpty() && !own.contains(key(row))))
                .toList();
    }

    private static String normalize(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
