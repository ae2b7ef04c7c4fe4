package dev.bellows.simulator.optimum.packing.solver;

import dev.bellows.simulator.engine.chance.Chance;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Runs several independent chains of search, on all cores, and takes the best. */
public final class BinPackingSolver {
    /** For each unit of effort, over all chains; some tenths of a second. */
    private static final long WORK_PER_EFFORT = 16_000_000;

    private static final int PARTS_OF_AN_ITEM = 1000;
    private static final int MIN_CHAINS = 4;
    private static final int EFFORT_PER_CHAIN = 5;

    private BinPackingSolver() {}

    /** A cost that no packing of all the items can beat. */
    public static double bound(BinPackingProblem problem) {
        return relax(problem, new BoundConditions(problem)).bound;
    }

    /**
     * A mean cost that no packings can beat over periods of equal length. The relaxation is convex in the counts, so its
     * value for a period's mean counts is at most the mean of its values.
     *
     * @param periods the mean count of each item; at no moment are there more than the problem has
     */
    public static double meanBound(BinPackingProblem problem, List<double[]> periods) {
        LinearRelaxation relaxation = new LinearRelaxation(problem, new BoundConditions(problem));
        double sum = 0;
        for (double[] counts : periods) {
            relaxation.solve(RemainingItems.scaled(problem, counts, PARTS_OF_AN_ITEM));
            sum += relaxation.bound / PARTS_OF_AN_ITEM;
        }
        return sum / periods.size();
    }

    /** The nodes of the packing that places most, and of those the cheapest. How many chains run depends on the effort alone. */
    public static List<NodePattern> run(
            BinPackingProblem problem, int effort, Chance chance, DoubleConsumer shareDone) {
        BoundConditions conditions = new BoundConditions(problem);
        LinearRelaxation root = relax(problem, conditions);
        int count = Math.max(MIN_CHAINS, effort / EFFORT_PER_CHAIN);
        AtomicInteger done = new AtomicInteger();
        List<SearchChain> chains = IntStream.range(0, count)
                .parallel()
                .mapToObj(number -> {
                    SearchChain chain = new SearchChain(problem, conditions, root, chance.at("packing", number))
                            .run(WORK_PER_EFFORT * effort / count, effort);
                    shareDone.accept(done.incrementAndGet() / (double) count);
                    return chain;
                })
                .toList();
        return Collections.min(
                        chains, Comparator.comparingLong(SearchChain::unplaced).thenComparingDouble(SearchChain::cost))
                .nodes();
    }

    private static LinearRelaxation relax(BinPackingProblem problem, BoundConditions conditions) {
        LinearRelaxation relaxation = new LinearRelaxation(problem, conditions);
        relaxation.solve(RemainingItems.full(problem));
        return relaxation;
    }
}
