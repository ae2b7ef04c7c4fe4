package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Warns when the pods have more volumes than one node can attach. The simulation lets a node take any number, which
 * cannot matter below that.
 */
public final class AttachLimits {
    /** Stands for a driver that the input does not name, or one of those that were built into Kubernetes. */
    static final String UNKNOWN_DRIVER = "";

    /** The lowest of Kubernetes' defaults for the large clouds. */
    private static final long USUAL_LIMIT = 16;

    private record Use(long volumes, Location first) {}

    private final Map<String, Long> limits = new HashMap<>();
    private final Set<String> listedDrivers = new HashSet<>();
    private final Map<String, Use> uses = new LinkedHashMap<>();

    public void addCsiNode(Value root) {
        for (Value driver : root.at("spec", "drivers").items()) {
            String name = driver.get("name").text();
            listedDrivers.add(name);
            driver.at("allocatable", "count")
                    .optional(count -> count.longValue(0, Integer.MAX_VALUE))
                    .ifPresent(count -> addLimit(name, count));
        }
    }

    /** Before CSI, a node stated its limits among its resources. */
    public void addNode(Resources allocatable) {
        allocatable.asMap().forEach((resource, count) -> {
            if (resource.startsWith("attachable-volumes-") && count > 0) {
                addLimit(UNKNOWN_DRIVER, count);
            }
        });
    }

    void use(String driver, int volumes, Location location) {
        uses.merge(driver, new Use(volumes, location), (sum, more) -> new Use(sum.volumes + more.volumes, sum.first));
    }

    public void warn(Warnings warnings) {
        List<String> limited = uses.keySet().stream()
                .filter(driver -> limits.containsKey(driver) || !listedDrivers.contains(driver))
                .toList();
        List<Use> counted = limited.stream().map(uses::get).toList();
        long volumes = counted.stream().mapToLong(Use::volumes).sum();
        Optional<Long> stated = limited.stream()
                .flatMap(driver -> Stream.ofNullable(limits.getOrDefault(driver, limits.get(UNKNOWN_DRIVER))))
                .min(Long::compare);
        if (volumes > stated.orElse(USUAL_LIMIT)) {
            warnings.add(
                    counted.get(0).first,
                    "volume attach limits are not modelled: the pods have " + volumes + " persistent volumes and "
                            + stated.map(limit -> "a node in the input can attach only " + limit)
                                    .orElse("many nodes can attach only " + USUAL_LIMIT + " or fewer")
                            + ", so the cluster may need more nodes than shown");
        }
    }

    private void addLimit(String driver, long count) {
        limits.merge(driver, count, Math::min);
        limits.merge(UNKNOWN_DRIVER, count, Math::min);
    }
}
