package dev.bellows.scenarios.loader;

import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.expanders.PriorityTable;
import dev.bellows.pricing.PricingModels;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.MigrationSource;
import dev.bellows.scenarios.controllers.NodeAutoscalerObjects;
import dev.bellows.scenarios.document.AbsolutePaths;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.DocumentLayers;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.PriceWarning;
import dev.bellows.scenarios.format.ScenarioPrices;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.format.platform.AutoscalingProfile;
import dev.bellows.scenarios.format.platform.CloudProvider;
import dev.bellows.scenarios.format.platform.DefaultFlags;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.inference.Inference;
import dev.bellows.scenarios.inference.InferredDraft;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.loader.replay.HistoryInput;
import dev.bellows.scenarios.loader.replay.Replay;
import dev.bellows.scenarios.timeline.TimelineReader;
import dev.bellows.scenarios.timeline.series.SharedClock;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.optimum.optimizer.FreshStart;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One load, step by step: read the files, resolve the objects, infer what the Scenario leaves out, and build the cluster,
 * the settings and the timeline. Warnings and errors come in the order of the steps.
 */
public final class InputLoader {
    private static final String NO_GROUPS = """
            the input has neither nodes nor node groups, so there is nothing to grow. Do one of these:
            - name a machine type or several: --node-group m6i.xlarge
            - add your cluster's nodes, as saved by: kubectl get nodes -o json
            - add a NodePool of Karpenter, an eksctl ClusterConfig, or a file like this one:

            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              nodeGroups:
              - {name: general, instanceType: m6i.xlarge, maxSize: 20}""";

    private static final String EMPTY =
            "is empty, so there is nothing to read; if a command was to write it, see why that failed";

    private static final String NOTHING_TO_INFER =
            "there is nothing to infer node groups from: init reads nodes, eksctl"
                    + " files and --node-group, and does not carry over those of a Scenario, which can be edited as it is";

    private final LoadRequest request;
    private final Warnings warnings = new Warnings();

    /** These count only if node groups are inferred. */
    private final Warnings sourceWarnings = new Warnings();

    private final GroupSources sources = new GroupSources(sourceWarnings);
    private final KubernetesObjects objects;
    private final List<ControllerObjects> controllers;
    private final OtherNodeAutoscalers otherAutoscalers;
    private final StatedScenario stated;
    private final Optional<Platform> platform;
    private final Inventory inventory;
    private final HistoryInput history;
    private final InputFiles files;

    /** Reads the files, and resolves their Kubernetes objects. */
    private InputLoader(LoadRequest request) {
        this.request = request;
        objects =
                new KubernetesObjects(request.namespace(), request.controllers().kinds(), warnings);
        controllers = request.controllers().register(objects);
        files = new InputFiles(request, warnings, objects, sources);
        request.inputs().forEach(input -> input.accept(files));
        stated = files.finish();
        history = files.history();
        for (ControllerObjects controller : controllers) {
            controller.configure(stated.spec());
        }
        otherAutoscalers = new OtherNodeAutoscalers(controllers);
        otherAutoscalers.describeTo(sources, objects.nodes());
        platform = stated.spec().shownPlatform(objects.nodes(), sources.platform(), request.instanceTypes());
        objects.setAdmissionPlugins(platform.orElse(Platform.PLAIN).admission());
        inventory = objects.finish();
    }

    /** Reads the inputs, and infers what their Scenario leaves out. */
    public static LoadedInputs load(LoadRequest request) {
        InputLoader loader = new InputLoader(request);
        return loader.complete(loader.stated, NO_GROUPS, false);
    }

    /** Reads the inputs and infers everything, whatever a Scenario among them states. */
    public static LoadedInputs infer(LoadRequest request) {
        InputLoader loader = new InputLoader(request);
        loader.history.ignore();
        Location place = loader.stated.document().location();
        boolean hasScenario = !place.file().isEmpty();
        if (hasScenario) {
            loader.warnings.add(
                    InputWarning.SCENARIO_NOT_CARRIED_OVER, place, "what this Scenario states is not carried over");
        }
        LoadedInputs inferred = loader.complete(
                StatedScenario.of(ScenarioSpec.blank(), request),
                hasScenario && loader.stated.listsGroups() ? NOTHING_TO_INFER : NO_GROUPS,
                true);
        request.overrides().checkAllKept();
        return inferred;
    }

