package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.Selectors;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.pod.PodTemplates;
import dev.bellows.scenarios.kubernetes.volume.VolumeClaim;
import dev.bellows.scenarios.kubernetes.workload.DesiredReplicas.Progress;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObject.Revision;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import io.fabric8.kubernetes.api.model.ReplicationControllerSpec;
import io.fabric8.kubernetes.api.model.apps.DaemonSetSpec;
import io.fabric8.kubernetes.api.model.apps.DeploymentSpec;
import io.fabric8.kubernetes.api.model.apps.ReplicaSetSpec;
import io.fabric8.kubernetes.api.model.apps.StatefulSetSpec;
import io.fabric8.kubernetes.api.model.batch.v1.CronJobSpec;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpec;
import io.fabric8.kubernetes.api.model.batch.v1.JobTemplateSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads a controller, in the light of the one that it replaces. */
final class WorkloadReader {

    private final FieldReaders fields;
    private final PodTemplates templates;
    private final NodeReferences nodes;

    WorkloadReader(FieldReaders fields, PodTemplates templates, NodeReferences nodes) {
        this.fields = fields;
        this.templates = templates;
        this.nodes = nodes;
    }

    WorkloadObject read(Ref ref, ObjectIdentity id, Value object, Optional<WorkloadObject> earlier) {
        boolean cron = ref.kind().equals(Ref.CRON_JOB);
        Value root = cron ? jobTemplate(object) : object;
        Value spec = fields.known().check(root.get("spec").required(), specModel(ref.kind()));
        fields.timestamps().noteConditions(root.get("status"));
        boolean stateful = ref.kind().equals(Ref.STATEFUL_SET);
        List<VolumeClaim> claimTemplates = !stateful
                ? List.of()
                : spec.get("volumeClaimTemplates").items().stream()
                        .map(claim -> VolumeClaim.of(KnownFields.requiredText(claim.at("metadata", "name")), claim))
                        .toList();
        PodTemplate template = templates.ofController(
                ref, root, claimTemplates.stream().map(VolumeClaim::name).toList());
        Revision revision =
                unlessPaused(spec, revision(template, id, root), earlier.filter(before -> before.is(Ref.DEPLOYMENT)));
        ReplicasField replicas = ReplicasField.read(
                root, earlier.map(WorkloadObject::replicasField).orElse(ReplicasField.NONE));
        Revision original = original(revision, earlier);
        if (!revision.fingerprint().equals(original.fingerprint())) {
            fields.known().checkRollout(spec, specModel(ref.kind()));
        }
        DesiredReplicas demand = cron || ref.kind().equals(Ref.JOB)
                ? jobDemand(root, earlier, revision)
                : DesiredReplicas.ofReplicas(
                        root,
                        earlier.filter(before -> keepsCount(before, replicas, spec))
                                .map(WorkloadObject::demand));
        Lifecycle lifecycle = LifecycleReader.read(fields.known(), cron ? Ref.JOB : ref.kind(), root, demand);
        Function<DesiredReplicas, WorkloadObject.Timing> timing = wanted ->
                cron ? cronTiming(object, wanted, lifecycle, original) : new WorkloadObject.Timing(wanted, lifecycle);
        WorkloadObject.Timing stated = timing.apply(demand);
        return new WorkloadObject(
                ref,
                id.owner().or(() -> earlier.flatMap(WorkloadObject::owner)),
                ref.kind().equals(Ref.DEPLOYMENT)
                        ? Selectors.of(fields.selectors().labels(spec.get("selector")))
                        : LabelSelector.NOTHING,
                nodes.read(spec.at("template", "spec", "nodeName")),
                claimTemplates,
                stated.demand(),
                replicas,
                cron || ref.kind().equals(Ref.JOB)
                        ? RunTimes.read(object, spec, cron).or(() -> earlier.flatMap(WorkloadObject::lastRun))
                        : Optional.empty(),
                stated.lifecycle(),
                demand.pods() < demand.unsuspended() ? Optional.of(timing.apply(demand.resumed())) : Optional.empty(),
                revision,
                original,
                object.location());
    }

    /** {@code source} is the workload whose template it uses. */
    WorkloadObject replicated(
            ReplicatedWorkload workload, Optional<WorkloadObject> source, Optional<WorkloadObject> earlier) {
        Ref ref = workload.ref();
        Value root = workload.root();
        Value spec = root.get("spec");
        Revision stated = source.map(WorkloadObject::revision)
                .orElseGet(() -> revision(templates.ofController(ref, root, List.of()), workload.id(), root));
        Revision revision = unlessPaused(spec, stated.withHash(workload.revisionHash()), earlier);
        ReplicasField replicas = ReplicasField.read(
                root, earlier.map(WorkloadObject::replicasField).orElse(ReplicasField.NONE));
        return new WorkloadObject(
                ref,
                workload.id().owner(),
                LabelSelector.NOTHING,
                source.isPresent() ? source.get().node() : nodes.read(spec.at("template", "spec", "nodeName")),
                List.of(),
                DesiredReplicas.ofReplicas(
                        root,
                        earlier.filter(before -> keepsCount(before, replicas, spec))
                                .map(WorkloadObject::demand)),
                replicas,
                Optional.empty(),
                workload.lifecycle(),
                Optional.empty(),
                revision,
                original(
                        source.map(other -> other.original().withHash(workload.revisionHash()))
                                .orElse(revision),
                        earlier),
                root.location());
    }

