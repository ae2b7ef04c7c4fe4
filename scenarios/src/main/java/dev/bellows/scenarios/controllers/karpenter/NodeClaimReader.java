package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.coverage.CoverageWarning;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim.Stage;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;

/** Joins the input's NodeClaims with their Nodes, and makes up those that a dump of Karpenter's nodes lacks. */
final class NodeClaimReader {
    private static final String UNREGISTERED = "karpenter.sh/unregistered";

    /** As long as Karpenter waits for a node to register. After that it has no time limit. */
    private static final Duration LONGEST_START = Duration.ofMinutes(15);

    /** What only Karpenter reads of a Node. {@code owner} is the name of its NodeClaim. */
    private record NodeMarks(
            boolean deleting, boolean doNotDisrupt, Optional<NodePool.Hash> hash, Optional<String> owner) {
        static final NodeMarks NONE = new NodeMarks(false, false, Optional.empty(), Optional.empty());
    }

    /** Where a Node says that it is being deleted, and that it is being disrupted. */
    private record LeavingNode(String pool, Optional<Location> deletion, Optional<Location> taint) {}

    /** What the claims are read against. */
    record Context(
            List<NodeObject> nodes,
            Instant now,
            Function<Map<String, String>, OptionalDouble> prices,
            Function<Map<String, String>, Optional<InstanceType>> types) {}

    private final FieldReaders fields;
    private final NodePoolVersions pools;
    private final Map<String, Document> claims = new TreeMap<>();
    private final Map<String, NodeMarks> marks = new HashMap<>();

    private final Map<String, LeavingNode> leaving = new TreeMap<>();

    NodeClaimReader(FieldReaders fields, NodePoolVersions pools) {
        this.fields = fields;
        this.pools = pools;
    }

    void add(Document claim) {
        fields.timestamps().noteConditions(claim.root().get("status"));
        claim.root().at("status", "lastPodEventTime").optional(Value::instant).ifPresent(fields.timestamps()::note);
        claims.put(fields.identities().read(claim.root()).name(), claim);
    }

    /** Sees a Node. A later one without a capacity only adds to it. */
    void observe(Document node) {
        Value metadata = node.root().get("metadata");
        if (!metadata.isMapping()) {
            return;
        }
        NodeMarks own = new NodeMarks(
                metadata.get("deletionTimestamp").isPresent(),
                KarpenterFields.doesNotDisrupt(metadata),
                KarpenterFields.hash(node),
                metadata.get("ownerReferences").items().stream()
                        .filter(owner -> owner.get("kind").textOr("").equals(KarpenterInput.NODE_CLAIM.name()))
                        .map(owner -> owner.get("name").text())
                        .findFirst());
        String pool = metadata.peek("labels", KarpenterLabels.NODE_POOL)
                .map(Value::text)
                .orElse("");
        Optional<Location> deletion = metadata.peek("deletionTimestamp")
                .filter(time -> !pool.isEmpty())
                .map(Value::location);
        Optional<Location> taint = node.root().at("spec", "taints").items().stream()
                .filter(entry -> entry.get("key").textOr("").equals(KarpenterLabels.DISRUPTED))
                .map(Value::location)
                .findFirst();
        if (deletion.isPresent() || taint.isPresent()) {
            leaving.put(node.name(), new LeavingNode(pool, deletion, taint));
        }
        NodeMarks earlier = node.root().get("status").isPresent()
                ? NodeMarks.NONE
                : marks.getOrDefault(node.name(), NodeMarks.NONE);
        marks.put(
                node.name(),
                new NodeMarks(
                        own.deleting() || earlier.deleting(),
                        own.doNotDisrupt() || earlier.doNotDisrupt(),
                        own.hash().or(earlier::hash),
                        own.owner().or(earlier::owner)));
    }

    /** Nothing takes away a node that is on its way out, unless the input has its pool. */
    void warnOfLeavingNodes() {
        leaving.values().stream()
                .filter(node -> pools.origin(node.pool()).isEmpty())
                .forEach(node -> {
                    node.deletion()
                            .ifPresent(
                                    place -> fields.warnings()
                                            .add(
                                                    CoverageWarning.FIELD_NOT_MODELLED,
                                                    place,
                                                    "a node that is being deleted is taken to stay, as its NodePool is not in the input"));
                    node.taint()
                            .ifPresent(
                                    place -> fields.simulationWarnings()
                                            .add(
                                                    CoverageWarning.FIELD_NOT_MODELLED,
                                                    place,
                                                    "a node that Karpenter is about to take away is taken to stay, as its NodePool is not in the input"));
                });
    }

