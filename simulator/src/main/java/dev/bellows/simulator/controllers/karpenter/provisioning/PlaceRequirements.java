package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The requirements of a node or NodeClaim at some point of a pass. Few distinct ones ever occur, so equal ones are one
 * instance, which remembers what follows from it.
 */
final class PlaceRequirements {
    /** Holds those of the existing nodes, or of one node class's NodeClaims. */
    static final class Table {
        private final Map<Requirements, PlaceRequirements> known = new HashMap<>();
        private final @Nullable InstanceTypeIndex index;

        /** Without an index for existing nodes. */
        Table(@Nullable InstanceTypeIndex index) {
            this.index = index;
        }

        PlaceRequirements of(Requirements requirements) {
            return known.computeIfAbsent(requirements, unused -> new PlaceRequirements(requirements, this));
        }

        private boolean mayLack(String key) {
            return index != null && index.isWellKnown(key);
        }
    }

    private final Requirements requirements;
    private final Table table;
    private final IdentityHashMap<Requirements, Optional<PlaceRequirements>> narrowed = new IdentityHashMap<>(4);
    private final IdentityHashMap<Requirements, Boolean> accepted = new IdentityHashMap<>(2);
    private TopologyKey.@Nullable Domains[] domains = new TopologyKey.Domains[0];
    private long @Nullable [] launchable;

    private PlaceRequirements(Requirements requirements, Table table) {
        this.requirements = requirements;
        this.table = table;
    }

    Requirements requirements() {
        return requirements;
    }

    /** With those added, or null if it does not accept them. Pass the same instance for the same requirements. */
    @Nullable
    PlaceRequirements with(Requirements wanted) {
        if (wanted.isEmpty()) {
            return this;
        }
        Optional<PlaceRequirements> result = narrowed.get(wanted);
        if (result == null) {
            result =
                    refusedKey(wanted).isPresent() ? Optional.empty() : Optional.of(table.of(requirements.and(wanted)));
            narrowed.put(wanted, result);
        }
        return result.orElse(null);
    }

    Optional<String> refusedKey(Requirements wanted) {
        return requirements.refusedKey(wanted, table::mayLack);
    }

    /** Whether it accepts them as a node would, which may not lack even a well-known key. */
    boolean acceptsAsNode(Requirements wanted) {
        return wanted.isEmpty() || accepted.computeIfAbsent(wanted, requirements::accepts);
    }

    /** The values that it leaves open for the key. */
    TopologyKey.Domains domains(TopologyKey key) {
        if (key.number >= domains.length) {
            domains = Arrays.copyOf(domains, key.number + 1);
        }
        TopologyKey.Domains known = domains[key.number];
        if (known == null) {
            known = key.domainsOf(requirements.get(key.name));
            domains[key.number] = known;
        }
        return known;
    }

    /** The types that a NodeClaim with these could launch; a shared set. */
    long[] launchable() {
        if (launchable == null) {
            launchable = Objects.requireNonNull(table.index).launchable(requirements);
        }
        return launchable;
    }
}
