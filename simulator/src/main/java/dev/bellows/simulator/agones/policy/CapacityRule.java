package dev.bellows.simulator.agones.policy;

import dev.bellows.simulator.agones.FleetStatus;
import dev.bellows.simulator.agones.Places;
import dev.bellows.simulator.agones.Server;

/** One decision of a Counter or List policy. */
final class CapacityRule {
    private static final Places NONE = new Places(0, 0);

    private final Policy.Capacity policy;
    private final Places each;
    private final FleetStatus.Totals totals;
    private final Situation situation;
    private final long current;
    private final long buffer;
    private final long free;

    /** Takes what each new server has, and what the Fleet has in all. */
    CapacityRule(Policy.Capacity policy, Places each, FleetStatus.Totals totals, Situation situation) {
        this.policy = policy;
        this.each = each;
        this.totals = totals;
        this.situation = situation;
        current = situation.status().replicas();
        buffer = policy.size().beside(totals.allocatedCount());
        free = totals.capacity() - totals.count();
    }

    Outcome decide() {
        if (policy.size().percent() && totals.allocatedCount() <= 0 && each.capacity() >= policy.minCapacity()) {
            return Outcome.sized(
                    1, true, () -> "no " + policy.key() + " are in use, and one server covers minCapacity");
        }
        if (totals.capacity() < policy.minCapacity()) {
            return each.capacity() == 0
                    ? useless()
                    : atMinimum(current + serversFor(policy.minCapacity() - totals.capacity(), each.capacity()));
        }
        // With more free than the buffer, Agones shrinks towards the buffer and never looks at the maximum.
        if (free > buffer) {
            return shrinkToBuffer();
        }
        if (totals.capacity() > policy.maxCapacity()) {
            return shrinkToMaximum();
        }
        return free == buffer ? sized(current) : grow();
    }

    private Outcome grow() {
        if (each.free() <= 0) {
            return useless();
        }
        long wanted = serversFor(buffer - free, each.free());
        long allowed = Math.min(Integer.MAX_VALUE, (policy.maxCapacity() - totals.capacity()) / each.capacity());
        return wanted > allowed ? atMaximum(current + allowed) : sized(current + wanted);
    }

    private Outcome shrinkToMaximum() {
        long capacity = totals.capacity();
        long replicas = current;
        for (Server victim : situation.victims().get()) {
            if (capacity <= policy.maxCapacity()) {
                break;
            }
            capacity -= placesOf(victim).capacity();
            replicas--;
        }
        return atMaximum(Math.max(replicas, 1));
    }

    private Outcome shrinkToBuffer() {
        if (totals.capacity() == policy.minCapacity()) {
            return atMinimum(current);
        }
        long surplus = free - buffer;
        long aboveMinimum = totals.capacity() - policy.minCapacity();
        long replicas = current;
        for (Server victim : situation.victims().get()) {
            Places lost = placesOf(victim);
            surplus -= lost.free();
            aboveMinimum -= lost.capacity();
            if (surplus < 0 || aboveMinimum < 0) {
                return surplus < 0 ? sized(replicas) : atMinimum(replicas);
            }
            replicas--;
            if (surplus == 0 || aboveMinimum == 0) {
                return surplus == 0 ? sized(replicas) : atMinimum(replicas);
            }
        }
        return sized(Math.max(replicas, 1));
    }

    /** A server of an older template may lack the key. */
    private Places placesOf(Server server) {
        return server.places(policy.kind()).getOrDefault(policy.key(), NONE);
    }

    private static long serversFor(long places, long ofEach) {
        return Math.min(Integer.MAX_VALUE, -Math.floorDiv(-places, ofEach));
    }

    private Outcome sized(long replicas) {
        return Outcome.sized(replicas, false, this::figures);
    }

    private Outcome atMinimum(long replicas) {
        return Outcome.sized(replicas, true, () -> figures() + ", with minCapacity " + policy.minCapacity());
    }

    private Outcome atMaximum(long replicas) {
        return Outcome.sized(replicas, true, () -> figures() + ", held to maxCapacity " + policy.maxCapacity());
    }

    private Outcome useless() {
        return Outcome.failed(() -> figures() + ", but a new server has none free");
    }

    private String figures() {
        return free + " of " + totals.capacity() + " " + policy.key() + " free for a buffer of " + buffer
                + (policy.size().percent() ? " (" + policy.size() + ")" : "");
    }
}