    List<Document> documents() {
        return List.copyOf(claims.values());
    }

    /** In order of name. */
    List<NodeClaim> read(Context context) {
        Map<String, NodeObject> unclaimed = new TreeMap<>();
        Map<String, NodeObject> byProviderId = new HashMap<>();
        for (NodeObject node : context.nodes()) {
            unclaimed.put(node.name(), node);
            node.providerId().ifPresent(id -> byProviderId.put(id, node));
        }
        Map<String, NodeClaim> all = new TreeMap<>();
        claims.forEach((name, claim) -> {
            Value status = claim.root().get("status");
            Optional<NodeObject> node = Optional.ofNullable(
                            byProviderId.get(status.get("providerID").textOr("")))
                    .or(() -> Optional.ofNullable(
                                    unclaimed.get(status.get("nodeName").textOr("")))
                            .filter(named -> named.providerId().isEmpty()
                                    || !status.get("providerID").isPresent()))
                    .filter(found -> unclaimed.containsKey(found.name()));
            node.ifPresent(found -> unclaimed.remove(found.name()));
            if (node.isPresent() || isInFlight(claim)) {
                all.put(name, stated(name, claim, node, context));
            }
        });
        for (NodeObject node : unclaimed.values()) {
            NodeMarks own = marksOf(node);
            // Where the NodeClaims were dumped too, only its owner shows that a node has one.
            if (claims.isEmpty() || own.owner().isPresent()) {
                pools.origin(node.labels().getOrDefault(KarpenterLabels.NODE_POOL, ""))
                        .ifPresent(pool -> {
                            String name = own.owner()
                                    .filter(owner -> !all.containsKey(owner))
                                    .orElse(node.name());
                            all.put(name, implied(name, node, pool, context));
                        });
            }
        }
        all.values().forEach(claim -> warnIfStuck(claim, context.now()));
        return List.copyOf(all.values());
    }

    private void warnIfStuck(NodeClaim claim, Instant now) {
        Duration age = Duration.between(claim.times().created(), now);
        if (claim.stage() == Stage.REGISTERED && !claim.deleting() && age.compareTo(LONGEST_START) > 0) {
            fields.warnings()
                    .add(
                            KarpenterInputWarning.NODECLAIM_STUCK,
                            "node " + claim.node().orElseThrow() + " is still not initialized after "
                                    + Durations.format(age)
                                    + ". Karpenter counts on its room and launches nothing for the pods that it expects there, so they may wait"
                                    + " for ever; check its readiness, startup taints and device plug-ins");
        }
    }

    /** For a claim that has no Node: whether one is on its way. Warns of any other that matters. */
    private boolean isInFlight(Document claim) {
        if (claim.root().at("metadata", "deletionTimestamp").isPresent()) {
            return false;
        }
        if (claim.root().peek("status", "providerID").isEmpty()) {
            fields.warnings()
                    .add(
                            KarpenterInputWarning.NODECLAIM_NOT_LAUNCHED,
                            claim.location(),
                            "has no machine yet, so it is left out, and its pods are planned for again");
            return false;
        }
        if (KarpenterFields.condition(claim, "Initialized", true).isPresent()) {
            fields.warnings()
                    .add(
                            KarpenterInputWarning.NODECLAIM_WITHOUT_NODE,
                            claim.location(),
                            "its Node is not in the input, so it counts as an empty node that is still starting; add the output of kubectl get nodes,pods -A");
        }
        return true;
    }

