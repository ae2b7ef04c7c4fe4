package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** All that the sources say of one group. Where they disagree, the one that is most surely in force counts. */
final class Description {
    private final List<FoundGroup> parts = new ArrayList<>();
    private Optional<Pool> pool = Optional.empty();

    /** Joins what has the same id or, where one of two has no id, the same pool. The list is in order of origin. */
    static List<Description> join(List<FoundGroup> found) {
        List<Description> all = new ArrayList<>();
        Map<String, Description> byId = new HashMap<>();
        Map<Pool, Description> byPool = new HashMap<>();
        for (FoundGroup part : found) {
            Optional<Pool> pool = part.pool()
                    .map(stated -> new Pool(stated.labelKey(), stated.name()))
                    .or(() -> part.id().flatMap(Pool::named));
            Description same = part.id()
                    .map(byId::get)
                    .or(() -> pool.map(byPool::get)
                            .filter(other -> part.id().isEmpty() || other.id().isEmpty()))
                    .orElseGet(Description::new);
            if (same.parts.isEmpty()) {
                all.add(same);
            }
            same.parts.add(part);
            // A pool that is stated is surer than one that was read out of an id.
            same.pool = part.pool().isPresent() ? pool : same.pool.or(() -> pool);
            part.id().ifPresent(id -> byId.put(id, same));
            pool.ifPresent(key -> byPool.putIfAbsent(key, same));
        }
        return all;
    }

    Optional<String> id() {
        return first(FoundGroup::id);
    }

    Optional<Pool> pool() {
        return pool;
    }

    boolean isFrom(FoundGroup.Origin origin) {
        return parts.stream().anyMatch(part -> part.origin() == origin);
    }

    <T> Optional<T> first(Function<FoundGroup, Optional<T>> field) {
        return parts.stream().flatMap(part -> field.apply(part).stream()).findFirst();
    }

    <T> List<T> firstList(Function<FoundGroup, List<T>> field) {
        return first(part -> Optional.of(field.apply(part)).filter(list -> !list.isEmpty()))
                .orElse(List.of());
    }

    /** The source of a field's value. */
    <T> Optional<FoundGroup.Origin> originOf(Function<FoundGroup, Optional<T>> field) {
        return first(part -> field.apply(part).map(value -> part.origin()));
    }

    /** With the pool's own label. */
    Map<String, String> labels() {
        Map<String, String> labels = new TreeMap<>();
        parts.forEach(part -> NodeLabels.stable(part.labels()).forEach(labels::putIfAbsent));
        pool.ifPresent(own -> labels.putIfAbsent(own.label(), own.name()));
        return labels;
    }

    /** A node has one taint of each key and effect. */
    List<Taint> taints() {
        Map<String, Taint> taints = new LinkedHashMap<>();
        parts.forEach(part -> part.taints().forEach(taint -> taints.putIfAbsent(taint.key() + taint.effect(), taint)));
        return List.copyOf(taints.values());
    }

    Resources resources() {
        return parts.stream()
                .map(FoundGroup::resources)
                .reduce(Resources.NONE, (surer, next) -> next.overriddenBy(surer));
    }

    /** Whether it is known to be on AWS and no managed node group. */
    boolean isSelfManaged() {
        return (isFrom(FoundGroup.Origin.AUTO_SCALING_GROUP) || isFrom(FoundGroup.Origin.EKSCTL))
                && parts.stream().noneMatch(FoundGroup::managed);
    }
}
