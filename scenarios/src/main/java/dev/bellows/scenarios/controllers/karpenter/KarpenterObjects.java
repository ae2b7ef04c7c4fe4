package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.Migration;
import dev.bellows.scenarios.controllers.MigrationSource;
import dev.bellows.scenarios.controllers.NodeAutoscalerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.controllers.karpenter.machines.CatalogMachines;
import dev.bellows.scenarios.controllers.karpenter.machines.MachineInputs;
import dev.bellows.scenarios.controllers.karpenter.migration.AdoptedNodes;
import dev.bellows.scenarios.controllers.karpenter.migration.NodePoolMigration;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.format.InstanceTypesFormat;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.kubernetes.TrimmedTemplates;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.pod.PodWarning;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** Collects Karpenter's objects of one input. No plan can do without a NodePool, so a fault in one is thrown at once. */
final class KarpenterObjects implements ControllerObjects, NodeAutoscalerObjects {
    private static final String NODE = "Node";

    /** The kinds of before {@code v1beta1}. Its Machines only repeat what the nodes show. */
    private static final String PROVISIONER = "Provisioner";

    private final FieldReaders fields;
    private final NodePoolVersions pools = new NodePoolVersions();
    private final EventOfferings eventOfferings = new EventOfferings();
    private final NodeClaimReader claims;
    private final StatedMachines stated;
    private final KarpenterSettingsReader settings;
    private final List<Location> overlays = new ArrayList<>();
    private final List<Location> misplacedAnnotations = new ArrayList<>();
    private List<NodeObject> inputNodes = List.of();
    private final AdoptedNodes adopted = new AdoptedNodes();
    private boolean started;
    private boolean switchedOff;
    private boolean nodesReplaced;

    KarpenterObjects(FieldReaders fields) {
        this.fields = fields;
        claims = new NodeClaimReader(fields, pools);
        stated = new StatedMachines(fields);
        settings = new KarpenterSettingsReader(fields);
    }

    @Override
    public void observe(Document document) {
        if (started) {
            return;
        }
        if (document.kind().equals(NODE) && document.group().isEmpty()) {
            claims.observe(document);
        } else {
            settings.observe(document);
            noteMisplacedAnnotation(document);
        }
    }

    @Override
    public Document withoutOwnFields(Document node) {
        Value metadata = node.root().get("metadata");
        return metadata.peek("deletionTimestamp").isPresent()
                        && metadata.peek("labels", KarpenterLabels.NODE_POOL).isPresent()
                ? Values.document(Values.with(node.root(), List.of("metadata"), metadata.without("deletionTimestamp")))
                : node;
    }

    @Override
    public boolean takes(Document document) {
        return KarpenterInput.NODE_POOL.matches(document)
                || KarpenterInput.NODE_CLAIM.matches(document)
                || KarpenterInput.NODE_OVERLAY.matches(document)
                || (document.kind().equals(PROVISIONER) && document.group().equals(KarpenterInput.GROUP))
                || InstanceTypesFormat.matches(document)
                || isNodeClass(document);
    }

    @Override
    public void add(Document document, long second) {
        if (InstanceTypesFormat.matches(document)) {
            stated.add(document, second);
            return;
        }
        document.warnOfRepeatedKeys(fields.warnings());
        if (isNodeClass(document)) {
            fields.identities().read(document.root());
            pools.addNodeClass(document, second);
        } else if (KarpenterInput.NODE_OVERLAY.matches(document)) {
            overlays.add(document.location());
        } else {
            KarpenterFields.checkVersion(document);
            if (KarpenterInput.NODE_POOL.matches(document)) {
                pools.add(NodePoolReader.read(fields, document), second);
            } else if (second == ObjectStore.INPUT) {
                claims.add(document);
            } else {
                fields.simulationWarnings()
                        .add(
                                WorkloadWarning.EVENT_CANNOT_CHANGE_OBJECT,
                                document.location(),
                                "is passed over, as no event can change it");
            }
        }
    }

