package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.coverage.UnknownFields;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.workload.CustomWorkload;
import dev.bellows.scenarios.kubernetes.workload.ReplicatedWorkload;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.rollouts.RolloutStrategy;
import dev.bellows.simulator.controllers.rollouts.WorkloadRef;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Collects the Rollouts of one input. Each waits for the end of its batch, which may bring its template. */
final class RolloutObjects implements ControllerObjects {
    private static final List<String> SPEC = RolloutStrategyReader.names("""
            replicas selector template workloadRef minReadySeconds rollbackWindow strategy revisionHistoryLimit paused
            progressDeadlineSeconds progressDeadlineAbort restartAt analysis""");
    private static final List<String> TEMPLATE_KINDS = List.of(Ref.DEPLOYMENT, Ref.REPLICA_SET, "PodTemplate");

    private final FieldReaders fields;
    private final WorkloadObjects workloads;
    private final RolloutStrategyReader strategies;
    private final DumpedReplicaSets replicaSets;
    private final List<ReplicatedWorkload> pending = new ArrayList<>();
    private final Map<Ref, ReplicatedWorkload> latest = new TreeMap<>(WorkloadObjects.BY_NAME);
    private final Set<Ref> present = new HashSet<>();
    private final Set<Ref> pastFirstRevision = new HashSet<>();
    private final Set<Ref> appliedSources = new HashSet<>();
    private final Set<Ref> keepReplicas = new HashSet<>();

    RolloutObjects(FieldReaders fields, WorkloadObjects workloads) {
        this.fields = fields;
        this.workloads = workloads;
        strategies = new RolloutStrategyReader(fields);
        replicaSets = new DumpedReplicaSets(fields);
        workloads.addCustomKind(new RolloutWorkloadKind());
    }

    @Override
    public void observe(Document document) {
        if (document.kind().equals(Ref.REPLICA_SET)) {
            replicaSets.note(document);
        }
        if (!latest.isEmpty() && TEMPLATE_KINDS.contains(document.kind())) {
            appliedSources.add(
                    new Ref(document.kind(), fields.identities().namespaceOr(document.namespace()), document.name()));
        }
    }

    @Override
    public boolean takes(Document document) {
        return RolloutsInput.ROLLOUT.matches(document);
    }

    @Override
    public void add(Document document, long second) {
        document.warnOfRepeatedKeys(fields.warnings());
        Value root = fields.checkRoot(document.root());
        ObjectIdentity id = fields.identities().read(root);
        Ref ref = id.ref(Ref.ROLLOUT);
        Value spec = root.get("spec").required();
        spec.entries().forEach(field -> UnknownFields.check(field, SPEC, fields.warnings()));
        if (DumpedReplicaSets.number(document, DumpedReplicaSets.REVISION).orElse(1) > 1) {
            pastFirstRevision.add(ref);
        }
        RolloutStrategy strategy = strategies.read(root, workloadRef(ref, spec));
        Value status = root.get("status");
        // After an abort, the pods to keep are the stable ones.
        Value hash = status.get(status.get("abort").booleanOr(false) ? "stableRS" : "currentPodHash");
        pending.add(new ReplicatedWorkload(
                ref,
                id,
                root,
                strategy.templateSource(),
                hash.optional(Value::text),
                Lifecycle.builder()
                        .updateStrategy(strategy)
                        .partition(spec.get("paused").booleanOr(false) ? Integer.MAX_VALUE : 0)
                        .build()));
    }

    private Optional<WorkloadRef> workloadRef(Ref rollout, Value spec) {
        Value reference = spec.get("workloadRef");
        if (!reference.isPresent()) {
            return Optional.empty();
        }
        // A stored Rollout has the empty shell of a template.
        if (!spec.at("template", "spec", "containers").items().isEmpty()) {
            throw spec.get("template").error("cannot stand beside workloadRef, which names the template to use");
        }
        reference.allowOnly(List.of("apiVersion", "kind", "name", "scaleDown"));
        Ref source = new Ref(
                reference.get("kind").oneOf(TEMPLATE_KINDS),
                rollout.namespace(),
                KnownFields.requiredText(reference.get("name")));
        String mode =
                KnownFields.choice(reference.get("scaleDown"), List.of("never", "onsuccess", "progressively"), "never");
        boolean migrates = source.kind().equals(Ref.DEPLOYMENT) && !pastFirstRevision.contains(rollout);
        return Optional.of(new WorkloadRef(
                source,
                migrates ? WorkloadRef.ScaleDown.valueOf(mode.toUpperCase(Locale.ROOT)) : WorkloadRef.ScaleDown.NEVER));
    }

