package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.pod.OperatorEdit;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Joins operators' roles with what the input has of them. A StatefulSet or Deployment that an operator has made stays
 * the workload, with its claims and its order, and follows the role. Any other role is a workload of its own, whose
 * new pods are copies of the running ones.
 */
public final class OperatedWorkloads {
    private static final int MAX_OWNER_DEPTH = 8;

    /** What the input has of one role. */
    private static final class Made {
        final List<WorkloadObject> controllers = new ArrayList<>();
        final List<PodObject> pods = new ArrayList<>();
    }

    private final Map<Ref, WorkloadObject> controllers;
    private final Map<Ref, PodObject> pods;
    private final Consumer<WorkloadObject> put;
    private final Warnings warnings;
    private final Map<Ref, OperatedRole> first = new LinkedHashMap<>();
    private final Map<Ref, Made> made = new HashMap<>();
    private final Map<Ref, Ref> owners = new HashMap<>();
    private final Set<Ref> restated = new HashSet<>();

    /** The objects of which a pod has a node. */
    private final Set<Ref> underWay = new HashSet<>();

    OperatedWorkloads(
            Map<Ref, WorkloadObject> controllers,
            Map<Ref, PodObject> pods,
            Consumer<WorkloadObject> put,
            Warnings warnings) {
        this.controllers = controllers;
        this.pods = pods;
        this.put = put;
        this.warnings = warnings;
    }

    /** Takes note of a custom resource that may stand between an object and its pods. */
    public void noteOwner(Ref object, Ref owner) {
        owners.put(object, owner);
    }

    /** Call it before the version is put in. */
    void noteVersion(Ref controller) {
        if (controllers.containsKey(controller)) {
            restated.add(controller);
        }
    }

    /** Takes the versions of the roles of one batch, in order, after the batch's other objects. */
    public void apply(List<OperatedRole> versions, boolean isInput) {
        Map<Ref, OperatedRole> latest = new LinkedHashMap<>();
        for (OperatedRole role : versions) {
            first.merge(
                    role.ref(),
                    role,
                    (known, next) -> !known.id().stored() && next.id().stored() ? next : known);
            made.putIfAbsent(role.ref(), new Made());
            latest.put(role.ref(), role);
        }
        if (isInput) {
            findMade();
        }
        latest.values().forEach(this::apply);
    }

    /** The workloads that have a role's pods. */
    public List<Ref> workloadsOf(Ref role) {
        List<WorkloadObject> own = Objects.requireNonNull(made.get(role)).controllers;
        return own.isEmpty()
                ? List.of(role)
                : own.stream().map(WorkloadObject::ref).toList();
    }

    /** After this, a role of that name is a new one. */
    public void forget(Ref role) {
        Optional.ofNullable(first.remove(role)).map(OperatedRole::object).ifPresent(underWay::remove);
        made.remove(role);
    }

    private void findMade() {
        Map<String, List<OperatedRole>> byNamespace = first.values().stream()
                .collect(Collectors.groupingBy(role -> role.ref().namespace()));
        for (WorkloadObject controller : controllers.values()) {
            boolean isOnTop = controller.is(Ref.REPLICA_SET)
                    && controller.demand().pods() > 0
                    && controller.owner().filter(controllers::containsKey).isEmpty();
            if (controller.is(Ref.STATEFUL_SET) || controller.is(Ref.DEPLOYMENT) || isOnTop) {
                roleOf(byNamespace, controller.ref(), controller.template(), controller.owner())
                        .ifPresent(role -> madeFor(role).controllers.add(controller));
            }
        }
        for (Map.Entry<Ref, PodObject> entry : pods.entrySet()) {
            PodObject pod = entry.getValue();
            Optional<Ref> owner = Optional.ofNullable(pod.controller());
            if (owner.filter(ref -> controllers.containsKey(ref) || ref.kind().equals(Ref.JOB))
                    .isEmpty()) {
                roleOf(byNamespace, entry.getKey(), pod.template(), owner)
                        .filter(role -> madeFor(role).controllers.isEmpty())
                        .ifPresent(role -> {
                            madeFor(role).pods.add(pod);
                            if (pod.node() != null) {
                                underWay.add(role.object());
                            }
                            entry.setValue(pod.operatedAs(role.ref()));
                        });
            }
        }
        Set<Ref> found = new HashSet<>();
        first.values().stream()
                .filter(role -> !madeFor(role).pods.isEmpty()
                        || !madeFor(role).controllers.isEmpty())
                .forEach(role -> found.add(role.object()));
        first.values().stream()
                .filter(role -> role.id().stored() && role.replicas() > 0 && found.add(role.object()))
                .forEach(role -> warnings.add(
                        WorkloadWarning.PODS_NOT_IN_INPUT,
                        role.location(),
                        "none of its pods is found in the input, so all its replicas count as pending; if they are"
                                + " there, give their podLabels under customKinds"));
    }

    private Made madeFor(OperatedRole role) {
        return Objects.requireNonNull(made.get(role.ref()));
    }

