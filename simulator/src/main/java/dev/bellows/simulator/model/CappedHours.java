package dev.bellows.simulator.model;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * After how many hours of a month an on-demand machine has reached its monthly cap. No discount changes that.
 *
 * @param byType by instance type and then by region; a node of another region or of none has the most of its type
 * @param exemptGroups the node groups that state their own price, for which no cap holds
 */
public record CappedHours(Map<String, Map<String, Double>> byType, Set<String> exemptGroups) {
    public static final int HOURS_PER_MONTH = 730;

    public static final CappedHours NONE = new CappedHours(Map.of(), Set.of());

    public CappedHours {
        byType = Copies.sorted(byType);
        exemptGroups = Set.copyOf(exemptGroups);
    }

    /** The hours of a month that such a node is billed for at most. */
    public double of(Optional<String> nodeGroup, NodeSpec node) {
        if (byType.isEmpty() || nodeGroup.filter(exemptGroups::contains).isPresent()) {
            return HOURS_PER_MONTH;
        }
        Map<String, Double> byRegion =
                byType.getOrDefault(node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""), Map.of());
        return Optional.ofNullable(byRegion.get(node.labels().getOrDefault(Labels.REGION, "")))
                .or(() -> byRegion.values().stream().max(Double::compare))
                .orElse((double) HOURS_PER_MONTH);
    }

    /** The same for a node of that group; spot has no cap. */
    public double of(NodeGroup group) {
        return group.node().spot() ? HOURS_PER_MONTH : of(Optional.of(group.name()), group.node());
    }

    /** The fewest hours of any type. */
    public double least() {
        return byType.values().stream()
                .flatMap(byRegion -> byRegion.values().stream())
                .reduce((double) HOURS_PER_MONTH, Math::min);
    }
}
