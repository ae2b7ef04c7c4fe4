package dev.bellows.simulator.controllers.karpenter.state;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A Node, a NodeClaim, or the two joined. When its stage, labels or taints change, a new one takes its place. */
public final class StateNode {
    /** Those that a node has for a while as it starts. */
    private static final Set<String> STARTING_TAINTS = Set.of(
            "node.kubernetes.io/not-ready",
            "node.kubernetes.io/unreachable",
            "node.cloudprovider.kubernetes.io/uninitialized",
            "karpenter.sh/unregistered");

    /** The prefix of those that the Node Readiness Controller lifts. */
    private static final String READINESS_TAINTS = "readiness.k8s.io/";

    private final @Nullable Node node;
    private final List<PodBatch> pods;
    private final String name;
    private final NodeSpec spec;
    private final NodeClaim.Stage stage;
    private @Nullable NodeClaim claim;
    private boolean deleting;

    /**
     * Joins the two, of which one may be missing.
     *
     * @param pods those bound to it, one entry for each: a live view, such as {@code NodeState.pods()}
     */
    public StateNode(@Nullable NodeClaim claim, @Nullable Node node, List<PodBatch> pods) {
        this.claim = claim;
        this.node = node;
        this.pods = pods;
        stage = claim == null ? NodeClaim.Stage.INITIALIZED : claim.stage();
        deleting = claim != null && claim.deleting();
        if (claim == null) {
            name = Objects.requireNonNull(node).name();
            spec = node.spec();
        } else {
            Node registered = stage == NodeClaim.Stage.LAUNCHED ? null : node;
            name = registered == null ? claim.name() : registered.name();
            NodeSpec own = registered == null ? claim.spec() : registered.spec();
            spec = isInitialized() ? own : asItWillBe(own, claim, node == null ? own : node.spec());
        }
    }

    private static NodeSpec asItWillBe(NodeSpec own, NodeClaim claim, NodeSpec reported) {
        List<Taint> lasting = new ArrayList<>(own.taints());
        lasting.removeIf(taint -> STARTING_TAINTS.contains(taint.key())
                || taint.key().startsWith(READINESS_TAINTS)
                || claim.startupTaints().stream()
                        .anyMatch(startup -> startup.key().equals(taint.key()) && startup.effect() == taint.effect()));
        return new NodeSpec(
                own.labels(),
                lasting,
                filledIn(reported.capacity(), claim.spec().capacity()),
                filledIn(reported.allocatable(), claim.spec().allocatable()),
                own.spot());
    }

    private static Resources filledIn(Resources reported, Resources expected) {
        Map<String, Long> amounts = new TreeMap<>(reported.asMap());
        expected.asMap().forEach((name, amount) -> amounts.merge(name, amount, (own, other) -> own == 0 ? other : own));
        return Resources.of(amounts);
    }

    /** Its NodeClaim's until it is registered. */
    public String name() {
        return name;
    }

    /** Absent if Karpenter does not manage it. */
    public Optional<NodeClaim> claim() {
        return Optional.ofNullable(claim);
    }

    /** Takes a later version of its NodeClaim, at the same stage: with other times, say. */
    public void updateClaim(NodeClaim later) {
        if (later.stage() != stage) {
            throw new IllegalArgumentException(name + " is " + stage + ", not " + later.stage());
        }
        claim = later;
    }

    public Optional<Node> node() {
        return Optional.ofNullable(node);
    }

    /** The labels, taints and resources that Karpenter schedules by. */
    public NodeSpec spec() {
        return spec;
    }

    /** The pool that its label names. */
    public Optional<String> nodePool() {
        return Optional.ofNullable(spec.labels().get(KarpenterLabels.NODE_POOL));
    }

    /** An unmanaged node always is. */
    public boolean isInitialized() {
        return stage == NodeClaim.Stage.INITIALIZED;
    }

    public boolean isDeleting() {
        return deleting;
    }

    /** A deleting node takes no pods and counts against no limit. */
    public void setDeleting(boolean value) {
        deleting = value;
    }

    public List<PodBatch> pods() {
        return pods;
    }

    /** Whether the pod needs another place when its node goes. */
    public static boolean isMovable(PodBatch pod) {
        Ref controller = pod.controller();
        if (PodEviction.isOwnedByNode(pod)) {
            return false;
        }
        if (pod.shape().isTerminating()) {
            // Its successor cannot be made until it has gone, so Karpenter finds room for it ahead of time.
            return controller != null && controller.kind().equals(Ref.STATEFUL_SET);
        }
        PodShape.Role role = pod.shape().spec().role();
        return role == PodShape.Role.ORDINARY
                || (role == PodShape.Role.DAEMON
                        && controller != null
                        && !controller.kind().equals(Ref.DAEMON_SET));
    }

    @Override
    public String toString() {
        return name;
    }
}
