package dev.bellows.scenarios.study;

import dev.bellows.scenarios.ChangedScenario;
import dev.bellows.scenarios.study.CostDiff.Rollout;
import dev.bellows.scenarios.study.CostDiff.RolloutPeak;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.UpdateStrategy;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the first step of a change's rollouts, when the old pods still run and the first new ones need room too. */
final class RolloutSurges {

    /** The pods that a rollout runs beyond its replicas. */
    private record Surge(Ref workload, PodShape shape, int pods, boolean mayStopOldPods, boolean needsAllPods) {
        /** How many pods without room keep it from ever ending. */
        int stallsAt() {
            return needsAllPods ? 1 : pods;
        }

        /** No object's name has a space, so this one is free. */
        Workload asWorkload() {
            return Workload.of(Ref.REPLICA_SET, workload.name() + " (surge)", shape, pods);
        }

        int withoutRoomIn(Plan plan) {
            return stuck(plan, asWorkload().ref());
        }
    }

    private final ChangedScenario change;
    private final Plan withoutSurges;
    private final List<Surge> surges = new ArrayList<>();
    private final Plan withSurges;

    RolloutSurges(ChangedScenario change, Cluster plannedBefore, Cluster plannedAfter, Plan withoutSurges) {
        this.change = change;
        this.withoutSurges = withoutSurges;
        Map<Ref, Workload> running = plannedBefore.workloads().stream()
                .filter(workload -> workload.replicas() > 0)
                .collect(Collectors.toMap(Workload::ref, workload -> workload));
        for (Workload workload : plannedAfter.workloads()) {
            Workload old = running.get(workload.ref());
            if (old != null && hasNewTemplate(old, workload)) {
                surgeOf(workload).ifPresent(surges::add);
            }
        }
        withSurges = surges.isEmpty() ? withoutSurges : plan(surges);
    }

    /** A custom kind may take its template from another object, or be known to the cluster only by its ReplicaSets. */
    private boolean hasNewTemplate(Workload old, Workload now) {
        UpdateStrategy strategy = now.lifecycle().updateStrategy().orElse(null);
        return change.hasNewTemplate(now.ref())
                || (strategy != null
                        && (strategy.templateSource()
                                        .filter(change::hasNewTemplate)
                                        .isPresent()
                                || !Objects.equals(
                                        old.shape().labels().get(strategy.revisionLabel()),
                                        now.shape().labels().get(strategy.revisionLabel()))));
    }

    private static Optional<Surge> surgeOf(Workload workload) {
        Lifecycle pace = workload.lifecycle();
        int replicas = workload.replicas();
        // A Deployment never has more new pods than replicas, but a canary may be scaled beyond them.
        int pods = Math.min(pace.updateStrategy().isPresent() ? Integer.MAX_VALUE : replicas, pace.peakSurge(replicas));
        if (!workload.surges() || pace.partition() > 0 || pods == 0) {
            return Optional.empty();
        }
        // Unlike the surge, a percentage of unavailable pods is rounded down.
        DisruptionBudget.Amount unavailable = pace.maxUnavailable();
        boolean mayStop =
                unavailable.percent() ? (long) unavailable.value() * replicas >= 100 : unavailable.value() > 0;
        return Optional.of(new Surge(
                workload.ref(),
                workload.shape(),
                pods,
                pace.updateStrategy()
                        .map(own -> own.mayStopOldPodsFirst(replicas))
                        .orElse(mayStop),
                pace.updateStrategy().filter(UpdateStrategy::needsWholeSurge).isPresent()));
    }

    /** The changed cluster, but with the old pods of these workloads, and their surges. */
    private Plan plan(List<Surge> started) {
        Cluster before = change.before().cluster();
        Cluster after = change.after().cluster();
        Set<Ref> rolling = started.stream().map(Surge::workload).collect(Collectors.toSet());
        Map<Ref, Workload> old = before.workloads().stream().collect(Collectors.toMap(Workload::ref, one -> one));
        Stream<Workload> workloads = after.workloads().stream()
                .map(one -> rolling.contains(one.ref())
                        ? one.withShape(old.getOrDefault(one.ref(), one).shape())
                        : one);
        Stream<Pod> pods = Stream.concat(
                after.pods().stream().filter(pod -> !isOf(pod, rolling)),
                before.pods().stream().filter(pod -> isOf(pod, rolling)));
        return change.after()
                .withCluster(after.toBuilder()
                        .workloads(Stream.concat(workloads, started.stream().map(Surge::asWorkload))
                                .toList())
                        .pods(pods.toList())
                        .build())
                .plan();
    }

    private static boolean isOf(Pod pod, Set<Ref> workloads) {
        return pod.workload().filter(workloads::contains).isPresent();
    }

    List<Rollout> rollouts() {
        return surges.stream().map(this::rollout).toList();
    }

    private Rollout rollout(Surge surge) {
        // Where the old pods are pending too, it is chance which of the two kinds gets the last room.
        int displaced = Math.max(0, stuck(withSurges, surge.workload()) - stuck(withoutSurges, surge.workload()));
        int withoutRoom = Math.min(surge.pods(), surge.withoutRoomIn(withSurges) + displaced);
        boolean stalls = withoutRoom >= surge.stallsAt()
                && !surge.mayStopOldPods()
                // The room that another rollout takes is free again when that one is done.
                && (surges.size() == 1 || hasNoRoomAlone(surge));
        Set<Ref> own = Set.of(surge.workload(), surge.asWorkload().ref());
        Optional<QuotaHold.Refusal> refusal = withSurges.heldByQuota().stream()
                .filter(hold -> withoutRoom > 0 && own.contains(hold.workload()))
                .map(QuotaHold::refusal)
                .findFirst();
        return new Rollout(surge.workload(), surge.pods(), withoutRoom, stalls, refusal);
    }

    private boolean hasNoRoomAlone(Surge surge) {
        Plan alone = plan(List.of(surge));
        return surge.withoutRoomIn(alone) + stuck(alone, surge.workload()) - stuck(withoutSurges, surge.workload())
                >= surge.stallsAt();
    }

    private static int stuck(Plan plan, Ref workload) {
        return QuotaHold.after(plan.unschedulable(), plan.heldByQuota()).stream()
                .filter(stuck -> stuck.workload().equals(workload))
                .mapToInt(Unschedulable::pods)
                .sum();
    }

    Optional<RolloutPeak> peak() {
        int nodes = nodes(withSurges) - nodes(withoutSurges);
        return nodes <= 0
                ? Optional.empty()
                : Optional.of(new RolloutPeak(
                        nodes,
                        CostDiffs.difference(
                                withoutSurges.cost().hourlyAfter(),
                                withSurges.cost().hourlyAfter())));
    }

    private static int nodes(Plan plan) {
        return plan.nodeGroups().stream().mapToInt(Plan.GroupSize::after).sum();
    }
}