    static WorkloadObject custom(CustomWorkload workload, Optional<WorkloadObject> earlier) {
        Revision revision = new Revision(
                workload.template(), workload.fingerprint(), workload.id().stored(), false, Optional.empty());
        return new WorkloadObject(
                workload.ref(),
                workload.id().owner(),
                LabelSelector.NOTHING,
                Optional.empty(),
                List.of(),
                DesiredReplicas.ofCustom(workload.replicas(), workload.location()),
                ReplicasField.NONE,
                Optional.empty(),
                workload.lifecycle(),
                Optional.empty(),
                revision,
                original(revision, earlier),
                workload.location());
    }

    private static Revision revision(PodTemplate template, ObjectIdentity id, Value root) {
        Value status = root.get("status");
        String generation = root.at("metadata", "generation").textOr("");
        boolean seen = generation.isEmpty()
                || status.get("observedGeneration").textOr(generation).equals(generation);
        return new Revision(
                template,
                TemplateFingerprint.of(root.at("spec", "template")),
                id.stored(),
                seen && root.document().isFromCluster(),
                status.get("updateRevision").optional(Value::text));
    }

    /** A paused Deployment goes on scaling the ReplicaSet that it has. */
    private Revision unlessPaused(Value spec, Revision stated, Optional<WorkloadObject> earlier) {
        Optional<Revision> running = earlier.map(WorkloadObject::revision)
                .filter(before -> spec.get("paused").booleanOr(false))
                .filter(before ->
                        !before.fingerprint().equals(stated.fingerprint()) && (before.stored() || !stated.stored()));
        if (running.isPresent()) {
            fields.warnings()
                    .add(
                            WorkloadWarning.ROLLOUT_PAUSED,
                            spec.get("paused").location(),
                            "keeps the new template from being rolled out");
        }
        return running.orElse(stated);
    }

    /** Whether the earlier count stays. Warns where a missing line does, or may do, more than its author thinks. */
    private boolean keepsCount(WorkloadObject earlier, ReplicasField replicas, Value spec) {
        int count = earlier.demand().pods();
        Location place = spec.get("replicas").location();
        boolean kept = replicas.state() == ReplicasField.State.KEPT;
        if (count != 1 && replicas.state() == ReplicasField.State.REMOVED) {
            fields.warnings()
                    .add(
                            WorkloadWarning.REPLICAS_RESET,
                            place,
                            "was stated in the manifest that was last applied, so leaving it out takes the count from "
                                    + count + " to 1; to keep it, first run kubectl apply edit-last-applied");
        } else if (count != 1 && kept && earlier.replicasField().state() == ReplicasField.State.OF_HELM) {
            fields.warnings()
                    .add(
                            WorkloadWarning.HELM_REPLICAS_KEPT,
                            place,
                            "is left out, so the count stays; if the last release stated it, Helm sets it to 1");
        }
        return kept;
    }

    private static WorkloadObject.Timing cronTiming(
            Value cronJob, DesiredReplicas run, Lifecycle ofRun, Revision original) {
        // What a cluster's CronJob has started is in the dump as Jobs; only a new one stands for a run.
        boolean inCluster =
                original.stored() || cronJob.at("status", "lastScheduleTime").isPresent();
        return new WorkloadObject.Timing(
                inCluster || LifecycleReader.isSuspended(cronJob) ? run.idle() : run,
                LifecycleReader.cron(cronJob, ofRun, run.pods()));
    }

    /** The pods of a dump came from the dumped template, whether a manifest stands before it or after it. */
    private static Revision original(Revision revision, Optional<WorkloadObject> earlier) {
        return earlier.map(WorkloadObject::original)
                .filter(first -> first.stored() || !revision.stored())
                .orElse(revision);
    }

    private Value jobTemplate(Value cronJob) {
        Value spec = fields.known().check(cronJob.get("spec").required(), CronJobSpec.class);
        return fields.known().check(spec.get("jobTemplate").required(), JobTemplateSpec.class);
    }

    /** A Job's template cannot be changed, so a different one means a new Job, whatever status was copied with it. */
    private static DesiredReplicas jobDemand(Value root, Optional<WorkloadObject> earlier, Revision revision) {
        boolean restarted = earlier.filter(job -> job.revision().stored() || !revision.stored())
                .filter(job -> !job.revision().fingerprint().equals(revision.fingerprint()))
                .isPresent();
        if (restarted) {
            return DesiredReplicas.ofJob(root, Progress.NONE, false);
        }
        return DesiredReplicas.ofJob(
                root,
                earlier.map(job -> job.demand().progress()).orElse(Progress.NONE),
                !root.get("status").entries().isEmpty());
    }

    private static Class<?> specModel(String kind) {
        return switch (kind) {
            case Ref.DEPLOYMENT -> DeploymentSpec.class;
            case Ref.REPLICA_SET -> ReplicaSetSpec.class;
            case Ref.REPLICATION_CONTROLLER -> ReplicationControllerSpec.class;
            case Ref.STATEFUL_SET -> StatefulSetSpec.class;
            case Ref.DAEMON_SET -> DaemonSetSpec.class;
            case Ref.JOB, Ref.CRON_JOB -> JobSpec.class;
            default -> throw new IllegalArgumentException(kind + " is no controller");
        };
    }
}
