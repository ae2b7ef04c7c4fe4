package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.simulator.settings.Flag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads DigitalOcean's clusters and node pools, as {@code doctl -o json} prints them or as the API wraps them. */
final class DigitalOceanReader {
    private static final String POOLS = "node_pools";
    private static final List<String> WRAPPERS = List.of("kubernetes_cluster", "kubernetes_clusters", "node_pool");

    private final Consumer<FoundGroup> groups;
    private final ClusterFacts facts;

    DigitalOceanReader(Consumer<FoundGroup> groups, ClusterFacts facts) {
        this.groups = groups;
        this.facts = facts;
    }

    static boolean recognises(Value root) {
        return isPool(root)
                || Peek.items(root, POOLS).stream().anyMatch(DigitalOceanReader::isPool)
                || wrapped(root).anyMatch(DigitalOceanReader::recognises);
    }

    private static Stream<Value> wrapped(Value root) {
        return WRAPPERS.stream().flatMap(key -> root.find(key).stream()).flatMap(value -> value.itemsOrSelf().stream());
    }

    private static boolean isPool(Value root) {
        return Stream.of("id", "name", "size")
                        .noneMatch(key -> Peek.text(root, key).isEmpty())
                && Stream.of("count", "auto_scale", "nodes")
                        .anyMatch(key -> root.find(key).isPresent());
    }

    void read(Value root) {
        facts.platform = Optional.of(Platform.DIGITALOCEAN);
        if (isPool(root)) {
            pool(root, Optional.empty());
            return;
        }
        wrapped(root).forEach(this::read);
        facts.setRegion(root.get("region").textOr(""));
        root.get(POOLS).items().forEach(pool -> pool(pool, root.get("name").optional(Value::text)));
        root.get("cluster_autoscaler_configuration")
                .optional(DigitalOceanReader::flags)
                .ifPresent(flags -> facts.flags = Optional.of(flags));
    }

    private static FoundFlags flags(Value settings) {
        Map<String, List<String>> flags = new LinkedHashMap<>();
        for (Flag<?> flag : List.of(Flag.SCALE_DOWN_UTILIZATION_THRESHOLD, Flag.SCALE_DOWN_UNNEEDED_TIME)) {
            settings.get(flag.name().replace('-', '_'))
                    .optional(Value::text)
                    .ifPresent(value -> flags.put(flag.name(), List.of(value)));
        }
        List<String> expanders = settings.get("expanders").textList();
        if (!expanders.isEmpty()) {
            flags.put(Flag.EXPANDER.name(), List.of(String.join(",", expanders).replace('_', '-')));
        }
        return new FoundFlags(flags, settings.location());
    }

    /** doctl leaves out what is zero or false. */
    private void pool(Value pool, Optional<String> cluster) {
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.DIGITALOCEAN_POOL, pool.location());
        group.id = Optional.of(pool.get("id").text());
        group.pool = Optional.of(new FoundGroup.Pool(
                FoundGroup.Pool.DIGITALOCEAN, pool.get("name").text()));
        group.cluster = cluster;
        group.instanceTypes = List.of(pool.get("size").text());
        group.desiredSize = count(pool.get("count"));
        boolean enabled = pool.get("auto_scale").booleanOr(false);
        group.autoscalingEnabled = Optional.of(enabled);
        if (enabled) {
            group.minSize = count(pool.get("min_nodes"));
            group.maxSize = count(pool.get("max_nodes"));
        }
        group.labels.put(FoundGroup.Pool.DIGITALOCEAN_ID, pool.get("id").text());
        group.labels.putAll(pool.get("labels").textMap());
        pool.get("taints").items().forEach(taint -> group.taints.add(TaintText.inAnyCase(taint)));
        groups.accept(group.build());
    }

    private static Optional<Integer> count(Value number) {
        return Optional.of(number.optional(Peek::count).orElse(0));
    }
}
