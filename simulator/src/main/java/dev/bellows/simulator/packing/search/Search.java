package dev.bellows.simulator.packing.search;

import dev.bellows.simulator.chance.Chance;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Runs several independent chains of search, on all cores, and takes the best. */
public final class Search {
    /** For each unit of effort, over all chains; some tenths of a second. */
    private static final long WORK_PER_EFFORT = 16_000_000;

    private static final int LEAST_CHAINS = 4;
    private static final int EFFORT_PER_CHAIN = 5;

    private Search() {}

    /** A cost that no packing of all the items can beat. */
    public static double bound(Problem problem) {
        return relax(problem, new Conditions(problem)).bound;
    }

    /** The nodes of the packing that places most, and of those the cheapest. How many chains run depends on the effort alone. */
    public static List<Pattern> run(Problem problem, int effort, Chance chance, DoubleConsumer shareDone) {
        Conditions conditions = new Conditions(problem);
        Relaxation root = relax(problem, conditions);
        int count = Math.max(LEAST_CHAINS, effort / EFFORT_PER_CHAIN);
        AtomicInteger done = new AtomicInteger();
        List<Chain> chains = IntStream.range(0, count)
                .parallel()
                .mapToObj(number -> {
                    Chain chain = new Chain(problem, conditions, root, chance.at("packing", number))
                            .run(WORK_PER_EFFORT * effort / count, effort);
                    shareDone.accept(done.incrementAndGet() / (double) count);
                    return chain;
                })
                .toList();
        return Collections.min(chains, Comparator.comparingLong(Chain::unplaced).thenComparingDouble(Chain::cost))
                .nodes();
    }

    private static Relaxation relax(Problem problem, Conditions conditions) {
        Relaxation relaxation = new Relaxation(problem, conditions);
        relaxation.solve(Stock.full(problem));
        return relaxation;
    }
}
