package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodAdmission;
import dev.bellows.scenarios.kubernetes.pod.PodShapes;
import dev.bellows.scenarios.kubernetes.pod.PodTemplates;
import dev.bellows.scenarios.kubernetes.volume.UnboundClaimFinder;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects pods and controllers, and works out which pods there are. */
public final class WorkloadObjects {
    /** The order in which objects are handed on. */
    public static final Comparator<Ref> BY_NAME =
            Comparator.comparing(Ref::namespace).thenComparing(Ref::name).thenComparing(Ref::kind);

    /**
     * The pods of an input, and the controllers that want more or fewer.
     *
     * @param locations where each workload and DaemonSet is written
     * @param nodeReferences for each node that a pod is bound to, the first place that names it
     */
    public record Result(
            List<Workload> workloads,
            List<DaemonSet> daemonSets,
            List<Pod> pods,
            Map<Ref, Location> locations,
            Map<String, Location> nodeReferences) {}

    private final FieldReaders fields;
    private final PodAdmission admission;
    private final NodeReferences nodes = new NodeReferences();
    private final PodTemplates templates;
    private final PodReader podReader;
    private final WorkloadReader controllerReader;
    private final Map<Ref, PodObject> pods = new LinkedHashMap<>();
    private final Map<Ref, WorkloadObject> controllers = new LinkedHashMap<>();
    private final Map<Ref, WorkloadObject> unresolved = new LinkedHashMap<>();
    private final List<CustomWorkloadKind> customKinds = new ArrayList<>();
    private final OperatedWorkloads operated;
    private @Nullable PodAccounting accounting;

    public WorkloadObjects(FieldReaders fields, PodAdmission admission) {
        this.admission = admission;
        this.fields = fields;
        templates = new PodTemplates(fields);
        operated = new OperatedWorkloads(controllers, pods, this::put, fields.warnings());
        podReader = new PodReader(fields, templates, nodes);
        controllerReader = new WorkloadReader(fields, templates, nodes);
    }

    public void addPod(ObjectIdentity id, Value root) {
        Ref ref = id.ref(Ref.POD);
        podReader.read(id, root).ifPresentOrElse(pod -> pods.put(ref, pod), () -> pods.remove(ref));
        if (pods.size() > PodAccounting.MAX_PODS) {
            throw PodAccounting.tooManyPods(root.location());
        }
    }

    public void addController(Ref ref, ObjectIdentity id, Value root) {
        operated.noteVersion(ref);
        put(controllerReader.read(ref, id, root, Optional.ofNullable(controllers.get(ref))));
    }

    public OperatedWorkloads operated() {
        return operated;
    }

    /** Reads the pod templates of custom resources. */
    public PodTemplates templates() {
        return templates;
    }

    /** Call it before the first object. */
    public void addCustomKind(CustomWorkloadKind kind) {
        customKinds.add(kind);
    }

    public void addCustom(CustomWorkload workload) {
        put(WorkloadReader.custom(workload, Optional.ofNullable(controllers.get(workload.ref()))));
    }

    /** Its {@code templateSource}, if it has one, must be {@linkplain #has there}. */
    public void addReplicated(ReplicatedWorkload workload) {
        put(controllerReader.replicated(
                workload,
                workload.templateSource().map(controllers::get),
                Optional.ofNullable(controllers.get(workload.ref()))));
    }

    /** Whether a controller of that name has been added, and not deleted since. */
    public boolean has(Ref controller) {
        return controllers.containsKey(controller);
    }

    /** Of the latest version of a Job or CronJob. */
    public QueuedJob queued(Ref job) {
        WorkloadObject controller = Objects.requireNonNull(controllers.get(job));
        DesiredReplicas demand = controller.demand();
        String priorityClass = controller.template().spec().getPriorityClassName();
        return new QueuedJob(
                demand.unsuspended(),
                admission.queuedRequests(controller.template()),
                priorityClass,
                admission.priorityOf(priorityClass),
                demand.progress().finished() || (demand.progress().succeeded() > 0 && demand.unsuspended() == 0),
                controller.isChanged());
    }

    /** Makes a Job or CronJob want its pods whatever the Job's {@code suspend} says, as a queue owns that field. */
    public void resume(Ref job) {
        WorkloadObject controller = Objects.requireNonNull(controllers.get(job));
        controller.resumed().ifPresent(this::put);
    }

    private void put(WorkloadObject controller) {
        controllers.put(controller.ref(), controller);
        unresolved.put(controller.ref(), controller);
    }

    /** Whether the latest manifest of a controller leaves its number of replicas as it is. */
    public boolean keepsReplicas(Ref ref) {
        return Objects.requireNonNull(controllers.get(ref)).replicasField().state() == ReplicasField.State.KEPT;
    }

    /** {@code sized} are the workloads whose requests a controller of the input decides. */
    public Result resolve(PodShapes shapes, UnboundClaimFinder claims, Set<Ref> sized) {
        accounting = new PodAccounting(controllers, customKinds, shapes, claims, fields);
        return finishBatch(accounting.resolve(pods.values(), podReader.finishedRuns(), nodes, sized));
    }

    /** What was added since the workloads were last resolved, as a change to the running cluster. */
    public Result resolveAdded() {
        return finishBatch(Objects.requireNonNull(accounting).resolveAdded(unresolved.values(), pods.values(), nodes));
    }

    /** The controllers that custom workloads stand for, once the input is resolved. */
    public Map<Ref, WorkloadPart> parts() {
        return Objects.requireNonNull(accounting).parts();
    }

    /** After this, a controller of that name is a new one. */
    public void forget(Ref ref) {
        controllers.remove(ref);
        Objects.requireNonNull(accounting).forget(ref);
    }

    public WorkloadOrigin originOf(Ref ref) {
        WorkloadObject controller = Objects.requireNonNull(controllers.get(ref));
        Duration grace = controller.template().gracePeriod();
        // The API server turns a negative grace period into one second.
        return new WorkloadOrigin(
                controller.location(), grace.isNegative() ? Duration.ofSeconds(1) : grace, controller.owner());
    }

    private Result finishBatch(Result result) {
        pods.clear();
        unresolved.clear();
        return result;
    }
}
