package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.inference.sources.FoundFlags;
import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Labels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Infers what a Scenario leaves out. One that lists node groups gets only its platform, cloud and region; any other also gets
 * groups and flags.
 */
public final class Inference {

    private final ScenarioSpec stated;
    private final GroupSources sources;
    private final List<NodeObject> allNodes;
    private final List<NodeGroupDraft> leftOut = new ArrayList<>();
    private final Platform platform;
    private final List<Diagnostic> notes = new ArrayList<>();
    private final List<Diagnostic> groupNotes = new ArrayList<>();

    private Inference(ScenarioSpec stated, Inventory inventory, GroupSources sources, List<String> types) {
        platform = stated.shownPlatform(inventory.nodes(), sources.platform(), types)
                .orElse(Platform.PLAIN);
        this.stated = stated;
        this.sources = sources;
        allNodes = inventory.nodes().stream().filter(NodeObject::hasCapacity).toList();
    }

    /**
     * Infers.
     *
     * @param stated the user's Scenario, or a blank one
     * @param types the instance types of which to add a group each
     */
    public static InferredDraft draft(
            ScenarioSpec stated, Inventory inventory, GroupSources sources, List<String> types, ClassLoader plugins) {
        return new Inference(stated, inventory, sources, types)
                .draft(
                        types.stream().distinct().toList(),
                        !inventory.priorityTables().isEmpty(),
                        plugins);
    }

    /** The regions that the nodes are in, that of most nodes first. */
    public static List<String> regionsOf(List<NodeObject> nodes) {
        return CloudLocation.regionsOf(nodes);
    }

    private InferredDraft draft(List<String> types, boolean hasPriorities, ClassLoader plugins) {
        CloudLocation cloudLocation = cloudLocation();
        EmptyGroups emptyGroups = new EmptyGroups(
                platform,
                cloudLocation,
                allNodes,
                sources,
                stated.field("pricing", "catalog").isPresent());
        List<NodeGroupDraft> groupDrafts = new ArrayList<>();
        MappingBuilder flags = InferredDraft.newMapping();
        if (stated.field("nodeGroups").items().isEmpty()) {
            Optional<String> poolLabel =
                    stated.field("nodePoolLabel").optional(label -> NodeLabels.stable(label.text()));
            List<DumpedNode> nodes = NodePools.of(allNodes, poolLabel, platform, sources, groupNotes::add);
            List<GroupDescription> descriptions = GroupDescription.join(
                    ClusterSelection.groups(found(nodes), nodes, groupNotes::add),
                    cloudLocation.region().orElse(CloudLocation.DEFAULT_AZURE_REGION));
            List<InferredGroup> groups = GroupMembership.of(descriptions, nodes);
            List<InferredGroup> autoscaled = AutoscaledGroups.among(
                    groups,
                    sources,
                    poolLabel.isPresent() || platform.provider().isPresent(),
                    groupNotes::add);
            // The priorities are patterns over the autoscaler's ids, so with them the groups go by those.
            NodeGroupDrafts inferred = new NodeGroupDrafts(
                    nodes, groups, autoscaled, emptyGroups, new GroupSizes(groups, allNodes), hasPriorities);
            groupDrafts.addAll(inferred.list(types, groupNotes::add));
            leftOut.addAll(inferred.leftOut());
            putFlags(flags, autoscaled, plugins);
        } else {
            noteIgnoredSources(plugins);
        }
        List<String> groupsWithAssumedLimits = groupDrafts.stream()
                .filter(groupDraft -> groupDraft.limitsSource.isEmpty())
                .map(groupDraft -> groupDraft.name)
                .toList();
        types.forEach(type -> groupDrafts.add(emptyGroups.ofType(type)));
        return new InferredDraft(
                scenario(cloudLocation, flags, groupDrafts), notes, groupNotes, groupsWithAssumedLimits, types);
    }

    /** The sources' groups, and the instance groups of the nodes that the autoscaler's discovery finds on GCE. */
    private List<FoundGroup> found(List<DumpedNode> nodes) {
        Stream<FoundGroup> discovered = sources.deployed().stream()
                .flatMap(autoscaler -> nodes.stream()
                        .flatMap(node -> node.instanceGroup().stream())
                        .distinct()
                        .flatMap(group -> autoscaler.discovery().instanceGroup(group.name(), group.url()).stream()));
        return Stream.concat(sources.groups().stream(), discovered)
                .sorted(Comparator.comparing(FoundGroup::origin))
                .toList();
    }

    private CloudLocation cloudLocation() {
        CloudLocation given = new CloudLocation(
                CloudLocation.ofProvider(stated.field("pricing", "cloud").textOr("")),
                stated.field("pricing", "region").optional(Value::text));
        CloudLocation found = CloudLocation.of(allNodes, notes::add);
        return given.or(found).or(new CloudLocation(sources.cloud(), sources.region()));
    }