    /** Lays a Scenario and the {@code --set} options over what is inferred, and builds the result. */
    private LoadedInputs complete(StatedScenario scenario, String noGroupsMessage, boolean writesScenario) {
        if (!scenario.listsGroups()) {
            sourceWarnings.diagnostics().forEach(warnings::add);
        }
        InferredDraft draft =
                Inference.draft(scenario.spec(), inventory, sources, request.instanceTypes(), request.plugins());
        Document edited =
                request.overrides().applyToScenario(DocumentLayers.over(scenario.document(), draft.document()));
        Document whole = files.change()
                .map(side -> side.carriedOver(edited, objects.kinds()))
                .orElse(edited);
        try {
            ScenarioSpec spec =
                    onPlatform(new ScenarioSpec(request.controllers().format(), whole), platform);
            // Flags are checked first, as a mistake there is the more particular.
            AutoscalerSettings flags = spec.flags().settings(warnings);
            if (lacksGroups(spec) && !files.allEmpty().isEmpty()) {
                throw new InputException(Location.of(files.allEmpty().get(0), 0), EMPTY);
            }
            if (lacksGroups(spec)) {
                Location listed = scenario.spec().field("nodeGroups").location();
                String notes = draft.groupNotes().stream()
                        .map(note -> "\n\nNote: " + note)
                        .collect(Collectors.joining());
                boolean nowhere = writesScenario || listed.file().isEmpty();
                throw new InputException(nowhere ? Location.NOWHERE : listed, noGroupsMessage + notes);
            }
            Optional<Replay> replay = history.replay(warnings);
            LoadedInputs loaded = build(
                    replay.map(one -> one.overSpan(spec)).orElse(spec),
                    replay,
                    flags,
                    draft,
                    writesScenario ? Optional.of(whole) : Optional.empty());
            request.overrides().checkAllApplied();
            return loaded;
        } catch (InputException fault) {
            throw draft.relocated(fault, whole);
        }
    }

    private boolean lacksGroups(ScenarioSpec spec) {
        return request.needsGroups()
                && !otherAutoscalers.havePools()
                && spec.field("nodeGroups").items().isEmpty()
                && inventory.nodes().stream().noneMatch(NodeObject::hasCapacity);
    }

    private LoadedInputs build(
            ScenarioSpec spec,
            Optional<Replay> replay,
            AutoscalerSettings flags,
            InferredDraft draft,
            Optional<Document> toWrite) {
        List<GroupSpec> groups = spec.nodeGroups();
        ScenarioPrices prices =
                spec.prices(groups, Inference.regionsOf(inventory.nodes()), request.plugins(), warnings);
        draft.warnings(spec).forEach(warnings::add);
        Cluster grouped = spec.field("afresh").booleanOr(false)
                ? afresh(groups, prices, spec)
                : new NodeGrouping(groups, prices, spec.platform(), warnings).cluster(inventory, otherAutoscalers);
        Cluster billed = replay.map(one -> one.withEveryNode(grouped, groups)).orElse(grouped);
        ClusterPrices priced = new ClusterPrices(otherAutoscalers.priced(billed), groups, prices, warnings);
        Cluster first =
                replay.map(one -> one.atStart(priced.cluster(), prices.model())).orElse(priced.cluster());
        if (replay.filter(Replay::replacesNodes).isPresent()) {
            otherAutoscalers.replaceNodes(first.nodes());
        }
        SharedClock dates = SharedClock.of(spec.field(), spec.startTime());
        Optional<NodeAutoscalerObjects> successor = otherAutoscalers.successor(spec);
        String inferred = toWrite.map(whole -> successor
                        .map(next -> next.migrationFrom(new MigrationSource(spec, grouped, prices, warnings)))
                        .map(migration -> MigrationText.of(migration, draft, whole))
                        .orElseGet(() -> draft.textOf(whole)))
                .orElse("");
        boolean groupsRun = successor.isEmpty() || toWrite.isPresent();
        if (!groupsRun && !otherAutoscalers.havePools()) {
            throw spec.field("nodeAutoscaler").error("has no pool in the input to add nodes from");
        }
        Cluster cluster = startingNow(groupsRun ? first : successor.get().takeOver(first), spec, dates);
        AutoscalerSettings settings = withDefaults(flags, spec, cluster, prices);
        ExpanderSettings expanders = spec.expanderSettings(request.plugins())
                .withPricing(prices.model())
                .withPriorities(priorities(spec, inventory, warnings));
        LoadedTimeline timeline = LoadedTimeline.read(
                new TimelineReader(spec, cluster, objects, otherAutoscalers.forEvents(), request.overrides(), dates),
                controllers,
                prices.basis().podRates(),
                request.plugins());
        Optional<Replay.Result> replayed = replay.map(
                one -> one.withDemand(timeline.cluster(), timeline.timeline().orElseThrow()));
        return new LoadedInputs(
                spec.name().or(files::clusterName),
                spec,
                inferred,
                replayed.map(timeline::replaying).orElse(timeline),
                replayed.flatMap(Replay.Result::recorded),
                settings,
                expanders,
                priced.basis().withNodeGroups(groupsRun ? prices.sources(grouped.nodeGroups(), groups) : List.of()),
                warnings.diagnostics().stream().map(InferredDraft::withoutPlace).toList(),
                () -> filesRead(spec, prices));
    }

