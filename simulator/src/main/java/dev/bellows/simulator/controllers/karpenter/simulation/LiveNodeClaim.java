package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cloud.NodeRequest;
import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.model.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One NodeClaim of a run, from its creation until it is gone. Only {@link NodeClaimLifecycle} moves it through its life. */
final class LiveNodeClaim {
    /** Why it goes. */
    record Removal(Change.Reason reason, String detail) {}

    /** Karpenter notes a pod's coming or going only if it has noted none for so long. */
    private static final Duration POD_EVENT_INTERVAL = Duration.ofSeconds(10);

    final CloudNodePool pool;
    final Offering offering;
    final NodePrice price;
    StateNode state;

    /** Null once it has a node. */
    @Nullable
    NodeRequest request;

    @Nullable
    LiveNode node;

    /** When its machine began to be paid for. */
    long launchedAt = Clock.NEVER;

    /** Set from the moment at which it is marked for deletion. */
    @Nullable
    Removal removal;

    /** Whether its deletion has begun, and so cannot be called off. */
    boolean terminating;

    /** Pods are on their way to it until that second, so it is not disrupted. */
    long nominatedUntil;

    long deletedAt = Clock.NEVER;

    /** Whether Karpenter itself ended its node, and the cloud did not take it first. */
    boolean drained;

    boolean gone;

    /** Whether it was there before the run. */
    boolean ofInput;

    LiveNodeClaim(CloudNodePool pool, StateNode state) {
        this.pool = pool;
        this.state = state;
        OptionalDouble own = claim().hourlyPrice();
        offering = new Offering(
                state.spec(),
                own.isPresent() ? own : state.node().map(Node::hourlyPrice).orElse(own));
        price = pool.priceOverTime(offering, 0);
    }

    NodeClaim claim() {
        return state.claim().orElseThrow();
    }

    OfferingKey key() {
        return OfferingKey.of(offering.node());
    }

    /** Restarts the time until it can be consolidated. */
    void notePodEvent(Instant now) {
        NodeClaim.Times times = claim().times();
        if (times.lastPodEvent()
                .filter(last -> now.isBefore(last.plus(POD_EVENT_INTERVAL)))
                .isEmpty()) {
            update(
                    new NodeClaim.Times(times.created(), times.initialized(), Optional.of(now), times.drifted()),
                    claim().nodePoolHash());
        }
    }

    void setHash(NodePool.Hash hash) {
        update(claim().times(), Optional.of(hash));
    }

    /** Has its claim show the price that is in force. */
    void reprice() {
        update(claim().times(), claim().nodePoolHash());
    }

    private void update(NodeClaim.Times times, Optional<NodePool.Hash> hash) {
        state.updateClaim(copy(claim().node(), claim().stage(), times, hash));
    }

    /** What it is to Karpenter once that node is ready. */
    StateNode initializedAs(LiveNode ready, Instant now) {
        NodeClaim.Times times = claim().times();
        NodeClaim initialized = copy(
                Optional.of(ready.name()),
                NodeClaim.Stage.INITIALIZED,
                new NodeClaim.Times(times.created(), Optional.of(now), times.lastPodEvent(), times.drifted()),
                claim().nodePoolHash());
        return new StateNode(initialized, ready.node(), ready.state().pods());
    }

    private NodeClaim copy(
            Optional<String> nodeName, NodeClaim.Stage stage, NodeClaim.Times times, Optional<NodePool.Hash> hash) {
        NodeClaim old = claim();
        return new NodeClaim(
                old.name(),
                old.nodePool(),
                nodeName,
                stage,
                old.spec(),
                old.startupTaints(),
                price.latest(),
                state.isDeleting(),
                old.doNotDisrupt(),
                times,
                old.expireAfter(),
                old.terminationGracePeriod(),
                hash);
    }
}
