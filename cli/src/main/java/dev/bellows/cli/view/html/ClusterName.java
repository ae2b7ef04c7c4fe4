package dev.bellows.cli.view.html;

import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a reader calls the cluster: the Scenario's name, else the one on its nodes, else that of the first input. */
public final class ClusterName {
    /** What a Scenario without a name is called. */
    private static final String UNNAMED = "scenario";

    private static final String EKSCTL_LABEL = "alpha.eksctl.io/cluster-name";

    /** The nodes' resource group, by default {@code MC_GROUP_CLUSTER_REGION}. With more parts, the name's ends are unknown. */
    private static final Pattern AKS_GROUP = Pattern.compile("(?i)MC_[^_]+_([^_]+)_[^_]+");

    private ClusterName() {}

    public static String of(Scenario scenario, List<Path> inputs) {
        return of(scenario.name(), scenario.cluster(), inputs);
    }

    public static String of(String scenario, Cluster cluster, List<Path> inputs) {
        if (!scenario.equals(UNNAMED)) {
            return scenario;
        }
        List<Node> nodes = cluster.nodes();
        return nodes.stream()
                .flatMap(node -> onNode(node.name(), node.spec().labels()).stream())
                .findFirst()
                .or(() -> inputs.stream().limit(1).flatMap(ClusterName::ofInput).findFirst())
                .orElse(nodes.isEmpty() ? "A new cluster" : "A cluster of " + Words.count(nodes.size(), "node"));
    }

    static Optional<String> onNode(String name, Map<String, String> labels) {
        return Optional.ofNullable(labels.get(EKSCTL_LABEL))
                .or(() -> Optional.ofNullable(labels.get("kubernetes.azure.com/cluster"))
                        .map(group -> part(AKS_GROUP, group).orElse(group)))
                .or(() -> Optional.ofNullable(labels.get("cloud.google.com/gke-nodepool"))
                        .flatMap(pool -> part(
                                Pattern.compile("gk[e3]-(.+)-" + Pattern.quote(pool) + "-[0-9a-f]{8}-\\w{4}"), name)));
    }

    private static Optional<String> part(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    /** Standard input and pipes have no name worth showing. */
    private static Stream<String> ofInput(Path input) {
        return Files.isRegularFile(input) || Files.isDirectory(input)
                ? Stream.ofNullable(input.toAbsolutePath().normalize().getFileName())
                        .map(Path::toString)
                : Stream.empty();
    }
}
