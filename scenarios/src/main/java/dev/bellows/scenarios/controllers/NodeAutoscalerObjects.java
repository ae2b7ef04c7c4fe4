package dev.bellows.scenarios.controllers;

import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.timeline.NodePoolEvents;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What the loader asks of the {@link ControllerObjects} of an autoscaler that adds nodes from objects of its own, and not
 * from node groups. It asks once the input's objects are in.
 */
public interface NodeAutoscalerObjects extends NodePoolEvents {
    /** Whether the input gives it anything to add nodes from. If so, the cluster needs no node group. */
    boolean hasPools();

    /** The {@code cloud} and {@code region} of its machines, as far as its objects and the input's nodes show them. */
    Map<String, String> impliedPricing(List<NodeObject> nodes);

    /** Whether the node is its own, and the input has what is needed to say what becomes of it. */
    boolean manages(NodeObject node);

    /** What its documents say that a node in no group costs. It comes before any catalogue. */
    OptionalDouble statedPrice(Node node);

    /** Whether the Scenario has it run in place of the node groups, and not beside them. */
    boolean takesOver(ScenarioSpec scenario);

    /** Objects of its own that match the node groups, for {@code bellows init}. */
    Migration migrationFrom(MigrationSource source);

    /** The cluster without its groups, whose nodes are its own from now on. */
    Cluster takeOver(Cluster cluster);

    /** Has it start from these nodes, and forget what it knew of the input's. Those that bear a pool's label are its own. */
    void replaceNodes(List<Node> nodes);
}
