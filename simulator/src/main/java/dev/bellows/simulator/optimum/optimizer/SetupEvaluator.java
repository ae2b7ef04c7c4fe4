package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.plan.PlanWarning;
import dev.bellows.simulator.controllers.clusterautoscaler.plan.Planner;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.run.ObservedSimulation;
import dev.bellows.simulator.run.Simulator;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans or simulates setups under the same demand: today's as it stands, and the others in the place of its groups. */
final class SetupEvaluator {
    /**
     * One run to make.
     *
     * @param scaleDown the flags that differ from today's, by name
     * @param todaysGroups whether the groups are today's, with the nodes that they have
     */
    record RunRequest(
            List<NodeGroup> groups,
            List<String> chain,
            long seed,
            Map<String, String> scaleDown,
            boolean todaysGroups) {
        RunRequest(List<NodeGroup> groups, List<String> chain, long seed) {
            this(groups, chain, seed, Map.of(), false);
        }

        RunRequest withSeed(long value) {
            return new RunRequest(groups, chain, value, scaleDown, todaysGroups);
        }

        RunRequest withChain(List<String> value) {
            return new RunRequest(groups, value, seed, scaleDown, todaysGroups);
        }

        RunRequest withScaleDown(Map<String, String> value) {
            return new RunRequest(groups, chain, seed, value, todaysGroups);
        }

        /** Today's settings with this run's scale-down flags. */
        AutoscalerSettings over(AutoscalerSettings today) {
            AutoscalerSettings settings = today;
            for (Map.Entry<String, String> flag : scaleDown.entrySet()) {
                settings = settings.with(Flag.named(flag.getKey()).orElseThrow(), flag.getValue());
            }
            return settings;
        }
    }

    /** A run's outcome, or else why there is none. */
    record Evaluation(
            @Nullable RunOutcome outcome, @Nullable RuntimeException failure) {
        RunOutcome orThrow() {
            if (outcome == null) {
                throw Objects.requireNonNull(failure);
            }
            return outcome;
        }
    }

    private final OptimizationProblem problem;
    private final PodNeeds needs;
    private final Cluster emptyCluster;
    private final Optional<Timeline> timeline;
    private final Set<String> existingGroups;
    private final SetupPriceEvents priceEvents;
    private final SetupSizer sizer;
    private final Baseline baseline;
    private final Map<List<String>, Strategy> strategies = new HashMap<>();

    SetupEvaluator(OptimizationProblem problem, PodNeeds needs, List<Node> todaysNodes) {
        this.problem = problem;
        this.needs = needs;
        existingGroups = problem.existingGroupNames();
        emptyCluster = FreshStart.of(problem.timeline().isPresent() ? problem.cluster() : problem.admitted());
        timeline = problem.timeline()
                .map(given -> given.toBuilder()
                        .events(given.events().stream()
                                .filter(event -> !namesGroup(event) && !(event instanceof Event.Price))
                                .toList())
                        .build());
        priceEvents = new SetupPriceEvents(problem);
        sizer = new SetupSizer(problem, needs, todaysNodes);
        baseline = measureToday();
    }

    /** What it takes to size a setup, beside running it; nothing where the input has no nodes. */
    long sizingWork() {
        return problem.measuresStandingNodes() ? sizer.leastWork() : 0;
    }

    Baseline baseline() {
        return baseline;
    }

    RunRequest requestOfToday(long seed) {
        List<String> chain = problem.settings().get(Flag.EXPANDER);
        strategies.computeIfAbsent(chain, problem.chains());
        return new RunRequest(problem.cluster().nodeGroups(), chain, seed, Map.of(), true);
    }

    private Baseline measureToday() {
        RunRequest request = requestOfToday(problem.seed());
        if (!problem.measuresStandingNodes()) {
            return new Baseline(runFromNothing(request), OptionalDouble.empty(), OptionalDouble.empty(), 0);
        }
        SettledCluster settled = Planner.settle(
                problem.standing(), problem.settings(), strategyOf(request), request.seed(), problem.timing());
        int removed = settled.removedNodes().size();
        if (timeline.isEmpty()) {
            return new Baseline(
                    RunOutcome.of(request.groups(), settled.plan()),
                    settled.hourlyCost(),
                    settled.monthlyCost(),
                    removed);
        }
        RunOutcome outcome = simulate(problem.cluster(), request);
        RunOutcome drained = removed == 0
                ? outcome
                : simulate(without(problem.cluster(), Set.copyOf(settled.removedNodes())), request);
        RunOutcome least = drained.cost() < outcome.cost() ? drained : outcome;
        return new Baseline(
                outcome,
                Double.isFinite(least.cost()) ? OptionalDouble.of(least.cost()) : OptionalDouble.empty(),
                least.monthlyCost(),
                removed);
    }

