package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.PoolAutoscaler;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.packing.Packer;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.run.Controllers;
import dev.bellows.simulator.run.ObservedSimulation;
import dev.bellows.simulator.run.Plans;
import dev.bellows.simulator.run.PoolSide;
import dev.bellows.simulator.run.Simulator;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Packs the pods of a cluster's pools, and runs the cluster once without each of the pools' constraints. */
public final class PoolOptimizer {
    private static final double SHARE_OF_PACKING = 0.4;
    private static final int BATCH = 8;

    /** The cluster with all its constraints, and the {@link NodePoolCosts#runBound} for the pods that it runs. */
    private record Today(Finalist setup, OptionalDouble runBound) {}

    private final OptimizationProblem problem;
    private final ControllerSpecs specs;
    private final PoolSide side;
    private final Strategy expanders;

    private PoolOptimizer(OptimizationProblem problem, ControllerSpecs specs, PoolSide side) {
        this.problem = problem;
        this.specs = specs;
        this.side = side;
        expanders = problem.chains().apply(problem.settings().get(Flag.EXPANDER));
    }

    /** Absent for a cluster without pools. */
    public static Optional<PoolOptimizer> of(OptimizationProblem problem, ControllerSpecs specs) {
        return PoolSide.of(problem.cluster(), specs).map(side -> new PoolOptimizer(problem, specs, side));
    }

    /**
     * The same arguments give the same answer on any number of cores.
     *
     * @param filter narrows the offerings of the packing
     */
    public NodePoolCosts optimize(UnaryOperator<List<NodeGroup>> filter, int effort, DoubleConsumer shareDone) {
        PoolAutoscaler autoscaler = side.autoscaler();
        Cluster left = side.leftByOthers(request(problem.admitted(), specs));
        Set<String> own = autoscaler.ownNodes(specs);
        Cluster fresh = FreshStart.of(
                left,
                left.nodes().stream()
                        .map(Node::name)
                        .filter(name -> !own.contains(name))
                        .collect(Collectors.toSet()));
        List<NodeGroup> offerings = filter.apply(
                PoolCandidates.of(autoscaler.sourcesIn(new LiveCluster(fresh, problem.settings()), specs)));
        List<NodeGroup> candidates = PoolCandidates.undominated(offerings, fresh);
        Object progressLock = new Object();
        Cluster packed = fresh.toBuilder().nodeGroups(candidates).build();
        Packing packing = Packer.pack(
                packed,

                // The cut-off is the Cluster Autoscaler's. Pools launch nodes for a pod of any priority.
                problem.settings().with(Flag.EXPENDABLE_PODS_PRIORITY_CUTOFF, Integer.toString(Integer.MIN_VALUE)),
                Optional.empty(),
                effort,
                problem.seed(),
                share -> {
                    synchronized (progressLock) {
                        shareDone.accept(share * SHARE_OF_PACKING);
                    }
                });
        Today measured = measureToday(filter);
        Finalist today = measured.setup();

        return new NodePoolCosts(
                autoscaler.name(),
                Plans.plan(request(problem.standing(), specs)).cost().hourlyBefore(),
                today.toSetup(today),
                problem.timeline().map(Timeline::duration),
                SpareRoomBound.lowered(packing, packed, problem.settings(), problem.seed()),
                measured.runBound(),
                candidates,
                offerings.size(),
                constraints(today, share -> shareDone.accept(SHARE_OF_PACKING + share * (1 - SHARE_OF_PACKING))),
                Diagnostic.concat(today.first().warnings(), packing.diagnostics()));
    }

    private Today measureToday(UnaryOperator<List<NodeGroup>> filter) {
        if (problem.timeline().isEmpty() || !problem.cluster().nodeGroups().isEmpty()) {
            return new Today(run(specs), OptionalDouble.empty());
        }
        Timeline timeline = problem.timeline().get();
        List<RunningPodMeter> meters = new ArrayList<>();
        Simulation run = ObservedSimulation.run(
                Controllers.beforeSimulation(problem.cluster(), specs),
                problem.settings(),
                expanders,
                timeline.toBuilder().controllers(specs).build(),
                problem.seed(),
                plane -> {
                    meters.add(new RunningPodMeter(plane, timeline.duration()));
                    return meters.get(0);
                });
        PoolRunBound bound = new PoolRunBound(problem);
        List<NodeSource> sources = side.autoscaler()
                .sourcesThroughRun(new LiveCluster(FreshStart.of(problem.cluster()), problem.settings()), specs);
        double least = bound.of(
                run,
                meters.get(0).close(),
                filter.apply(PoolCandidates.of(
                        sources.stream().map(bound::atLowestPrice).toList())));
        return new Today(finalist(RunOutcome.of(List.of(), run)), OptionalDouble.of(least));
    }

