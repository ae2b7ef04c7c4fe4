package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Selectors;
import dev.bellows.scenarios.kubernetes.pod.AdmittedPod;
import dev.bellows.scenarios.kubernetes.pod.PodShapes;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.volume.UnboundClaimFinder;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.controlplane.PodLimits;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.UnboundClaims;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts pods and controllers together, so that each pod counts once. */
final class PodAccounting {
    static final int MAX_PODS = PodLimits.MAX_IN_ALL;

    private final Map<Ref, WorkloadObject> controllers;
    private final Ownership ownership;
    private final PodShapes shapes;
    private final UnboundClaimFinder claims;
    private final Warnings warnings;
    private final Warnings simulationWarnings;
    private final NewestPods newest;
    private final Map<Ref, List<PodObject>> ownPods = new HashMap<>();
    private final List<Pod> pods = new ArrayList<>();
    private final List<Workload> workloads = new ArrayList<>();
    private final List<DaemonSet> daemonSets = new ArrayList<>();
    private long total;

    /** Whether the cluster is under way, so that its controllers make their own pods. */
    private boolean running;

    PodAccounting(
            Map<Ref, WorkloadObject> controllers,
            List<CustomWorkloadKind> customKinds,
            PodShapes shapes,
            UnboundClaimFinder claims,
            FieldReaders fields) {
        this.controllers = controllers;
        this.shapes = shapes;
        this.claims = claims;
        warnings = fields.warnings();
        simulationWarnings = fields.simulationWarnings();
        newest = new NewestPods(controllers);
        ownership = new Ownership(controllers, customKinds);
    }

    static InputException tooManyPods(Location location) {
        return new InputException(
                location, "takes the input above the limit of " + DesiredReplicas.format(MAX_PODS) + " pods in all");
    }

    WorkloadObjects.Result resolve(
            Collection<PodObject> podObjects,
            Collection<PodObject> finishedRuns,
            NodeReferences nodes,
            Set<Ref> sized) {
        podObjects.forEach(this::addPod);
        for (PodObject pod : finishedRuns) {
            shapes.learnFrom(pod.template());
            Optional.ofNullable(pod.controller()).map(controllers::get).ifPresent(job -> newest.addToCronJob(job, pod));
        }
        newest.pair(sized);
        total = pods.size();
        return resolveControllers(controllers.values(), nodes);
    }

    /** Resolves objects that come after the others, by themselves. An unchanged template gives the shape that it gave. */
    WorkloadObjects.Result resolveAdded(
            Collection<WorkloadObject> applied, Collection<PodObject> podObjects, NodeReferences nodes) {
        running = true;
        workloads.clear();
        daemonSets.clear();
        pods.clear();
        podObjects.forEach(this::addPod);
        total = pods.size();
        return resolveControllers(applied, nodes);
    }

    Map<Ref, WorkloadPart> parts() {
        return ownership.parts();
    }

    void forget(Ref controller) {
        ownPods.remove(controller);
    }

    private WorkloadObjects.Result resolveControllers(Collection<WorkloadObject> given, NodeReferences nodes) {
        List<WorkloadObject> topLevel = given.stream()
                .filter(controller -> !ownership.isSubordinate(controller))
                .toList();
        topLevel.forEach(this::count);
        Map<Ref, Location> locations = new LinkedHashMap<>();
        for (WorkloadObject controller : topLevel) {
            addController(controller);
            locations.put(controller.ref(), controller.location());
        }
        // Sorted only now, so that each warning and error is about the first place in the input that gives cause.
        workloads.sort(Comparator.comparing(Workload::ref, WorkloadObjects.BY_NAME));
        daemonSets.sort(
                Comparator.comparing((DaemonSet set) -> set.shape().namespace()).thenComparing(DaemonSet::name));
        pods.sort(Comparator.comparing((Pod pod) -> pod.shape().namespace()).thenComparing(Pod::name));
        return new WorkloadObjects.Result(
                List.copyOf(workloads),
                List.copyOf(daemonSets),
                List.copyOf(pods),
                Collections.unmodifiableMap(locations),
                nodes.of(pods));
    }

