package dev.bellows.scenarios.study;

import dev.bellows.scenarios.UnprovenSavings;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.plan.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a change does to a cluster's cost. Costs and nodes are means over the seeds, and over the duration if there is
 * one. Read it; later releases add components.
 *
 * @param runs how many seeds each side ran on
 * @param duration for how long both sides were simulated; absent if they were run until they settled
 * @param hourlyDelta of the two sides seed by seed; absent if a node has no price
 * @param nodeGroups every node group and NodePool of either side
 * @param workloads those that the change adds, deletes, scales or gives a new template
 * @param newlyUnschedulable the pods that only the changed cluster has no node for, on the seed with most of them
 * @param rolloutPeak absent unless a rollout takes more nodes than the change itself does
 * @param spareRoom present if the change asks for more and yet adds no cost beyond the noise
 * @param backtest of the side without the change; absent without a history
 */
public record CostDiff(
        int runs,
        Optional<Duration> duration,
        Side before,
        Side after,
        Optional<Estimate> hourlyDelta,
        List<GroupNodes> nodeGroups,
        List<WorkloadChange> workloads,
        List<Unschedulable> newlyUnschedulable,
        List<Rollout> rollouts,
        Optional<RolloutPeak> rolloutPeak,
        Optional<SpareRoom> spareRoom,
        List<Diagnostic> diagnostics,
        Optional<Backtest> backtest) {

    /**
     * The cluster without the change, or with it. Its plan, cluster and simulation are those of the first seed.
     *
     * @param hourlyCost absent if a node has no price
     * @param monthlyCost a month of that, within the monthly caps
     * @param nodes those of no group too
     * @param settled the nodes that are left, each with its price and in no group, and the pods on them
     * @param payers who pays {@code hourlyCost}, if that is known and they were asked for
     */
    public record Side(
            OptionalDouble hourlyCost,
            OptionalDouble monthlyCost,
            double nodes,
            Plan plan,
            Cluster settled,
            Optional<Simulation> simulation,
            Optional<CostSplit> payers) {}

    /** The nodes of one node group or NodePool. */
    public record GroupNodes(String name, double before, double after) {}

    /** How many pods a workload has before any load, and what each of them requests. */
    public record WorkloadSize(int pods, Resources requests) {}

    /** A workload that is new has no {@code before}, and one that is deleted no {@code after}. */
    public record WorkloadChange(
            Ref workload, Optional<WorkloadSize> before, Optional<WorkloadSize> after, boolean newTemplate) {}

    /**
     * A workload that runs new pods beside its old ones while it replaces them.
     *
     * @param podsWithoutRoom those of the surge that neither fit nor get a new node
     * @param stalls whether not one has room, and no old pod may go first
     * @param refusedBy present if it is a ResourceQuota that leaves some of them no room
     */
    public record Rollout(
            Ref workload, int surgePods, int podsWithoutRoom, boolean stalls, Optional<QuotaHold.Refusal> refusedBy) {}

    /** What the rollouts' surges add for a while, if all run at once. */
    public record RolloutPeak(int nodes, OptionalDouble hourlyCost) {}

    /**
     * Room that was paid for already.
     *
     * @param free on the settled nodes without the change
     * @param hourlyWorth the share of the cluster's cost that what is taken stands for
     */
    public record SpareRoom(Resources taken, Resources free, OptionalDouble hourlyWorth) {}

    public CostDiff {
        nodeGroups = List.copyOf(nodeGroups);
        workloads = List.copyOf(workloads);
        newlyUnschedulable = List.copyOf(newlyUnschedulable);
        rollouts = List.copyOf(rollouts);
        diagnostics = List.copyOf(diagnostics);
    }

    /** What the change adds to a month's bill, within the monthly caps; absent if a node has no price. */
    public OptionalDouble monthlyDelta() {
        return CostDiffs.difference(before.monthlyCost(), after.monthlyCost());
    }

    /** Whether the costs differ, but by no more than chance alone could explain. */
    public boolean withinNoise() {
        return hourlyDelta
                .filter(delta -> delta.mean() != 0 && delta.withinNoise())
                .isPresent();
    }

    /** Whether the change saves, but a smaller share of the cost than the error of the {@link #backtest()}. */
    public boolean unproven() {
        return UnprovenSavings.isUnproven(
                backtest,
                -hourlyDelta.map(Estimate::mean).orElse(0.0),
                before.hourlyCost().orElse(0));
    }

    /** The pods that are newly unschedulable, and those of the rollouts that stall. */
    public int newlyStuckPods() {
        return newlyUnschedulable.stream().mapToInt(Unschedulable::pods).sum()
                + rollouts.stream()
                        .filter(Rollout::stalls)
                        .mapToInt(Rollout::podsWithoutRoom)
                        .sum();
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }
}
