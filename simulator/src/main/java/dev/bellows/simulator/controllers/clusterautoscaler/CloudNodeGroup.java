package dev.bellows.simulator.controllers.clusterautoscaler;

import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cloud.NodeOwner;
import dev.bellows.simulator.engine.cloud.NodeRequest;
import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cluster.NodeReadiness;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.timeline.Event;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * A node group as its cloud provider runs it, like an Auto Scaling group: it keeps the nodes at the target size,
 * spread over the zones, and replaces those that are lost. Upstream's {@code cloudprovider.NodeGroup}.
 */
final class CloudNodeGroup implements NodeOwner {
    private final ControlPlane plane;
    private final SimulatedCloud cloud;
    private final LiveNodeGroup group;
    private final long provisionSeconds;

    /** One for each of the group's zones. */
    private final List<Offering> offerings;

    private final IdentityHashMap<Offering, Integer> zoneIndexes = new IdentityHashMap<>();
    private final List<String> zones;

    CloudNodeGroup(ControlPlane plane, SimulatedCloud cloud, LiveNodeGroup group) {
        this.plane = plane;
        this.cloud = cloud;
        this.group = group;
        provisionSeconds = Clock.seconds(group.spec().provisionTime());
        offerings = IntStream.range(0, Math.max(1, group.spec().zones().size()))
                .mapToObj(zone -> plane.cluster().newNode(group, zone))
                .map(node -> new Offering(node, group.spec().hourlyPriceIn(Offering.zoneOf(node))))
                .toList();
        offerings.forEach(offering -> zoneIndexes.put(offering, zoneIndexes.size()));
        zones = offerings.stream().map(Offering::zone).toList();
    }

    /** Requests the nodes that the group lacks at the start. Those of a scale-up that has failed never come. */
    void resume() {
        if (group.isBackedOff()) {
            group.resize(-group.unregistered());
        }
        cloud.request(this, group.unregistered(), group.isScalingUp() ? initialScaleUpAt() : 0);
    }

    /**
     * When the scale-up that the run begins with was asked for: as reported, or else when its last node registered. Nodes
     * that are overdue are taken to be about to come, since a later request would not show.
     */
    long initialScaleUpAt() {
        long reported = group.spec()
                .scaleUp()
                .since()
                .or(() -> group.nodes().stream()
                        .filter(node -> node.readiness() == NodeReadiness.STARTING)
                        .flatMap(node -> node.node().created().stream())
                        .max(Comparator.naturalOrder()))
                .map(plane.clock()::secondOf)
                .orElse(0L);
        return Math.max(Math.min(0, reported), -provisionSeconds);
    }

    /** Raises the target, unless the cloud refuses. */
    boolean increaseSize(int nodes) {
        if (cloud.refuses(this)) {
            return false;
        }
        group.resize(nodes);
        request(nodes);
        return true;
    }

    /** Deletes a node, and lowers the target with it. */
    void delete(LiveNode node, Change.Reason reason, String detail) {
        cloud.terminate(node);
        group.resize(-1);
        report(-1, reason, detail, Optional.empty());
    }

    /** When the oldest node that has not registered was requested. */
    long oldestRequest() {
        Collection<NodeRequest> requests = cloud.openRequests(this);
        return requests.isEmpty() ? Clock.NEVER : requests.iterator().next().requestedAt();
    }

    /** Lowers the target by the nodes that were requested before that second and have not come, and says how many. */
    int cancelRequestsBefore(long second) {
        int cancelled = cloud.cancelRequestsBefore(this, second);
        group.resize(-cancelled);
        return cancelled;
    }

    /** None if they take longer than the autoscaler waits, as they would never have come. */
    List<BootingNode> bootingNodes() {
        return group.spec().provisionTime().toSeconds()
                        <= group.options().maxNodeProvisionTime().toSeconds()
                ? cloud.bootingNodes(this)
                : List.of();
    }

    void report(int delta, Change.Reason reason, String detail, Optional<Round> round) {
        Change change = new Change(plane.now(), name(), delta, reason, detail, round);
        plane.notifyObservers(observer -> observer.resized(change));
    }

    private void request(int nodes) {
        cloud.request(this, nodes, plane.now());
        launchRequests();
    }

    @Override
    public String name() {
        return group.name();
    }

    /** Each goes to the zone that has the fewest nodes, among those with capacity. */
    @Override
    public void launchRequests() {
        List<Integer> available = IntStream.range(0, zones.size())
                .filter(zone -> cloud.hasCapacity(this, zones.get(zone)))
                .boxed()
                .toList();
        if (available.isEmpty()) {
            return;
        }
        int[] sizes = sizesByZone();
        for (NodeRequest request : cloud.openRequests(this)) {
            if (request.offering().isEmpty()) {
                int zone = Collections.min(available, Comparator.comparingInt(index -> sizes[index]));
                sizes[zone]++;
                // A request from before the run has had part of its time.
                long began = request.requestedAt() < 0 && plane.now() == 0
                        ? Clock.millisOf(request.requestedAt())
                        : plane.clock().nowMillis();
                cloud.launch(this, request, offerings.get(zone), began + Clock.millisOf(provisionSeconds));
            }
        }
    }

    /** The nodes that it has or has launched in each zone. */
    private int[] sizesByZone() {
        int[] sizes = new int[zones.size()];
        if (sizes.length > 1) {
            group.nodes().stream()
                    .mapToInt(node -> zones.indexOf(Offering.zoneOf(node.node().spec())))
                    .filter(zone -> zone >= 0)
                    .forEach(zone -> sizes[zone]++);
            cloud.openRequests(this)
                    .forEach(request -> request.offering().map(zoneIndexes::get).ifPresent(zone -> sizes[zone]++));
        }
        return sizes;
    }

    @Override
    public boolean hasPrices() {
        return group.spec().hourlyPrice().isPresent();
    }

    @Override
    public Duration interruptionNotice() {
        return group.spec().interruptionNotice();
    }

    @Override
    public void nodesLost(int count) {
        if (cloud.refuses(this)) {
            group.resize(-count);
            report(-count, Change.Reason.REFUSED, "no capacity to replace lost nodes", Optional.empty());
        } else {
            request(count);
        }
    }

    @Override
    public long bootedAt(long registeredAt) {
        return (group.isScalingUp() ? Math.min(registeredAt, initialScaleUpAt()) : registeredAt) + provisionSeconds;
    }

    @Override
    public OptionalDouble hourlyPrice(Offering offering, int ahead) {
        return GroupPrices.ofNode(group.spec(), offering.zone(), group.isOnDemandAfter(ahead));
    }

    @Override
    public boolean isSpot(Offering offering, int ahead) {
        return offering.node().spot() && !group.isOnDemandAfter(ahead);
    }

    @Override
    public NodePrice priceOverTime(Offering offering, int ahead) {
        return group.prices().ofNode(hourlyPrice(offering, ahead), offering.zone(), group.isOnDemandAfter(ahead));
    }

    @Override
    public void changePrice(Event.Price event) {
        group.prices().add(plane.now(), event);
    }
}
