package dev.bellows.scenarios.kubernetes.field;

import java.util.HashMap;
import java.util.Map;

/** Makes equal values one instance, so that a dump's many like pods share their memory. */
public final class Interner<T> {
    private final Map<T, T> instances = new HashMap<>();

    public T intern(T value) {
        T first = instances.putIfAbsent(value, value);
        return first == null ? value : first;
    }

    boolean contains(T value) {
        return instances.containsKey(value);
    }
}
