package dev.bellows.simulator.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Immutable copies whose iteration order does not depend on hashing. */
final class Copies {
    private Copies() {}

    static <K extends Comparable<K>, V> Map<K, V> sorted(Map<K, V> map) {
        return map.size() <= 1 ? Map.copyOf(map) : Collections.unmodifiableMap(new TreeMap<>(map));
    }
}
