package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.kubernetes.field.ObjectFaults;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.podautoscalers.PodAutoscalersSpec;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Collects the pod autoscalers of one input. A plan can do without them, so a fault in one is kept for a simulation
 * to raise, and stops nothing else.
 */
public final class PodAutoscalerObjects implements ControllerObjects {
    public static final String HPA = "HorizontalPodAutoscaler";
    public static final String VPA = "VerticalPodAutoscaler";

    /** The autoscalers of each kind, in order of name and then of time. */
    public record Entries(
            List<ObjectStore.Entry<Hpa>> horizontal,
            List<ObjectStore.Entry<Vpa>> vertical,
            List<ObjectStore.Entry<MpaManifest>> multidim,
            List<ObjectStore.Entry<ScaledObjectManifest>> scaledObjects,
            List<ObjectStore.Entry<ScaledJobReader.Manifest>> scaledJobs) {
        /** An autoscaler acts on the workload that has its target's pods: the Rollout of a ReplicaSet, or an operator's Deployment. */
        Entries aimedAt(UnaryOperator<Ref> workloadOf) {
            return new Entries(
                    map(horizontal, hpa -> new Hpa(hpa.ref(), workloadOf.apply(hpa.target()), hpa.policy())),
                    map(
                            vertical,
                            vpa -> new Vpa(
                                    vpa.ref(),
                                    workloadOf.apply(vpa.target()),
                                    vpa.policies(),
                                    vpa.update(),
                                    vpa.recorded())),
                    map(multidim, mpa -> mpa.withTarget(workloadOf.apply(mpa.target()))),
                    map(scaledObjects, object -> object.withTarget(workloadOf.apply(object.target()))),
                    scaledJobs);
        }

        private static <T> List<ObjectStore.Entry<T>> map(List<ObjectStore.Entry<T>> entries, UnaryOperator<T> change) {
            return entries.stream()
                    .map(entry -> new ObjectStore.Entry<>(
                            entry.ref(), entry.versions().map(change), entry.location()))
                    .toList();
        }
    }

    private final FieldReaders fields;
    private final TargetSelectors selectors;
    private final NamespaceBounds bounds;
    private final ObjectStore<Hpa> horizontal = ObjectStore.ofAutoscalers(Hpa::target);
    private final ObjectStore<Vpa> vertical = ObjectStore.ofAutoscalers(Vpa::target);
    private final ObjectStore<MpaManifest> multidim = ObjectStore.ofAutoscalers(MpaManifest::target);
    private final ObjectStore<ScaledObjectManifest> scaledObjects =
            ObjectStore.ofAutoscalers(ScaledObjectManifest::target);
    private final ObjectStore<ScaledJobReader.Manifest> scaledJobs = new ObjectStore<>();
    private final List<ObjectStore<?>> stores = List.of(horizontal, vertical, multidim, scaledObjects, scaledJobs);
    private final Map<Ref, Ref> kedaOwners = new HashMap<>();
    private final KafkaTopics topics = new KafkaTopics();
    private final WorkloadObjects workloads;
    private final ObjectFaults faults = new ObjectFaults();

    public PodAutoscalerObjects(FieldReaders fields, WorkloadObjects workloads) {
        this.workloads = workloads;
        workloads.addCustomKind(new ScaledJobReader.ScaledJobKind());
        this.fields = fields;
        selectors = new TargetSelectors(fields);
        bounds = new NamespaceBounds(fields);
    }

    @Override
    public void observe(Document document) {
        selectors.observe(document);
        bounds.observe(document);
    }

