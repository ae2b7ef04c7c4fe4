package dev.bellows.scenarios.serve;

import dev.bellows.pricing.allocatable.Regions;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One option as the real autoscaler offers it.
 *
 * @param id its name for the node group
 * @param template its template for the group's next node
 * @param origin what the template was made from
 */
public record OfferedOption(
        String id, int nodeCount, List<ScaleUpOption.Pods> pods, NodeSpec template, GroupTemplate.Origin origin) {
    /** An option whose template is a copy of a real node. */
    public OfferedOption(String id, int nodeCount, List<ScaleUpOption.Pods> pods, NodeSpec template) {
        this(id, nodeCount, pods, template, GroupTemplate.Origin.REAL_NODE);
    }

    /**
     * A template node from its labels and its capacity and allocatable as quantities.
     *
     * @throws IllegalArgumentException if it lacks cpu or memory, or has something that is no quantity
     */
    public static NodeSpec template(
            Map<String, String> labels, Map<String, String> capacity, Map<String, String> allocatable) {
        Resources whole = resources(capacity);
        if (whole.cpuMillis() == 0 || whole.memoryBytes() == 0) {
            throw new IllegalArgumentException("it has no cpu or no memory");
        }
        Map<String, String> stable = new TreeMap<>(NodeLabels.stable(labels));
        Regions.ofZone(stable.getOrDefault(Labels.ZONE, ""))
                .ifPresent(region -> stable.putIfAbsent(Labels.REGION, region));
        return NodeSpec.builder(whole)
                // Kubernetes gives a node that states no allocatable all of its capacity.
                .allocatable(allocatable.isEmpty() ? whole : resources(allocatable))
                .labels(stable)
                .spot(NodeLabels.saySpot(stable))
                .build();
    }

    private static Resources resources(Map<String, String> quantities) {
        Map<String, Long> amounts = new TreeMap<>();
        quantities.forEach((name, text) -> amounts.put(name, Quantities.parse(name, text)));
        return Resources.of(amounts);
    }
}
