package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Pod;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The nodes that pods name, and where each is first named. */
final class NodeReferences {
    private record Reference(String node, Location location) {}

    private final Map<String, Reference> first = new LinkedHashMap<>();

    Optional<String> read(Value nodeName) {
        String name = nodeName.textOr("");
        return name.isEmpty()
                ? Optional.empty()
                : Optional.of(first.computeIfAbsent(name, unused -> new Reference(name, nodeName.location())).node);
    }

    Map<String, Location> of(List<Pod> pods) {
        Set<String> used = new HashSet<>();
        pods.forEach(pod -> pod.node().ifPresent(used::add));
        Map<String, Location> locations = new LinkedHashMap<>();
        first.values().stream()
                .filter(reference -> used.contains(reference.node))
                .forEach(reference -> locations.put(reference.node, reference.location));
        return Collections.unmodifiableMap(locations);
    }
}
