package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.sources.FoundFlags;
import dev.bellows.scenarios.inference.sources.Sources;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes what a Scenario leaves unsaid. One that lists node groups gets only its cloud and region; any other also gets
 * groups and flags.
 */
public final class Inference {
    private final ScenarioSpec stated;
    private final Sources sources;
    private final List<NodeObject> machines;
    private final List<Entry> leftOut = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> groupNotes = new ArrayList<>();

    private Inference(ScenarioSpec stated, Inventory inventory, Sources sources) {
        this.stated = stated;
        this.sources = sources;
        machines = inventory.nodes().stream().filter(NodeObject::hasCapacity).toList();
    }

    /**
     * Infers.
     *
     * @param stated the user's Scenario, or a blank one
     * @param types the instance types of which to add a group each
     */
    public static Draft draft(
            ScenarioSpec stated, Inventory inventory, Sources sources, List<String> types, ClassLoader plugins) {
        return new Inference(stated, inventory, sources)
                .draft(
                        types.stream().distinct().toList(),
                        !inventory.priorityTables().isEmpty(),
                        plugins);
    }

    private Draft draft(List<String> types, boolean hasPriorities, ClassLoader plugins) {
        Site site = site();
        EmptyGroups empty = new EmptyGroups(
                site, machines, stated.field("pricing", "catalog").isPresent());
        List<Entry> entries = new ArrayList<>();
        List<String> flags = List.of();
        if (stated.field("nodeGroups").items().isEmpty()) {
            List<DumpedNode> nodes = machines.stream()
                    .filter(node -> Unmanaged.of(node).isEmpty())
                    .map(DumpedNode::of)
                    .toList();
            List<Description> descriptions =
                    Description.join(OwnCluster.groups(sources.groups(), nodes, groupNotes::add));
            List<Group> groups = Autoscaled.among(Membership.of(descriptions, nodes), groupNotes::add);
            // The priorities are patterns over the autoscaler's ids, so with them the groups go by those.
            Entries inferred = new Entries(nodes, groups, empty, hasPriorities);
            entries.addAll(inferred.list(types, groupNotes::add));
            leftOut.addAll(inferred.leftOut());
            flags = flags(groups, plugins);
        } else {
            noteWhatIsPassedOver(plugins);
        }
        List<String> unlimited = entries.stream()
                .filter(entry -> entry.limitsSource.isEmpty())
                .map(entry -> entry.name)
                .toList();
        types.forEach(type -> entries.add(empty.ofType(type)));
        return new Draft(text(site, flags, entries), notes, groupNotes, unlimited, types);
    }

    private Site site() {
        Site given = new Site(
                Site.ofProvider(stated.field("pricing", "cloud").textOr("")),
                stated.field("pricing", "region").optional(Value::text));
        // Where the region is stated, it is no assumption that nodes elsewhere are priced there.
        Site found = Site.of(machines, given.region().isPresent() ? note -> {} : notes::add);
        return given.or(found).or(new Site(sources.cloud(), sources.region()));
    }

    private List<String> flags(List<Group> groups, ClassLoader plugins) {
        Optional<FoundFlags> found = sources.flags();
        if (found.isPresent()) {
            return new DeployedFlags(found.get(), plugins, notes::add).lines();
        }
        List<Pool> gkePools = groups.stream()
                .flatMap(group -> group.pool().stream())
                .filter(pool -> pool.label().equals(Pool.GKE))
                .toList();
        // GKE runs its autoscaler out of sight, and documents that it keeps a pool's zones level.
        String balance = Flag.BALANCE_SIMILAR_NODE_GROUPS.name();
        boolean spread = !stated.flags().get(balance).isPresent()
                && !gkePools.isEmpty()
                && groups.stream()
                                .flatMap(group -> group.zones().stream())
                                .distinct()
                                .count()
                        > 1;
        if (!groups.isEmpty()) {
            notes.add("the autoscaler's Deployment is not in the input, so the flags that you do not set are assumed to"
                    + " be at their defaults"
                    + (spread ? ", but for " + balance + ", as GKE spreads a pool over its zones" : ""));
        }
        return spread ? List.of(balance + ": true") : List.of();
    }

    private void noteWhatIsPassedOver(ClassLoader plugins) {
        List<String> unstated = sources.flags().stream()
                .flatMap(found -> new DeployedFlags(found, plugins, note -> {}).modelled().stream())
                .filter(name -> !stated.flags().get(name).isPresent())
                .toList();
        if (!unstated.isEmpty()) {
            notes.add("a Scenario with nodeGroups has only the flags that it states; the autoscaler in the input also"
                    + " sets " + Names.few(unstated));
        }
        List<String> origins = sources.groups().stream()
                .map(group -> group.origin().toString())
                .distinct()
                .toList();
        if (!origins.isEmpty()) {
            notes.add("the Scenario's own nodeGroups count, and not the groups and limits from " + Names.few(origins));
        }
    }

    private String text(Site site, List<String> flags, List<Entry> entries) {
        YamlText yaml = new YamlText();
        yaml.comment(
                0, "Written by bellows init. Edit it, and give it to bellows plan with the files it was made from.");
        for (String note : Stream.concat(notes.stream(), groupNotes.stream()).toList()) {
            yaml.line(0, "#");
            yaml.comment(0, "Note: " + note + ".");
        }
        Draft.HEAD.lines().forEach(line -> yaml.line(0, line));
        yaml.line(0, "spec:");
        yaml.comment(2, "The Cluster Autoscaler's flags, by their real names; the rest have their real defaults.");
        yaml.line(2, "autoscaler:");
        flags.forEach(line -> yaml.line(4, line));
        if (flags.isEmpty()) {
            yaml.comment(4, "expander: least-waste");
        }
        yaml.comment(2, "For prices of your own, add catalog: FILE here, or discount or hourlyPrice to a group.");
        yaml.line(2, "pricing:");
        site.cloud().ifPresent(cloud -> yaml.line(4, "cloud: " + cloud));
        site.region().ifPresent(region -> yaml.line(4, "region: " + YamlText.scalar(region)));
        yaml.comment(2, "What a group states wins over what its nodes or its instance type imply.");
        yaml.line(2, entries.isEmpty() ? "nodeGroups: []" : "nodeGroups:");
        entries.forEach(entry -> entry.write(yaml));
        for (Entry entry : leftOut) {
            YamlText outline = new YamlText();
            entry.write(outline);
            yaml.comment(
                    2,
                    "Left out. To use it, give it a known instance type or a capacity, and take the # off its lines.");
            outline.toString().lines().forEach(line -> yaml.line(0, "#" + line));
        }
        return yaml.toString();
    }
}
