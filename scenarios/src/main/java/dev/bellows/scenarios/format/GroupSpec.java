package dev.bellows.scenarios.format;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.settings.Durations;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One entry of {@code nodeGroups}. What it states wins over what its nodes in a dump imply. */
public final class GroupSpec {
    private final Value entry;
    private final String name;
    private final Optional<Map<String, String>> selector;

    GroupSpec(Value entry) {
        this.entry = entry;
        name = entry.get("name").text();
        selector = entry.get("nodeSelector").optional(Value::textMap).map(NodeLabels::stable);
    }

    public String name() {
        return name;
    }

    /** A field of the entry, to report on. */
    public Value field(String key) {
        return entry.get(key);
    }

    public Optional<Integer> size() {
        return field("size").optional(Value::intValue);
    }

    /** Whether a Node object with these labels is this group's; without a {@code nodeSelector}, none is. */
    public boolean selects(Map<String, String> labels) {
        return selector.isPresent()
                && labels.entrySet().containsAll(selector.get().entrySet());
    }

    /** The group, given its nodes from a dump, if it has any. */
    public NodeGroup toGroup(List<Node> dumped, Warnings warnings) {
        Machine machine = new Machine(entry, dumped, warnings);
        int minSize = field("minSize").optional(Value::intValue).orElse(0);
        int maxSize = field("maxSize").optional(Value::intValue).orElse(NodeGroup.DEFAULT_MAX_SIZE);
        if (minSize > maxSize) {
            // Where an option changed one of the two, the option is the likelier mistake.
            Value blamed =
                    field("maxSize").isPresent() && field("maxSize").location().line() == 0
                            ? field("maxSize")
                            : field("minSize");
            throw blamed.error("minSize " + minSize + " is above maxSize " + maxSize
                    + (field("maxSize").isPresent() ? "" : ", its default"));
        }
        int size = Math.max(size().orElse(0), dumped.size());
        if (size().orElse(size) < size) {
            warnings.add(
                    field("size").location(),
                    "node group " + name + " has " + size + " nodes in the input, so that is its size");
        }
        boolean exists = field("exists").booleanOr(true);
        if (!exists && size > 0) {
            throw field("exists").error("a group that does not exist has no nodes, but " + name + " has " + size);
        }
        NodeGroup.Builder group = NodeGroup.builder(name, machine.spec())
                .zones(machine.zones())
                .minSize(minSize)
                .maxSize(maxSize)
                .size(size)
                .exists(exists);
        field("hourlyPrice").optional(Value::doubleValue).ifPresent(group::hourlyPrice);
        field("provisionTime").optional(time -> time.parse(Durations::parse)).ifPresent(group::provisionTime);
        return group.build();
    }
}