    @Override
    public void configure(ScenarioSpec scenario) {
        started = true;
        switchedOff = scenario.field(KarpenterInput.NODE_AUTOSCALER).textOr("").equals(KarpenterInput.GROUPS_ONLY);
        settings.configure(scenario);
    }

    @Override
    public void finishBatch(Batch batch) {
        if (batch.second() == ObjectStore.INPUT) {
            claims.warnOfLeavingNodes();
        }
    }

    @Override
    public void delete(Ref ref, long second) {
        pools.delete(ref, second);
    }

    @Override
    public List<Ref> names() {
        return pools.names();
    }

    @Override
    public Map<Ref, InputException> faults() {
        return Map.of();
    }

    @Override
    public List<String> poolNames() {
        return pools.allPools().stream()
                .filter(pool -> !switchedOff)
                .map(pool -> pool.document().name())
                .distinct()
                .toList();
    }

    @Override
    public void expectOfferings(String pool, Value action) {
        eventOfferings.expectOfferings(pool, action);
    }

    @Override
    public void expectZone(Value zone, Set<String> others) {
        eventOfferings.expectZone(zone, others);
    }

    @Override
    public boolean hasPools() {
        return !switchedOff && pools.hasPoolAtStart();
    }

    @Override
    public boolean takesOver(ScenarioSpec scenario) {
        return scenario.field(KarpenterInput.NODE_AUTOSCALER).textOr("").equals(KarpenterInput.POOLS_ONLY);
    }

    @Override
    public Cluster takeOver(Cluster cluster) {
        return adopted.adopt(cluster, name -> pools.origin(name).isPresent(), fields.warnings());
    }

    @Override
    public void replaceNodes(List<Node> nodes) {
        nodesReplaced = true;
        adopted.adoptLabelled(nodes);
    }

    @Override
    public Migration migrationFrom(MigrationSource source) {
        if (!pools.allPools().isEmpty()) {
            throw new InputException(
                    pools.allPools().get(0).document().location(),
                    "the input has NodePools already; leave them out to have new ones made of the node groups");
        }
        return NodePoolMigration.of(source);
    }

    @Override
    public boolean manages(NodeObject node) {
        return !switchedOff
                && pools.origin(node.labels().getOrDefault(KarpenterLabels.NODE_POOL, ""))
                        .isPresent();
    }

    @Override
    public Map<String, String> impliedPricing(List<NodeObject> nodes) {
        inputNodes = nodes;
        return hasPools() && stated.location().isEmpty() ? machineInputs().impliedPricing() : Map.of();
    }

    @Override
    public OptionalDouble statedPrice(Node node) {
        return stated.hourlyPrice(node.spec().labels());
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        SpecFactory own = readOwn(context);
        return (events, warnings, refusals) -> own.create(events, warnings, refusals)
                .map(spec -> adopted.addTo((KarpenterSpec) spec, context.start()));
    }

    private SpecFactory readOwn(TimelineContext context) {
        ScenarioSpec scenario = context.scenario();
        if (switchedOff) {
            return (events, warnings, refusals) -> Optional.empty();
        }
        if (pools.allPools().isEmpty()) {
            stated.location()
                    .or(() -> scenario.field("karpenter").optional(Value::location))
                    .ifPresent(place -> fields.warnings()
                            .add(
                                    KarpenterInputWarning.NO_NODEPOOL,
                                    place,
                                    "has no effect, as the input has no NodePool of karpenter.sh"));
            return (events, warnings, refusals) -> Optional.empty();
        }
        warnOfUnmodelled();
        misplacedAnnotations.forEach(place -> fields.warnings()
                .add(
                        PodWarning.ANNOTATION_ON_CONTROLLER,
                        place,
                        "has no effect here: Karpenter reads it from pods, so it belongs in spec.template"));
        KarpenterSettings read = settings.settings(scenario);
        if (stated.location().isPresent()) {
            List<NodeClaim> nodeClaims = nodeClaims(context, stated::hourlyPrice);
            return (events, warnings, refusals) -> {
                NavigableMap<Long, NodeClass> machines = stated.bySecond(events);
                return Optional.of(eventOfferings.checked(new KarpenterSpec(
                        pools.create(
                                events,
                                (pool, nodeClass, second) -> Objects.requireNonNull(machines.floorEntry(second))
                                        .getValue(),
                                machines.keySet()),
                        nodeClaims,
                        read)));
            };
        }
        CatalogMachines catalog = new CatalogMachines(machineInputs(), scenario, context.plugins(), fields.warnings());
        List<NodeClaim> nodeClaims = nodeClaims(context, catalog::hourlyPrice);
        return (events, warnings, refusals) -> {
            // Timelines are attached from several threads, and the catalogue remembers what it has made.
            synchronized (catalog) {
                return Optional.of(eventOfferings.checked(new KarpenterSpec(
                        pools.create(
                                events,
                                (pool, nodeClass, second) -> catalog.nodeClass(pool.nodeClassRef(), nodeClass),
                                Set.of()),
                        nodeClaims,
                        read)));
            }
        };
    }

