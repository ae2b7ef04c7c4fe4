package dev.bellows.simulator.optimum;

import dev.bellows.simulator.model.NodeGroup;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * Node groups and expanders, with what the autoscaler makes of them from the nodes that they start with. The figures
 * are those of the scenario's own seed, but for {@code meanHourlyCost}.
 *
 * @param nodeGroups with their prices; a group's {@code size} is the nodes that it starts with
 * @param nodes by group: the nodes after a plan, or the most at once in a simulation
 * @param hourlyCost after a plan, or a simulation's cost over its hours; absent if a node has no price
 * @param monthlyCost of a month of that, within the monthly caps
 * @param meanHourlyCost over all the seeds that it was judged on
 * @param waitingPodSeconds 0 for a plan
 * @param evictions by the autoscaler's drains; 0 for a plan
 * @param scaleDownFlags those that differ from today's, by name and as the command line spells them
 * @param keepsNodeGroups whether the groups are today's, with the nodes that they have
 * @param servesWorse the harms that are clearly above today's
 */
public record Setup(
        List<NodeGroup> nodeGroups,
        List<String> expanders,
        Map<String, Integer> nodes,
        OptionalDouble hourlyCost,
        OptionalDouble monthlyCost,
        OptionalDouble meanHourlyCost,
        int unschedulablePods,
        long waitingPodSeconds,
        long evictions,
        Map<String, String> scaleDownFlags,
        boolean keepsNodeGroups,
        List<WorseFigure> servesWorse) {
    /** A harm, such as the share of requests that failed, beside today's. */
    public record WorseFigure(String name, String label, Optional<String> objectName, double value, double today) {}

    public Setup {
        scaleDownFlags = Collections.unmodifiableMap(new TreeMap<>(scaleDownFlags));
        servesWorse = List.copyOf(servesWorse);
        nodeGroups = List.copyOf(nodeGroups);
        expanders = List.copyOf(expanders);
        nodes = Collections.unmodifiableMap(new LinkedHashMap<>(nodes));
    }
}
