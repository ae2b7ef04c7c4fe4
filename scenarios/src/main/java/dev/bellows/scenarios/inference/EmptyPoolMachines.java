package dev.bellows.scenarios.inference;

import dev.bellows.pricing.allocatable.DigitalOceanNodes;
import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.PoolWarning;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the machine of an empty group on Hetzner, DigitalOcean or Cluster API, whose types no built-in catalogue need have. */
final class EmptyPoolMachines {
    private static final Pattern DROPLET_SIZE = Pattern.compile("[a-z0-9_]+-(\\d{1,3})vcpu-(\\d{1,4})gb(-.*)?");

    private final List<NodeObject> nodes;
    private final Optional<String> region;
    private final boolean hetznerConfigIsUnread;
    private final List<String> withoutLabels = new ArrayList<>();
    private final List<String> withoutReserves = new ArrayList<>();

    EmptyPoolMachines(List<NodeObject> nodes, Optional<String> region, boolean hetznerConfigIsUnread) {
        this.nodes = nodes;
        this.region = region;
        this.hetznerConfigIsUnread = hetznerConfigIsUnread;
    }

    static boolean covers(GroupDescription group) {
        return group.isFrom(FoundGroup.Origin.MACHINES)
                || group.isFrom(FoundGroup.Origin.DIGITALOCEAN_POOL)
                || isOnHetzner(group);
    }

    private static boolean isOnHetzner(GroupDescription group) {
        return group.pool()
                .filter(pool -> pool.label().equals(FoundGroup.Pool.HETZNER))
                .isPresent();
    }

    /**
     * Gives the draft its size: from its annotations, a node of its type, a catalogue, or the type's name.
     *
     * @return false where none of them tells it
     */
    boolean complete(NodeGroupDraft draft, GroupDescription group, Predicate<String> isInCatalog) {
        draft.instanceTypes = group.firstList(FoundGroup::instanceTypes);
        draft.zones = group.zones();
        boolean onDigitalOcean = group.isFrom(FoundGroup.Origin.DIGITALOCEAN_POOL);
        if (group.isFrom(FoundGroup.Origin.MACHINES)) {
            // Unlike a cloud's provider, this one knows a type or a zone only from the annotation.
            draft.template = group.template();
            boolean hasMachines = group.first(FoundGroup::desiredSize).orElse(0) > 0;
            return (draft.capacity.has(Resources.CPU) && draft.capacity.has(Resources.MEMORY))
                    || (hasMachines && draft.instanceTypes.stream().anyMatch(isInCatalog));
        }
        Map<String, String> labels = new TreeMap<>(draft.labels);
        region.ifPresent(name -> labels.putIfAbsent(Labels.REGION, name));
        draft.labels = labels;
        draft.zones = nodes.stream()
                .filter(node -> node.labels().getOrDefault(Labels.REGION, "").equals(labels.get(Labels.REGION)))
                .flatMap(node -> Stream.ofNullable(node.labels().get(Labels.ZONE)))
                .limit(1)
                .toList();
        String type = draft.instanceTypes.get(0);
        Optional<NodeObject> like = nodes.stream()
                .filter(node -> type.equalsIgnoreCase(node.labels().get(Labels.INSTANCE_TYPE)) && node.isFitTemplate())
                .findFirst();
        Matcher size = DROPLET_SIZE.matcher(type);
        if (like.isPresent()) {
            draft.comments.add("Empty. As large as " + like.get().name() + ", which is of its type.");
            draft.capacity = like.get().capacity();
            draft.allocatable = like.get().allocatable();
        } else if (onDigitalOcean && size.matches()) {
            long millicores = Long.parseLong(size.group(1)) * 1000;
            long gib = Long.parseLong(size.group(2));
            draft.capacity = Resources.of(millicores, gib << 30);
            draft.allocatable =
                    Resources.of(millicores, Math.max(0, (gib << 30) - DigitalOceanNodes.reservedMemory((double) gib)));
        } else if (!isInCatalog.test(type)) {
            return false;
        }
        if (onDigitalOcean && like.isEmpty()) {
            withoutReserves.add(draft.name);
        } else if (!onDigitalOcean && hetznerConfigIsUnread) {
            withoutLabels.add(draft.name);
        }
        return true;
    }

    void report(Consumer<Diagnostic> notes) {
        NameLists.note(
                notes,
                PoolWarning.POOL_LABELS_ASSUMED,
                withoutLabels,
                "HCLOUD_CLUSTER_CONFIG cannot be read from the autoscaler's manifest, so no labels or taints are assumed for ");
        NameLists.note(
                notes,
                PoolWarning.POOL_RESERVES_ASSUMED,
                withoutReserves,
                "no node of their size shows what DigitalOcean keeps back, so its documented figure for memory is taken; for an exact one, set the allocatable of ");
    }
}
