package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.input.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The autoscaler's {@code --node-group-auto-discovery} flags. On AWS and Azure a group needs every tag of every flag;
 * on GCE, a name that one of the flags matches.
 */
public final class AutoDiscovery {
    static final String FLAG = "node-group-auto-discovery";

    private static final String CLUSTER_API = "clusterapi:";

    private record Prefix(Pattern names, FoundGroup.Limits limits) {}

    private final Location location;
    private final Map<String, String> tags = new LinkedHashMap<>();
    private final Map<String, Integer> scaleSetLimits = new HashMap<>();
    private final List<Prefix> prefixes = new ArrayList<>();
    private final List<Map<String, String>> machineSelectors = new ArrayList<>();

    AutoDiscovery(Location location) {
        this.location = location;
    }

    /**
     * Adds one flag's value.
     *
     * @return false for a value that does not by itself tell the groups
     * @throws IllegalArgumentException if the autoscaler refuses it
     */
    boolean add(String value, String provider) {
        if (value.startsWith(CLUSTER_API) && !List.of("aws", "azure", "gce").contains(provider)) {
            addMachineSelector(value.substring(CLUSTER_API.length()));
            return false;
        }
        String form = switch (provider) {
            case "aws" -> "asg:tag=";
            case "azure" -> "label:";
            case "gce" -> "mig:";
            default ->
                Stream.of("asg:tag=", "label:", "mig:")
                        .filter(value::startsWith)
                        .findFirst()
                        .orElse("");
        };
        if (form.isEmpty()) {
            return false;
        }
        if (!value.startsWith(form) || value.equals(form)) {
            throw new IllegalArgumentException("expected " + form + " and what to look for");
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : value.substring(form.length()).split(",", -1)) {
            String[] parts = pair.split("=", 2);
            if (!form.startsWith("asg") && (parts.length < 2 || parts[1].isEmpty())) {
                throw new IllegalArgumentException("expected key=value, found " + pair);
            }
            pairs.put(parts[0], parts.length < 2 ? "" : parts[1]);
        }
        if (form.equals("mig:")) {
            addPrefix(pairs);
            return true;
        }
        if (form.equals("label:")) {
            size(pairs.remove("min")).ifPresent(min -> scaleSetLimits.merge("min", min, Math::max));
            size(pairs.remove("max")).ifPresent(max -> scaleSetLimits.merge("max", max, Math::min));
        }
        tags.putAll(pairs);
        return true;
    }

    private void addMachineSelector(String pairs) {
        Map<String, String> selector = new HashMap<>();
        for (String pair : pairs.split(",", -1)) {
            String[] parts = pair.split("=", -1);
            if (parts.length == 2) {
                selector.put(parts[0], parts[1]);
            } else if (!pair.isEmpty()) {
                throw new IllegalArgumentException("expected key=value, found " + pair);
            }
        }
        machineSelectors.add(selector);
    }

    /** Under Cluster API any one flag will do, and without a flag all are found. */
    boolean finds(ScalableResource resource) {
        Map<String, String> own = new HashMap<>(resource.labels());
        own.put("namespace", resource.name().namespace());
        own.put("clusterName", resource.cluster());
        return machineSelectors.isEmpty()
                || machineSelectors.stream().anyMatch(selector -> own.entrySet().containsAll(selector.entrySet()));
    }

    boolean isEmpty() {
        return tags.isEmpty() && prefixes.isEmpty();
    }

    public boolean looksForTags() {
        return !tags.isEmpty();
    }

    /** Those of the flags' tags that a group with these lacks, as the flags spell them. */
    public List<String> missingFrom(Map<String, String> own) {
        return tags.entrySet().stream()
                .filter(tag -> !own.containsKey(tag.getKey())
                        || (!tag.getValue().isEmpty() && !tag.getValue().equals(own.get(tag.getKey()))))
                .map(tag -> tag.getKey() + (tag.getValue().isEmpty() ? "" : "=" + tag.getValue()))
                .toList();
    }

    /** A GCE instance group with its limits, if a flag finds it. */
    public Optional<FoundGroup> instanceGroup(String name, String url) {
        return prefixes.stream()
                .filter(prefix -> prefix.names().matcher(name).lookingAt())
                .findFirst()
                .map(prefix -> {
                    FoundGroupBuilder group =
                            limited(prefix.limits().min(), prefix.limits().max());
                    group.id = Optional.of(url);
                    return group.build();
                });
    }

    /** An AKS pool's scale set, if the flags find it. Its own tags {@code min} and {@code max} come before the flags'. */
    Optional<FoundGroup> scaleSet(FoundGroup pool) {
        if (pool.origin() != FoundGroup.Origin.AKS_POOL
                || tags.isEmpty()
                || !missingFrom(pool.tags()).isEmpty()) {
            return Optional.empty();
        }
        int min = limit(pool, "min");
        int max = limit(pool, "max");
        if (min < 0 || max < min) {
            return Optional.empty();
        }
        FoundGroupBuilder group = limited(min, max);
        group.pool = pool.pool();
        group.cluster = pool.cluster();
        return Optional.of(group.build());
    }

    /** Negative where there is none, for which the autoscaler passes the scale set over. */
    private int limit(FoundGroup pool, String name) {
        String tag = pool.tags().get(name);
        if (tag == null) {
            return scaleSetLimits.getOrDefault(name, -1);
        }
        return tag.matches("\\d{1,9}") ? Integer.parseInt(tag) : -1;
    }

    private FoundGroupBuilder limited(int min, int max) {
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.DISCOVERY_FLAG, location);
        group.minSize = Optional.of(min);
        group.maxSize = Optional.of(max);
        return group;
    }

    private void addPrefix(Map<String, String> pairs) {
        int min = size(pairs.remove("min")).orElse(0);
        int max = size(pairs.remove("max")).orElse(0);
        String prefix = pairs.remove("namePrefix");
        if (prefix == null || !pairs.isEmpty() || max < Math.max(1, min)) {
            throw new IllegalArgumentException(
                    "expected namePrefix, min and max, with max at least 1 and at least min");
        }
        prefixes.add(new Prefix(Pattern.compile(prefix + ".+"), new FoundGroup.Limits(min, max)));
    }

    private static Optional<Integer> size(@Nullable String text) {
        if (text != null && !text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("expected a number of nodes, found " + text);
        }
        return Optional.ofNullable(text).map(Integer::parseInt);
    }
}
