package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.provisioning.IgnoredPods;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.scheduler.PlanPods;
import dev.bellows.simulator.controllers.scheduler.PreemptionPass;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The input's pods once every controller has its replicas and the scheduler has preempted, and has bound those that Karpenter ignores. */
final class PlannedPods {
    private final PlanPods pods;
    private final List<Diagnostic> warnings;

    /** Karpenter keeps room for the DaemonSet pods that a node lacks, so these serve only to preempt. */
    private final Set<PodBatch> missingDaemons = new HashSet<>();

    PlannedPods(Cluster input, LiveCluster live, KarpenterSettings settings, Chance chance) {
        pods = new PlanPods(live, DesiredPods.of(input, chance), input.workloads(), shape -> false, node -> false);
        warnings = live.addMissingDaemonPods(
                (pod, node) -> {
                    missingDaemons.add(pod);
                    pods.addDaemon(pod, node);
                },
                pods::preempt);
        new PreemptionPass(live, pods).run(chance);
        pods.bindWhereTheyFit(shape -> IgnoredPods.isLeftToScheduler(shape.spec(), settings), chance);
    }

    /** A list that its node may take over and change. */
    List<PodBatch> on(LiveNode node) {
        List<PodBatch> bound = new ArrayList<>(node.state().pods());
        bound.removeIf(missingDaemons::contains);
        return bound;
    }

    List<PodsToPlace> pending() {
        return pods.pending().stream()
                .map(batch -> PodsToPlace.pending(batch, batch.count()))
                .toList();
    }

    boolean isUnready(PodBatch pod) {
        return pods.isUnready(pod);
    }

    List<Plan.Preempted> preempted() {
        return pods.preempted();
    }

    List<Diagnostic> warnings() {
        return warnings;
    }

    /** As if the existing nodes took none but those that the scheduler has bound. */
    Plan.PodTotals totals() {
        return pods.totals(pods.pending().stream().mapToInt(PodBatch::count).sum(), 0);
    }
}
