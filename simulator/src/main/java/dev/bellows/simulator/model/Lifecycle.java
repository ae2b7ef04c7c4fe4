package dev.bellows.simulator.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How a workload's pods come and go over time. A plan, which stops the clock, reads only which ordinals a
 * StatefulSet has and how far a rollout may surge.
 *
 * @param startup from getting a node until a pod is ready
 * @param termination from its deletion until a pod's room is free
 * @param runTime how long a Job's pod runs once it is ready; absent if it never finishes
 * @param completions how many more pods of a Job, or of each run of a CronJob, must finish; absent for one of each of
 *     those that run in parallel
 * @param ordered whether a StatefulSet makes each pod only once those before it are ready
 * @param firstOrdinal a StatefulSet's {@code ordinals.start}
 * @param partition how many of a StatefulSet's first replicas a new template leaves alone; {@link Integer#MAX_VALUE}
 *     for {@code OnDelete}, and for a Deployment that is paused
 * @param maxSurge with {@code maxUnavailable}, the pace of a Deployment's rolling update; {@code Recreate} is 0 and 100%
 * @param cron present for a CronJob
 * @param unboundClaims those whose volumes are made as its pods get nodes
 * @param updateStrategy of a custom kind that has its own, in place of {@code maxSurge} and {@code maxUnavailable}
 */
public record Lifecycle(
        Duration startup,
        Duration termination,
        Optional<Duration> runTime,
        OptionalInt completions,
        boolean ordered,
        int firstOrdinal,
        int partition,
        DisruptionBudget.Amount maxSurge,
        DisruptionBudget.Amount maxUnavailable,
        Optional<Cron> cron,
        UnboundClaims unboundClaims,
        Optional<UpdateStrategy> updateStrategy) {

    /** Pods that start and stop at once, with Kubernetes' defaults for the rest. */
    public static final Lifecycle DEFAULT = builder().build();

    /** When a CronJob runs. Implementations are immutable. */
    @FunctionalInterface
    public interface Schedule {
        /** The first run strictly after that moment, if there is one. */
        Optional<Instant> after(Instant moment);
    }

    /** What a CronJob does when a run is due while the last has not finished. */
    public enum Concurrency {
        ALLOW,
        FORBID,
        REPLACE
    }

    /**
     * A CronJob's schedule, and how many pods each run has at once.
     *
     * @param startingDeadline how late a run may start; absent for no limit
     * @param running the Jobs of the cluster that it has started and that have not finished
     */
    public record Cron(
            Schedule schedule,
            Concurrency concurrency,
            int parallelism,
            Optional<Duration> startingDeadline,
            List<Ref> running) {
        public Cron {
            running = List.copyOf(running);
        }

        public Cron withRunning(List<Ref> jobs) {
            return new Cron(schedule, concurrency, parallelism, startingDeadline, jobs);
        }
    }

    public Lifecycle {
        if (startup.isNegative()
                || termination.isNegative()
                || runTime.filter(Duration::isNegative).isPresent()) {
            throw new IllegalArgumentException("a pod's times must not be negative");
        }
        if (firstOrdinal < 0 || partition < 0) {
            throw new IllegalArgumentException("firstOrdinal and partition must not be negative");
        }
    }

    /** Whether a new template leaves a StatefulSet's pod of this ordinal as it is. */
    public boolean holdsBack(int ordinal) {
        return partition > 0 && (long) ordinal - firstOrdinal < partition;
    }

    /** The most pods that a new template runs beyond so many replicas. */
    public int peakSurge(int replicas) {
        return updateStrategy.map(strategy -> strategy.peakSurge(replicas)).orElseGet(() -> maxSurge.of(replicas));
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        return builder()
                .startup(startup)
                .termination(termination)
                .runTime(runTime.orElse(null))
                .completions(completions)
                .ordered(ordered)
                .firstOrdinal(firstOrdinal)
                .partition(partition)
                .maxSurge(maxSurge)
                .maxUnavailable(maxUnavailable)
                .cron(cron.orElse(null))
                .unboundClaims(unboundClaims)
                .updateStrategy(updateStrategy.orElse(null));
    }

    /** Collects a lifecycle; each method replaces the component of its name. */
    public static final class Builder {
        private Duration startup = Duration.ZERO;
        private Duration termination = Duration.ZERO;
        private @Nullable Duration runTime;
        private OptionalInt completions = OptionalInt.empty();
        private boolean ordered = true;
        private int firstOrdinal;
        private int partition;
        private DisruptionBudget.Amount maxSurge = new DisruptionBudget.Amount(25, true);
        private DisruptionBudget.Amount maxUnavailable = new DisruptionBudget.Amount(25, true);
        private @Nullable Cron cron;
        private UnboundClaims unboundClaims = UnboundClaims.NONE;

        private @Nullable UpdateStrategy updateStrategy;

        private Builder() {}

        public Builder startup(Duration value) {
            startup = value;
            return this;
        }

        public Builder termination(Duration value) {
            termination = value;
            return this;
        }

        public Builder runTime(@Nullable Duration value) {
            runTime = value;
            return this;
        }

        public Builder completions(OptionalInt value) {
            completions = value;
            return this;
        }

        public Builder ordered(boolean value) {
            ordered = value;
            return this;
        }

        public Builder firstOrdinal(int value) {
            firstOrdinal = value;
            return this;
        }

        public Builder partition(int value) {
            partition = value;
            return this;
        }

        public Builder maxSurge(DisruptionBudget.Amount value) {
            maxSurge = value;
            return this;
        }

        public Builder maxUnavailable(DisruptionBudget.Amount value) {
            maxUnavailable = value;
            return this;
        }

        public Builder cron(@Nullable Cron value) {
            cron = value;
            return this;
        }

        public Builder unboundClaims(UnboundClaims value) {
            unboundClaims = value;
            return this;
        }

        public Builder updateStrategy(@Nullable UpdateStrategy value) {
            updateStrategy = value;
            return this;
        }

        public Lifecycle build() {
            return new Lifecycle(
                    startup,
                    termination,
                    Optional.ofNullable(runTime),
                    completions,
                    ordered,
                    firstOrdinal,
                    partition,
                    maxSurge,
                    maxUnavailable,
                    Optional.ofNullable(cron),
                    unboundClaims,
                    Optional.ofNullable(updateStrategy));
        }
    }
}