    /** A fresh start has none of the input's nodes, and those that it keeps are no longer managed. */
    private List<NodeClaim> nodeClaims(TimelineContext context, Function<Map<String, String>, OptionalDouble> prices) {
        return nodesReplaced || context.scenario().field("afresh").booleanOr(false)
                ? List.of()
                : claims.read(new NodeClaimReader.Context(inputNodes, context.start(), prices, stated::typeOf));
    }

    private MachineInputs machineInputs() {
        return new MachineInputs(
                pools.allPools().stream().map(NodePoolManifest::document).toList(),
                pools.allNodeClasses(),
                claims.documents(),
                inputNodes.stream().map(node -> node.toNode().spec()).toList(),
                settings.values());
    }

    /** A Deployment hands its annotations on to its ReplicaSets, which would only repeat the warning. */
    private void noteMisplacedAnnotation(Document object) {
        if (!object.annotation(KarpenterLabels.DO_NOT_DISRUPT).isEmpty()
                && !object.kind().equals(Ref.REPLICA_SET)) {
            TrimmedTemplates.templateOf(object)
                    .filter(template -> template.peek("metadata", "annotations", KarpenterLabels.DO_NOT_DISRUPT)
                            .isEmpty())
                    .ifPresent(template -> misplacedAnnotations.add(object.root()
                            .at("metadata", "annotations", KarpenterLabels.DO_NOT_DISRUPT)
                            .location()));
        }
    }

    private void warnOfUnmodelled() {
        overlays.forEach(
                place -> warnOfFeature(place, "a NodeOverlay is not modelled: prices and capacities stay as they are"));
        if (!settings.isOn("ReservedCapacity", true)) {
            return;
        }
        // A pool that merely allows reserved capacity gets none unless its node class selects a reservation.
        for (Document nodeClass : pools.allNodeClasses()) {
            Value terms = nodeClass.root().at("spec", "capacityReservationSelectorTerms");
            if (terms.isPresent() && !(terms.isList() && terms.items().isEmpty())) {
                warnOfFeature(
                        terms.location(),
                        "reserved capacity is not modelled: nodes are launched and priced as spot or on demand");
            }
        }
        for (NodeObject node : inputNodes) {
            if (NodePoolReader.RESERVED.equals(node.labels().get(KarpenterLabels.CAPACITY_TYPE))) {
                warnOfFeature(node.location(), "reserved capacity is not modelled: the node is priced as on demand");
            }
        }
        for (NodePoolManifest pool : pools.allPools()) {
            if (pool.needsReservation()) {
                warnOfFeature(
                        pool.document().location(),
                        "reserved capacity is not modelled, and this NodePool allows no other");
            }
        }
    }

    private void warnOfFeature(Location place, String text) {
        fields.warnings().add(KarpenterInputWarning.KARPENTER_FEATURE_NOT_MODELLED, place, text);
    }

    private static boolean isNodeClass(Document document) {
        return document.kind().endsWith("NodeClass")
                && MachineInputs.KINDS.stream().anyMatch(kind -> kind.matches(document));
    }
}
