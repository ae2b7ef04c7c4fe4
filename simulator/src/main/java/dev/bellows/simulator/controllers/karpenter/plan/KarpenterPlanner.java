package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionLoop;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionMoment;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Admissions;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.cost.PlanBill;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Karpenter's passes over the pending pods and one loop of its disruption, with the clock stopped. */
public final class KarpenterPlanner {
    /** Beyond that, disruption sees the cluster a moment later, when the pending pods are on their nodes. */
    private static final long MAX_PLACEMENTS_IN_TRIALS = 250_000;

    private final Cluster input;
    private final List<NodePool> pools;
    private final PlannedCluster cluster;
    private final ProvisioningPasses passes;
    private final DisruptionLoop disruption;

    /** As the input has them. */
    private final List<StateNode> existing;

    private KarpenterPlanner(PlanRequest request) {
        KarpenterSpec spec = KarpenterSpec.in(request.specs());
        Chance chance = new Chance(request.seed());
        input = request.cluster();
        pools = spec.nodePoolsAt(0);
        cluster = new PlannedCluster(request, spec, chance);
        existing = List.copyOf(cluster.view().nodes());
        Provisioner provisioner = new Provisioner(cluster.view(), pools, spec.settings());
        provisioner.takeClaimsAsGiven();
        passes = new ProvisioningPasses(cluster, provisioner, chance);
        disruption =
                new DisruptionLoop(cluster.view(), provisioner, cluster.live().budgets(), spec.settings(), chance);
    }

