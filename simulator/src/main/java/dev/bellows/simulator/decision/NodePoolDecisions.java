package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What Karpenter launches and disrupts in a plan.
 *
 * @param nodePools their names, under which they are also among the plan's node groups
 * @param nodeClaims the new ones, of all passes, in the order in which they were made
 * @param disruption the next one
 * @param staying the other nodes that Karpenter manages, in the input's order
 */
public record NodePoolDecisions(
        List<String> nodePools, List<NewClaim> nodeClaims, Optional<Command> disruption, List<Stay> staying) {
    /**
     * The machine that the cloud starts for a NodeClaim.
     *
     * @param instanceTypes all that the NodeClaim allows, the cheapest first
     */
    public record Machine(
            String nodePool,
            List<String> instanceTypes,
            String instanceType,
            String zone,
            String capacityType,
            double hourlyPrice,
            Resources capacity) {
        public Machine {
            instanceTypes = List.copyOf(instanceTypes);
        }
    }

    /**
     * A NodeClaim for pending pods.
     *
     * @param pods by workload, without those of DaemonSets
     * @param laterPods those for which later passes found room on its node
     * @param pass counted from 1; a later one waits until the nodes of the earlier ones are there
     */
    public record NewClaim(Machine machine, Map<Ref, Integer> pods, Map<Ref, Integer> laterPods, int pass) {
        public NewClaim {
            pods = Collections.unmodifiableMap(new LinkedHashMap<>(pods));
            laterPods = Collections.unmodifiableMap(new LinkedHashMap<>(laterPods));
        }

        /** Its own and the later ones. */
        public Map<Ref, Integer> allPods() {
            Map<Ref, Integer> all = new LinkedHashMap<>(pods);
            laterPods.forEach((workload, count) -> all.merge(workload, count, Integer::sum));
            return all;
        }

        public int podCount() {
            return allPods().values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    /**
     * Nodes that go together.
     *
     * @param reason {@code Empty}, {@code Drifted} or {@code Underutilized}
     * @param replacements only a drifted node can have more than one
     * @param drift why the node is drifted, in words, if that is the reason
     * @param evictions the pods that must move
     * @param hourlySaving the nodes' price less that of the replacements, which drift can make negative
     */
    public record Command(
            String reason,
            List<String> nodes,
            List<Machine> replacements,
            Optional<String> drift,
            int evictions,
            OptionalDouble hourlySaving) {
        public Command {
            nodes = List.copyOf(nodes);
            replacements = List.copyOf(replacements);
        }
    }

    /**
     * A node that the next disruption leaves alone.
     *
     * @param drift why it is drifted, in words; absent if it is not
     * @param blockers all that hold it; the first gives its verdict
     * @param hourlySaving what consolidating it alone would save if nothing held it; absent if it has no cheaper place
     */
    public record Stay(String node, Optional<String> drift, List<Blocker> blockers, OptionalDouble hourlySaving) {
        public Stay {
            blockers = List.copyOf(blockers);
        }
    }

    public NodePoolDecisions {
        staying = List.copyOf(staying);
        nodePools = List.copyOf(nodePools);
        nodeClaims = List.copyOf(nodeClaims);
    }
}
