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
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the first step of a change's rollouts, when the old pods still run and the first new ones need room too. */
final class RolloutSurges {
    /** The kinds that start a new pod before they stop an old one. */
    private static final Set<String> SURGING_KINDS = Set.of(Ref.DEPLOYMENT);

    /** The pods that a rollout runs beyond its replicas. */
    private record Surge(Ref workload, PodShape shape, int pods, boolean mayStopOldPods) {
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
        Set<Ref> running = plannedBefore.workloads().stream()
                .filter(workload -> workload.replicas() > 0)
                .map(Workload::ref)
                .collect(Collectors.toSet());
        for (Workload workload : plannedAfter.workloads()) {
            if (running.contains(workload.ref()) && change.hasNewTemplate(workload.ref())) {
                surgeOf(workload).ifPresent(surges::add);
            }
        }
        withSurges = surges.isEmpty() ? withoutSurges : plan(surges);
    }

    private static Optional<Surge> surgeOf(Workload workload) {
        Lifecycle pace = workload.lifecycle();
        int replicas = workload.replicas();
        int pods = Math.min(replicas, pace.maxSurge().of(replicas));
        if (!SURGING_KINDS.contains(workload.ref().kind()) || pace.partition() > 0 || pods == 0) {
            return Optional.empty();
        }
        // Unlike the surge, a percentage of unavailable pods is rounded down.
        DisruptionBudget.Amount unavailable = pace.maxUnavailable();
        boolean mayStop =
                unavailable.percent() ? (long) unavailable.value() * replicas >= 100 : unavailable.value() > 0;
        return Optional.of(new Surge(workload.ref(), workload.shape(), pods, mayStop));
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
        boolean stalls = withoutRoom == surge.pods()
                && !surge.mayStopOldPods()
                // The room that another rollout takes is free again when that one is done.
                && (surges.size() == 1 || hasNoRoomAlone(surge));
        return new Rollout(surge.workload(), surge.pods(), withoutRoom, stalls);
    }

    private boolean hasNoRoomAlone(Surge surge) {
        Plan alone = plan(List.of(surge));
        return surge.withoutRoomIn(alone) + stuck(alone, surge.workload()) - stuck(withoutSurges, surge.workload())
                >= surge.pods();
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
