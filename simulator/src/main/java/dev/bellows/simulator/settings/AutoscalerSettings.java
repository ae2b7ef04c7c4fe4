package dev.bellows.simulator.settings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The autoscaler's command line: the flags that were given, over the real defaults. Immutable. */
public final class AutoscalerSettings {
    private static final AutoscalerSettings DEFAULTS = new AutoscalerSettings(Map.of());

    private final Map<String, List<String>> given;

    private AutoscalerSettings(Map<String, List<String>> given) {
        this.given = given;
    }

    public static AutoscalerSettings defaults() {
        return DEFAULTS;
    }

    /** As {@link #with(Flag, List)}. */
    public AutoscalerSettings with(Flag<?> flag, String... values) {
        return with(flag, List.of(values));
    }

    /**
     * Sets a flag to values spelled as on the command line; only a repeatable flag takes more or fewer than one.
     *
     * @throws IllegalArgumentException if the flag cannot take them
     */
    public AutoscalerSettings with(Flag<?> flag, List<String> values) {
        flag.parse(values);
        Map<String, List<String>> more = new TreeMap<>(given);
        more.put(flag.name(), List.copyOf(values));
        return new AutoscalerSettings(Collections.unmodifiableMap(more));
    }

    /** The flag's value. It is parsed on each call, so read it once, outside loops. */
    public <T> T get(Flag<T> flag) {
        return flag.parse(given.getOrDefault(flag.name(), flag.defaults()));
    }

    /** The flags that were set, in order of name. */
    public Map<String, List<String>> given() {
        return given;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AutoscalerSettings settings && given.equals(settings.given);
    }

    @Override
    public int hashCode() {
        return given.hashCode();
    }

    @Override
    public String toString() {
        return given.toString();
    }
}
