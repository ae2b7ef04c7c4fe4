package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.input.Location;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The autoscaler's command line.
 *
 * @param values by name, without leading dashes, in the order written. A bare flag has the value {@code true}. A
 *     modelled flag that takes one value has only its last. Values are not checked, and the names may be those of
 *     another version. Left out are {@code nodes}, which gives {@link FoundGroup}s, and flags that hold a placeholder.
 * @param location the container
 */
public record FoundFlags(Map<String, List<String>> values, Location location) {
    public FoundFlags {
        Map<String, List<String>> copy = new LinkedHashMap<>();
        values.forEach((name, given) -> copy.put(name, List.copyOf(given)));
        values = Collections.unmodifiableMap(copy);
    }

    /** The flag's last value. */
    public Optional<String> last(String name) {
        return values.getOrDefault(name, List.of()).stream().reduce((earlier, later) -> later);
    }
}
