package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.kubernetes.field.Interner;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows pods and ReplicaSets up to the workloads that they count towards. */
final class Ownership {
    private final Map<Ref, WorkloadObject> controllers;
    private final List<CustomWorkloadKind> customKinds;
    private final Map<Ref, CustomWorkloadKind> customWorkloads = new LinkedHashMap<>();
    private final Map<Ref, List<WorkloadObject>> replicaSets = new HashMap<>();
    private final Map<Ref, List<WorkloadObject>> jobs = new HashMap<>();
    private final Interner<Ref> deployments = new Interner<>();

    Ownership(Map<Ref, WorkloadObject> controllers, List<CustomWorkloadKind> customKinds) {
        this.controllers = controllers;
        this.customKinds = customKinds;
        for (WorkloadObject controller : controllers.values()) {
            customKindOf(controller).ifPresent(kind -> customWorkloads.put(controller.ref(), kind));
            deploymentOf(controller)
                    .ifPresent(deployment -> replicaSets
                            .computeIfAbsent(deployment, unused -> new ArrayList<>())
                            .add(controller));
            controller
                    .owner()
                    .filter(owner -> controller.is(Ref.JOB))
                    .ifPresent(owner -> jobs.computeIfAbsent(owner, unused -> new ArrayList<>())
                            .add(controller));
        }
    }

    /** The Deployment in the input that stands for this ReplicaSet. */
    Optional<Ref> deploymentOf(WorkloadObject controller) {
        return controller
                .owner()
                .filter(owner -> controller.is(Ref.REPLICA_SET)
                        && owner.kind().equals(Ref.DEPLOYMENT)
                        && controllers.containsKey(owner));
    }

    /** Whether another object of the input stands for this one's pods. */
    boolean isSubordinate(WorkloadObject controller) {
        return deploymentOf(controller).isPresent()
                || customAbove(controller) != null
                || ((controller.is(Ref.DEPLOYMENT) || controller.is(Ref.REPLICA_SET))
                        && customOwner(controller.template()) != null);
    }

    /** The controllers that custom workloads own. */
    Map<Ref, WorkloadPart> parts() {
        Map<Ref, WorkloadPart> parts = new LinkedHashMap<>();
        for (WorkloadObject controller : controllers.values()) {
            Ref whole = customAbove(controller);
            if (whole != null && deploymentOf(controller).isEmpty()) {
                parts.put(
                        controller.ref(),
                        new WorkloadPart(whole, controller.demand().pods()));
            }
        }
        return parts;
    }

    /** The custom workload in the input that owns this controller, or the Deployment that owns it. */
    private @Nullable Ref customAbove(WorkloadObject controller) {
        WorkloadObject top = deploymentOf(controller).map(controllers::get).orElse(controller);
        return top.owner()
                .map(controllers::get)
                .filter(owner -> customKindOf(owner)
                        .filter(kind -> kind.ownedKinds().contains(top.ref().kind()))
                        .isPresent())
                .map(WorkloadObject::ref)
                .orElse(null);
    }

    /** For a ReplicaSet that is not in the input, and is named after a custom workload and its pods' revision. */
    private @Nullable Ref customNamedBy(Ref replicaSet, int dash, Map<String, String> podLabels) {
        String hash = replicaSet.name().substring(dash + 1);
        for (CustomWorkloadKind kind : customKinds) {
            if (kind.ownedKinds().contains(Ref.REPLICA_SET)
                    && kind.revisionLabel()
                            .map(podLabels::get)
                            .filter(hash::equals)
                            .isPresent()) {
                WorkloadObject named = controllers.get(new Ref(
                        kind.kind(), replicaSet.namespace(), replicaSet.name().substring(0, dash)));
                return named == null ? replicaSet : named.ref();
            }
        }
        return null;
    }

    private @Nullable Ref customOwner(PodTemplate template) {
        for (CustomWorkloadKind kind : customKinds) {
            String name = template.labels().get(kind.ownerLabel());
            WorkloadObject found =
                    name == null ? null : controllers.get(new Ref(kind.kind(), template.namespace(), name));
            if (found != null) {
                return found.ref();
            }
        }
        return null;
    }

    /** Absent for a kind of Kubernetes' own. */
    Optional<CustomWorkloadKind> customKindOf(WorkloadObject controller) {
        return customKinds.stream().filter(kind -> controller.is(kind.kind())).findFirst();
    }

    private Ref customWorkloadOr(Ref podOwner) {
        for (Map.Entry<Ref, CustomWorkloadKind> workload : customWorkloads.entrySet()) {
            if (workload.getValue().owns(workload.getKey(), podOwner)) {
                return workload.getKey();
            }
        }
        return podOwner;
    }

    List<WorkloadObject> replicaSetsOf(Ref deployment) {
        return replicaSets.getOrDefault(deployment, List.of());
    }

    List<WorkloadObject> jobsOf(Ref cronJob) {
        return jobs.getOrDefault(cronJob, List.of());
    }

    @Nullable
    Ref workloadOf(PodObject pod) {
        if (pod.operatorRole() != null) {
            return pod.operatorRole();
        }
        Ref custom = customOwner(pod.template());
        if (custom != null) {
            return custom;
        }
        Ref owner = pod.controller();
        if (owner == null) {
            return null;
        }
        WorkloadObject maker = controllers.get(owner);
        Ref above = maker == null ? null : customAbove(maker);
        if (above != null) {
            return above;
        }
        if (!owner.kind().equals(Ref.REPLICA_SET)) {
            return maker != null ? owner : customWorkloadOr(owner);
        }
        if (maker != null) {
            return deploymentOf(maker).orElse(owner);
        }
        // A Deployment names each ReplicaSet after itself and the template's hash.
        int dash = owner.name().lastIndexOf('-');
        if (dash < 1) {
            return owner;
        }
        Ref named = new Ref(Ref.DEPLOYMENT, owner.namespace(), owner.name().substring(0, dash));
        Map<String, String> labels = pod.template().labels();
        Ref ofCustomKind = customNamedBy(owner, dash, labels);
        if (ofCustomKind != null) {
            return ofCustomKind;
        }
        String hash = labels.get(Workload.TEMPLATE_HASH);
        WorkloadObject deployment = controllers.get(named);
        boolean shown = hash != null
                ? hash.equals(owner.name().substring(dash + 1))
                : deployment != null && deployment.selector().matches(labels);
        return shown ? deployments.intern(named) : owner;
    }
}