    private NodeClaim stated(String name, Document claim, Optional<NodeObject> node, Context context) {
        Value metadata = claim.root().get("metadata");
        Value spec = claim.root().get("spec");
        Value status = claim.root().get("status");
        Map<String, String> labels = NodeLabels.stable(metadata.get("labels").textMap());
        Optional<InstanceType> type = context.types().apply(labels);
        Resources capacity = fields.amounts().ofNode(status.get("capacity"));
        Resources allocatable = fields.amounts().ofNode(status.get("allocatable"));
        if (capacity.equals(Resources.NONE) && allocatable.equals(Resources.NONE)) {
            capacity = node.map(NodeObject::capacity)
                    .or(() -> type.map(InstanceType::capacity))
                    .orElse(capacity);
            allocatable = node.map(NodeObject::allocatable)
                    .or(() -> type.map(InstanceType::allocatable))
                    .orElse(allocatable);
        }
        Map<String, String> shown = new HashMap<>(labels);
        node.ifPresent(found -> shown.putAll(found.labels()));
        String pool = shown.getOrDefault(KarpenterLabels.NODE_POOL, "");
        NodeMarks own = node.map(this::marksOf).orElse(NodeMarks.NONE);
        boolean beingDisrupted = node.filter(found -> hasTaint(found, KarpenterLabels.DISRUPTED))
                        .isPresent()
                && KarpenterFields.condition(claim, "DisruptionReason", true).isPresent();
        Instant created = metadata.get("creationTimestamp")
                .optional(Value::instant)
                .or(() -> node.flatMap(NodeObject::created))
                .orElse(context.now());
        return new NodeClaim(
                name,
                pool,
                node.map(NodeObject::name),
                node.map(NodeClaimReader::labelledStage).orElse(Stage.LAUNCHED),
                NodeSpec.builder(allocatable.overriddenBy(capacity))
                        .allocatable(allocatable)
                        .labels(labels)
                        .taints(KarpenterFields.taints(spec.get("taints")))
                        .spot(NodeLabels.saySpot(shown))
                        .build(),
                KarpenterFields.taints(spec.get("startupTaints")),
                context.prices().apply(shown),
                metadata.get("deletionTimestamp").isPresent() || own.deleting() || beingDisrupted,
                own.doNotDisrupt(),
                new NodeClaim.Times(
                        created,
                        since(claim, "Initialized", created),
                        status.get("lastPodEventTime").optional(Value::instant),
                        since(claim, "Drifted", context.now())),
                KarpenterFields.expireAfter(spec),
                spec.get("terminationGracePeriod").optional(KarpenterFields::duration),
                hash(pool, KarpenterFields.hash(claim)));
    }

    private NodeClaim implied(String name, NodeObject node, NodePoolManifest pool, Context context) {
        fields.warnings()
                .add(
                        KarpenterInputWarning.NODECLAIMS_ASSUMED,
                        node.location(),
                        "its NodeClaim is not in the input, so it is taken to have had no pod come or go lately, and its image not to have drifted; add the output of kubectl get nodeclaims");
        NodeMarks own = marksOf(node);
        // A node that was written by hand has neither label, and is meant to work.
        boolean byHand = own.owner().isEmpty()
                && node.ready()
                && !hasTaint(node, UNREGISTERED)
                && labelledStage(node) == Stage.LAUNCHED;
        Stage stage = byHand ? Stage.INITIALIZED : labelledStage(node);
        Instant created = node.created().orElse(context.now());
        return new NodeClaim(
                name,
                pool.document().name(),
                Optional.of(node.name()),
                stage,
                node.toNode().spec().toBuilder()
                        .taints(pool.template().taints())
                        .build(),
                pool.template().startupTaints(),
                context.prices().apply(node.labels()),
                own.deleting() || hasTaint(node, KarpenterLabels.DISRUPTED),
                own.doNotDisrupt(),
                new NodeClaim.Times(
                        created,
                        Optional.of(created).filter(time -> stage == Stage.INITIALIZED),
                        Optional.empty(),
                        Optional.empty()),
                pool.template().expireAfter(),
                pool.template().terminationGracePeriod(),
                hash(pool.document().name(), own.hash()));
    }

    private Optional<NodePool.Hash> hash(String pool, Optional<NodePool.Hash> annotated) {
        return pools.isEdited(pool) ? Optional.of(NodePoolVersions.BEFORE_EDIT) : annotated;
    }

    private NodeMarks marksOf(NodeObject node) {
        return marks.getOrDefault(node.name(), NodeMarks.NONE);
    }

    private static Stage labelledStage(NodeObject node) {
        if ("true".equals(node.labels().get(KarpenterLabels.INITIALIZED))) {
            return Stage.INITIALIZED;
        }
        return "true".equals(node.labels().get(KarpenterLabels.REGISTERED)) ? Stage.REGISTERED : Stage.LAUNCHED;
    }

    private static boolean hasTaint(NodeObject node, String key) {
        return node.taints().stream().anyMatch(taint -> taint.key().equals(key));
    }

    private static Optional<Instant> since(Document claim, String condition, Instant unstated) {
        return KarpenterFields.condition(claim, condition, true)
                .map(holds ->
                        holds.get("lastTransitionTime").optional(Value::instant).orElse(unstated));
    }
}
