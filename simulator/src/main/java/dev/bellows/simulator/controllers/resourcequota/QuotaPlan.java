package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes out of a cluster the pods that its quotas would refuse. Pods that exist stay, even above a quota. */
final class QuotaPlan {
    private final QuotaLedger ledger;
    private final Map<Ref, QuotaHold> holds = new TreeMap<>(Comparator.comparing(Ref::toString));

    private QuotaPlan(List<ResourceQuota> quotas) {
        ledger = new QuotaLedger(quotas);
    }

    static PlanInput of(Cluster cluster, List<ResourceQuota> quotas) {
        return new QuotaPlan(quotas).admit(cluster);
    }

    /** Whether it is a Pod's manifest, which no API server has stored yet. */
    static boolean isUnsubmitted(Pod pod) {
        return pod.node().isEmpty() && pod.created().isEmpty() && pod.workload().isEmpty();
    }

    static Ref refOf(Pod pod) {
        return new Ref(Ref.POD, pod.shape().namespace(), pod.name());
    }

    private PlanInput admit(Cluster cluster) {
        // Which of a shrinking workload's like pods go makes no difference to a quota.
        DesiredPods desired = DesiredPods.of(cluster, new Chance(0));
        List<DesiredPods.Missing> missing = new ArrayList<>();
        for (Pod pod : desired.kept()) {
            if (isUnsubmitted(pod)) {
                missing.add(new DesiredPods.Missing(refOf(pod), pod.shape(), 1, null));
            } else if (pod.deleted().isEmpty()) {
                ledger.add(pod.shape(), 1);
            }
        }
        missing.addAll(desired.missing());
        missing.removeIf(pods -> !ledger.covers(pods.shape()));
        admitInTurns(missing);
        if (holds.isEmpty()) {
            return PlanInput.of(cluster);
        }
        List<QuotaHold> held = List.copyOf(holds.values());
        return new PlanInput(
                cluster.toBuilder()
                        .workloads(cluster.workloads().stream()
                                .map(this::withoutHeldPods)
                                .toList())
                        .pods(cluster.pods().stream()
                                .filter(pod -> !isUnsubmitted(pod) || !holds.containsKey(refOf(pod)))
                                .toList())
                        .build(),
                QuotaWarning.of(held),
                plan -> plan.withHeldByQuota(held));
    }

    /** Controllers make their pods side by side, so each gets one in turn. */
    private void admitInTurns(List<DesiredPods.Missing> missing) {
        List<DesiredPods.Missing> left = missing;
        for (int made = 0; !left.isEmpty(); made++) {
            List<DesiredPods.Missing> next = new ArrayList<>();
            for (DesiredPods.Missing pods : left) {
                if (admitOne(pods, pods.count() - made) && pods.count() > made + 1) {
                    next.add(pods);
                }
            }
            left = next;
        }
    }

    private boolean admitOne(DesiredPods.Missing pods, int left) {
        Optional<QuotaHold.Refusal> refusal = ledger.refusal(pods.shape());
        refusal.ifPresentOrElse(
                why -> holds.merge(
                        pods.workload(),
                        new QuotaHold(pods.workload(), left, 0, why),
                        (first, more) -> new QuotaHold(first.workload(), first.pods() + more.pods(), 0, why)),
                () -> ledger.add(pods.shape(), 1));
        return refusal.isEmpty();
    }

    private Workload withoutHeldPods(Workload workload) {
        QuotaHold hold = holds.get(workload.ref());
        return hold == null ? workload : workload.withReplicas(workload.replicas() - hold.pods());
    }
}