    @Override
    public boolean takes(Document document) {
        for (ObjectKind kind : PodAutoscalersInput.KINDS) {
            if (kind.matches(document)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void add(Document document, long second) {
        Ref named = new Ref(document.kind(), fields.identities().namespaceOr(document.namespace()), document.name());
        document.warnOfRepeatedKeys(fields.simulationWarnings());
        faults.read(named, second, () -> {
            Value root = document.root();
            ObjectIdentity id = fields.identities().read(root);
            Ref ref = id.ref(document.kind());
            switch (document.kind()) {
                case HPA -> {
                    horizontal.put(ref, second, HpaReader.read(fields, id, root), document.location());
                    id.owner()
                            .filter(owner -> owner.kind().equals(ScaledObject.KIND))
                            .ifPresent(owner -> kedaOwners.put(ref, owner));
                }
                case VPA ->
                    vertical.put(ref, second, withStatus(VpaReader.read(fields, id, root)), document.location());
                case ScaledObject.KIND ->
                    scaledObjects.put(
                            ref,
                            second,
                            ScaledObjectReader.read(fields, id, root, scaledObjects.latest(ref)),
                            document.location());
                case ScaledJob.KIND ->
                    scaledJobs.put(ref, second, ScaledJobReader.read(fields, id, root, workloads), document.location());
                case KafkaTopics.KIND -> addTopic(ref, root, second);
                default -> multidim.put(ref, second, MpaReader.read(fields, id, root), document.location());
            }
        });
    }

    private void addTopic(Ref ref, Value root, long second) {
        if (second == ObjectStore.INPUT) {
            topics.add(ref, root.get("spec"));
        } else {
            fields.simulationWarnings()
                    .add(
                            WorkloadWarning.EVENT_CANNOT_CHANGE_OBJECT,
                            root.location(),
                            "is passed over, as no event can change it");
        }
    }

    @Override
    public void finishBatch(Batch batch) {
        bounds.endInput();
    }

    /** Applying a manifest leaves the status of the object that it replaces. */
    private Vpa withStatus(Vpa vpa) {
        return vertical.latest(vpa.ref())
                .filter(earlier -> vpa.recorded().isEmpty() && earlier.target().equals(vpa.target()))
                .map(earlier -> new Vpa(vpa.ref(), vpa.target(), vpa.policies(), vpa.update(), earlier.recorded()))
                .orElse(vpa);
    }

    /** The workloads whose new pods get what a VPA says, or nothing, whatever it once gave those that run. */
    @Override
    public Set<Ref> resizedWorkloads() {
        return vertical.entries().stream()
                .map(entry -> entry.versions().first())
                .filter(vpa -> !vpa.update().mode().admits() || !vpa.recorded().isEmpty())
                .map(Vpa::target)
                .filter(target -> !target.kind().equals(Ref.DAEMON_SET))
                .collect(Collectors.toSet());
    }

    @Override
    public void delete(Ref ref, long second) {
        stores.forEach(store -> store.delete(ref, second));
    }

    @Override
    public List<Ref> names() {
        return stores.stream().flatMap(store -> store.names().stream()).toList();
    }

    @Override
    public Map<Ref, InputException> faults() {
        return faults.byObject();
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        PodAutoscalersReader reader = new PodAutoscalersReader(context, selectors, bounds, topics);
        warnOfMissingScaledObjects(reader);
        return (events, warnings, refusals) -> SpecFactory.unlessEmpty(
                reader.spec(entries(events).aimedAt(context.names()::workloadOf), warnings, refusals),
                PodAutoscalersSpec.NONE);
    }

    /** Only the ScaledObject tells whether the workload of one of KEDA's HPAs rests at zero, and when it wakes. */
    private void warnOfMissingScaledObjects(PodAutoscalersReader reader) {
        Set<Ref> known =
                scaledObjects.entries().stream().map(ObjectStore.Entry::ref).collect(Collectors.toSet());
        for (ObjectStore.Entry<Hpa> entry : horizontal.entries()) {
            Hpa hpa = entry.versions().first();
            Ref owner = kedaOwners.get(hpa.ref());
            if (owner != null
                    && !known.contains(owner)
                    && hpa.policy().minReplicas() == 1
                    && reader.hasDemand(hpa.target())) {
                fields.simulationWarnings()
                        .add(
                                ScalerWarning.SCALED_OBJECT_NOT_IN_INPUT,
                                entry.location(),
                                "is KEDA's, and never scales to or from zero without " + owner
                                        + "; add that to the input");
            }
        }
    }

    /** All that there ever are under those events. */
    public Entries entries(KeptEvents events) {
        return new Entries(
                horizontal.entries(events),
                vertical.entries(events),
                multidim.entries(events),
                scaledObjects.entries(events),
                scaledJobs.entries(events));
    }

    private static String inPlan(String kind) {
        return switch (kind) {
            case ScaledJob.KIND ->
                "a plan counts the running and the minimum Jobs of a " + kind + ", and follows no metric";
            case HPA, ScaledObject.KIND ->
                "a plan keeps replicas within the bounds of a " + kind + ", and follows no metric";
            case VPA -> "a plan takes only the recommendation in the status of a " + kind + ", and makes none";
            default -> "a plan runs no " + kind + ", so replica counts and requests stay as written";
        };
    }

    @Override
    public void warnOfPlan(Warnings warnings) {
        for (ObjectStore<?> store : stores) {
            for (ObjectStore.Entry<?> entry : store.entries()) {
                String kind = entry.ref().kind();
                if (entry.versions().from() == 0) {
                    warnings.add(
                            PodAutoscalerWarning.PLAN_FOLLOWS_NO_METRICS,
                            kind,
                            entry.location(),
                            inPlan(kind) + "; simulate runs it");
                }
            }
        }
    }
}
