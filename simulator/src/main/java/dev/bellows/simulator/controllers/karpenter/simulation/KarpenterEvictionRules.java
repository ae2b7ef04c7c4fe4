package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.state.PodEviction;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.EvictionRules;
import dev.bellows.simulator.engine.controlplane.LivePod;
import java.time.Duration;
import java.util.Optional;

/**
 * How Karpenter drains a node: critical pods after the others, and none that asks not to be disrupted.
 *
 * @param forcedAt the end of the NodeClaim's {@code terminationGracePeriod}
 */
record KarpenterEvictionRules(Clock clock, long forcedAt) implements EvictionRules {
    /** The priority of {@code system-cluster-critical}. */
    private static final int CRITICAL = 2_000_000_000;

    @Override
    public int turnOf(LivePod pod) {
        return bypassesBudget(pod) ? 2 : pod.shape().spec().priority() >= CRITICAL ? 1 : 0;
    }

    @Override
    public boolean holds(LivePod pod) {
        long started = pod.startTime() == Clock.NEVER ? pod.startedAt() : pod.startTime();
        return pod.shape()
                .spec()
                .doNotDisrupt()
                .filter(annotation -> annotation.isActive(Optional.of(Duration.ofSeconds(clock.now() - started))))
                .isPresent();
    }

    /** A pod that tolerates the taint would come straight back, so Karpenter leaves it until the end. */
    @Override
    public boolean bypassesBudget(LivePod pod) {
        return PodEviction.toleratesDisruption(pod.shape().spec());
    }
}
