package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A {@link FoundGroup} while a reader fills it in. */
final class Draft {
    private final FoundGroup.Origin origin;
    private final Location location;

    Optional<String> id = Optional.empty();
    Optional<FoundGroup.Pool> pool = Optional.empty();
    Optional<String> cluster = Optional.empty();
    List<String> instanceIds = List.of();
    Optional<Integer> minSize = Optional.empty();
    Optional<Integer> maxSize = Optional.empty();
    Optional<Integer> desiredSize = Optional.empty();
    List<String> instanceTypes = List.of();
    List<String> zones = List.of();
    Optional<Boolean> spot = Optional.empty();
    final Map<String, String> labels = new TreeMap<>();
    final Set<Taint> taints = new LinkedHashSet<>();
    Resources resources = Resources.NONE;
    Optional<Integer> maxPods = Optional.empty();
    boolean managed;
    Optional<Boolean> autoDiscovered = Optional.empty();
    final Map<String, String> tags = new TreeMap<>();

    Draft(FoundGroup.Origin origin, Location location) {
        this.origin = origin;
        this.location = location;
    }

    /** Marks it as the EKS managed node group of this name. EKS tags each of those for auto-discovery. */
    void managedAs(String name) {
        pool = Optional.of(new FoundGroup.Pool(FoundGroup.Pool.EKS, name));
        managed = true;
        autoDiscovered = Optional.of(true);
    }

    FoundGroup build() {
        if (minSize.isPresent() && maxSize.isPresent() && minSize.get() > maxSize.get()) {
            throw new InputException(
                    location, "the minimum size, " + minSize.get() + ", is above the maximum, " + maxSize.get());
        }
        return new FoundGroup(
                origin,
                location,
                id,
                pool,
                cluster,
                instanceIds,
                minSize,
                maxSize,
                desiredSize,
                instanceTypes,
                zones,
                spot,
                labels,
                List.copyOf(taints),
                resources,
                maxPods,
                managed,
                autoDiscovered,
                tags);
    }
}