    /** The problem for the node groups beside the pools: a plan's leaves out the pending pods that are the pools' to place. */
    public OptimizationProblem ofNodeGroups() {
        if (problem.timeline().isPresent()) {
            return problem;
        }
        Set<Ref> theirs = side.servedByItAlone(request(problem.standing(), specs));
        return new OptimizationProblem(
                withoutPending(problem.cluster(), theirs),
                withoutPending(problem.standing(), theirs),
                withoutPending(problem.admitted(), theirs),
                problem.candidates(),
                problem.settings(),
                problem.chains(),
                problem.timeline(),
                problem.timing(),
                problem.seed());
    }

    private static Cluster withoutPending(Cluster cluster, Set<Ref> workloads) {

        List<Pod> pods = cluster.pods().stream()
                .filter(pod -> pod.node().isPresent() || !workloads.contains(pod.workloadOrSelf()))
                .toList();
        Map<Ref, Integer> running = pods.stream()
                .filter(pod -> pod.deleted().isEmpty())
                .collect(Collectors.toMap(Pod::workloadOrSelf, pod -> 1, Integer::sum));
        return cluster.toBuilder()
                .pods(pods)
                .workloads(cluster.workloads().stream()
                        .map(workload -> workloads.contains(workload.ref())
                                ? workload.withReplicas(
                                        Math.min(workload.replicas(), running.getOrDefault(workload.ref(), 0)))
                                : workload)
                        .toList())
                .build();
    }

    private List<NodePoolCosts.Constraint> constraints(Finalist today, DoubleConsumer shareDone) {
        List<PoolAutoscaler.Relaxation> all = side.autoscaler().relaxations(specs);
        List<NodePoolCosts.Constraint> found = new ArrayList<>();
        for (int from = 0; from < all.size(); from += BATCH) {
            found.addAll(all.subList(from, Math.min(all.size(), from + BATCH)).parallelStream()
                    .map(relaxation -> lift(relaxation, today))
                    .toList());
            shareDone.accept((double) found.size() / all.size());
        }
        shareDone.accept(1);
        found.sort(Comparator.comparingDouble(
                constraint -> -constraint.hourlySaving().orElse(0)));
        return found;
    }

    private NodePoolCosts.Constraint lift(PoolAutoscaler.Relaxation relaxation, Finalist today) {
        Finalist lifted = run(relaxation.specs());
        // The same prices summed in another order differ in the last digits, and must tie.
        double saving = Math.rint((today.first().cost() - lifted.first().cost()) * 1e7) / 1e7 + 0.0;
        return new NodePoolCosts.Constraint(
                relaxation.pool(),
                relaxation.kind(),
                relaxation.constraint(),
                relaxation.risk(),
                relaxation.settings(),
                lifted.toSetup(today),
                Double.isFinite(saving) ? OptionalDouble.of(saving) : OptionalDouble.empty());
    }

    private Finalist run(ControllerSpecs tried) {
        return finalist(
                problem.timeline().map(timeline -> simulate(timeline, tried)).orElseGet(() -> settle(tried)));
    }

    private Finalist finalist(RunOutcome outcome) {
        return new Finalist(
                new SetupEvaluator.RunRequest(List.of(), List.of(), problem.seed(), Map.of(), true), outcome);
    }

    private RunOutcome simulate(Timeline timeline, ControllerSpecs tried) {
        return RunOutcome.of(
                List.of(),
                Simulator.simulate(
                        Controllers.beforeSimulation(problem.cluster(), tried),
                        problem.settings(),
                        expanders,
                        timeline.toBuilder().controllers(tried).build(),
                        problem.seed(),
                        seconds -> {}));
    }

    private RunOutcome settle(ControllerSpecs tried) {
        SettledCluster settled = Plans.settle(request(
                Controllers.beforePlan(problem.cluster(), tried, problem.settings())
                        .cluster(),
                tried));
        return new RunOutcome(
                List.of(),
                settled.hourlyCost().orElse(Double.POSITIVE_INFINITY),
                settled.monthlyCost(),
                RunOutcome.byWorkload(settled.plan().unschedulable()),
                0,
                Map.of(),
                0,
                settled.evictions(),
                settled.nodeGroups(),
                0,
                settled.plan().diagnostics());
    }

    private PlanRequest request(Cluster cluster, ControllerSpecs tried) {
        return new PlanRequest(cluster, problem.settings(), expanders, tried, problem.seed(), Optional.empty());
    }
}
