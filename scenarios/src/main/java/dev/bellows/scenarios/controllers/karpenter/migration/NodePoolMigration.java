package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.controllers.Migration;
import dev.bellows.scenarios.controllers.MigrationSource;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes a NodePool of each node group, and a node class for each different setup of their nodes. */
public final class NodePoolMigration {
    private static final int MAX_WEIGHT = 100;

    /** A pool's name is a label's value, of 63 characters at most, and may need a number after it. */
    private static final int MAX_NAME_LENGTH = 58;

    private static final String GUIDE = "The Scenario above keeps today's groups, and its nodeAutoscaler says whether"
            + " they or these NodePools run. Both start on today's nodes, and get a new one in the same"
            + " time. Add your demand to it, and then:";

    private final MigrationSource source;
    private final MigrationProvider provider;
    private final CarriedLabels labels;
    private final List<MovedGroup> groups = new ArrayList<>();

    private NodePoolMigration(MigrationSource source) {
        this.source = source;
        provider = providerOf(source);
        labels = new CarriedLabels(source.cluster(), provider);
        List<GroupSpec> entries = source.scenario().nodeGroups();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < entries.size(); i++) {
            NodeGroup group = source.cluster().nodeGroups().get(i);
            MovedGroup moved = new MovedGroup(
                    poolName(group.name(), names),
                    group,
                    entries.get(i),
                    source.cluster().nodes().stream()
                            .filter(node -> node.group().equals(Optional.of(group.name())))
                            .map(Node::spec)
                            .toList());
            if (moved.isWindows() && provider instanceof AzureMigration) {
                source.warnings()
                        .add(
                                MigrationWarning.GROUP_SETTING_NOT_MOVED,
                                group.name() + " gets no NodePool, as Karpenter on AKS launches no Windows nodes");
            } else {
                groups.add(moved);
            }
        }
        if (groups.isEmpty()) {
            throw new InputException(Location.NOWHERE, "the input has no autoscaled node group to make a NodePool of");
        }
    }

    /**
     * The objects and the Scenario's keys.
     *
     * @throws InputException if the cluster is on neither AWS nor Azure, or has no group
     */
    public static Migration of(MigrationSource source) {
        NodePoolMigration migration = new NodePoolMigration(source);
        migration.warn();
        return new Migration(migration.scenarioKeys(), migration.objects());
    }

    static MappingBuilder newMapping() {
        return new MappingBuilder("the NodePools");
    }

    private static MigrationProvider providerOf(MigrationSource source) {
        Optional<Cloud> cloud = source.prices().cloud();
        if (cloud.equals(Optional.of(Cloud.AWS))) {
            return new AwsMigration(source);
        }
        if (cloud.equals(Optional.of(Cloud.AZURE))) {
            return new AzureMigration();
        }
        throw new InputException(
                Location.NOWHERE,
                "NodePools can be written only for AWS and Azure, and "
                        + cloud.map(one -> "this cluster is on " + one.id())
                                .orElse(
                                        "the input shows neither; if it is on one, add --set pricing.cloud=aws or azure"));
    }

    static String poolName(String group, Set<String> taken) {
        String plain = group.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String stem =
                plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH)).replaceAll("^-|-$", "");
        String base = stem.isEmpty() ? "pool" : stem;
        String name = base;
        for (int number = 2; !taken.add(name); number++) {
            name = base + "-" + number;
        }
        return name;
    }

    private MappingBuilder scenarioKeys() {
        long seconds = Math.round(groups.stream()
                .mapToLong(group -> group.group().provisionTime().toSeconds())
                .average()
                .orElseThrow());
        return newMapping().put("karpenter", newMapping().put("provisionTime", seconds + "s"));
    }

    private List<MappingBuilder> objects() {
        List<MappingBuilder> classes = new ArrayList<>();
        List<MappingBuilder> pools = new ArrayList<>();
        Map<String, String> classNames = new HashMap<>();
        // Without weights, Karpenter would prefer the pool whose name comes first.
        List<MovedGroup> largestFirst = groups.stream()
                .sorted(Comparator.comparing((MovedGroup group) -> group.node().hasGpu())
                        .thenComparingLong(group ->
                                -group.group().size() * group.node().capacity().cpuMillis()))
                .toList();
        for (MovedGroup group : largestFirst) {
            MappingBuilder classSpec = provider.nodeClassSpec(group);
            String text = YamlWriter.write(classSpec);
            if (classNames.putIfAbsent(text, group.poolName()) == null) {
                classes.add(object(
                        classes.isEmpty() ? guide() : newMapping(),
                        provider.nodeClassKind().group() + "/" + provider.apiVersion(),
                        provider.nodeClassKind().objectKind().name(),
                        group.poolName(),
                        classSpec));
            }
            MappingBuilder spec = NodePoolSpecs.of(
                    group,
                    provider,
                    labels.of(group),
                    classNames.getOrDefault(text, group.poolName()),
                    Math.max(1, MAX_WEIGHT - pools.size()));
            pools.add(
                    object(newMapping().comment(origin(group)), "karpenter.sh/v1", "NodePool", group.poolName(), spec));
        }
        classes.addAll(pools);
        return classes;
    }

    private MappingBuilder guide() {
        return newMapping()
                .comment(GUIDE)
                .comment("bellows compare INPUT THIS-FILE --vary=nodeAutoscaler={cluster-autoscaler,karpenter}")
                .comment("")
                .comment("Before you apply what follows, " + provider.toFillIn() + ".");
    }

    private static String origin(MovedGroup group) {
        List<String> types = group.instanceTypes();
        return "For the group " + group.group().name() + (types.isEmpty() ? "" : " (" + String.join(", ", types) + ")")
                + ".";
    }

    private static MappingBuilder object(
            MappingBuilder root, String apiVersion, String kind, String name, MappingBuilder spec) {
        return root.put("apiVersion", apiVersion)
                .put("kind", kind)
                .put("metadata", newMapping().put("name", name))
                .put("spec", spec);
    }

    private void warn() {
        source.warnings().add(MigrationWarning.NODE_CLASS_TO_FILL_IN, "before you apply it, " + provider.toFillIn());
        warnOfGroups(
                group -> group.group().minSize() > 0, "a NodePool has no minimum size, so it may shrink to nothing");
        warnOfGroups(
                group -> group.group().onDemand().isPresent(),
                "a NodePool has no on-demand share, and takes spot wherever it can");
        warnOfGroups(
                group -> group.entry().field("discount").isPresent()
                        || group.entry().hourlyPrice().isPresent(),
                "a group's own price or discount does not reach its NodePool; to compare, use pricing.discount");
        warnOfPods(
                MigrationWarning.PODS_SELECT_NO_NODEPOOL,
                labels.stranded(groups, source.cluster()),
                "these select today's nodes in a way that no NodePool can meet; select karpenter.sh/nodepool instead,"
                        + " or keep a node group for them");
        warnOfPods(
                MigrationWarning.PODS_LOSE_EVICTION_GUARD,
                labels.named(pod -> pod.safeToEvict() == PodShape.SafeToEvict.NO
                        && pod.role() == PodShape.Role.ORDINARY
                        && pod.doNotDisrupt().isEmpty()),
                "Karpenter does not read safe-to-evict, and will evict these unless they get karpenter.sh/do-not-disrupt");
    }

    private void warnOfGroups(Predicate<MovedGroup> concerned, String text) {
        String names = groups.stream()
                .filter(concerned)
                .map(group -> group.group().name())
                .collect(Collectors.joining(", "));
        if (!names.isEmpty()) {
            source.warnings().add(MigrationWarning.GROUP_SETTING_NOT_MOVED, names + ": " + text);
        }
    }

    private void warnOfPods(MigrationWarning code, List<Ref> pods, String text) {
        if (!pods.isEmpty()) {
            source.warnings()
                    .add(code, text + ": " + pods.stream().map(Ref::toString).collect(Collectors.joining(", ")));
        }
    }
}
