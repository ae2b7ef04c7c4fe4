package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.engine.cloud.NodeOwner;
import dev.bellows.simulator.engine.cloud.NodeRequest;
import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.OfferingFilter;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A NodePool as the cloud and its provider know it. Unlike a node group, it replaces no node by itself. */
final class CloudNodePool implements NodeOwner {
    /** What the cloud tells Karpenter. */
    interface Listener {
        void capacityChanged(CloudNodePool pool);

        void registered(NodeRequest request, LiveNode node);

        void drainedUnderNotice(LiveNode node);

        /** Its offerings' prices or availability have changed. */
        void offeringsChanged(CloudNodePool pool);
    }

    /** A run compares the hashes that it makes itself, since an applied NodePool has none. */
    private static final String HASH_VERSION = "simulated";

    private final String name;
    private final ControlPlane plane;
    private final KarpenterSettings settings;
    private final Listener listener;
    private final PoolOfferings offerings = new PoolOfferings();

    private @Nullable NodePool stated;
    private @Nullable NodePool current;
    private long forgetsAt = -1;

    CloudNodePool(String name, ControlPlane plane, KarpenterSettings settings, Listener listener) {
        this.name = name;
        this.plane = plane;
        this.settings = settings;
        this.listener = listener;
    }

    static NodePool.Hash hash(String staticFields) {
        return new NodePool.Hash(staticFields, HASH_VERSION);
    }

    /** Takes the NodePool as it is now written; null if there is none. */
    void setStated(@Nullable NodePool pool) {
        stated = pool;
        current = null;
    }

    /** With the offerings as the provider now lists them; the same instance until something changes. */
    Optional<NodePool> current() {
        if (current == null && stated != null) {
            NodePool.Template old = stated.template();
            NodePool.Template template = new NodePool.Template(
                    old.labels(),
                    old.requirements(),
                    old.taints(),
                    old.startupTaints(),
                    offerings.applyTo(old.nodeClass()),
                    old.expireAfter(),
                    old.terminationGracePeriod(),
                    old.doNotDisrupt(),
                    old.staticFields());
            current = new NodePool(
                    stated.name(),
                    stated.weight(),
                    template,
                    stated.limits(),
                    stated.disruption(),
                    stated.ready(),
                    Optional.of(hash(old.staticFields())));
        }
        return Optional.ofNullable(current);
    }

    /** What the offering costs before any event; absent if the pool has lost it since. */
    OptionalDouble statedPrice(OfferingKey key) {
        return Objects.requireNonNull(stated).template().nodeClass().instanceTypes().stream()
                .filter(type -> type.name().equals(key.instanceType()))
                .flatMap(type -> type.offerings().stream()
                        .filter(offering -> OfferingKey.of(type, offering).equals(key)))
                .mapToDouble(InstanceOffering::hourlyPrice)
                .findFirst();
    }

    /** Has the provider leave those offerings out for a while. */
    void markUnavailable(OfferingFilter runOut) {
        offerings.markUnavailable(runOut, plane.now());
        current = null;
        long until = plane.now() + PoolOfferings.MEMORY_SECONDS;
        if (forgetsAt != until) {
            forgetsAt = until;
            plane.clock().at(until, () -> forgetUnavailable(until));
        }
    }

    void forgetUnavailable(long second) {
        if (offerings.forget(second)) {
            current = null;
            listener.offeringsChanged(this);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void launchRequests() {
        listener.capacityChanged(this);
    }

    @Override
    public Duration interruptionNotice() {
        return settings.interruptions().notice();
    }

    @Override
    public double interruptionsPerHour() {
        return settings.interruptions().perHour();
    }

    @Override
    public void nodeRegistered(NodeRequest request, LiveNode node) {
        listener.registered(request, node);
    }

    @Override
    public void drainedUnderNotice(LiveNode node) {
        listener.drainedUnderNotice(node);
    }

    @Override
    public void nodesLost(int count) {
        // Their pods will be pending, and get nodes like any others.
    }

    @Override
    public long bootedAt(long registeredAt) {
        return registeredAt + Clock.seconds(settings.provisionTime());
    }

    @Override
    public OptionalDouble hourlyPrice(Offering offering, int ahead) {
        return offering.hourlyPrice();
    }

    @Override
    public NodePrice priceOverTime(Offering offering, int ahead) {
        return offerings.priceOf(OfferingKey.of(offering.node()), offering.hourlyPrice());
    }

    @Override
    public void changePrice(Event.Price event) {
        offerings.changePrice(plane.now(), event);
        current = null;
        listener.offeringsChanged(this);
    }
}
