package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.simulation.LiveNodeClaim.Removal;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cloud.NodeRequest;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.NodeDrainer;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes NodeClaims from their launch to their end, like Karpenter's lifecycle, expiration and termination controllers. */
final class NodeClaimLifecycle implements CloudNodePool.Listener, RunObserver {
    /** After so long Karpenter gives up a NodeClaim whose node has not registered. */
    static final Duration REGISTRATION_TIMEOUT = Duration.ofMinutes(15);

    private static final long MIN_DRAIN_SECONDS = 5;
    private static final Removal LOST = new Removal(Change.Reason.INTERRUPTED, "the cloud took it away");

    private final ControlPlane plane;
    private final Clock clock;
    private final SimulatedCloud cloud;
    private final KarpenterCluster cluster;
    private final ChurnMeter meter;
    private final long provisionMillis;
    private final NodeDrainer drainer;
    private final Set<LiveNodeClaim> claims = new LinkedHashSet<>();
    private final Map<NodeRequest, LiveNodeClaim> byRequest = new LinkedHashMap<>();
    private final Map<LiveNode, LiveNodeClaim> byNode = new HashMap<>();
    private final Map<StateNode, LiveNodeClaim> byState = new HashMap<>();
    private long markings;
    private int marked;

    NodeClaimLifecycle(
            NodeAutoscaler.Context context, KarpenterCluster cluster, KarpenterSettings settings, ChurnMeter meter) {
        plane = context.plane();
        clock = plane.clock();
        cloud = context.cloud();
        this.cluster = cluster;
        this.meter = meter;
        provisionMillis = Clock.millisOf(Clock.seconds(settings.provisionTime()));
        long unlimited = 2 * Timeline.LONGEST.toSeconds();
        drainer = new NodeDrainer(plane, new NodeDrainer.Timeouts(0, unlimited, unlimited), LivePod.EndReason.EVICTED);
    }

    /** Those that are not gone, oldest first; a live view that must not be changed. */
    Collection<LiveNodeClaim> all() {
        return claims;
    }

    @Nullable
    LiveNodeClaim of(StateNode state) {
        return byState.get(state);
    }

    @Nullable
    LiveNodeClaim of(LiveNode node) {
        return byNode.get(node);
    }

    /** How many times a NodeClaim has been marked for deletion. */
    long markings() {
        return markings;
    }

    boolean hasMarked() {
        return marked > 0;
    }

    /** Takes in a NodeClaim, and asks the cloud for its machine unless it has a node. */
    void add(LiveNodeClaim claim, @Nullable LiveNode node) {
        claims.add(claim);
        byState.put(claim.state, claim);
        cluster.add(claim.state);
        long created =
                Math.min(plane.now(), clock.secondOf(claim.claim().times().created()));
        claim.claim()
                .expireAfter()
                .ifPresent(age -> clock.at(
                        created + Clock.seconds(age),
                        () -> delete(
                                claim, new Removal(Change.Reason.EXPIRED, "expireAfter is " + Durations.format(age)))));
        if (node != null) {
            claim.launchedAt = 0;
            attach(claim, node);
            return;
        }
        NodeRequest request = cloud.request(claim.pool, created);
        claim.request = request;
        byRequest.put(request, claim);
        launchIfPossible(claim, request);
        clock.at(created + REGISTRATION_TIMEOUT.toSeconds(), () -> {
            if (claim.node == null) {
                delete(
                        claim,
                        new Removal(
                                Change.Reason.TIMED_OUT,
                                "no node came within " + Durations.format(REGISTRATION_TIMEOUT)));
            }
        });
    }

    private void launchIfPossible(LiveNodeClaim claim, NodeRequest request) {
        OfferingKey key = claim.key();
        if (cloud.hasCapacity(claim.pool, key.zone(), key::isIn)) {
            // A NodeClaim of the input has had part of its time.
            long began = request.requestedAt() < 0 && plane.now() == 0
                    ? Clock.millisOf(request.requestedAt())
                    : clock.nowMillis();
            claim.launchedAt = plane.now();
            cloud.launch(claim.pool, request, claim.offering, began + provisionMillis);
        }
    }

    private void attach(LiveNodeClaim claim, LiveNode node) {
        claim.node = node;
        byNode.put(node, claim);
        node.adopt(claim.pool.name(), claim.price);
    }

    @Override
    public void capacityChanged(CloudNodePool pool) {
        for (LiveNodeClaim claim : List.copyOf(byRequest.values())) {
            NodeRequest request = Objects.requireNonNull(claim.request);
            if (claim.pool.equals(pool) && request.offering().isEmpty()) {
                if (claim.launchedAt == Clock.NEVER) {
                    launchIfPossible(claim, request);
                } else {
                    delete(claim, LOST);
                }
            }
        }
    }

    @Override
    public void registered(NodeRequest request, LiveNode node) {
        LiveNodeClaim claim = Objects.requireNonNull(byRequest.remove(request));
        claim.request = null;
        attach(claim, node);
        initialize(claim, node);
    }

