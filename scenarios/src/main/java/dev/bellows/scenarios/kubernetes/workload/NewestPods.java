package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.kubernetes.pod.AdmittedPod;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.UpdateStrategy;
import dev.bellows.simulator.model.Workload;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds for each controller the pod of the input that says most about its next one. */
final class NewestPods {
    private final Map<Ref, WorkloadObject> controllers;
    private final Map<Ref, PodObject> newest = new HashMap<>();
    private final Map<Ref, AdmittedPod> samplePods = new HashMap<>();

    NewestPods(Map<Ref, WorkloadObject> controllers) {
        this.controllers = controllers;
    }

    /** Takes note of a pod. That of a Job speaks for its CronJob too. */
    void add(WorkloadObject controller, PodObject pod) {
        newest.merge(controller.ref(), pod, (known, other) -> isBetter(controller, other, known) ? other : known);
        if (controller.is(Ref.JOB)) {
            addToCronJob(controller, pod);
        }
    }

    void addToCronJob(WorkloadObject job, PodObject pod) {
        job.owner()
                .map(controllers::get)
                .filter(owner -> owner.is(Ref.CRON_JOB))
                .ifPresent(cronJob -> add(cronJob, pod));
    }

    /**
     * Pairs each with its template, after the last pod. The pairs outlast what events do to the controllers.
     *
     * @param sized the workloads whose running pods' requests say nothing of the next
     */
    void pair(Set<Ref> sized) {
        newest.forEach((ref, pod) -> {
            WorkloadObject top = Objects.requireNonNull(controllers.get(ref));
            WorkloadObject maker = pod.controller() == null ? top : controllers.getOrDefault(pod.controller(), top);
            samplePods.put(
                    ref,
                    new AdmittedPod(
                            maker.original().template(), pod.template(), !sized.contains(ref) && isOf(maker, pod)));
        });
    }

    Optional<PodObject> of(Ref controller) {
        return Optional.ofNullable(newest.get(controller));
    }

    Optional<AdmittedPod> samplePod(Ref controller) {
        return Optional.ofNullable(samplePods.get(controller));
    }

    /** Whether the pod is surely of the template that the controller has in the dump. */
    private static boolean isOf(WorkloadObject maker, PodObject pod) {
        WorkloadObject.Revision original = maker.original();
        if (!original.rolledOut()) {
            return false;
        }
        return original.hash()
                .map(hash -> hash.equals(pod.template()
                        .labels()
                        .get(maker.lifecycle()
                                .updateStrategy()
                                .map(UpdateStrategy::revisionLabel)
                                .orElse(Workload.REVISION_HASH))))
                .orElseGet(() -> maker.is(Ref.REPLICA_SET)
                        || maker.is(Ref.JOB)
                        || (maker.lifecycle().partition() == 0
                                && original.template().imagesAgreeWith(pod.template())));
    }

    /** One that stays comes first, then one with the template's images, then the younger, and then a pending one. */
    private static boolean isBetter(WorkloadObject controller, PodObject pod, PodObject than) {
        int order = Boolean.compare(pod.deleted() == null, than.deleted() == null);
        PodTemplate template = controller.original().template();
        if (order == 0) {
            order = Boolean.compare(
                    template.imagesAgreeWith(pod.template()), template.imagesAgreeWith(than.template()));
        }
        if (order == 0) {
            order = created(pod).compareTo(created(than));
        }
        return order == 0 ? pod.node() == null && than.node() != null : order > 0;
    }

    private static Instant created(PodObject pod) {
        return Objects.requireNonNullElse(pod.created(), Instant.MIN);
    }
}
