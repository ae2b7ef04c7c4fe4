package dev.bellows.simulator.fleets;

import dev.bellows.simulator.agones.policy.FleetAutoscaler;
import dev.bellows.simulator.agones.policy.PolicyServer;
import dev.bellows.simulator.agones.policy.Sync;
import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.drivers.Versions;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives one FleetAutoscaler its turns: when it is created or changed, at its interval, and again after a failure. */
final class SyncLoop {
    private static final int QUICK_RETRIES = 5;
    private static final long QUICK_MILLIS = 200;
    private static final long SLOW_MILLIS = 3000;
    private static final long SECOND = 1000;

    private final Clock clock;
    private final Versions<FleetAutoscaler> versions;
    private final PolicyServer server;
    private final FleetMeter meter;
    private @Nullable FleetAutoscaler current;
    private long nextTurn = Clock.NEVER;
    private long retryMillis = Clock.NEVER;
    private long failures;
    private long due;

    SyncLoop(Clock clock, Versions<FleetAutoscaler> versions, PolicyServer server, FleetMeter meter) {
        this.clock = clock;
        this.versions = versions;
        this.server = server;
        this.meter = meter;
        // Any later second is an event's, so the clock stops there.
        due = versions.from();
    }

    /** The fleet is null while it does not exist, which Agones does not take for a reason to retry. */
    void tick(@Nullable FleetController fleet) {
        long now = clock.now();
        if (now < due || now >= versions.until()) {
            return;
        }
        FleetAutoscaler autoscaler = versions.at(now);
        if (now >= nextTurn || !autoscaler.equals(current)) {
            current = autoscaler;
            nextTurn = now + autoscaler.syncSeconds();
            sync(autoscaler, fleet, now * SECOND);
        }
        while (retryMillis / SECOND <= now) {
            long millis = retryMillis;
            retryMillis = Clock.NEVER;
            sync(autoscaler, fleet, millis);
        }
        long nextChange = Objects.requireNonNullElse(versions.bySecond().higherKey(now), Clock.NEVER);
        due = Math.min(Math.min(nextTurn, nextChange), retryMillis / SECOND);
        clock.at(due, () -> {});
    }

    private void sync(FleetAutoscaler autoscaler, @Nullable FleetController fleet, long millis) {
        if (fleet == null || succeeds(autoscaler, fleet, clock.instantOf(0).plusMillis(millis))) {
            failures = 0;
        } else {
            long wait = ++failures <= QUICK_RETRIES ? QUICK_MILLIS : SLOW_MILLIS;
            retryMillis = Math.min(retryMillis, millis + wait);
        }
    }

    private boolean succeeds(FleetAutoscaler autoscaler, FleetController fleet, Instant now) {
        int replicas = fleet.workload().replicas();
        Sync.Result sync = Sync.run(autoscaler, fleet.fleet(), replicas, fleet.status(), fleet::victims, now, server);
        // The API server refuses a negative number, which only a webhook can ask for.
        if (!sync.ableToScale() || sync.fleetReplicas() < 0) {
            if (!sync.inactive()) {
                meter.syncFailed();
            }
            return false;
        }
        if (sync.fleetReplicas() != replicas) {
            fleet.scale(sync.fleetReplicas(), sync.reason());
        }
        return true;
    }
}