    /** What the stated Scenario names counts even where an option, or {@code init}, leaves it unread. */
    private FilesRead filesRead(ScenarioSpec spec, ScenarioPrices prices) {
        List<Path> all = new ArrayList<>(files.files());
        all.addAll(AbsolutePaths.namedIn(stated.spec().field()));
        all.addAll(AbsolutePaths.namedIn(spec.field()));
        all.addAll(prices.model().files());
        return new FilesRead(all, !stated.document().location().file().isEmpty());
    }

    /** Now is the stated time, else the newest one in the autoscaler's status or in the objects, else where the dated files start. */
    private Cluster startingNow(Cluster cluster, ScenarioSpec spec, SharedClock dates) {
        Optional<Instant> ofStatus = sources.newestTimestamp()
                .filter(status ->
                        inventory.newestTimestamp().filter(status::isBefore).isEmpty());
        return cluster.toBuilder()
                .now(spec.startTime()
                        .or(() -> files.change().flatMap(ChangeSide::now))
                        .or(() -> ofStatus)
                        .or(() -> inventory.newestTimestamp().isEmpty() ? dates.start() : Optional.empty())
                        .orElse(cluster.now()))
                .build();
    }

    /** The stated flags over the platform's defaults, some of which depend on the cloud and on whether all has a price. */
    private AutoscalerSettings withDefaults(
            AutoscalerSettings flags, ScenarioSpec spec, Cluster cluster, ScenarioPrices prices) {
        DefaultFlags defaults = spec.defaultFlags();
        Value named = spec.flags().get("cloud-provider");
        Optional<CloudProvider> provider = named.isPresent()
                ? CloudProvider.named(named.text())
                : prices.cloud().map(CloudProvider::of);
        boolean allPriced = prices.model().podPrice(Resources.NONE).isPresent()
                && cluster.nodeGroups().stream()
                        .allMatch(group ->
                                PricingModels.nodePrice(group, prices.model()).isPresent());
        // With pools and no node group, the Cluster Autoscaler has no part in the answer.
        boolean leftOut = cluster.nodeGroups().isEmpty() && otherAutoscalers.havePools();
        return defaults.under(flags, provider, allPriced, leftOut ? note -> {} : warnings::add);
    }

    /** With the platform stated, and with the scheduler that its profile brings. */
    private static ScenarioSpec onPlatform(ScenarioSpec spec, Optional<Platform> shown) {
        ScenarioSpec placed = spec.field("platform").isPresent()
                ? spec
                : shown.map(one -> spec.with("platform", one.id())).orElse(spec);
        boolean packs = placed.autoscalingProfile().equals(Optional.of(AutoscalingProfile.OPTIMIZE_UTILIZATION));
        return packs && !placed.field("scheduler", "scoring").isPresent()
                ? placed.with("scheduler.scoring", "most-allocated")
                : placed;
    }

    /** The input's nodes only show what their groups' nodes are like, so nothing else about them is worth a warning. */
    private Cluster afresh(List<GroupSpec> groups, ScenarioPrices prices, ScenarioSpec spec) {
        Warnings ofNodes = new Warnings();
        Cluster given = new NodeGrouping(groups, prices, spec.platform(), ofNodes).cluster(inventory, otherAutoscalers);
        Set<String> names = given.nodes().stream().map(Node::name).collect(Collectors.toSet());
        Set<String> kept = new HashSet<>();
        for (Value name : spec.field("keepNodes").items()) {
            if (!names.contains(name.text())) {
                throw name.error("the input has no node named " + name.text());
            }
            kept.add(name.text());
        }
        Cluster empty = FreshStart.of(given, kept);
        ofNodes.diagnostics().stream().filter(PriceWarning.NO_PRICE::describes).forEach(warnings::add);
        return empty.toBuilder()
                .nodeGroups(IntStream.range(0, groups.size())
                        .mapToObj(i -> empty.nodeGroups().get(i).toBuilder()
                                .size(groups.get(i).size().orElse(0))
                                .build())
                        .toList())
                .build();
    }

    static PriorityTable priorities(ScenarioSpec spec, Inventory inventory, Warnings warnings) {
        String namespace = spec.flags().get("namespace").textOr(PriorityTable.NAMESPACE);
        Set<String> found = inventory.priorityTables().keySet();
        if (!found.isEmpty() && !found.contains(namespace)) {
            warnings.add(
                    InputWarning.PRIORITIES_IN_OTHER_NAMESPACE,
                    "the ConfigMap " + PriorityTable.CONFIG_MAP + " is in the namespace " + String.join(", ", found)
                            + ", but the autoscaler looks for it in " + namespace
                            + "; move it, or set the flag namespace");
        }
        return inventory.priorityTable(namespace);
    }
}