    private Optional<OperatedRole> roleOf(
            Map<String, List<OperatedRole>> byNamespace, Ref thing, PodTemplate template, Optional<Ref> owner) {
        List<OperatedRole> roles = byNamespace.getOrDefault(thing.namespace(), List.of());
        if (roles.isEmpty()) {
            return Optional.empty();
        }
        Optional<OperatedRole> labelled = roles.stream()
                .filter(role -> !role.podLabels().isEmpty() && hasLabels(template, role.podLabels()))
                .max(Comparator.comparingInt(role -> role.podLabels().size()));
        if (labelled.isPresent()) {
            return labelled;
        }
        List<Ref> above = ownersFrom(owner);
        List<OperatedRole> owning = roles.stream()
                .filter(role -> role.podLabels().isEmpty() && above.contains(role.object()))
                .toList();
        return owning.size() < 2 ? owning.stream().findFirst() : byLikeness(owning, thing, template);
    }

    /** Operators name what they make after its role, and pass the template's labels on. */
    private Optional<OperatedRole> byLikeness(List<OperatedRole> roles, Ref thing, PodTemplate template) {
        String object = roles.get(0).object().name();
        String rest = "-" + thing.name().replaceFirst(Pattern.quote(object), "") + "-";
        List<OperatedRole> alike = roles.stream()
                .filter(role -> hasLabels(template, role.template().labels()))
                .toList();
        Optional<OperatedRole> found = alike.size() == 1
                ? Optional.of(alike.get(0))
                : roles.stream()
                        .filter(role -> rest.contains(role.ref().name().substring(object.length()) + "-"))
                        .max(Comparator.comparingInt(role -> role.ref().name().length()));
        if (found.isEmpty()) {
            warnings.add(
                    WorkloadWarning.PODS_NOT_IN_INPUT,
                    roles.get(0).location(),
                    "nothing tells of which role " + thing.name() + " is, so it may count twice; give each role its"
                            + " podLabels under customKinds");
        }
        return found;
    }

    private static boolean hasLabels(PodTemplate template, Map<String, String> labels) {
        return template.labels().entrySet().containsAll(labels.entrySet());
    }

    private List<Ref> ownersFrom(Optional<Ref> owner) {
        List<Ref> chain = new ArrayList<>();
        for (Optional<Ref> next = owner; next.isPresent() && chain.size() < MAX_OWNER_DEPTH; ) {
            chain.add(next.get());
            next = Optional.ofNullable(owners.get(next.get()));
        }
        return chain;
    }

    private void apply(OperatedRole role) {
        OperatedRole original = Objects.requireNonNull(first.get(role.ref()));
        OperatorEdit edit = new OperatorEdit(
                original.template(), role.template(), original.id().stored());
        List<WorkloadObject> own = madeFor(role).controllers;
        if (own.isEmpty()) {
            put.accept(standalone(role, edit));
        }
        for (int i = 0; i < own.size(); i++) {
            WorkloadObject controller = own.get(i);
            // Each shard has a StatefulSet of its own.
            int share = (int) (((long) role.replicas() + own.size() - 1 - i) / own.size());
            boolean keepsCount = restated.contains(controller.ref()) && role.replicas() == original.replicas();
            int running = controller.demand().pods();
            put.accept(changed(
                    controller,
                    keepsCount
                            ? controller.demand()
                            : controller.demand().scaledTo(count(role, share, running), role.location()),
                    edited(controller.revision(), edit)));
        }
    }

    /** One that scales itself may have gone below its stated count too, once its object is under way. */
    private int count(OperatedRole role, int stated, int running) {
        if (!role.keepsRunning()) {
            return stated;
        }
        boolean unchanged =
                role.replicas() == Objects.requireNonNull(first.get(role.ref())).replicas();
        return unchanged && underWay.contains(role.object()) ? running : Math.max(stated, running);
    }

    private WorkloadObject standalone(OperatedRole role, OperatorEdit edit) {
        List<PodObject> running =
                madeFor(role).pods.stream().filter(pod -> pod.deleted() == null).toList();
        Optional<PodTemplate> sample = running.stream()
                .max(Comparator.comparing((PodObject pod) -> Objects.requireNonNullElse(pod.created(), Instant.MIN))
                        .thenComparing(PodObject::name))
                .map(pod -> OperatorEdit.copyOf(pod.template()));
        WorkloadObject.Revision original = revision(sample.orElse(edit.before()));
        return new WorkloadObject(
                role.ref(),
                Optional.empty(),
                LabelSelector.NOTHING,
                Optional.empty(),
                List.of(),
                DesiredReplicas.ofCustom(count(role, role.replicas(), running.size()), role.location()),
                ReplicasField.NONE,
                Optional.empty(),
                Lifecycle.DEFAULT,
                Optional.empty(),
                sample.isPresent() ? edited(original, edit) : revision(role.template()),
                original,
                role.location());
    }

    private static WorkloadObject changed(
            WorkloadObject old, DesiredReplicas demand, WorkloadObject.Revision revision) {
        return new WorkloadObject(
                old.ref(),
                old.owner(),
                old.selector(),
                old.node(),
                old.claimTemplates(),
                demand,
                old.replicasField(),
                old.lastRun(),
                old.lifecycle(),
                old.ifResumed(),
                revision,
                old.original(),
                old.location());
    }

    private static WorkloadObject.Revision edited(WorkloadObject.Revision running, OperatorEdit edit) {
        PodTemplate template = edit.applyTo(running.template());
        return template.equals(running.template()) ? running : revision(template);
    }

    private static WorkloadObject.Revision revision(PodTemplate template) {
        byte[] text =
                (template.spec().toString() + new TreeMap<>(template.annotations())).getBytes(StandardCharsets.UTF_8);
        return new WorkloadObject.Revision(
                template, UUID.nameUUIDFromBytes(text).toString().replace("-", ""), true, false, Optional.empty());
    }
}
