package dev.bellows.scenarios.optimize;

import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where a new node group may be: a region of today's groups, and their zones in it.
 *
 * @param name absent where nothing names one
 */
record CandidateRegion(Optional<String> name, List<String> zones) {
    /** At least one. A group that shows no region is in the scenario's. */
    static List<CandidateRegion> of(List<NodeGroup> groups, Optional<String> ofScenario) {
        Map<Optional<String>, Set<String>> zones = new LinkedHashMap<>();
        for (NodeGroup group : groups) {
            for (int index = 0; index < Math.max(1, group.zones().size()); index++) {
                Set<String> known = zones.computeIfAbsent(
                        nameOf(group.arriving(index)).or(() -> ofScenario), unused -> new LinkedHashSet<>());
                if (!group.zones().isEmpty()) {
                    known.add(group.zones().get(index));
                }
            }
        }
        return zones.isEmpty()
                ? List.of(new CandidateRegion(ofScenario, List.of()))
                : zones.entrySet().stream()
                        .map(region -> new CandidateRegion(region.getKey(), List.copyOf(region.getValue())))
                        .toList();
    }

    private static Optional<String> nameOf(NodeSpec node) {
        return Optional.ofNullable(node.labels().get(Labels.REGION))
                .or(() -> ZoneNames.regionOf(node.labels().getOrDefault(Labels.ZONE, "")));
    }
}
