package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.packing.Packer;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds a packing, and from it a recommendation. The same arguments give the same answers on any number of cores. */
public final class Optimizer {
    /** In the units of {@link RunOutcome#work}, for each step of effort. */
    private static final long WORK_FOR_PLANS = 1_000_000;

    private static final long WORK_FOR_SIMULATIONS = 2_000_000;
    /** The same prices summed in another order differ by less. */
    private static final double ROUNDING = 1e-7;

    private static final int USUAL_MAX_GROUPS = 3;
    /** Beyond this many, neither the limit on groups nor the shortlist grows by itself. */
    private static final int MANY_GROUPS = 30;

    private static final int MAX_OVERRUN = 2;
    private static final int MAX_FINALISTS = 4;
    private static final int MAX_SEEDS = 5;
    private static final int MIN_SEEDS = 3;
    private static final double SHARE_OF_LOCAL_SEARCH = 0.75;
    /** For each step of effort. */
    private static final int SCALE_DOWN_RUNS = 5;

    private final OptimizationProblem problem;
    private final List<String> unpricedKeptNodes;
    private final PodNeeds needs;
    private final int effort;

    /** {@code needs} are those of the problem's admitted cluster and its timeline. */
    public Optimizer(OptimizationProblem problem, PodNeeds needs, int effort) {
        this.problem = problem.withUnpricedKeptNodesFree();
        unpricedKeptNodes = problem.unpricedKeptNodes();
        this.needs = needs;
        this.effort = effort;
    }

    /** The cheapest nodes among the candidates. */
    public Packing pack(DoubleConsumer shareDone) {
        Cluster cluster = problem.admitted();
        boolean own = problem.candidates()
                .equals(cluster.nodeGroups().stream()
                        .filter(group -> group.hourlyPrice().isPresent())
                        .toList());
        if (!own || !FreshStart.impliedDaemonSets(cluster).isEmpty()) {
            cluster = FreshStart.of(cluster).toBuilder()
                    .nodeGroups(problem.candidates().stream()
                            .map(FreshStart::withoutNodes)
                            .toList())
                    .build();
        }
        return Packer.pack(
                cluster,
                problem.settings(),
                own ? Optional.of(problem.chains().apply(problem.settings().get(Flag.EXPANDER))) : Optional.empty(),
                effort,
                problem.seed(),
                shareDone);
    }

