package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Tries the neighbours of the best setups so far, a few at a time, until its work is used up. */
final class LocalSearch {
    /** Fixed, so that what is tried does not depend on the number of cores. */
    private static final int MAX_BATCH = 16;

    private static final int MIN_BATCH = 4;
    private static final int BATCHES_WANTED = 12;

    /** A setup, as indexes into the shortlist, in rising order, and an index into the list of chains. */
    record SetupChoice(List<Integer> machines, int chain) {}

    /** A setup, those of its machines that got a node, and how it did on the first seed. */
    record TriedSetup(
            SetupChoice choice,
            List<Integer> used,
            List<NodeGroup> groups,
            List<String> chain,
            RunOutcome outcome,
            SetupRank rank) {}

    private final SetupEvaluator evaluator;
    private final MachineShortlist shortlist;
    private final List<List<String>> chains;
    private final RunOutcome today;
    private final long seed;
    private final int maxGroups;
    private final Set<SetupChoice> seen = new HashSet<>();
    private final Set<SetupChoice> exhausted = new HashSet<>();
    private final Set<Integer> failedChains = new HashSet<>();
    private final List<TriedSetup> tried = new ArrayList<>();
    private long work;

    /** The first of the chains is today's. */
    LocalSearch(
            SetupEvaluator evaluator,
            MachineShortlist shortlist,
            List<List<String>> chains,
            RunOutcome today,
            long seed,
            int maxGroups) {
        this.evaluator = evaluator;
        this.shortlist = shortlist;
        this.chains = chains;
        this.today = today;
        this.seed = seed;
        this.maxGroups = maxGroups;
    }

    /** Tries as much as the work allows, but at least {@code minSetups} setups, and gives those that came out differently, best first. */
    List<TriedSetup> run(long budget, int minSetups, DoubleConsumer shareDone) {
        Set<SetupChoice> starts = new LinkedHashSet<>();
        for (int chain = 0; chain < chains.size(); chain++) {
            starts.add(choice(shortlist.ofPacking(maxGroups), chain));
        }
        if (shortlist.size() > maxGroups && (today.work() + evaluator.sizingWork()) * chains.size() < budget / 2) {
            starts.addAll(preferredByEachChain());
        }
        starts.add(choice(shortlist.cover(maxGroups), 0));
        IntStream.range(0, Math.min(3, shortlist.size())).forEach(one -> starts.add(choice(List.of(one), 0)));
        long unavoidablyPending = shortlist.podsFittingNone(shortlist.cover(maxGroups));
        List<SetupChoice> batch = starts.stream()
                .filter(start -> shortlist.podsFittingNone(start.machines()) <= unavoidablyPending)
                .toList();
        while (!batch.isEmpty()) {
            evaluate(batch);
            double share = Math.min((double) work / (double) budget, (double) seen.size() / minSetups);
            shareDone.accept(Math.min(1, share));
            long size = budget / BATCHES_WANTED / meanWork() / 2 * 2;
            batch = share >= 1 ? List.of() : next((int) Math.max(MIN_BATCH, Math.min(MAX_BATCH, size)));
        }
        Set<List<?>> results = new HashSet<>();
        return tried.stream()
                .filter(one -> results.add(List.of(one.used(), one.rank())))
                .toList();
    }

    int setupsTried() {
        return tried.size();
    }

    long meanWork() {
        return Math.max(1, work / Math.max(1, tried.size()));
    }

    private void evaluate(List<SetupChoice> batch) {
        seen.addAll(batch);
        List<SetupEvaluator.RunRequest> cases = batch.stream()
                .map(choice -> new SetupEvaluator.RunRequest(groups(choice), chains.get(choice.chain()), seed))
                .toList();
        List<SetupEvaluator.Evaluation> evaluations = evaluator.evaluate(cases);
        for (int i = 0; i < batch.size(); i++) {
            SetupChoice choice = batch.get(i);
            // Such as price, where there are no pod rates.
            if (evaluations.get(i).failure() instanceof ExpanderException && choice.chain() > 0) {
                failedChains.add(choice.chain());
                continue;
            }
            RunOutcome outcome = evaluations.get(i).orThrow();
            SetupEvaluator.RunRequest run = cases.get(i);
            work += outcome.work();
            tried.add(new TriedSetup(
                    choice,
                    used(choice.machines(), outcome).stream().sorted().toList(),
                    run.groups(),
                    run.chain(),
                    outcome,
                    SetupRank.of(List.of(outcome), List.of(today), evaluator.lostZones(run.groups()))));
        }
        tried.sort(Comparator.comparing(TriedSetup::rank, SetupRank.ORDER)
                .thenComparingInt(one -> one.choice().machines().size())
                .thenComparingInt(one -> one.choice().chain()));
    }