    /** What an analysis or an experiment has started is in a dump as Jobs and ReplicaSets. */
    @Override
    public Optional<Ref> ownerOf(Document document) {
        return DumpedReplicaSets.rolloutOf(document, fields);
    }

    @Override
    public void finishBatch(Batch batch) {
        keepReplicas.clear();
        addStandIns();
        for (ReplicatedWorkload rollout : latest.values()) {
            if (rollout.templateSource().filter(appliedSources::contains).isPresent() && hasTemplate(rollout)) {
                resolve(rollout);
                keepReplicas.add(rollout.ref());
            }
        }
        for (ReplicatedWorkload rollout : pending) {
            latest.put(rollout.ref(), rollout);
            keepReplicas.remove(rollout.ref());
            if (hasTemplate(rollout)) {
                resolve(rollout);
            } else {
                addWithoutTemplate(rollout);
            }
        }
        pending.clear();
        appliedSources.clear();
        replicaSets.finishBatch();
    }

    /** A dump's ReplicaSets stand for a Rollout that it lacks, also as the version that a manifest then replaces. */
    private void addStandIns() {
        Set<Ref> dumped = pending.stream()
                .filter(rollout -> rollout.root().document().isFromCluster())
                .map(ReplicatedWorkload::ref)
                .collect(Collectors.toSet());
        Lifecycle unknown = Lifecycle.builder()
                .updateStrategy(RolloutStrategyReader.UNKNOWN)
                .build();
        for (Ref rollout : replicaSets.owners()) {
            if (!dumped.contains(rollout) && (present.add(rollout) || !latest.containsKey(rollout))) {
                workloads.addCustom(replicaSets.standIn(rollout, workloads.templates(), unknown));
            }
        }
    }

    private boolean hasTemplate(ReplicatedWorkload rollout) {
        return rollout.templateSource().map(workloads::has).orElse(true);
    }

    private void resolve(ReplicatedWorkload rollout) {
        workloads.addReplicated(rollout);
        present.add(rollout.ref());
        if (workloads.keepsReplicas(rollout.ref())) {
            keepReplicas.add(rollout.ref());
        }
    }

    private void addWithoutTemplate(ReplicatedWorkload rollout) {
        Value spec = rollout.root().get("spec");
        if (replicaSets.owners().contains(rollout.ref())) {
            CustomWorkload shown = replicaSets.standIn(rollout.ref(), workloads.templates(), rollout.lifecycle());
            workloads.addCustom(new CustomWorkload(
                    shown.ref(),
                    shown.id(),
                    shown.template(),
                    shown.written(),
                    spec.get("replicas").optional(count -> count.intValue(0)).orElse(shown.replicas()),
                    shown.lifecycle(),
                    rollout.root().location()));
            present.add(rollout.ref());
            return;
        }
        Ref source = rollout.templateSource().orElseThrow();
        fields.warnings()
                .add(
                        RolloutInputWarning.ROLLOUT_TEMPLATE_MISSING,
                        spec.get("workloadRef").location(),
                        "has no template without " + source + ", so only the pods in the input count; add "
                                + (source.kind().equals(Ref.DEPLOYMENT) ? "that Deployment, or " : "")
                                + "the Rollout's ReplicaSets");
    }

    @Override
    public boolean keepsReplicas(Ref workload) {
        return keepReplicas.contains(workload);
    }

    @Override
    public void delete(Ref ref, long second) {
        present.remove(ref);
        latest.remove(ref);
        pastFirstRevision.remove(ref);
    }

    @Override
    public List<Ref> names() {
        return List.copyOf(present);
    }

    /** A malformed Rollout is refused at once, as a Deployment is. */
    @Override
    public Map<Ref, InputException> faults() {
        return Map.of();
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        return (events, warnings, refusals) -> Optional.empty();
    }
}
