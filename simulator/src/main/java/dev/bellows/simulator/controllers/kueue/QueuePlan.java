package dev.bellows.simulator.controllers.kueue;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.controllers.kueue.admission.ClusterQueue;
import dev.bellows.simulator.controllers.kueue.admission.CycleOutcome;
import dev.bellows.simulator.controllers.kueue.admission.KueueScheduler;
import dev.bellows.simulator.controllers.kueue.admission.KueueWorkload;
import dev.bellows.simulator.controllers.kueue.admission.QueueSetup;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadAdmission;
import dev.bellows.simulator.decision.Admissions;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * What Kueue admits of the Jobs that there are, before any finishes. In the cluster that the node autoscalers then find,
 * admitted Jobs have their flavors' placement, and the others no pods.
 */
final class QueuePlan {
    private final Cluster cluster;
    private final QueueSetup setup;
    private final List<String> excludedPrefixes;
    private final NodeSupply supply;
    private final KueueScheduler scheduler;
    private final Map<Ref, Workload> workloads = new LinkedHashMap<>();
    private final Map<KueueWorkload, KueueSpec.ManagedJob> jobs = new LinkedHashMap<>();
    private final Set<KueueWorkload> admitted = new LinkedHashSet<>();
    private final Map<KueueWorkload, Ref> preemptors = new HashMap<>();

    private QueuePlan(Cluster cluster, KueueSpec queueing, NodeSupply supply) {
        this.cluster = cluster;
        this.supply = supply;
        setup = queueing.setup().first();
        excludedPrefixes = queueing.excludedPrefixes();
        scheduler = new KueueScheduler(setup);
        cluster.workloads().forEach(workload -> workloads.put(workload.ref(), workload));
        queueing.atStart().forEach(this::submit);
    }

    static PlanInput of(Cluster cluster, KueueSpec spec, AutoscalerSettings settings, NodeSources nodeSources) {
        if (spec.setup().first().clusterQueues().isEmpty() && spec.jobs().isEmpty()) {
            return PlanInput.of(cluster);
        }
        return new QueuePlan(cluster, spec, new NodeSupply(cluster, settings, nodeSources)).run();
    }

    private void submit(KueueSpec.ManagedJob job) {
        Workload workload = workloads.get(job.job());
        if (workload == null || workload.replicas() == 0) {
            return;
        }
        KueueWorkload kueueWorkload = new KueueWorkload(
                job.job().qualifiedName(),
                job.workloadSpec().withCount(workload.replicas()).excluding(excludedPrefixes),
                jobs.size());
        if (job.admitted().isPresent()) {
            if (!scheduler.restore(kueueWorkload, job.admitted().get())) {
                return;
            }
            admitted.add(kueueWorkload);
        } else if (job.hold().isEmpty()) {
            scheduler.submit(kueueWorkload);
        }
        jobs.put(kueueWorkload, job);
    }

    private PlanInput run() {
        CycleOutcome outcome = scheduler.runUntilStable();
        outcome.preemptions()
                .forEach(one -> preemptors.put(one.victim(), job(one.by()).job()));
        outcome.admissions().forEach(one -> {
            admitted.remove(one.workload());
            admitted.add(one.workload());
        });
        List<Admissions.Admitted> running = admitted.stream()
                .flatMap(kueueWorkload -> scheduler.admission(kueueWorkload).stream())
                .map(this::admit)
                .toList();
        List<Admissions.Waiting> waiting = jobs.keySet().stream()
                .filter(kueueWorkload -> scheduler.admission(kueueWorkload).isEmpty())
                .sorted(Comparator.comparing(KueueWorkload::name))
                .map(this::suspend)
                .toList();
        List<Diagnostic> warnings = new ArrayList<>(supply.doubts(setup));
        if (outcome.loopDetected()) {
            warnings.add(QueueWarning.KUEUE_PREEMPTION_LOOP.of(KueueController.describeLoop(outcome)));
        }
        Admissions admissions = new Admissions(running, waiting, quotas());
        return new PlanInput(
                cluster.toBuilder().workloads(List.copyOf(workloads.values())).build(),
                warnings,
                plan -> plan.withAdmissions(admissions));
    }

    private KueueSpec.ManagedJob job(KueueWorkload kueueWorkload) {
        return Objects.requireNonNull(jobs.get(kueueWorkload));
    }

    private Admissions.Admitted admit(WorkloadAdmission admission) {
        KueueWorkload kueueWorkload = admission.workload();
        Map<String, String> flavors = admission.flavors();
        KueueSpec.ManagedJob job = job(kueueWorkload);
        Workload workload = Objects.requireNonNull(workloads.get(job.job()));
        PodShape pod = scheduler.place(workload.shape(), flavors);
        workloads.put(job.job(), new Workload(job.job(), pod, workload.replicas(), Map.of(), workload.lifecycle()));
        return new Admissions.Admitted(
                job.job(),
                admission.clusterQueue(),
                kueueWorkload.spec().count(),
                flavors,
                job.admitted().isPresent() && !preemptors.containsKey(kueueWorkload),
                supply.groupsFor(pod));
    }

    private Admissions.Waiting suspend(KueueWorkload kueueWorkload) {
        KueueSpec.ManagedJob job = job(kueueWorkload);
        workloads.computeIfPresent(job.job(), (ref, workload) -> workload.withReplicas(0));
        return new Admissions.Waiting(
                job.job(),
                kueueWorkload.spec().queue(),
                scheduler.clusterQueueOf(kueueWorkload.spec()),
                kueueWorkload.spec().count(),
                Optional.ofNullable(preemptors.get(kueueWorkload)),
                job.hold().map(List::of).orElseGet(() -> scheduler.explain(kueueWorkload)));
    }

    private List<Admissions.Quota> quotas() {
        List<Admissions.Quota> quotas = new ArrayList<>();
        for (ClusterQueue queue : setup.clusterQueues()) {
            for (FlavorResourceQuota flavorQuota : FlavorResourceQuota.of(queue.groups())) {
                quotas.add(new Admissions.Quota(
                        queue.name(),
                        flavorQuota.flavor(),
                        flavorQuota.resource(),
                        flavorQuota.quota().nominal(),
                        scheduler.usage(queue.name(), flavorQuota.flavor(), flavorQuota.resource())));
            }
        }
        return quotas;
    }
}