    /** The cluster once these nodes have been drained. */
    private static Cluster without(Cluster cluster, Set<String> removed) {
        Map<String, Long> lost = cluster.nodes().stream()
                .filter(node -> removed.contains(node.name()))
                .flatMap(node -> node.group().stream())
                .collect(Collectors.groupingBy(group -> group, Collectors.counting()));
        Predicate<Pod> evicted = pod -> pod.node().filter(removed::contains).isPresent();
        return cluster.toBuilder()
                .nodeGroups(cluster.nodeGroups().stream()
                        .map(group -> group.toBuilder()
                                .size((int) Math.max(0, group.size() - lost.getOrDefault(group.name(), 0L)))
                                .build())
                        .toList())
                .nodes(cluster.nodes().stream()
                        .filter(node -> !removed.contains(node.name()))
                        .toList())
                .pods(cluster.pods().stream()
                        .filter(evicted.negate()
                                .or(pod -> pod.shape().role() == PodShape.Role.ORDINARY
                                        && pod.deleted().isEmpty()))
                        .map(pod ->
                                evicted.test(pod) ? pod.toBuilder().node(null).build() : pod)
                        .toList())
                .build();
    }

    private RunOutcome runOnTodaysGroups(RunRequest request) {
        if (!problem.measuresStandingNodes()) {
            return runFromNothing(request);
        }
        return timeline.isPresent()
                ? simulate(problem.cluster(), request)
                : RunOutcome.of(
                        request.groups(),
                        Planner.plan(
                                problem.standing(),
                                problem.settings().with(Flag.SCALE_DOWN_ENABLED, "false"),
                                strategyOf(request),
                                request.seed()));
    }

    /** A setup would dodge such an event just by having other groups, so none is judged on them. */
    static boolean namesGroup(Event event) {
        return event instanceof Event.OutOfCapacity || event instanceof Event.Interrupt;
    }

    /** The groups with the nodes that they start with. */
    private List<NodeGroup> withInitialSizes(List<NodeGroup> groups) {
        int minNodes = problem.settings().get(Flag.SCALE_UP_FROM_ZERO) ? 0 : 1;
        Map<String, Integer> sizes = new HashMap<>();
        Set<String> coveredZones = new HashSet<>();
        List<NodeGroup> cheapestFirst = groups.stream()
                .filter(group -> group.exists() && group.maxSize() > 0)
                .sorted(Comparator.comparing((NodeGroup group) -> group.minSize() == 0)
                        .thenComparingDouble(group -> group.hourlyPrice().orElse(Double.MAX_VALUE)))
                .toList();
        for (NodeGroup group : cheapestFirst) {
            int size = Math.max(minNodes, group.minSize());
            // A zone without a node is no spread domain, so from nothing all pods would go to one zone.
            if (needs.spreadsOverZones() && !coveredZones.containsAll(group.zones())) {
                size = Math.min(group.maxSize(), Math.max(size, group.zones().size()));
                coveredZones.addAll(group.zones());
            }
            sizes.put(group.name(), size);
        }
        return groups.stream()
                .map(group -> FreshStart.withoutNodes(group).toBuilder()
                        .size(sizes.getOrDefault(group.name(), 0))
                        .build())
                .toList();
    }

    int lostZones(List<NodeGroup> groups) {
        if (!needs.heedsZones()) {
            return 0;
        }
        Set<String> zones = new HashSet<>();
        problem.cluster().nodeGroups().forEach(group -> zones.addAll(group.zones()));
        groups.forEach(group -> group.zones().forEach(zones::remove));
        return zones.size();
    }

    /** Makes the runs on all cores. The results are in the order of the requests. */
    List<Evaluation> evaluate(List<RunRequest> cases) {
        cases.forEach(request -> strategies.computeIfAbsent(request.chain(), problem.chains()));
        return cases.parallelStream().map(this::tryRun).toList();
    }

    /** A failure is handed back as it is: the pool would wrap it, and which came first would be left to chance. */
    private Evaluation tryRun(RunRequest request) {
        try {
            return new Evaluation(run(request), null);
        } catch (RuntimeException e) {
            return new Evaluation(null, e);
        }
    }

    /** What a plan of a setup that has been evaluated says of a burst. The search itself does not ask. */
    List<Diagnostic> burstWarning(RunRequest request) {
        return timeline.isPresent() || problem.measuresStandingNodes()
                ? List.of()
                : plan(request, problem.timing()).diagnostics().stream()
                        .filter(PlanWarning.BURST_SERVED_IN_PARTS::describes)
                        .toList();
    }

