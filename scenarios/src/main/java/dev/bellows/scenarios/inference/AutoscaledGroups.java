package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.AutoDiscovery;
import dev.bellows.scenarios.inference.sources.DeployedAutoscaler;
import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.FoundGroup.Origin;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Decides which of a cluster's groups the autoscaler manages. */
final class AutoscaledGroups {
    private static final String SWITCHED_OFF = "without autoscaling in their pool's settings";

    private final Optional<DeployedAutoscaler> deployed;
    private final boolean onlyOtherAutoscaler;
    private final boolean hasStatus;
    private final boolean allRecognised;

    /** Whether the autoscaler's nodes all show their pool, so that one that shows none is not its own. */
    private final boolean poolsAreMarked;

    private AutoscaledGroups(List<InferredGroup> groups, GroupSources sources, boolean marksPools) {
        onlyOtherAutoscaler = sources.showsOnlyOtherAutoscaler();
        poolsAreMarked = marksPools
                && groups.stream()
                        .anyMatch(group -> !group.isGuessed()
                                && (!group.nodes().isEmpty()
                                        || group.description()
                                                        .first(FoundGroup::desiredSize)
                                                        .orElse(0)
                                                == 0));
        deployed = sources.deployed().filter(DeployedAutoscaler::namesItsGroups);
        List<InferredGroup> listed = groups.stream()
                .filter(group -> group.description().isFrom(Origin.STATUS))
                .toList();
        hasStatus = !listed.isEmpty();
        allRecognised = listed.stream()
                .noneMatch(group -> group.nodes().isEmpty()
                        && group.description().first(FoundGroup::desiredSize).orElse(0) > 0);
    }

    /** The status ConfigMap lists them all. Without it the flags and the pools' settings tell, else every group is one. */
    static List<InferredGroup> among(
            List<InferredGroup> groups, GroupSources sources, boolean marksPools, Consumer<Diagnostic> notes) {
        AutoscaledGroups autoscaled = new AutoscaledGroups(groups, sources, marksPools);
        List<InferredGroup> managed = new ArrayList<>();
        Map<String, Set<String>> fixedByReason = new LinkedHashMap<>();
        for (InferredGroup group : groups) {
            autoscaled
                    .whyNot(group)
                    .ifPresentOrElse(
                            why -> fixedByReason
                                    .computeIfAbsent(why, unused -> new LinkedHashSet<>())
                                    .add(group.shortName()),
                            () -> managed.add(group));
        }
        fixedByReason.forEach((why, names) -> notes.accept(InferenceWarning.GROUP_NOT_AUTOSCALED.of(
                why + ", and so not autoscaled: " + NameLists.abbreviate(names))));
        List<String> untagged = managed.stream()
                .filter(group -> !isNamed(group)
                        && !group.description()
                                .first(FoundGroup::autoDiscovered)
                                .orElse(true))
                .map(InferredGroup::shortName)
                .toList();
        if (!autoscaled.hasStatus && autoscaled.discovery().isEmpty() && !untagged.isEmpty()) {
            notes.accept(InferenceWarning.GROUP_ASSUMED_AUTOSCALED.of(
                    "assumed to be autoscaled, although without the tag k8s.io/cluster-autoscaler/enabled: "
                            + NameLists.abbreviate(untagged)));
        }
        return managed;
    }

    private Optional<String> whyNot(InferredGroup group) {
        GroupDescription description = group.description();
        Optional<Boolean> enabled = description.first(FoundGroup::autoscalingEnabled);
        if (description.isFrom(Origin.STATUS)
                || description.isFrom(Origin.NODES_FLAG)
                || (!hasStatus && isNamed(group))) {
            return Optional.empty();
        }
        if (!enabled.orElse(true)) {
            return Optional.of(description.isFrom(Origin.MACHINES) ? whyNotMachines(description) : SWITCHED_OFF);
        }
        if (onlyOtherAutoscaler && enabled.isEmpty()) {
            return Optional.of("beside another autoscaler, with no Cluster Autoscaler in the input");
        }
        if (poolsAreMarked && group.isGuessed()) {
            return Optional.of("in no pool");
        }
        if (hasStatus) {
            // What only a file has is a group that is yet to be made, and a listed group whose nodes were not
            // recognised may be any pool whose id is unknown.
            boolean mayBeListed = group.id().isEmpty() && (group.nodes().isEmpty() || !allRecognised);
            return mayBeListed ? Optional.empty() : Optional.of("not in the autoscaler's status ConfigMap");
        }
        if (deployed.isEmpty() || enabled.isPresent()) {
            return Optional.empty();
        }
        if (discovery().isEmpty()) {
            return group.id().map(id -> "named by none of the autoscaler's flags");
        }
        return description
                .tags()
                .map(discovery().get()::missingFrom)
                .filter(missing -> !missing.isEmpty())
                .map(missing -> "without the tag " + String.join(" and ", missing)
                        + ", which --node-group-auto-discovery asks for");
    }

    private static String whyNotMachines(GroupDescription description) {
        if (description.first(FoundGroup::maxSize).isEmpty()) {
            return "without the annotations for their minimum and maximum size";
        }
        return description.first(FoundGroup::desiredSize).orElse(1) == 0
                        && !(description.resources().has(Resources.CPU)
                                && description.resources().has(Resources.MEMORY))
                ? "at zero without the annotations for their capacity"
                : "paused, or not found by --node-group-auto-discovery";
    }

    private Optional<AutoDiscovery> discovery() {
        return deployed.map(DeployedAutoscaler::discovery).filter(AutoDiscovery::looksForTags);
    }

    private static boolean isNamed(InferredGroup group) {
        return group.description().isFrom(Origin.NODES_FLAG)
                || group.description().isFrom(Origin.DISCOVERY_FLAG);
    }
}
