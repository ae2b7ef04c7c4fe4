package dev.bellows.simulator.controllers.karpenter.requirements;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Requirement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** For some labels, the values that each may take. Immutable. */
public final class Requirements {
    public static final Requirements NONE = new Requirements(new TreeMap<>());

    private final SortedMap<String, ValueSet> sets;
    private int hash;

    private Requirements(SortedMap<String, ValueSet> sets) {
        this.sets = sets;
    }

    public static Requirements of(String key, ValueSet values) {
        return new Requirements(new TreeMap<>(Map.of(WellKnownLabels.normalize(key), values)));
    }

    public static Requirements of(List<NodeRequirement> requirements) {
        SortedMap<String, ValueSet> sets = new TreeMap<>();
        requirements.forEach(each -> add(sets, each.key(), ValueSet.of(each.operator(), each.values())));
        return new Requirements(sets);
    }

    /** Of one term of a node affinity. */
    public static Requirements of(LabelSelector term) {
        SortedMap<String, ValueSet> sets = new TreeMap<>();
        for (Requirement each : term.requirements()) {
            add(
                    sets,
                    each.key(),
                    ValueSet.of(NodeRequirement.Operator.valueOf(each.operator().name()), each.values()));
        }
        return new Requirements(sets);
    }

    /** Of a node's labels or a {@code nodeSelector}. A stable label wins over another name for it. */
    public static Requirements ofLabels(Map<String, String> labels) {
        SortedMap<String, ValueSet> sets = new TreeMap<>();
        labels.forEach((key, value) -> {
            String stable = WellKnownLabels.normalize(key);
            if (stable.equals(key) || !labels.containsKey(stable)) {
                add(sets, key, ValueSet.of(value));
            }
        });
        return new Requirements(sets);
    }

    /** A pool's {@code requirements}, its template's labels and its name. */
    public static Requirements of(NodePool pool) {
        return of(pool.template().requirements())
                .and(ofLabels(pool.template().labels()))
                .and(of(KarpenterLabels.NODE_POOL, ValueSet.of(pool.name())));
    }

    private static void add(Map<String, ValueSet> sets, String key, ValueSet values) {
        sets.merge(WellKnownLabels.normalize(key), values, ValueSet::intersect);
    }

    /** In order of key. */
    public Map<String, ValueSet> asMap() {
        return Collections.unmodifiableMap(sets);
    }

    /** Those of the labels that it does not rule out. */
    public Map<String, String> allowedAmong(Map<String, String> labels) {
        Map<String, String> allowed = new TreeMap<>(labels);
        allowed.entrySet().removeIf(label -> !get(label.getKey()).has(label.getValue()));
        return allowed;
    }

    public boolean isEmpty() {
        return sets.isEmpty();
    }

    public boolean has(String key) {
        return sets.containsKey(key);
    }

    /** Any value, for a key that it lacks. */
    public ValueSet get(String key) {
        return sets.getOrDefault(key, ValueSet.ANY);
    }

    /** What meets both. */
    public Requirements and(Requirements other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        SortedMap<String, ValueSet> both = new TreeMap<>(sets);
        other.sets.forEach((key, values) -> both.merge(key, values, ValueSet::intersect));
        return new Requirements(both);
    }

    public Requirements without(String key) {
        if (!has(key)) {
            return this;
        }
        SortedMap<String, ValueSet> rest = new TreeMap<>(sets);
        rest.remove(key);
        return new Requirements(rest);
    }

    /** Whether the two overlap on each key that both have. */
    public boolean overlaps(Requirements other) {
        return refusedKey(other, key -> true).isEmpty();
    }

    /** Whether a node with these would take what is wanted: they overlap, and each key it lacks is wanted negatively. */
    public boolean accepts(Requirements wanted) {
        return refusedKey(wanted, key -> false).isEmpty();
    }

    /**
     * The first key for which it does not accept what is wanted.
     *
     * @param mayLack the keys that it need not have, as a new NodeClaim need not have the well-known ones
     */
    public Optional<String> refusedKey(Requirements wanted, Predicate<String> mayLack) {
        for (Map.Entry<String, ValueSet> entry : wanted.sets.entrySet()) {
            ValueSet own = sets.get(entry.getKey());
            ValueSet asked = entry.getValue();
            if (own == null ? !asked.isNegative() && !mayLack.test(entry.getKey()) : !own.overlaps(asked)) {
                return Optional.of(entry.getKey());
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Requirements that && hashCode() == that.hashCode() && sets.equals(that.sets));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = sets.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ");
        sets.forEach((key, values) -> text.add(values.describe(key)));
        return text.toString();
    }
}
