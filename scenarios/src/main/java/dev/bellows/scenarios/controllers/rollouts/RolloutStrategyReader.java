package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.PodShares;
import dev.bellows.simulator.controllers.rollouts.RolloutStep;
import dev.bellows.simulator.controllers.rollouts.RolloutStrategy;
import dev.bellows.simulator.controllers.rollouts.WorkloadRef;
import dev.bellows.simulator.engine.controlplane.PodLimits;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.settings.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads a Rollout's {@code strategy}, and how far its status says that an update has come. */
final class RolloutStrategyReader {
    private static final int PERCENT = 100;
    private static final int SCALE_DOWN_DELAY_SECONDS = 30;
    private static final List<String> UNMODELLED_STEPS = List.of("analysis", "experiment", "plugin");
    private static final List<String> STEP =
            names("setWeight pause setCanaryScale setHeaderRoute setMirrorRoute analysis experiment plugin");
    private static final List<String> CANARY = names("""
            canaryService stableService steps trafficRouting maxUnavailable maxSurge analysis antiAffinity canaryMetadata
            stableMetadata scaleDownDelaySeconds scaleDownDelayRevisionLimit abortScaleDownDelaySeconds dynamicStableScale
            pingPong minPodsPerReplicaSet replicaProgressThreshold""");
    private static final List<String> BLUE_GREEN = names("""
            activeService previewService previewReplicaCount autoPromotionEnabled autoPromotionSeconds maxUnavailable
            scaleDownDelaySeconds scaleDownDelayRevisionLimit prePromotionAnalysis postPromotionAnalysis antiAffinity
            previewMetadata activeMetadata abortScaleDownDelaySeconds""");

    /** For a Rollout that the input lacks: an update in progress may have a whole second set of pods. */
    static final RolloutStrategy UNKNOWN =
            routed(List.of(), SCALE_DOWN_DELAY_SECONDS, 0, Optional.empty(), false, Optional.empty());

    private final FieldReaders fields;

    RolloutStrategyReader(FieldReaders fields) {
        this.fields = fields;
    }

    static List<String> names(String words) {
        return List.of(words.split("\\s"));
    }

    /** Without a strategy, it is a canary that has no steps. */
    RolloutStrategy read(Value root, Optional<WorkloadRef> workloadRef) {
        Value strategy = root.at("spec", "strategy").allowOnly(List.of("canary", "blueGreen"));
        Value blueGreen = strategy.get("blueGreen");
        if (blueGreen.isPresent() && strategy.get("canary").isPresent()) {
            throw blueGreen.error("cannot stand beside canary; a Rollout has one strategy");
        }
        return blueGreen.isPresent()
                ? blueGreen(fields.checkFields(blueGreen, BLUE_GREEN), root.get("status"), workloadRef)
                : canary(fields.checkFields(strategy.get("canary"), CANARY), root.get("status"), workloadRef);
    }

    private static RolloutStrategy blueGreen(Value blueGreen, Value status, Optional<WorkloadRef> workloadRef) {
        Value preview = blueGreen.get("previewReplicaCount");
        long pause = blueGreen.get("autoPromotionEnabled").booleanOr(true)
                ? count(blueGreen.get("autoPromotionSeconds"), 0)
                : RolloutStep.UNTIL_PROMOTED;
        boolean promoted = status.at("blueGreen", "scaleUpPreviewCheckPoint").booleanOr(false)
                || isCurrent(status.at("blueGreen", "activeSelector"), status);
        return routed(
                List.of(new RolloutStep(0, PERCENT, optionalCount(preview), pause)),
                count(blueGreen.get("scaleDownDelaySeconds"), SCALE_DOWN_DELAY_SECONDS),
                promoted ? 1 : 0,
                pausedSince(status),
                blueGreen.get("prePromotionAnalysis").isPresent()
                        || blueGreen.get("postPromotionAnalysis").isPresent(),
                workloadRef);
    }

    private static RolloutStrategy routed(
            List<RolloutStep> steps,
            int delay,
            int resumeAt,
            Optional<Instant> pausedSince,
            boolean analyses,
            Optional<WorkloadRef> workloadRef) {
        return new RolloutStrategy(
                RolloutStrategy.StableScaling.STABLE_STAYS,
                steps,
                PERCENT,
                Lifecycle.DEFAULT.maxSurge(),
                Lifecycle.DEFAULT.maxUnavailable(),
                0,
                delay,
                resumeAt,
                pausedSince,
                analyses,
                workloadRef);
    }

