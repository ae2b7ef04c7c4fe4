package dev.bellows.simulator.engine.controlplane;

import dev.bellows.simulator.model.Ref;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One object from its creation until its deletion, as events replace it.
 *
 * @param bySecond each version, by the second from which it holds; not empty
 * @param until the second of its deletion, or {@link Long#MAX_VALUE}
 */
public record ObjectVersions<T>(NavigableMap<Long, T> bySecond, long until) {
    public ObjectVersions {
        bySecond = Collections.unmodifiableNavigableMap(new TreeMap<>(bySecond));
    }

    /** An object that is there throughout. */
    public static <T> ObjectVersions<T> of(T value) {
        return new ObjectVersions<>(new TreeMap<>(Map.of(0L, value)), Long.MAX_VALUE);
    }

    /** The second of its creation. */
    public long from() {
        return bySecond.firstKey();
    }

    public T first() {
        return at(from());
    }

    /** The version that holds in a second from its creation on. */
    public T at(long second) {
        return Objects.requireNonNull(bySecond.floorEntry(second)).getValue();
    }

    /** Whether both exist in some second. */
    public boolean overlaps(ObjectVersions<?> other) {
        return from() < other.until && other.from() < until;
    }

    public <U> ObjectVersions<U> map(Function<T, U> change) {
        NavigableMap<Long, U> changed = new TreeMap<>();
        bySecond.forEach((second, value) -> changed.put(second, change.apply(value)));
        return new ObjectVersions<>(changed, until);
    }

    /** The objects that do not concern one of these workloads. */
    public static <T> List<ObjectVersions<T>> without(
            List<ObjectVersions<T>> objects, Function<T, Ref> workloadOf, Set<Ref> workloads) {
        return objects.stream()
                .filter(versions -> !workloads.contains(workloadOf.apply(versions.first())))
                .toList();
    }
}
