package dev.bellows.simulator.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One condition on one label. */
public record Requirement(String key, Operator operator, List<String> values) {
    /** How the label's value is compared. */
    public enum Operator {
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST,
        GT,
        LT
    }

    public Requirement {
        values = List.copyOf(values);
    }

    public static Requirement equal(String key, String value) {
        return new Requirement(key, Operator.IN, List.of(value));
    }

    /** Whether a label with this value, or a missing one for {@code null}, meets the condition. */
    public boolean accepts(@Nullable String value) {
        return switch (operator) {
            case IN -> value != null && values.contains(value);
            case NOT_IN -> value == null || !values.contains(value);
            case EXISTS -> value != null;
            case DOES_NOT_EXIST -> value == null;
            case GT -> compare(value) > 0;
            case LT -> compare(value) < 0;
        };
    }

    /** What is not an integer is neither greater nor less. */
    private int compare(@Nullable String value) {
        if (value == null || values.size() != 1) {
            return 0;
        }
        try {
            return Long.compare(Long.parseLong(value), Long.parseLong(values.get(0)));
        } catch (NumberFormatException notAnInteger) {
            return 0;
        }
    }

    /** The condition as {@code kubectl -l} would take it. */
    @Override
    public String toString() {
        String list = String.join(",", values);
        return switch (operator) {
            case IN -> values.size() == 1 ? key + "=" + list : key + " in (" + list + ")";
            case NOT_IN -> values.size() == 1 ? key + "!=" + list : key + " notin (" + list + ")";
            case EXISTS -> key;
            case DOES_NOT_EXIST -> "!" + key;
            case GT -> key + ">" + list;
            case LT -> key + "<" + list;
        };
    }
}