    /** The same request gives the same plan. */
    public static AutoscalerPlan plan(PlanRequest request) {
        KarpenterPlanner planner = new KarpenterPlanner(request);
        Plan plan = planner.run();
        return new AutoscalerPlan(
                "Karpenter",
                plan,
                () -> plan.karpenter().orElseThrow().nodeClaims().stream()
                        .flatMap(claim -> claim.allPods().entrySet().stream())
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum)),
                () -> planner.bill(plan.karpenter().orElseThrow()),
                () -> PlannedLoads.occupiedNodes(planner.cluster));
    }

    /** Plans, and goes on until no loop of disruption finds a command. */
    public static Settlement settle(PlanRequest request) {
        KarpenterPlanner planner = new KarpenterPlanner(request);
        Plan plan = planner.run();
        return new NodePoolSettling(planner.input, planner.pools, planner.cluster, planner.passes, planner.disruption)
                .after(plan);
    }

    private Plan run() {
        PassResult first = passes.next();
        NextDisruption next;
        if (first.nodeClaims().isEmpty() && placementsInTrials(first) <= MAX_PLACEMENTS_IN_TRIALS) {
            next = nextDisruption(first);
            passes.carryOut(first);
        } else {
            // Disruption waits until the NodeClaims are launched, and then sees them in flight.
            passes.carryOut(first);
            next = nextDisruption(first);
        }
        List<PassResult.Unplaced> unplaced = passes.finishAfter(first);
        List<NodePoolDecisions.NewClaim> claims = passes.claims();
        List<Plan.GroupSize> sizes =
                pools.stream().map(pool -> size(pool, claims)).toList();
        NodePoolDecisions decisions = new NodePoolDecisions(
                pools.stream().map(NodePool::name).toList(), claims, next.command(), next.staying());
        PlanBill bill = bill(decisions);
        return new Plan(
                List.of(),
                bill.charge(sizes),
                totals(claims, unplaced),
                unschedulable(unplaced),
                List.of(),
                cluster.pods().preempted(),
                next.verdicts(),
                PlannedLoads.of(cluster),
                bill.cost(),
                cluster.pods().warnings(),
                Admissions.NONE,
                Optional.of(decisions),
                List.of());
    }

    /** Until they are bound, the pods that a pass has placed are placed again in the trial of every node. */
    private long placementsInTrials(PassResult pass) {
        return existing.size()
                * pass.nominations().stream()
                        .mapToLong(move -> move.pods().count())
                        .sum();
    }

    private NextDisruption nextDisruption(PassResult pass) {
        Set<StateNode> nominated =
                pass.nominations().stream().map(PassResult.Nomination::node).collect(Collectors.toSet());
        return NextDisruption.of(
                cluster,
                disruption,
                new DisruptionMoment(
                        input.now(), 0, pools, cluster.pending(), nominated::contains, cluster.pods()::isUnready));
    }

    /** A pool's nodes differ, so its price is the mean of those that are added, or else of those that it has. The bill adds the costs. */
    private Plan.GroupSize size(NodePool pool, List<NodePoolDecisions.NewClaim> claims) {
        List<StateNode> own = existing.stream().filter(node -> isOf(pool, node)).toList();
        DoubleSummaryStatistics added = claims.stream()
                .map(NodePoolDecisions.NewClaim::machine)
                .filter(machine -> machine.nodePool().equals(pool.name()))
                .mapToDouble(NodePoolDecisions.Machine::hourlyPrice)
                .summaryStatistics();
        OptionalDouble price = added.getCount() > 0
                ? OptionalDouble.of(added.getAverage())
                : own.stream()
                        .flatMapToDouble(node -> cluster.hourlyPrice(node).stream())
                        .average();
        long upcoming = own.stream()
                .filter(node -> !node.isInitialized() && !node.isDeleting())
                .count();
        return new Plan.GroupSize(
                pool.name(),
                own.size(),
                own.size() + (int) added.getCount(),
                0,
                price,
                (int) upcoming,
                OptionalDouble.empty(),
                OptionalDouble.empty());
    }

    static boolean isOf(NodePool pool, StateNode node) {
        return node.claim()
                .filter(claim -> claim.nodePool().equals(pool.name()))
                .isPresent();
    }

    private PlanBill bill(NodePoolDecisions decisions) {
        List<HourlyBill> added = pools.stream()
                .map(pool -> cluster.billOfMachines(decisions.nodeClaims().stream()
                        .map(NodePoolDecisions.NewClaim::machine)
                        .filter(machine -> machine.nodePool().equals(pool.name()))
                        .toList()))
                .toList();
        Optional<NodePoolDecisions.Command> command = decisions.disruption();
        Set<String> going =
                Set.copyOf(command.map(NodePoolDecisions.Command::nodes).orElse(List.of()));
        HourlyBill removable = cluster.billOf(existing.stream()
                        .filter(node -> going.contains(node.name()))
                        .toList())
                .minus(cluster.billOfMachines(
                        command.map(NodePoolDecisions.Command::replacements).orElse(List.of())));
        return new PlanBill(cluster.billOf(existing), added, removable);
    }

    private Plan.PodTotals totals(List<NodePoolDecisions.NewClaim> claims, List<PassResult.Unplaced> unplaced) {
        Plan.PodTotals before = cluster.pods().totals();
        int fitExisting = before.fitExisting() + passes.podsGivenTo(existingNames(StateNode::isInitialized));
        int fitUpcoming = passes.podsGivenTo(existingNames(node -> !node.isInitialized()));
        int pending = fitExisting
                + fitUpcoming
                + claims.stream().mapToInt(NodePoolDecisions.NewClaim::podCount).sum()
                + unplaced.stream().mapToInt(some -> some.pods().count()).sum();
        return new Plan.PodTotals(before.total(), pending, fitExisting, before.requests(), fitUpcoming);
    }

    private Set<String> existingNames(Predicate<StateNode> filter) {
        return existing.stream().filter(filter).map(StateNode::name).collect(Collectors.toSet());
    }

    private static List<Unschedulable> unschedulable(List<PassResult.Unplaced> unplaced) {
        Map<Ref, Unschedulable> byWorkload = new LinkedHashMap<>();
        for (PassResult.Unplaced some : unplaced) {
            Ref workload = some.pods().batch().workload();
            byWorkload.merge(
                    workload,
                    new Unschedulable(workload, some.pods().count(), some.reasons()),
                    (known, more) -> new Unschedulable(workload, known.pods() + more.pods(), known.reasons()));
        }
        return byWorkload.values().stream()
                .sorted(Comparator.comparing(pods -> pods.workload().toString()))
                .toList();
    }
}
