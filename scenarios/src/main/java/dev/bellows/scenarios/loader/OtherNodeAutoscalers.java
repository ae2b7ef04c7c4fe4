package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.NodeAutoscalerObjects;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.timeline.NodePoolEvents;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The readers of the autoscalers that need no node groups, asked as one. */
final class OtherNodeAutoscalers {
    private final List<NodeAutoscalerObjects> readers;

    OtherNodeAutoscalers(List<ControllerObjects> controllers) {
        readers = controllers.stream()
                .filter(NodeAutoscalerObjects.class::isInstance)
                .map(NodeAutoscalerObjects.class::cast)
                .toList();
    }

    List<NodePoolEvents> forEvents() {
        return List.copyOf(readers);
    }

    boolean havePools() {
        return readers.stream().anyMatch(NodeAutoscalerObjects::hasPools);
    }

    boolean manage(NodeObject node) {
        return readers.stream().anyMatch(reader -> reader.manages(node));
    }

    /** Tells the inference that they run, and where. */
    void describeTo(GroupSources sources, List<NodeObject> nodes) {
        List<NodeObject> machines =
                nodes.stream().filter(NodeObject::hasCapacity).toList();
        for (NodeAutoscalerObjects reader : readers) {
            Map<String, String> pricing = reader.impliedPricing(machines);
            if (reader.hasPools()) {
                sources.noteOtherAutoscaler(
                        Optional.ofNullable(pricing.get("cloud")), Optional.ofNullable(pricing.get("region")));
            }
        }
    }

    /** The cluster with the prices that they state for nodes in no group. */
    Cluster priced(Cluster cluster) {
        return havePools()
                ? cluster.toBuilder()
                        .nodes(cluster.nodes().stream().map(this::priced).toList())
                        .build()
                : cluster;
    }

    private Node priced(Node node) {
        return readers.stream()
                .map(reader -> reader.statedPrice(node))
                .filter(price -> price.isPresent() && node.group().isEmpty() && !node.priceUnknown())
                .findFirst()
                .map(price -> node.toBuilder().hourlyPrice(price).build())
                .orElse(node);
    }

    /** The one that the Scenario runs in place of the node groups. */
    Optional<NodeAutoscalerObjects> successor(ScenarioSpec scenario) {
        return readers.stream().filter(reader -> reader.takesOver(scenario)).findFirst();
    }

    void replaceNodes(List<Node> nodes) {
        readers.forEach(reader -> reader.replaceNodes(nodes));
    }
}
