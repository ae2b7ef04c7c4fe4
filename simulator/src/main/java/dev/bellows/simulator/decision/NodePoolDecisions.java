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
 * @param disruption the next one; Karpenter looks for none while it is making NodeClaims
 */
public record NodePoolDecisions(List<String> nodePools, List<NewClaim> nodeClaims, Optional<Command> disruption) {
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
     * @param pass counted from 1; a later one waits until the nodes of the earlier ones are there
     */
    public record NewClaim(Machine machine, Map<Ref, Integer> pods, int pass) {
        public NewClaim {
            pods = Collections.unmodifiableMap(new LinkedHashMap<>(pods));
        }

        public int podCount() {
            return pods.values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    /**
     * Nodes that go together.
     *
     * @param reason {@code Empty}, {@code Drifted} or {@code Underutilized}
     * @param replacements only a drifted node can have more than one
     * @param evictions the pods that must move
     * @param hourlySaving the nodes' price less that of the replacements, which drift can make negative
     */
    public record Command(
            String reason, List<String> nodes, List<Machine> replacements, int evictions, OptionalDouble hourlySaving) {
        public Command {
            nodes = List.copyOf(nodes);
            replacements = List.copyOf(replacements);
        }
    }

    public NodePoolDecisions {
        nodePools = List.copyOf(nodePools);
        nodeClaims = List.copyOf(nodeClaims);
    }
}
