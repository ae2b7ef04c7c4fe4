package dev.bellows.simulator.controllers.karpenter.api;

import java.time.Duration;

/**
 * The controller's settings, and how long its cloud takes.
 *
 * @param ignoresPreferences {@code preference-policy: Ignore}
 * @param bestEffortMinValues {@code min-values-policy: BestEffort}
 * @param ignoresResourceClaims {@code ignore-dra-requests}: it finds no place for a pod that uses a ResourceClaim
 * @param provisionTime from a NodeClaim's launch until its node is ready
 */
public record KarpenterSettings(
        boolean ignoresPreferences,
        boolean bestEffortMinValues,
        boolean spotToSpotConsolidation,
        Duration batchIdleDuration,
        Duration batchMaxDuration,
        Duration provisionTime,
        boolean ignoresResourceClaims,
        Interruptions interruptions) {
    /**
     * How the cloud takes spot nodes back.
     *
     * @param perHour how often it takes each at random
     */
    public record Interruptions(double perHour, Duration notice) {
        /** None at random, and with EC2's notice. */
        public static final Interruptions DEFAULT = new Interruptions(0, Duration.ofMinutes(2));
    }

    public static final KarpenterSettings DEFAULT = new KarpenterSettings(
            false, false, false, Duration.ofSeconds(1), Duration.ofSeconds(10), Duration.ofSeconds(60));

    public KarpenterSettings(
            boolean ignoresPreferences,
            boolean bestEffortMinValues,
            boolean spotToSpotConsolidation,
            Duration batchIdleDuration,
            Duration batchMaxDuration,
            Duration provisionTime) {
        this(
                ignoresPreferences,
                bestEffortMinValues,
                spotToSpotConsolidation,
                batchIdleDuration,
                batchMaxDuration,
                provisionTime,
                true,
                Interruptions.DEFAULT);
    }
}
