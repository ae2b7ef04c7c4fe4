package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.FoundGroup.Origin;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Decides which of a cluster's groups the autoscaler manages. */
final class Autoscaled {
    private Autoscaled() {}

    /** The status ConfigMap lists them all. Without it, every group is taken to be autoscaled. */
    static List<Group> among(List<Group> groups, Consumer<String> notes) {
        List<Group> listed = groups.stream().filter(Autoscaled::isListed).toList();
        if (listed.isEmpty()) {
            List<String> untagged = groups.stream()
                    .filter(group -> !group.description().isFrom(Origin.NODES_FLAG)
                            && !group.description()
                                    .first(FoundGroup::autoDiscovered)
                                    .orElse(true))
                    .map(Group::shortName)
                    .toList();
            if (!untagged.isEmpty()) {
                notes.accept("assumed to be autoscaled, although without the tag k8s.io/cluster-autoscaler/enabled: "
                        + Names.few(untagged));
            }
            return groups;
        }
        // A listed group whose nodes were not recognised may be any pool whose id is unknown.
        boolean allRecognised = listed.stream()
                .noneMatch(group -> group.nodes().isEmpty()
                        && group.description().first(FoundGroup::desiredSize).orElse(0) > 0);
        Map<Boolean, List<Group>> managed = groups.stream()
                .collect(Collectors.partitioningBy(group -> isListed(group)
                        || group.description().isFrom(Origin.NODES_FLAG)
                        // What only an eksctl file has is a group that is yet to be made.
                        || (group.id().isEmpty() && (group.nodes().isEmpty() || !allRecognised))));
        List<String> fixed = managed.getOrDefault(false, List.of()).stream()
                .map(Group::shortName)
                .distinct()
                .toList();
        if (!fixed.isEmpty()) {
            notes.accept("not in the autoscaler's status ConfigMap, and so not autoscaled: " + Names.few(fixed));
        }
        return managed.getOrDefault(true, List.of());
    }

    private static boolean isListed(Group group) {
        return group.description().isFrom(Origin.STATUS);
    }
}