    /**
     * The best setup of at most so many machines, starting from those of the packing.
     *
     * @param statedMaxGroups unless stated, {@link #USUAL_MAX_GROUPS} or as many as it takes to have one for every pod
     * @param todayRuledOut whether other machines than today's were asked for, so that the answer may be dearer
     */
    public Recommendation recommend(
            Packing packing,
            OptionalInt statedMaxGroups,
            boolean todayRuledOut,
            AutoscalerChoices choices,
            DoubleConsumer shareDone) {
        MachineShortlist shortlist = shortlist(packing, statedMaxGroups.orElse(USUAL_MAX_GROUPS));
        int maxGroups = statedMaxGroups.orElseGet(
                () -> Math.max(USUAL_MAX_GROUPS, shortlist.cover(MANY_GROUPS).size()));
        Collection<LiveNode> todaysNodes = todaysNodes();
        SetupEvaluator evaluator = new SetupEvaluator(
                problem, needs, todaysNodes.stream().map(LiveNode::node).toList());
        Finalist today = new Finalist(
                evaluator.requestOfToday(problem.seed()), evaluator.baseline().outcome());

        List<List<String>> chains = Stream.concat(
                        Stream.of(today.request().chain()),
                        choices.expanders().stream().map(List::of))
                .distinct()
                .toList();
        boolean tunes = problem.timeline().isPresent()
                && ScaleDownSearch.hasFlags(choices)
                && problem.settings().get(Flag.SCALE_DOWN_ENABLED);
        double searched = tunes ? SHARE_OF_LOCAL_SEARCH / 2 : SHARE_OF_LOCAL_SEARCH;
        long budget = effort * (problem.timeline().isPresent() ? WORK_FOR_SIMULATIONS : WORK_FOR_PLANS);
        LocalSearch localSearch =
                new LocalSearch(evaluator, shortlist, chains, today.first(), problem.seed(), maxGroups);
        List<Finalist> tried = localSearch
                .run(
                        (long) (budget * SHARE_OF_LOCAL_SEARCH),
                        minSetups(budget, evaluator),
                        share -> shareDone.accept(share * searched))
                .stream()
                .map(one -> new Finalist(
                        new SetupEvaluator.RunRequest(one.groups(), one.chain(), problem.seed()), one.outcome()))
                .toList();

        boolean mayStay = mayStay(maxGroups, todayRuledOut);
        // A setup that leaves pods stuck has no evictions or waiting to go by.
        boolean todayIsStandard = hasToday()
                && today.first().unschedulable() <= tried.get(0).first().unschedulable();
        SetupRanking ranking =
                new SetupRanking(evaluator, today, new DisruptionLimit(todayIsStandard ? today : tried.get(0)));
        List<Finalist> tuned = tunes
                ? new ScaleDownSearch(ranking, problem.settings(), chains, choices)
                        .run(
                                Stream.concat(tried.stream(), Stream.of(today).filter(one -> mayStay && hasToday()))
                                        .toList(),
                                SCALE_DOWN_RUNS * effort,
                                share -> shareDone.accept(searched * (1 + share)))
                : List.of();

        long runs = (long) (budget * (1 - SHARE_OF_LOCAL_SEARCH)) / localSearch.meanWork();
        int seeds = runs >= (MAX_FINALISTS + 1L) * (MAX_SEEDS - 1) ? MAX_SEEDS : MIN_SEEDS;
        List<Finalist> finalists = finalists(
                ranking,
                Stream.concat(tried.stream(), tuned.stream()).toList(),
                Math.max(2, Math.min(MAX_FINALISTS, runs / (seeds - 1) - 1)));
        // The cost of a plan of so many pods hardly moves with the seed.
        boolean vast = problem.timeline().isEmpty() && evaluator.sizingWork() > budget;
        runOnMoreSeeds(
                evaluator,
                Stream.concat(
                                finalists.stream(),
                                Stream.of(today, ranking.limit().reference()))
                        .distinct()
                        .toList(),
                vast ? 1 : seeds);
        Recommendation recommendation = choose(
                ranking, mayStay, finalists, maxGroups, localSearch.setupsTried() + tuned.size(), todaysNodes, packing);
        shareDone.accept(1);
        return recommendation;
    }

    private MachineShortlist shortlist(Packing packing, int maxGroups) {
        Set<String> own = problem.existingGroupNames();
        return new MachineShortlist(
                MachineChoice.among(problem.candidates(), own, needs),
                needs,
                packing,
                own,
                Math.max(3 * Math.min(maxGroups, MANY_GROUPS), 10 + effort));
    }

    /** A cluster that runs is not worth rebuilding at a higher cost merely to have fewer groups. */
    private boolean mayStay(int maxGroups, boolean todayRuledOut) {
        List<NodeGroup> groups = problem.cluster().nodeGroups();
        return problem.measuresStandingNodes()
                ? !todayRuledOut
                : problem.candidates().containsAll(groups)
                        && MachineChoice.among(groups, problem.existingGroupNames(), needs)
                                        .size()
                                <= maxGroups;
    }

    private boolean hasToday() {
        return !problem.cluster().nodeGroups().isEmpty() || problem.measuresStandingNodes();
    }

    /** The best few; of simulations also one that other seeds are unlikely to push past the limit, and the cheaper ones. */
    private List<Finalist> finalists(SetupRanking ranking, List<Finalist> setups, long count) {
        List<Finalist> sorted = setups.stream().sorted(ranking.order()).toList();
        List<Finalist> finalists = new ArrayList<>(sorted.stream().limit(count).toList());
        if (problem.timeline().isPresent()) {
            sorted.stream().filter(ranking.limit()::isWellWithin).findFirst().ifPresent(finalists::add);
            finalists.addAll(ranking.cheaperThan(sorted.get(0), sorted));
        }
        return finalists.stream().distinct().toList();
    }