    private void addPod(PodObject pod) {
        Ref workload = ownership.workloadOf(pod);
        WorkloadObject controller = workload == null ? null : controllers.get(workload);
        PodShape shape = shapes.of(pod.template());
        if (controller != null && !running) {
            newest.add(controller, pod);
        }
        if (controller == null ? pod.node() == null && shapes.isRefused(pod.template()) : isReplaced(controller, pod)) {
            return;
        }
        // A StatefulSet waits for a terminating pod to go; the others replace it at once.
        if (controller != null && (pod.deleted() == null || controller.is(Ref.STATEFUL_SET))) {
            ownPods.computeIfAbsent(controller.ref(), unused -> new ArrayList<>())
                    .add(pod);
        }
        if (pod.isGated()) {
            warnOfGates(pod.template());
        } else {
            shapes.useClaims(pod.template(), 1);
            pods.add(pod.toPod(shape, workload));
        }
    }

    /** Before anything is made for each replica, so that the refusal is quick. */
    private void count(WorkloadObject controller) {
        if (!controller.is(Ref.DAEMON_SET)) {
            total += Math.max(0, replicas(controller) - own(controller).size());
        }
        if (total > MAX_PODS) {
            throw tooManyPods(controller.demand().location());
        }
    }

    private List<PodObject> own(WorkloadObject controller) {
        List<PodObject> own = ownPods.getOrDefault(controller.ref(), List.of());
        return controller.isChanged()
                ? own.stream().filter(pod -> !isReplaced(controller, pod)).toList()
                : own;
    }

    /** Whether the pod makes way for one of a new template. A rollout whose pods are refused never gets that far. */
    private boolean isReplaced(WorkloadObject controller, PodObject pod) {
        return controller.isChanged()
                && !(controller.is(Ref.STATEFUL_SET)
                        && controller.lifecycle().holdsBack(DesiredPods.ordinal(controller.ref(), pod.name())))
                && !shapes.isRefused(controller.template());
    }

    /** Gated pods fill places among the replicas, and are then left out with their places. */
    private int replicas(WorkloadObject controller) {
        List<PodObject> own = own(controller);
        int gated = (int) own.stream().filter(PodObject::isGated).count();
        boolean keepsOwn = ownership
                .customKindOf(controller)
                .filter(CustomWorkloadKind::keepsRunningPods)
                .isPresent();
        int wanted = Math.max(controller.demand().pods(), keepsOwn ? own.size() : 0);
        int ungated = Math.min(wanted, own.size() - gated);
        boolean creates = controller.demand().creates()
                && !controller.template().isGated()
                && !shapes.isRefused(controller.template());
        return creates ? Math.max(ungated, wanted - gated) : ungated;
    }

    private void addController(WorkloadObject controller) {
        Ref ref = controller.ref();
        List<PodObject> own = own(controller);
        PodTemplate written = RevisionLabels.next(
                controller,
                ownership.customKindOf(controller),
                ownership.replicaSetsOf(ref),
                newest.of(ref).filter(pod -> !own.isEmpty() && !controller.isChanged()));
        PodTemplate template =
                newest.samplePod(ref).map(pod -> shapes.mutated(written, pod)).orElse(written);
        if (!running) {
            warnOfDoubts(controller, own);
        } else if (template.isGated()) {
            warnOfGates(template);
        }
        PodShape shape = shapes.ofNew(template, controller.claimTemplates());
        if (controller.is(Ref.DAEMON_SET)) {
            shapes.useClaims(template, 1);
            if (!template.isGated() && !shapes.isRefused(written)) {
                daemonSets.add(new DaemonSet(
                        ref.name(), pinned(controller, shape), pinned(controller, shapes.undefaulted(written))));
            }
            return;
        }
        int replicas = replicas(controller);
        int missing = Math.max(0, replicas - own.size());
        if (missing > 0) {
            shapes.useClaims(template, missing);
        }
        Map<Integer, PodShape> byOrdinal = controller.is(Ref.STATEFUL_SET)
                ? shapes.byOrdinal(
                        template,
                        ref.name(),
                        controller.claimTemplates(),
                        controller.lifecycle().firstOrdinal(),
                        replicas,
                        missing)
                : Map.of();

        Workload workload = new Workload(ref, shape, replicas, byOrdinal, Lifecycle.DEFAULT);
        controller.node().filter(node -> !running).ifPresent(node -> bindMissing(controller, workload, node));
        Map<Integer, PodShape> pinnedByOrdinal = new TreeMap<>(byOrdinal);
        pinnedByOrdinal.replaceAll((ordinal, unpinned) -> pinned(controller, unpinned));
        Lifecycle lifecycle = controller.is(Ref.CRON_JOB)
                ? RunTimes.of(controller, ownership.jobsOf(ref), simulationWarnings)
                : controller.lifecycle();
        UnboundClaims unbound = claims.of(
                ref,
                template.claims(),
                controller.claimTemplates(),
                lifecycle.unboundClaims().retention());
        workloads.add(new Workload(
                ref,
                pinned(controller, shape),
                replicas,
                pinnedByOrdinal,
                lifecycle.toBuilder().unboundClaims(unbound).build()));
    }

