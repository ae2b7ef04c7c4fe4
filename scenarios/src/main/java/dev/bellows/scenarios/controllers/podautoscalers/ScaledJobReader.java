package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.workload.CustomWorkload;
import dev.bellows.scenarios.kubernetes.workload.CustomWorkloadKind;
import dev.bellows.scenarios.kubernetes.workload.LifecycleReader;
import dev.bellows.scenarios.kubernetes.workload.TemplateFingerprint;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy.Combination;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy.Strategy;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Reads a ScaledJob, which is both an autoscaler and a workload. */
final class ScaledJobReader {
    private static final String OWNER_LABEL = "scaledjob.keda.sh/name";
    private static final List<String> KEYS = List.of(
            "jobTargetRef",
            "pollingInterval",
            "successfulJobsHistoryLimit",
            "failedJobsHistoryLimit",
            "rolloutStrategy",
            "rollout",
            "envSourceContainerName",
            "minReplicaCount",
            "maxReplicaCount",
            "scalingStrategy",
            "triggers");

    /** A ScaledJob as it was written; {@code job} has no triggers yet. */
    record Manifest(ScaledJob job, List<TriggerManifest> triggers) {}

    /** Finds the ScaledJob of a Job's pod. */
    static final class ScaledJobKind implements CustomWorkloadKind {
        @Override
        public String kind() {
            return ScaledJob.KIND;
        }

        @Override
        public String ownerLabel() {
            return OWNER_LABEL;
        }

        @Override
        public Set<String> ownedKinds() {
            return Set.of(Ref.JOB);
        }

        @Override
        public boolean keepsRunningPods() {
            return true;
        }
    }

    private ScaledJobReader() {}

    /** Also adds its pods to {@code workloads}. */
    static Manifest read(FieldReaders fields, ObjectIdentity id, Value root, WorkloadObjects workloads) {
        Ref ref = id.ref(ScaledJob.KIND);
        Value spec = fields.checkFields(fields.checkRoot(root).get("spec").required(), KEYS);
        Value jobSpec = spec.get("jobTargetRef").required();
        Value template = jobSpec.get("template").required();
        List<TriggerManifest> triggers = TriggerReader.read(fields, spec.get("triggers"), id.namespace(), false);
        int parallelism = KedaFields.count(jobSpec.get("parallelism"), 1);
        Lifecycle lifecycle = Lifecycle.builder()
                .completions(KedaFields.count(jobSpec.get("completions")))
                .runTime(LifecycleReader.runTime(root)
                        .or(() -> LifecycleReader.runTime(template))
                        .orElse(null))
                .build();
        ScaledJob job = new ScaledJob(
                ref,
                KedaFields.pollingSeconds(spec),
                KedaFields.isSet(root, "paused"),
                policy(fields, spec),
                List.of(),
                parallelism,
                TemplateFingerprint.of(template),
                spec.get("rolloutStrategy")
                        .textOr(spec.at("rollout", "strategy").textOr(""))
                        .equals("gradual"));

        PodTemplate pods = workloads
                .templates()
                .ofCustom(ref, template.get("metadata"), template.get("spec"))
                .withLabels(Map.of(OWNER_LABEL, id.name()));
        long standing = job.paused()
                ? 0
                : (long) job.policy().minJobs()
                        * Math.min(parallelism, lifecycle.completions().orElse(parallelism));
        workloads.addCustom(new CustomWorkload(
                ref, id, pods, template, (int) Math.min(Integer.MAX_VALUE, standing), lifecycle, root.location()));
        return new Manifest(job, triggers);
    }

    private static JobScalingPolicy policy(FieldReaders fields, Value spec) {
        int min = KedaFields.count(spec.get("minReplicaCount"), 0);
        OptionalInt max = KedaFields.count(spec.get("maxReplicaCount"));
        // KEDA takes the minimum off a stated maximum only, and only if it is no larger.
        int maxAboveMin =
                max.isEmpty() ? KedaFields.DEFAULT_MAX_REPLICAS : max.getAsInt() - (min > max.getAsInt() ? 0 : min);
        Value scaling = fields.checkFields(
                spec.get("scalingStrategy"),
                List.of(
                        "strategy",
                        "customScalingQueueLengthDeduction",
                        "customScalingRunningJobPercentage",
                        "pendingPodConditions",
                        "multipleScalersCalculation"));
        Strategy strategy =
                Strategy.valueOf(choice(scaling.get("strategy"), List.of("default", "custom", "accurate", "eager")));
        Value share = scaling.get("customScalingRunningJobPercentage");
        // Without that share, KEDA falls back to the default strategy.
        boolean custom = strategy == Strategy.CUSTOM && !share.textOr("").isEmpty();
        return new JobScalingPolicy(
                Math.min(min, max.orElse(min)),
                maxAboveMin,
                strategy == Strategy.CUSTOM && !custom ? Strategy.DEFAULT : strategy,
                scaling.get("customScalingQueueLengthDeduction")
                        .optional(Value::intValue)
                        .orElse(0),
                custom ? TriggerReader.number(share) : 0,
                Combination.valueOf(
                        choice(scaling.get("multipleScalersCalculation"), List.of("max", "min", "avg", "sum"))));
    }

    /** The first choice is the default. */
    private static String choice(Value value, List<String> choices) {
        return KnownFields.choice(value, choices, choices.get(0)).toUpperCase(Locale.ROOT);
    }
}