    private List<NodeGroup> groups(SetupChoice choice) {
        return choice.machines().stream()
                .flatMap(machine -> shortlist.get(machine).groups().stream())
                .toList();
    }

    /** The machines that got a node, the most paid for first. */
    private List<Integer> used(List<Integer> machines, RunOutcome outcome) {
        ToDoubleFunction<Integer> spent = machine -> shortlist.get(machine).groups().stream()
                .mapToDouble(group -> outcome.nodes().getOrDefault(group.name(), 0)
                        * Math.max(Double.MIN_NORMAL, group.hourlyPrice().orElse(0)))
                .sum();
        List<Integer> used = machines.stream()
                .filter(machine -> spent.applyAsDouble(machine) > 0)
                .sorted(Comparator.comparingDouble(spent).reversed())
                .toList();
        return used.isEmpty() ? machines.subList(0, 1) : used;
    }

    /** What each chain takes most of when it is offered the whole shortlist. */
    private List<SetupChoice> preferredByEachChain() {
        SetupChoice all =
                new SetupChoice(IntStream.range(0, shortlist.size()).boxed().toList(), 0);
        List<SetupEvaluator.Evaluation> evaluations = evaluator.evaluate(chains.stream()
                .map(chain -> new SetupEvaluator.RunRequest(groups(all), chain, seed))
                .toList());
        List<SetupChoice> choices = new ArrayList<>();
        for (int chain = 0; chain < chains.size(); chain++) {
            RunOutcome outcome = evaluations.get(chain).outcome();
            if (outcome != null) {
                work += outcome.work();
                choices.add(choice(
                        used(all.machines(), outcome).stream().limit(maxGroups).toList(), chain));
            }
        }
        return choices;
    }

    /** Half from around the best setup, and the rest from around those after it. */
    private List<SetupChoice> next(int size) {
        TriedSetup best = tried.get(0);
        long unavoidablyPending = Math.max(
                shortlist.podsFittingNone(best.choice().machines()),
                best.outcome().unschedulable());
        // Groups that stay empty make many setups of one, so the search goes on from that one.
        List<SetupChoice> origins = tried.stream()
                .map(one -> new SetupChoice(one.used(), one.choice().chain()))
                .distinct()
                .toList();
        Set<SetupChoice> batch = new LinkedHashSet<>();
        for (SetupChoice from : origins) {
            if (batch.size() < size && !exhausted.contains(from)) {
                int share = Math.min(size - batch.size(), batch.isEmpty() ? size / 2 : size / 4);
                List<SetupChoice> untried = neighbours(from.machines(), from.chain()).stream()
                        .distinct()
                        .filter(choice -> !seen.contains(choice)
                                && !batch.contains(choice)
                                && !failedChains.contains(choice.chain()))
                        .filter(choice -> shortlist.podsFittingNone(choice.machines()) <= unavoidablyPending)
                        .limit(share)
                        .toList();
                batch.addAll(untried);
                if (untried.size() < share) {
                    exhausted.add(from);
                }
            }
        }
        return List.copyOf(batch);
    }

    /** Another chain, a machine less, and then a machine more or in another's place, the least tried machines first. */
    private List<SetupChoice> neighbours(List<Integer> machines, int chain) {
        List<SetupChoice> neighbours = new ArrayList<>();
        for (int other = 0; other < chains.size(); other++) {
            neighbours.add(choice(machines, other));
        }
        List<List<Integer>> kept = new ArrayList<>();
        if (machines.size() < maxGroups) {
            kept.add(machines);
        }
        for (int at = machines.size() - 1; at >= 0; at--) {
            List<Integer> fewer = new ArrayList<>(machines);
            fewer.remove(at);
            kept.add(fewer);
            if (!fewer.isEmpty()) {
                neighbours.add(choice(fewer, chain));
            }
        }
        int[] uses = new int[shortlist.size()];
        tried.forEach(one -> one.choice().machines().forEach(machine -> uses[machine]++));
        List<Integer> others = IntStream.range(0, uses.length)
                .boxed()
                .filter(one -> !machines.contains(one))
                .sorted(Comparator.comparingInt(one -> (uses[one] + 1) * (one + maxGroups)))
                .toList();
        for (int turn = 0; turn < kept.size(); turn++) {
            for (int place = 0; place < others.size(); place++) {
                List<Integer> more =
                        new ArrayList<>(kept.get(machines.size() < maxGroups ? turn : (turn + place) % kept.size()));
                more.add(others.get(place));
                neighbours.add(choice(more, chain));
            }
        }
        return neighbours;
    }

    /** With one group there is nothing to choose, so today's chain stays. */
    private SetupChoice choice(List<Integer> machines, int chain) {
        boolean alone =
                machines.size() == 1 && shortlist.get(machines.get(0)).groups().size() == 1;
        return new SetupChoice(machines.stream().sorted().toList(), alone ? 0 : chain);
    }
}
