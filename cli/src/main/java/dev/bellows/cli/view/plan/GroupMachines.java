package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The node of each group, for a reader who does not know the groups by name. */
public final class GroupMachines {
    private final Map<String, NodeSpec> byGroup = new HashMap<>();

    public GroupMachines(List<NodeGroup> groups) {
        groups.forEach(group -> byGroup.put(group.name(), group.node()));
    }

    /** Such as "8 cpu, 32Gi, 1 GPU". */
    public String size(String group) {
        return Words.machineSize(node(group).capacity());
    }

    String cores(String group) {
        return Quantities.format(Resources.CPU, node(group).capacity().cpuMillis());
    }

    boolean hasGpu(String group) {
        return node(group).hasGpu();
    }

    private NodeSpec node(String group) {
        return Objects.requireNonNull(byGroup.get(group), group);
    }
}