    /** A template with a {@code nodeName} bypasses the scheduler, so its pods are never pending. */
    private void bindMissing(WorkloadObject controller, Workload workload, String node) {
        Ref ref = controller.ref();
        Set<String> taken = own(controller).stream().map(PodObject::name).collect(Collectors.toSet());
        Ref owner = controller.is(Ref.DEPLOYMENT) ? new Ref(Ref.REPLICA_SET, ref.namespace(), ref.name()) : ref;
        for (int ordinal = controller.lifecycle().firstOrdinal(); taken.size() < workload.replicas(); ordinal++) {
            String name = ref.name() + "-" + ordinal;
            if (taken.add(name)) {
                pods.add(Pod.builder(name, workload.ordinalShapes().getOrDefault(ordinal, workload.shape()))
                        .controller(owner)
                        .workload(ref)
                        .node(node)
                        .build());
            }
        }
    }

    /** Keeps the pods that such a controller makes later to its node. */
    private static PodShape pinned(WorkloadObject controller, PodShape shape) {
        if (controller.node().isEmpty()) {
            return shape;
        }
        NodeAffinity node = new NodeAffinity(List.of(LabelSelector.of(
                Map.of(NodeAffinity.NODE_NAME, controller.node().get()))));
        return shape.toBuilder()
                .nodeAffinity(Selectors.both(shape.nodeAffinity(), node))
                .build();
    }

    private void warnOfDoubts(WorkloadObject controller, List<PodObject> own) {
        PodTemplate template = controller.template();
        if (template.isGated() && controller.demand().pods() > own.size()) {
            warnOfGates(template);
        }
        if (own.isEmpty()
                && controller.demand().reported() > 0
                && !controller.isChanged()
                && replicas(controller) > 0) {
            warnings.add(
                    WorkloadWarning.PODS_NOT_IN_INPUT,
                    controller.location(),
                    "its status reports pods, but they are not in the input, so all its replicas count as pending");
        }
        if (newest.samplePod(controller.ref())
                .filter(AdmittedPod::overridesRequests)
                .isPresent()) {
            warnings.add(
                    WorkloadWarning.REQUESTS_FROM_RUNNING_PODS,
                    template.location(),
                    "its running pods have other requests, so new ones are taken to get those from admission too; to try"
                            + " a change, give it in a later file or by --set");
        } else if (!controller.original().stored()
                && !own.isEmpty()
                && own.stream().noneMatch(pod -> template.requestsAgreeWith(pod.template()))) {
            warnings.add(
                    WorkloadWarning.PODS_DIFFER_FROM_MANIFEST,
                    template.location(),
                    "its pods in the input have other requests, and are kept as they are; to try this as a change,"
                            + " add the controller as it is now to the dump");
        }
    }

    private void warnOfGates(PodTemplate template) {
        warnings.add(
                WorkloadWarning.SCHEDULING_GATES,
                template.location(),
                "pods with scheduling gates cause no scale-up, and are left out");
    }
}
