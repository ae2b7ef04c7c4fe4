package dev.bellows.simulator.expander;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What an expander made of one option.
 *
 * @param value the figure that it ranks by; whether low or high wins is the expander's affair
 * @param parts named figures that explain the value, in the order in which to show them
 */
public record Score(double value, Map<String, Double> parts) {
    public Score {
        parts = Collections.unmodifiableMap(new LinkedHashMap<>(parts));
    }

    public static Score of(double value) {
        return new Score(value, Map.of());
    }
}
