package dev.bellows.expanders;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The contents of the priority expander's ConfigMap, or why there are none. A table with a problem fails nothing: as
 * in the real autoscaler, the expander warns and keeps every option.
 */
public final class PriorityTable {
    /** The ConfigMap's namespace in a usual installation. */
    public static final String NAMESPACE = "kube-system";

    /** The ConfigMap's name. */
    public static final String CONFIG_MAP = "cluster-autoscaler-priority-expander";

    /** The ConfigMap's key that holds the table. */
    public static final String KEY = "priorities";

    private static final String SOURCE = "the ConfigMap " + NAMESPACE + "/" + CONFIG_MAP;

    private final Map<Long, List<String>> patterns;
    private final Optional<String> problem;

    private PriorityTable(Map<Long, List<String>> patterns, Optional<String> problem) {
        this.patterns = patterns;
        this.problem = problem;
    }

    /** From priority to RE2 patterns over group names. The expander compiles them, and reports one that is bad. */
    public static PriorityTable of(Map<Long, List<String>> patterns) {
        Map<Long, List<String>> sorted = new TreeMap<>(Comparator.reverseOrder());
        patterns.forEach((priority, texts) -> sorted.put(priority, List.copyOf(texts)));
        return new PriorityTable(Collections.unmodifiableMap(sorted), Optional.empty());
    }

    /** There is no ConfigMap. */
    public static PriorityTable missing() {
        return new PriorityTable(Map.of(), Optional.of(SOURCE + " is not in the input"));
    }

    /** The ConfigMap cannot be used, for a reason such as {@code it has no key "priorities"}. */
    public static PriorityTable invalid(String reason) {
        return new PriorityTable(Map.of(), Optional.of(SOURCE + " is invalid: " + reason));
    }

    /** Highest priority first; empty if there is a {@link #problem()}. */
    public Map<Long, List<String>> patterns() {
        return patterns;
    }

    /** Why the table is missing or invalid, as a clause that names the ConfigMap. */
    public Optional<String> problem() {
        return problem;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PriorityTable table && patterns.equals(table.patterns) && problem.equals(table.problem);
    }

    @Override
    public int hashCode() {
        return Objects.hash(patterns, problem);
    }

    @Override
    public String toString() {
        return problem.orElseGet(patterns::toString);
    }
}
