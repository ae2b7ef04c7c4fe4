package dev.bellows.simulator.plan;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.decision.Admissions;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.CommitmentUse;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The autoscaler's answer to a cluster as it stands. Read it; only the simulator makes it, and later releases add
 * components.
 *
 * @param rounds one per scale-up, until one adds nothing
 * @param nodeGroups every group, in the input's order, and then every NodePool
 * @param belowCutoff pending pods that the autoscaler ignores for their low priority
 * @param preempted running pods that the scheduler removes for pods of higher priority, before the autoscaler acts
 * @param nodes a verdict for every existing node, in the input's order
 * @param loads how full the existing nodes are, and then the new ones
 * @param admissions which of the Jobs that Kueue manages have pods at all
 * @param karpenter absent for a cluster without it
 * @param heldByQuota pods that are never made, and so are in none of the other counts
 */
public record Plan(
        List<Round> rounds,
        List<GroupSize> nodeGroups,
        PodTotals pods,
        List<Unschedulable> unschedulable,
        List<BelowCutoff> belowCutoff,
        List<Preempted> preempted,
        List<NodeVerdict> nodes,
        List<NodeLoad> loads,
        Cost cost,
        List<Diagnostic> diagnostics,
        Admissions admissions,
        Optional<NodePoolDecisions> karpenter,
        List<QuotaHold> heldByQuota) {

    /**
     * A group's target size before and after.
     *
     * @param before with the nodes that had been asked for already
     * @param toMinSize the part of the growth that {@code enforce-node-group-min-size} asked for, outside the rounds
     * @param hourlyPrice of one node
     * @param upcoming the part of {@code before} that is not ready yet, and that the autoscaler counts on
     * @param hourlyAdded what the plan's new nodes add to the bill, some of which may be a spot group's on-demand share
     */
    public record GroupSize(
            String name,
            int before,
            int after,
            int toMinSize,
            OptionalDouble hourlyPrice,
            int upcoming,
            OptionalDouble hourlyAdded,
            OptionalDouble monthlyAdded) {}

    /**
     * The input's live pods, without those that DaemonSet objects would make.
     *
     * @param pending those without a node, whatever their priority, and the successors of those that are preempted or
     *     on a node that is being deleted
     * @param fitExisting pending pods that found room on the existing nodes before any scale-up, if only by preemption
     * @param fitUpcoming those that found it on nodes that were on their way already
     */
    public record PodTotals(int total, int pending, int fitExisting, Resources requests, int fitUpcoming) {}

    /**
     * Pods of one workload that make room for another's.
     *
     * @param replaced false for pods that no controller makes again
     */
    public record Preempted(Ref workload, int pods, Ref by, boolean replaced) {}

    /** Pending pods of one workload whose priority is below {@code expendable-pods-priority-cutoff}. */
    public record BelowCutoff(Ref workload, int pods, int priority) {}

    /**
     * Costs per hour; one is absent if a node that it covers has no price.
     *
     * @param hourlyBefore of the existing nodes and those on their way
     * @param hourlyAfter after the scale-ups, with no node removed
     * @param hourlyRemovable what the bill falls by without the nodes that scale-down can remove
     * @param commitmentsBefore their part of {@code hourlyBefore}; absent if there are none, or that is unknown
     * @param commitmentsAfter their part of {@code hourlyAfter}
     */
    public record Cost(
            OptionalDouble hourlyBefore,
            OptionalDouble hourlyAfter,
            OptionalDouble hourlyAdded,
            OptionalDouble hourlyRemovable,
            Optional<CommitmentUse> commitmentsBefore,
            Optional<CommitmentUse> commitmentsAfter,
            MonthlyCost monthly) {
        /** For nodes that are billed at their prices, hour after hour. */
        public static Cost of(
                OptionalDouble before, OptionalDouble after, OptionalDouble added, OptionalDouble removable) {
            return new Cost(
                    before,
                    after,
                    added,
                    removable,
                    Optional.empty(),
                    Optional.empty(),
                    MonthlyCost.ofHourly(before, after, added, removable));
        }
    }

    /** The same costs for a month of 730 hours, less what monthly caps take off. */
    public record MonthlyCost(
            OptionalDouble before, OptionalDouble after, OptionalDouble added, OptionalDouble removable) {
        /** From the costs of the month's mean hour. */
        @Internal
        public static MonthlyCost ofHourly(
                OptionalDouble before, OptionalDouble after, OptionalDouble added, OptionalDouble removable) {
            return new MonthlyCost(ofHourly(before), ofHourly(after), ofHourly(added), ofHourly(removable));
        }

        /** A month of that mean hour. */
        @Internal
        public static OptionalDouble ofHourly(OptionalDouble hourly) {
            return hourly.isPresent() ? OptionalDouble.of(hourly.getAsDouble() * CappedHours.HOURS_PER_MONTH) : hourly;
        }
    }

    public Plan {
        rounds = List.copyOf(rounds);
        nodeGroups = List.copyOf(nodeGroups);
        unschedulable = List.copyOf(unschedulable);
        belowCutoff = List.copyOf(belowCutoff);
        preempted = List.copyOf(preempted);
        nodes = List.copyOf(nodes);
        loads = List.copyOf(loads);
        diagnostics = List.copyOf(diagnostics);
        heldByQuota = List.copyOf(heldByQuota);
    }

    /** This plan as the sequel to those refusals. */
    @Internal
    public Plan withHeldByQuota(List<QuotaHold> holds) {
        return with(diagnostics, admissions, holds);
    }

    /** Whether any pending pod leads to a new node. */
    public boolean addsNodesForPods() {
        return !rounds.isEmpty()
                || karpenter.filter(made -> !made.nodeClaims().isEmpty()).isPresent();
    }

    /** This plan as the sequel to those admissions. */
    @Internal
    public Plan withAdmissions(Admissions earlier) {
        return with(diagnostics, earlier, heldByQuota);
    }

    /** This plan as a part of a larger bill. */
    @Internal
    public Plan withCosts(List<GroupSize> charged, Cost billed) {
        return new Plan(
                rounds,
                charged,
                pods,
                unschedulable,
                belowCutoff,
                preempted,
                nodes,
                loads,
                billed,
                diagnostics,
                admissions,
                karpenter,
                heldByQuota);
    }

    /** This plan with more diagnostics, ahead of its own. */
    @Internal
    public Plan withDiagnosticsFirst(List<Diagnostic> earlier) {
        return with(Diagnostic.concat(earlier, diagnostics), admissions, heldByQuota);
    }

    private Plan with(List<Diagnostic> all, Admissions queued, List<QuotaHold> holds) {
        return new Plan(
                rounds,
                nodeGroups,
                pods,
                unschedulable,
                belowCutoff,
                preempted,
                nodes,
                loads,
                cost,
                all,
                queued,
                karpenter,
                holds);
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }
}
