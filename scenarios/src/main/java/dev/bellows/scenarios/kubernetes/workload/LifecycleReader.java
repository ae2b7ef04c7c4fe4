package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.CronSchedule;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.PodShares;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.UnboundClaims;
import dev.bellows.simulator.settings.Durations;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategy;
import io.fabric8.kubernetes.api.model.apps.RollingUpdateDeployment;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads how a controller's pods come and go over time. */
public final class LifecycleReader {
    private static final String RUN_TIME = "bellows.dev/run-time";

    private static final int HIGHEST_FIRST_ORDINAL = 1_000_000_000;

    private LifecycleReader() {}

    /** Of any controller but a CronJob. */
    static Lifecycle read(KnownFields known, String kind, Value root, DesiredReplicas demand) {
        Value spec = root.get("spec");
        Lifecycle.Builder lifecycle = Lifecycle.builder();
        switch (kind) {
            case Ref.DEPLOYMENT ->
                strategy(
                        known,
                        spec.get("strategy"),
                        lifecycle.partition(spec.get("paused").booleanOr(false) ? Integer.MAX_VALUE : 0));
            case Ref.STATEFUL_SET ->
                lifecycle
                        .firstOrdinal(spec.at("ordinals", "start")
                                .optional(start -> (int) start.longValue(0, HIGHEST_FIRST_ORDINAL))
                                .orElse(0))
                        .partition(partition(spec.get("updateStrategy")))
                        .unboundClaims(UnboundClaims.none(retention(spec.get("persistentVolumeClaimRetentionPolicy"))))
                        .ordered(!KnownFields.choice(
                                        spec.get("podManagementPolicy"), List.of("OrderedReady", "Parallel"), "")
                                .equals("Parallel"));
            case Ref.JOB ->
                lifecycle
                        .completions(completions(spec, demand.progress()))
                        .runTime(runTime(root)
                                .or(() -> runTime(spec.get("template")))
                                .orElse(null));
            default -> {}
        }
        return lifecycle.build();
    }

    /** Of a CronJob, each of whose runs has that lifecycle and so many pods at once. */
    static Lifecycle cron(Value root, Lifecycle run, int parallelism) {
        Value spec = root.get("spec");
        ZoneId zone = spec.get("timeZone")
                .optional(name -> name.parse(CronSchedule::zone))
                .orElse(ZoneOffset.UTC);
        Lifecycle.Schedule schedule = spec.get("schedule").parse(text -> CronSchedule.parse(text, zone));
        String policy =
                KnownFields.choice(spec.get("concurrencyPolicy"), List.of("Allow", "Forbid", "Replace"), "Allow");
        return run.toBuilder()
                .runTime(runTime(root).or(run::runTime).orElse(null))
                .cron(new Lifecycle.Cron(
                        isSuspended(root) ? CronSchedule.NEVER : schedule,
                        Lifecycle.Concurrency.valueOf(policy.toUpperCase(Locale.ROOT)),
                        isSuspended(root) ? 0 : parallelism,
                        spec.get("startingDeadlineSeconds")
                                .optional(seconds -> Duration.ofSeconds(seconds.longValue(0, Long.MAX_VALUE))),
                        List.of()))
                .build();
    }

    static boolean isSuspended(Value cronJob) {
        return cronJob.at("spec", "suspend").booleanOr(false);
    }

    private static void strategy(KnownFields known, Value strategy, Lifecycle.Builder lifecycle) {
        known.check(strategy, DeploymentStrategy.class);
        if (KnownFields.choice(strategy.get("type"), List.of("RollingUpdate", "Recreate"), "")
                .equals("Recreate")) {
            lifecycle
                    .maxSurge(new DisruptionBudget.Amount(0, false))
                    .maxUnavailable(new DisruptionBudget.Amount(100, true));
            return;
        }
        Value rollingUpdate = known.check(strategy.get("rollingUpdate"), RollingUpdateDeployment.class);
        DisruptionBudget.Amount surge =
                rollingUpdate.get("maxSurge").optional(PodShares::surge).orElse(Lifecycle.DEFAULT.maxSurge());
        DisruptionBudget.Amount unavailable = rollingUpdate
                .get("maxUnavailable")
                .optional(PodShares::read)
                .orElse(Lifecycle.DEFAULT.maxUnavailable());
        if (surge.value() == 0 && unavailable.value() == 0) {
            throw rollingUpdate.get("maxUnavailable").error("cannot be 0 when maxSurge is 0");
        }
        lifecycle.maxSurge(surge).maxUnavailable(unavailable);
    }

    private static int partition(Value strategy) {
        return KnownFields.choice(strategy.get("type"), List.of("RollingUpdate", "OnDelete"), "")
                        .equals("OnDelete")
                ? Integer.MAX_VALUE
                : strategy.at("rollingUpdate", "partition")
                        .optional(value -> value.intValue(0))
                        .orElse(0);
    }

    private static UnboundClaims.Retention retention(Value policy) {
        return new UnboundClaims.Retention(deletes(policy.get("whenScaled")), deletes(policy.get("whenDeleted")));
    }

    private static boolean deletes(Value policy) {
        return KnownFields.choice(policy, List.of("Retain", "Delete"), "").equals("Delete");
    }

    private static OptionalInt completions(Value spec, DesiredReplicas.Progress progress) {
        Value completions = spec.get("completions");
        if (progress.finished()) {
            return OptionalInt.of(0);
        }
        return completions.isPresent()
                ? OptionalInt.of(Math.max(0, completions.intValue(0) - progress.succeeded()))
                : OptionalInt.empty();
    }

    /** What the annotation of an object, or of a pod template, says. */
    public static Optional<Duration> runTime(Value object) {
        return object.at("metadata", "annotations", RUN_TIME).optional(value -> value.parse(Durations::parse));
    }
}