    /** The search may overrun its budget to try a fair number of setups, but not by far for a very large dump. */
    private int minSetups(long budget, SetupEvaluator evaluator) {
        return (int) Math.max(1, Math.min(8 + 2L * effort, MAX_OVERRUN * budget / Math.max(1, evaluator.sizingWork())));
    }

    private Collection<LiveNode> todaysNodes() {
        Cluster nodes = problem.cluster().toBuilder()
                .workloads(List.of())
                .pods(List.of())
                .build();
        return new LiveCluster(nodes, problem.settings()).liveNodes();
    }

    /** The best finalist if it beats today's setup, or if it is safe and today's is ruled out; otherwise today's. */
    private Recommendation choose(
            SetupRanking ranking,
            boolean mayStay,
            List<Finalist> finalists,
            int maxGroups,
            int setupsTried,
            Collection<LiveNode> todaysNodes,
            Packing packing) {
        SetupEvaluator evaluator = ranking.evaluator();
        Baseline baseline = evaluator.baseline();
        Finalist today = ranking.today();

        Finalist best = finalists.stream()
                .min(Comparator.comparing((Finalist one) -> !beats(one, ranking))
                        .thenComparing(ranking.order()))
                .orElseThrow();
        boolean better = beats(best, ranking);
        boolean safe = isSafe(ranking.rank(best), ranking.rank(today));
        boolean nothingToKeep = !hasToday();
        Finalist chosen = better || nothingToKeep || (safe && !mayStay) ? best : today;
        List<Finalist> cheaper = problem.timeline().isPresent() ? ranking.cheaperThan(chosen, finalists) : List.of();

        List<Diagnostic> warnings = warnings(chosen, ranking.rank(chosen));
        if (ranking.limit().reference().equals(today) && ranking.limit().excess(chosen) > 0) {
            warnings.add(OptimizerWarning.OPTIMIZE_DISRUPTS_MORE.of(
                    "the best setup that was found evicts more pods than today's or keeps them waiting longer; allow more"
                            + " groups or candidates, or raise --effort"));
        }
        if (!safe && !nothingToKeep) {
            warnings.add(
                    OptimizerWarning.OPTIMIZE_NO_SAFE_SETUP.of(
                            "no other setup of at most " + maxGroups + (maxGroups == 1 ? " group" : " groups")
                                    + " was found that runs every pod that today's does,"
                                    + " as well and as safely, so today's stays; allow more groups with --max-groups, or more candidates"));
        }
        return new Recommendation(
                chosen.toSetup(today),
                today.toSetup(today),
                better,
                hourlyNow(todaysNodes),
                problem.timeline().map(Timeline::duration),
                setupsTried,
                today.runs().size(),
                Diagnostic.concat(evaluator.burstWarning(chosen.request()), warnings),
                problem.measuresStandingNodes(),
                baseline.hourlySettled(),
                baseline.monthlySettled(),
                baseline.nodesRemoved(),
                cheaper.stream().map(one -> one.toSetup(today)).toList(),
                lowerBound(
                        () -> new SetupBound(problem, needs, evaluator, todaysNodes), packing, chosen, today, cheaper));
    }

    /** Setups run slightly different pods, as they keep some waiting, so the bound is that of the one shown that runs least. */
    private double lowerBound(
            Supplier<SetupBound> bounds, Packing packing, Finalist chosen, Finalist today, List<Finalist> cheaper) {
        if (problem.timeline().isPresent()) {
            boolean todayRunsAll = hasToday()
                    && today.first().unschedulable() <= chosen.first().unschedulable();
            return Stream.concat(cheaper.stream(), todayRunsAll ? Stream.of(chosen, today) : Stream.of(chosen))
                    .distinct()
                    .toList()
                    .parallelStream()
                    // A bound keeps what it has worked out, so each thread needs its own.
                    .mapToDouble(setup -> bounds.get().ofSimulation(setup))
                    .min()
                    .orElseThrow();
        }
        // Today's nodes need not be candidates, and pods may find room outside the groups or stay pending.
        boolean otherPods = chosen.first().unschedulable() > 0 || packing.keptNodes() > 0;
        return otherPods || chosen.equals(today)
                ? Math.min(
                        packing.lowerBound(),
                        HourlyBill.leastFor(
                                problem.cluster().billing(),
                                packing.hourlyKept() + bounds.get().ofPlan(chosen)))
                : packing.lowerBound();
    }