    /** Its node is ready. */
    void initialize(LiveNodeClaim claim, LiveNode node) {
        StateNode before = claim.state;
        claim.state = claim.initializedAs(node, clock.instantOf(plane.now()));

        byState.remove(before);
        byState.put(claim.state, claim);
        cluster.remove(before);
        cluster.add(claim.state);
    }

    @Override
    public void offeringsChanged(CloudNodePool pool) {
        claims.stream().filter(claim -> claim.pool.equals(pool)).forEach(LiveNodeClaim::reprice);
        cluster.markChanged();
    }

    /** Closes its node to new pods, and has Karpenter find places for those that it has. */
    void markForDeletion(LiveNodeClaim claim, Removal removal) {
        if (claim.removal == null) {
            claim.removal = removal;
            markings++;
            marked++;
            setClosed(claim, true);
        }
    }

    /** Calls a marking off, unless the deletion has begun meanwhile. */
    void unmark(LiveNodeClaim claim) {
        if (claim.removal != null && !claim.terminating && !claim.gone) {
            claim.removal = null;
            marked--;
            setClosed(claim, false);
        }
    }

    private void setClosed(LiveNodeClaim claim, boolean closed) {
        claim.state.setDeleting(closed);
        cluster.markChanged(claim.state);
        LiveNode node = claim.node;
        if (node != null) {
            node.setBeingDeleted(closed);
            // The scheduler has had its turn, and must look again: at the room, or at the pods that it had nominated
            // there.
            clock.atMillis(clock.nowMillis(), () -> {
                if (!claim.gone) {
                    plane.notifyObservers(observer -> observer.nodeFreed(node));
                }
            });
        }
    }

    /** Drains its node and then terminates it. Nothing more happens to one whose deletion has begun. */
    void delete(LiveNodeClaim claim, Removal removal) {
        if (claim.terminating || claim.gone) {
            return;
        }
        markForDeletion(claim, removal);
        claim.terminating = true;
        claim.deletedAt = plane.now();
        LiveNode node = claim.node;
        if (node == null) {
            NodeRequest request = Objects.requireNonNull(claim.request);
            cloud.cancel(claim.pool, request);
            byRequest.remove(request);
            forget(claim);
            return;
        }
        long forcedAt = claim.claim()
                .terminationGracePeriod()
                .map(period -> plane.now() + Clock.seconds(period))
                .orElse(Clock.NEVER);
        drainer.drain(node, new KarpenterEvictionRules(clock, forcedAt), () -> terminateOnceDue(claim, node));
    }

    private void terminateOnceDue(LiveNodeClaim claim, LiveNode node) {
        clock.after(claim.deletedAt + MIN_DRAIN_SECONDS - plane.now(), () -> {
            if (!claim.gone) {
                claim.drained = true;
                cloud.terminate(node);
            }
        });
    }

    /** The cloud has given notice, and drains the node. Karpenter replaces it at once, and with another offering. */
    @Override
    public void nodeCordoned(LiveNode node) {
        LiveNodeClaim claim = byNode.get(node);
        if (claim != null) {
            if (!node.isOnDemand()) {
                claim.pool.markUnavailable(claim.key().alone());
            }
            markForDeletion(claim, new Removal(Change.Reason.INTERRUPTED, "drained on the cloud's notice"));
            claim.deletedAt = Math.min(claim.deletedAt, plane.now());
            claim.terminating = true;
        }
    }

    @Override
    public void drainedUnderNotice(LiveNode node) {
        LiveNodeClaim claim = byNode.get(node);
        if (claim != null) {
            terminateOnceDue(claim, node);
        }
    }

    @Override
    public void nodeRemoved(LiveNode node) {
        LiveNodeClaim claim = byNode.remove(node);
        if (claim != null) {
            forget(claim);
        }
    }

    private void forget(LiveNodeClaim claim) {
        claim.gone = true;
        marked -= claim.removal == null ? 0 : 1;
        claims.remove(claim);
        byState.remove(claim.state);
        cluster.remove(claim.state);
        meter.removed(claim, claim.removal != null && (claim.drained || claim.node == null) ? claim.removal : LOST);
    }

    @Override
    public void podBound(LivePod pod) {
        notePodEvent(pod);
    }

    @Override
    public void podEnded(LivePod pod) {
        LiveNodeClaim claim = notePodEvent(pod);
        if (claim != null && pod.endReason() == LivePod.EndReason.EVICTED) {
            meter.evicted(claim.pool, pod.workload());
        }
    }

    private @Nullable LiveNodeClaim notePodEvent(LivePod pod) {
        LiveNodeClaim claim = pod.isOrdinary() ? byNode.get(pod.node()) : null;
        if (claim != null) {
            claim.notePodEvent(clock.instantOf(plane.now()));
        }
        return claim;
    }
}