    private void putFlags(MappingBuilder flags, List<InferredGroup> groups, ClassLoader plugins) {
        Optional<FoundFlags> found = sources.flags();
        if (found.isPresent()) {
            deployedFlags(found.get(), plugins, notes::add).putInto(flags);
        } else if (!groups.isEmpty() && !platform.runsAutoscaler()) {
            notes.add(
                    InferenceWarning.FLAGS_ASSUMED.of(
                            "the autoscaler's Deployment is not in the input, so the flags that you do not set are assumed to be at their defaults"));
        }
    }

    private DeployedFlags deployedFlags(FoundFlags found, ClassLoader plugins, Consumer<Diagnostic> flagNotes) {
        return new DeployedFlags(
                found, sources.deployed(), name -> stated.flags().get(name).isPresent(), plugins, flagNotes);
    }

    private void noteIgnoredSources(ClassLoader plugins) {
        List<String> unstated = sources.flags().stream()
                .flatMap(found -> deployedFlags(found, plugins, note -> {}).modelled().stream())
                .filter(name -> !stated.flags().get(name).isPresent())
                .toList();
        if (!unstated.isEmpty()) {
            notes.add(InferenceWarning.SCENARIO_OVERRIDES_CLUSTER.of(
                    "a Scenario with nodeGroups has only the flags that it states; the autoscaler in the input also"
                            + " sets " + NameLists.abbreviate(unstated)));
        }
        List<String> origins = sources.groups().stream()
                .map(group -> group.origin().toString())
                .distinct()
                .toList();
        if (!origins.isEmpty()) {
            notes.add(InferenceWarning.SCENARIO_OVERRIDES_CLUSTER.of(
                    "the Scenario's own nodeGroups count, and not the groups and limits from "
                            + NameLists.abbreviate(origins)));
        }
    }

    private void putPlatform(MappingBuilder spec) {
        if (platform != Platform.PLAIN) {
            spec.put("platform", platform.id());
        }
        if (sources.delegatesPrefixes(false)) {
            spec.put("prefixDelegation", true);
        }
        if (platform.usualProfile().isPresent()) {
            sources.autoscalingProfile().ifPresent(profile -> spec.put("autoscalingProfile", profile));
        }
        if (stated.field("nodeGroups").items().isEmpty()) {
            sources.deployed()
                    .ifPresent(autoscaler -> spec.put(
                                    "autoscalerVersion",
                                    "1." + autoscaler.minorVersion().orElse(StartupFaults.NEWEST))
                            .inlineComment(autoscaler.minorVersion().isPresent() ? "from its image" : "assumed"));
        }
    }

    private Map<String, String> zoneIds() {
        Map<String, String> byZone = new TreeMap<>();
        for (NodeObject node : allNodes) {
            String zone = node.labels().get(Labels.ZONE);
            String id = node.labels().get(Labels.AWS_ZONE_ID);
            if (zone != null && id != null) {
                byZone.putIfAbsent(zone, id);
            }
        }
        return byZone;
    }

    private MappingBuilder scenario(
            CloudLocation cloudLocation, MappingBuilder flags, List<NodeGroupDraft> groupDrafts) {
        MappingBuilder root = InferredDraft.newMapping()
                .comment(
                        "Written by bellows init. Edit it, and give it to bellows plan with the files it was made from.");
        for (String note : Diagnostic.messages(Diagnostic.concat(notes, groupNotes))) {
            root.comment("").comment("Note: " + note + ".");
        }
        MappingBuilder pricing = root.newMapping();
        cloudLocation.cloud().ifPresent(cloud -> pricing.put("cloud", cloud));
        cloudLocation.region().ifPresent(region -> pricing.put("region", region));
        if (stated.field("pricing", "catalog").isPresent()) {
            pricing.putIfAny("zoneIds", zoneIds());
        }
        MappingBuilder spec = root.newMapping();
        putPlatform(spec);
        spec.comment(
                        "The Cluster Autoscaler's flags by their real names, such as expander: least-waste. The rest have their defaults.")
                .putSection("autoscaler", flags)
                .comment("For prices of your own, add catalog: FILE here, or discount or hourlyPrice to a group.")
                .putSection("pricing", pricing)
                .comment("What a group states wins over what its nodes or its instance type imply.")
                .putMappings(
                        "nodeGroups",
                        groupDrafts.stream().map(NodeGroupDraft::toMapping).toList());
        for (NodeGroupDraft groupDraft : leftOut) {
            spec.comment(
                            "Left out. To use it, give it a known instance type or a capacity, and take the # off its lines.")
                    .commentedOutItem(groupDraft.toMapping());
        }
        return ScenarioFields.putType(root).put("spec", spec);
    }
}