    private Cluster clusterOf(RunRequest request) {
        return emptyCluster.toBuilder()
                .nodeGroups(withInitialSizes(request.groups()))
                .build();
    }

    private Strategy strategyOf(RunRequest request) {
        return Objects.requireNonNull(strategies.get(request.chain()));
    }

    private Plan plan(RunRequest request, Timing timing) {
        // What counts is the cluster once it has settled, when its new nodes have shown their attach limits.
        return Planner.plan(
                clusterOf(request),
                problem.settings().with(Flag.ENABLE_CSI_NODE_AWARE_SCHEDULING, "true"),
                strategyOf(request),
                request.seed(),
                timing);
    }

    private RunOutcome run(RunRequest request) {
        if (request.todaysGroups()) {
            RunOutcome outcome = runOnTodaysGroups(request);
            boolean isToday = request.scaleDown().isEmpty()
                    && request.chain().equals(problem.settings().get(Flag.EXPANDER));
            return isToday || !problem.measuresStandingNodes() ? outcome : outcome.against(baseline.outcome());
        }
        if (problem.measuresStandingNodes()) {
            return runSized(request).against(baseline.outcome());
        }
        RunOutcome plain = runFromNothing(request);
        if (timeline.isPresent() || plain.unschedulable() == 0) {
            return plain;
        }
        // An empty group's template may refuse pods that its nodes would run.
        RunOutcome sized = runSized(request);
        return sized.unschedulable() < plain.unschedulable()
                ? sized.plus(plain.work(), 0)
                : plain.plus(sized.work(), 0);
    }

    private RunOutcome runFromNothing(RunRequest request) {
        return timeline.isEmpty()
                ? RunOutcome.of(withInitialSizes(request.groups()), plan(request, Timing.INSTANT))
                : simulate(clusterOf(request), request);
    }

    private RunOutcome runSized(RunRequest request) {
        SetupSizer.Sized sized = sizer.size(
                withInitialSizes(request.groups()),
                request.chain(),
                strategyOf(request),
                request.seed(),
                baseline.outcome().stuck());
        return timeline.isEmpty()
                ? RunOutcome.of(sized.groups(), sized.plan())
                        .plus(sized.work() - RunOutcome.workOf(sized.plan()), sized.podsAtRisk())
                : simulate(emptyCluster.toBuilder().nodeGroups(sized.groups()).build(), request)
                        .plus(sized.work(), sized.podsAtRisk());
    }

    /** Where the setup's plan on the first seed puts the pods. */
    List<Planner.Placed> place(Finalist setup) {
        AutoscalerSettings settings = problem.settings().with(Flag.SCALE_DOWN_ENABLED, "false");
        return Planner.place(
                startOf(setup, problem.standing()),
                setup.request().todaysGroups()
                        ? settings
                        : settings.with(Flag.ENABLE_CSI_NODE_AWARE_SCHEDULING, "true"),
                strategyOf(setup.request()),
                problem.seed());
    }

    /** The setup's simulation on the first seed, once more. */
    Simulation observe(Finalist setup, Function<ControlPlane, RunObserver> observer) {
        RunRequest request = setup.request();
        return ObservedSimulation.run(
                startOf(setup, problem.cluster()),
                request.over(problem.settings()),
                strategyOf(request),
                timelineOf(request),
                request.seed(),
                observer);
    }

    private Cluster startOf(Finalist setup, Cluster standing) {
        return setup.request().todaysGroups() && problem.measuresStandingNodes()
                ? standing
                : emptyCluster.toBuilder().nodeGroups(setup.first().groups()).build();
    }

    private RunOutcome simulate(Cluster start, RunRequest request) {
        return RunOutcome.of(
                start.nodeGroups(),
                Simulator.simulate(
                        start,
                        request.over(problem.settings()),
                        strategyOf(request),
                        timelineOf(request),
                        request.seed(),
                        seconds -> {}));
    }

    private Timeline timelineOf(RunRequest request) {
        Timeline stated = timeline.orElseThrow();
        Map<String, Double> rates = new TreeMap<>();
        List<Event> events = new ArrayList<>(stated.events());
        for (NodeGroup group : request.groups()) {
            events.addAll(priceEvents.of(group));
            double rate = existingGroups.contains(group.name())
                    ? stated.interruptionsPerHour().getOrDefault(group.name(), 0.0)
                    : problem.interruptionsOf(group);
            if (rate > 0) {
                rates.put(group.name(), rate);
            }
        }
        return stated.toBuilder().events(events).interruptionsPerHour(rates).build();
    }
}