    /** Where nodes run, a setup may not give up a zone or serve worse either; elsewhere that is only a warning. */
    private boolean isSafe(SetupRank rank, SetupRank today) {
        return problem.measuresStandingNodes()
                ? SetupRank.SERVICE.compare(rank, today) <= 0
                : rank.unschedulable() <= today.unschedulable();
    }

    private void runOnMoreSeeds(SetupEvaluator evaluator, List<Finalist> finalists, int seeds) {
        List<SetupEvaluator.RunRequest> cases = new ArrayList<>();
        for (int seedOffset = 1; seedOffset < seeds; seedOffset++) {
            for (Finalist one : finalists) {
                cases.add(one.request().withSeed(problem.seed() + seedOffset));
            }
        }
        List<SetupEvaluator.Evaluation> evaluations = evaluator.evaluate(cases);
        for (int i = 0; i < evaluations.size(); i++) {
            finalists.get(i % finalists.size()).runs().add(evaluations.get(i).orThrow());
        }
    }

    /** The first seed's figures are the ones shown, so a saving must hold there as well as in the mean. */
    private static boolean beats(Finalist one, SetupRanking ranking) {
        Baseline today = ranking.evaluator().baseline();
        SetupRank rank = ranking.rank(one);
        SetupRank todayRank = ranking.rank(ranking.today());
        int service = SetupRank.SERVICE.compare(rank, todayRank);
        return service < 0
                || (service == 0
                        && ranking.limit().excess(one) == 0
                        && rank.cost() < todayRank.cost() - today.savedAnyway()
                        && one.first().cost() < today.outcome().cost() - today.savedAnyway() - ROUNDING);
    }

    private OptionalDouble hourlyNow(Collection<LiveNode> nodes) {
        HourlyBill bill = new HourlyBill(problem.cluster().billing());
        nodes.forEach(node -> node.addTo(bill));
        return bill.atNodePrices().orElse(0) > 0 ? bill.total() : OptionalDouble.empty();
    }

    private List<Diagnostic> warnings(Finalist chosen, SetupRank rank) {
        List<Diagnostic> warnings = new ArrayList<>(chosen.runs().get(0).warnings());
        if (problem.timeline().stream()
                .flatMap(timeline -> timeline.events().stream())
                .anyMatch(SetupEvaluator::namesGroup)) {
            warnings.add(OptimizerWarning.OPTIMIZE_EVENTS_LEFT_OUT.of(
                    "outOfCapacity and interrupt events are left out, also for today's setup: they name groups, so any"
                            + " setup with other groups would escape them"));
        }
        if (!unpricedKeptNodes.isEmpty()) {
            warnings.add(OptimizerWarning.OPTIMIZE_KEPT_NODES_WITHOUT_PRICE.of("of the nodes outside the groups, "
                    + unpricedKeptNodes.size() + " without a price, such as " + unpricedKeptNodes.get(0)
                    + ", are in none of the costs; the saving does not depend on them"));
        }
        if (rank.lostZones() > 0) {
            warnings.add(
                    OptimizerWarning.OPTIMIZE_LOSES_ZONES.of(
                            "the best setup that was found does without some of today's zones; allow more groups or candidates"));
        }
        if (rank.harm() > 0) {
            warnings.add(
                    OptimizerWarning.OPTIMIZE_SERVES_WORSE.of(
                            "the best setup that was found serves its demand clearly worse than today's; allow more groups or candidates"));
        }
        return warnings;
    }
}
