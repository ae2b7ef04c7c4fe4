package dev.bellows.scenarios.study;

import dev.bellows.scenarios.Scenario;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One of the alternatives in a comparison.
 *
 * @param values what sets it apart, by key; they only name it, and keep their order
 * @param scenario with those values in force
 */
public record Setting(Map<String, String> values, Scenario scenario) {
    public Setting {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** Such as {@code autoscaler.expander=price nodeGroups[spot].maxSize=20}. */
    public String name() {
        return values.entrySet().stream()
                .map(value -> value.getKey() + "=" + value.getValue())
                .collect(Collectors.joining(" "));
    }
}
