package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.inference.sources.PoolWarning;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells each node's pool, and its group's id where the node or its machine shows that. */
final class NodePools {
    /** The label is the server's, and its node has it only if the kubelet is told to. The name always shows the pool. */
    private static final Pattern HETZNER_SERVER = Pattern.compile("(.+)-[0-9a-f]{12,16}");

    private NodePools() {}

    /** The nodes that a group may hold. {@code ownLabel} is the Scenario's, which comes before all else. */
    static List<DumpedNode> of(
            List<NodeObject> allNodes,
            Optional<String> ownLabel,
            Platform platform,
            GroupSources sources,
            Consumer<Diagnostic> notes) {
        List<NodeObject> nodes = allNodes.stream()
                .filter(node -> UnmanagedNodes.of(node).isEmpty())
                .toList();
        Set<String> ids =
                sources.groups().stream().flatMap(group -> group.id().stream()).collect(Collectors.toSet());
        List<NodePoolLabel> marked = nodes.stream()
                .flatMap(node -> labelled(node, ownLabel).stream())
                .toList();
        if (ownLabel.isPresent() && marked.isEmpty() && !nodes.isEmpty()) {
            Set<String> keys = nodes.stream()
                    .flatMap(node -> node.labels().keySet().stream())
                    .collect(Collectors.toCollection(TreeSet::new));
            notes.accept(PoolWarning.POOL_LABEL_ON_NO_NODE.of(
                    "no node has the label " + ownLabel.get() + " that nodePoolLabel names"
                            + Suggestions.nearest(ownLabel.get(), keys)
                                    .map(near -> "; did you mean " + near + "?")
                                    .orElse("")));
        }
        // On some clouds the autoscaler knows a pool by that label's value, and on others by an id that no node shows.
        boolean valuesAreIds = marked.stream().anyMatch(pool -> ids.contains(pool.name()));
        List<DumpedNode> dumped = new ArrayList<>();
        for (NodeObject node : nodes) {
            Optional<NodePoolLabel> own = labelled(node, ownLabel);
            Optional<NodePoolLabel> pool = own.or(() -> NodePoolLabel.of(node.labels()))
                    .or(() -> byServerName(node).filter(named -> platform == Platform.HETZNER));
            Optional<String> machines = sources.machineGroupOf(node).filter(id -> pool.isEmpty() || ids.contains(id));
            Optional<String> id = machines.or(
                            () -> own.filter(named -> valuesAreIds).map(NodePoolLabel::name))
                    .or(() -> pool.filter(named -> named.label().equals(FoundGroup.Pool.HETZNER))
                            .map(NodePoolLabel::name))
                    .or(() -> Optional.ofNullable(node.labels().get(FoundGroup.Pool.DIGITALOCEAN_ID)));
            dumped.add(new DumpedNode(node, node.toNode().spec(), ProviderId.of(node), pool, id));
        }
        return dumped;
    }

    private static Optional<NodePoolLabel> labelled(NodeObject node, Optional<String> label) {
        return label.flatMap(key -> Optional.ofNullable(node.labels().get(key))
                .filter(name -> !name.isBlank())
                .map(name -> new NodePoolLabel(key, name)));
    }

    private static Optional<NodePoolLabel> byServerName(NodeObject node) {
        Matcher name = HETZNER_SERVER.matcher(node.name());
        return name.matches()
                ? Optional.of(new NodePoolLabel(FoundGroup.Pool.HETZNER, name.group(1)))
                : Optional.empty();
    }
}
