package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.JsonLine;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Labels;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the pools that Hetzner's provider takes from {@code --nodes}, and their labels and taints from its environment. */
final class HetznerPools {
    static final String PROVIDER = "hetzner";

    /** Older versions list this in their status, though it never gets a server. */
    static final String DRAINING_POOL = "draining-node-pool";

    static final String CONFIG = "HCLOUD_CLUSTER_CONFIG";
    private static final Pattern POOL = Pattern.compile("(\\d{1,9}):(\\d{1,9}):([^:]+):([^:]+):(.+)");

    private final Location location;
    private final Map<String, NodeTemplate> configured = new HashMap<>();
    private final MappingBuilder poolsRead = new MappingBuilder(CONFIG);
    private boolean configIsUnread;

    HetznerPools(Value container) {
        location = container.location();
        String encoded = AutoscalerCommandLine.environment(container).getOrDefault(CONFIG, "");
        configIsUnread = encoded.isBlank()
                && Peek.items(container, "env").stream()
                        .anyMatch(variable -> Peek.text(variable, "name").startsWith(CONFIG));
        if (!encoded.isBlank()) {
            try {
                readConfig(
                        new String(Base64.getDecoder().decode(encoded.replaceAll("\\s", "")), StandardCharsets.UTF_8));
            } catch (IllegalArgumentException | InputException e) {
                // The text holds the cluster's join token, so no message may quote it.
                configIsUnread = true;
            }
        }
    }

    private void readConfig(String json) {
        for (Value pool :
                Peek.anyCase(Source.text(CONFIG, json).value(), "nodeConfigs").entries()) {
            configured.put(
                    pool.key(),
                    NodeTemplate.of(
                            Peek.anyCase(pool, "labels").textMap(),
                            Peek.anyCase(pool, "taints").items().stream()
                                    .map(TaintText::inAnyCase)
                                    .toList()));
            MappingBuilder read = poolsRead.newMapping();
            read.putIfAny("labels", Peek.anyCase(pool, "labels").textMap());
            read.putMappings(
                    "taints",
                    Peek.anyCase(pool, "taints").items().stream()
                            .map(taint -> read.newMapping().putAll(taint))
                            .toList());
            poolsRead.put(pool.key(), read);
        }
    }

    /** The pool of one flag; absent if the value is not in five parts, with the minimum at most the maximum. */
    Optional<FoundGroup> pool(String value) {
        Matcher parts = POOL.matcher(value);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
            return Optional.empty();
        }
        String name = parts.group(5);
        String place = parts.group(4).toLowerCase(Locale.ROOT);
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.NODES_FLAG, location);
        group.minSize = Optional.of(Integer.parseInt(parts.group(1)));
        group.maxSize = Optional.of(Integer.parseInt(parts.group(2)));
        group.id = Optional.of(name);
        group.pool = Optional.of(new FoundGroup.Pool(FoundGroup.Pool.HETZNER, name));
        group.instanceTypes = List.of(parts.group(3).toLowerCase(Locale.ROOT));
        NodeTemplate own = configured.getOrDefault(name, NodeTemplate.NOTHING);
        group.labels.putAll(Map.of(
                Labels.REGION,
                place,
                Labels.ARCH,
                group.instanceTypes.get(0).startsWith("cax") ? "arm64" : "amd64",
                "csi.hetzner.cloud/location",
                place,
                "instance.hetzner.cloud/provided-by",
                "cloud"));
        group.labels.putAll(own.labels());
        group.taints.addAll(own.taints());
        group.addToTemplate(own);
        return Optional.of(group.build());
    }

    /** Whether the pools have labels and taints that the manifest does not show, as when a Secret holds them. */
    boolean configIsUnread() {
        return configIsUnread;
    }

    /** The variable with only the pools' labels and taints, or empty if it is set and cannot be read. */
    Optional<String> configRead() {
        if (configIsUnread || configured.isEmpty()) {
            return Optional.of("").filter(unread -> configIsUnread);
        }
        String json =
                JsonLine.of(poolsRead.newMapping().put("nodeConfigs", poolsRead).document());
        return Optional.of(Base64.getEncoder().encodeToString(json.getBytes(StandardCharsets.UTF_8)));
    }
}
