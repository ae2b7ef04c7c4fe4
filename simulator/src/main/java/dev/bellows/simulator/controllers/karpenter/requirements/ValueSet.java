package dev.bellows.simulator.controllers.karpenter.requirements;

import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.model.Requirement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The values that one label may take; Karpenter's {@code Requirement}.
 *
 * @param values in order: its members or, for a complement, what it excludes
 * @param min with {@code max}, the range of integers that a complement keeps to; both are extreme if it keeps to none
 */
public record ValueSet(boolean complement, List<String> values, long min, long max) {
    /** {@code Exists}. */
    public static final ValueSet ANY = notIn(List.of());

    /** {@code DoesNotExist}. */
    public static final ValueSet NONE = in(List.of());

    public ValueSet {
        values = List.copyOf(values.size() > 1 ? new TreeSet<>(values) : values);
    }

    public static ValueSet of(String value) {
        return in(List.of(value));
    }

    public static ValueSet in(List<String> values) {
        return new ValueSet(false, values, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    public static ValueSet notIn(List<String> values) {
        return new ValueSet(true, values, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** A bound that is not one integer allows nothing. */
    public static ValueSet of(NodeRequirement.Operator operator, List<String> values) {
        return switch (operator) {
            case IN -> in(values);
            case NOT_IN -> notIn(values);
            case EXISTS -> ANY;
            case DOES_NOT_EXIST -> NONE;
            case GT, GTE, LT, LTE -> range(operator, values.size() == 1 ? integer(values.get(0)) : null);
        };
    }

    private static ValueSet range(NodeRequirement.Operator operator, @Nullable Long bound) {
        if (bound == null) {
            return NONE;
        }
        return switch (operator) {
            case GT -> bound == Long.MAX_VALUE ? NONE : new ValueSet(true, List.of(), bound + 1, Long.MAX_VALUE);
            case LT -> bound == Long.MIN_VALUE ? NONE : new ValueSet(true, List.of(), Long.MIN_VALUE, bound - 1);
            case GTE -> new ValueSet(true, List.of(), bound, Long.MAX_VALUE);
            default -> new ValueSet(true, List.of(), Long.MIN_VALUE, bound);
        };
    }

    public boolean has(String value) {
        return complement != (Collections.binarySearch(values, value) >= 0) && isWithin(value, min, max);
    }

    public boolean isEmpty() {
        return !complement && values.isEmpty();
    }

    /** Whether a missing label meets it: it is empty, or excludes listed values. */
    public boolean isNegative() {
        return complement != values.isEmpty();
    }

    /** Its only value, if it has just one. */
    public Optional<String> single() {
        return !complement && values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
    }

    public ValueSet intersect(ValueSet other) {
        if (!complement || !other.complement) {
            ValueSet listed = complement ? other : this;
            ValueSet filter = complement ? this : other;
            List<String> kept = new ArrayList<>(listed.values);
            return kept.removeIf(value -> !filter.has(value)) ? in(kept) : listed;
        }
        long low = Math.max(min, other.min);
        long high = Math.min(max, other.max);
        if (low > high) {
            return NONE;
        }
        List<String> excluded = new ArrayList<>(values);
        excluded.addAll(other.values);
        excluded.removeIf(value -> !isWithin(value, low, high));
        return new ValueSet(true, excluded, low, high);
    }

    /** Whether the two share a value, or a missing label meets both. */
    public boolean overlaps(ValueSet other) {
        if (isNegative() && other.isNegative()) {
            return true;
        }
        if (complement) {
            return other.complement ? !intersect(other).isEmpty() : other.overlaps(this);
        }
        for (int i = 0; i < values.size(); i++) {
            if (other.has(values.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** One of its values, as Karpenter picks for a label that is still open at launch: of a complement, a number. */
    public Optional<String> draw(SplittableRandom random) {
        if (!complement) {
            return values.isEmpty() ? Optional.empty() : Optional.of(values.get(random.nextInt(values.size())));
        }
        long low = Math.max(0, min);
        if (low > max) {
            return Optional.empty();
        }
        long first = low == max ? low : random.nextLong(low, max);
        for (long step = 0; step <= values.size(); step++) {
            for (String value : List.of(Long.toString(first + step), Long.toString(first - step))) {
                if (has(value)) {
                    return Optional.of(value);
                }
            }
        }
        return Optional.empty();
    }

    /** As a condition on that key, much as {@code kubectl -l} would take it. */
    public String describe(String key) {
        if (isEmpty()) {
            return "no label " + key;
        }
        StringJoiner parts = new StringJoiner(" and ").setEmptyValue("the label " + key);
        if (!values.isEmpty()) {
            Requirement.Operator operator = complement ? Requirement.Operator.NOT_IN : Requirement.Operator.IN;
            parts.add(new Requirement(key, operator, values).toString());
        }
        if (min != Long.MIN_VALUE) {
            parts.add(key + ">=" + min);
        }
        if (max != Long.MAX_VALUE) {
            parts.add(key + "<=" + max);
        }
        return parts.toString();
    }

    private static boolean isWithin(String value, long min, long max) {
        if (min == Long.MIN_VALUE && max == Long.MAX_VALUE) {
            return true;
        }
        Long number = integer(value);
        return number != null && min <= number && number <= max;
    }

    private static @Nullable Long integer(String value) {
        try {
            return Long.valueOf(value);
        } catch (NumberFormatException notAnInteger) {
            return null;
        }
    }
}