    private RolloutStrategy canary(Value canary, Value status, Optional<WorkloadRef> workloadRef) {
        RolloutStrategy.StableScaling scaling = scaling(canary);
        int maxWeight = canary.at("trafficRouting", "maxTrafficWeight")
                .optional(max -> max.intValue(1))
                .orElse(PERCENT);
        DisruptionBudget.Amount surge =
                canary.get("maxSurge").optional(PodShares::surge).orElse(Lifecycle.DEFAULT.maxSurge());
        DisruptionBudget.Amount unavailable =
                canary.get("maxUnavailable").optional(PodShares::read).orElse(Lifecycle.DEFAULT.maxUnavailable());
        if (surge.value() == 0 && unavailable.value() == 0) {
            throw canary.get("maxUnavailable").error("cannot be 0 when maxSurge is 0");
        }
        List<RolloutStep> steps = steps(canary, maxWeight);
        return new RolloutStrategy(
                scaling,
                steps,
                maxWeight,
                surge,
                unavailable,
                count(canary.get("minPodsPerReplicaSet"), 0),
                scaling == RolloutStrategy.StableScaling.STABLE_STAYS
                        ? count(canary.get("scaleDownDelaySeconds"), SCALE_DOWN_DELAY_SECONDS)
                        : 0,
                isCurrent(status.get("stableRS"), status) || status.get("abort").booleanOr(false)
                        ? steps.size()
                        : Math.min(steps.size(), count(status.get("currentStepIndex"), 0)),
                pausedSince(status),
                canary.get("analysis").isPresent()
                        || canary.get("steps").items().stream()
                                .flatMap(step -> step.entries().stream())
                                .anyMatch(action -> UNMODELLED_STEPS.contains(action.key())),
                workloadRef);
    }

    private static RolloutStrategy.StableScaling scaling(Value canary) {
        Value delay = canary.get("scaleDownDelaySeconds");
        Value dynamic = canary.get("dynamicStableScale");
        if (dynamic.booleanOr(false)) {
            requireRouting(dynamic, canary);
            if (delay.isPresent()) {
                throw delay.error("cannot be used with dynamicStableScale");
            }
            return RolloutStrategy.StableScaling.DYNAMIC_STABLE;
        }
        requireRouting(delay, canary);
        return canary.get("trafficRouting").isPresent()
                ? RolloutStrategy.StableScaling.STABLE_STAYS
                : RolloutStrategy.StableScaling.SHARED;
    }

    private static void requireRouting(Value field, Value canary) {
        if (field.isPresent() && !canary.get("trafficRouting").isPresent()) {
            throw field.error("can be used only with trafficRouting");
        }
    }

    /** A weight or a scale holds until a later step sets another. */
    private List<RolloutStep> steps(Value canary, int maxWeight) {
        List<RolloutStep> steps = new ArrayList<>();
        int weight = 0;
        OptionalInt scaleWeight = OptionalInt.empty();
        OptionalInt replicas = OptionalInt.empty();
        for (Value step : canary.get("steps").items()) {
            if (STEP.stream().noneMatch(action -> step.get(action).isPresent())) {
                step.allowOnly(STEP);
                throw step.error("needs one of " + String.join(", ", STEP) + "; a pause without an end is pause: {}");
            }
            fields.checkFields(step, STEP);
            weight = weight(step.get("setWeight"), maxWeight).orElse(weight);
            Value scale = step.get("setCanaryScale").allowOnly(List.of("replicas", "weight", "matchTrafficWeight"));
            requireRouting(scale, canary);
            if (scale.isPresent()) {
                boolean follows = scale.get("matchTrafficWeight").booleanOr(false);
                replicas = follows ? OptionalInt.empty() : optionalCount(scale.get("replicas"));
                scaleWeight = follows ? OptionalInt.empty() : weight(scale.get("weight"), maxWeight);
            }
            steps.add(new RolloutStep(weight, scaleWeight.orElse(weight), replicas, pauseSeconds(step.get("pause"))));
        }
        return steps;
    }

    private static long pauseSeconds(Value pause) {
        if (!pause.isPresent()) {
            return 0;
        }
        Value duration = pause.allowOnly(List.of("duration")).get("duration");
        if (!duration.isPresent()) {
            return RolloutStep.UNTIL_PROMOTED;
        }
        long seconds = duration.parseNumber(text ->
                Durations.parse(text.matches("-?\\d+") ? text + "s" : text).toSeconds());
        if (seconds < 0) {
            throw duration.expected("a time that is not negative, such as 10m");
        }
        return seconds;
    }

    private static Optional<Instant> pausedSince(Value status) {
        return status.get("pauseConditions").items().stream()
                .filter(pause -> List.of("CanaryPauseStep", "BlueGreenPause")
                        .contains(pause.get("reason").textOr("")))
                .flatMap(pause -> pause.get("startTime").optional(Value::instant).stream())
                .findFirst();
    }

    private static boolean isCurrent(Value hash, Value status) {
        return hash.isPresent()
                && hash.text().equals(status.get("currentPodHash").textOr(""));
    }

    private static OptionalInt weight(Value weight, int maxWeight) {
        return weight.isPresent() ? OptionalInt.of((int) weight.longValue(0, maxWeight)) : OptionalInt.empty();
    }

    private static OptionalInt optionalCount(Value pods) {
        return pods.isPresent()
                ? OptionalInt.of((int) pods.longValue(0, PodLimits.MAX_PER_WORKLOAD))
                : OptionalInt.empty();
    }

    private static int count(Value value, int fallback) {
        return value.isPresent() ? value.intValue(0) : fallback;
    }
}
