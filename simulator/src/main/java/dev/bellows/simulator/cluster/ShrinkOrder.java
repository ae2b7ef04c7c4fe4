package dev.bellows.simulator.cluster;

import dev.bellows.simulator.chance.Chance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The order in which a shrinking ReplicaSet deletes its pods. */
public final class ShrinkOrder {
    /**
     * What the order goes by.
     *
     * @param node null for a pending pod
     * @param readySeconds how long it has been ready; negative if it is not
     */
    public record Standing(@Nullable String node, int deletionCost, long readySeconds, long ageSeconds) {}

    private record Ranked<T>(T pod, Standing standing, int neighbours) {}

    private ShrinkOrder() {}

    /** A workload's pods, the first to go first. Where the real order is arbitrary, it is random. */
    public static <T> List<T> of(List<T> pods, Function<T, Standing> standingOf, SplittableRandom random) {
        List<Standing> standings = pods.stream().map(standingOf).toList();
        Map<String, Integer> perNode = new HashMap<>();
        for (Standing standing : standings) {
            if (standing.node() != null) {
                perNode.merge(standing.node(), 1, Integer::sum);
            }
        }
        List<Ranked<T>> ranked = new ArrayList<>();
        for (int i = 0; i < pods.size(); i++) {
            ranked.add(new Ranked<>(
                    pods.get(i),
                    standings.get(i),
                    perNode.getOrDefault(standings.get(i).node(), 0)));
        }
        Chance.shuffle(ranked, random);
        ranked.sort(
                Comparator.<Ranked<T>, Boolean>comparing(one -> one.standing().node() != null)
                        .thenComparing(one -> one.standing().readySeconds() >= 0)
                        .thenComparingInt(one -> one.standing().deletionCost())
                        .thenComparingInt(one -> -one.neighbours())
                        .thenComparingInt(one -> magnitude(one.standing().readySeconds()))
                        .thenComparingInt(one -> magnitude(one.standing().ageSeconds())));
        return ranked.stream().map(Ranked::pod).toList();
    }

    /** The controller compares ages by the binary logarithm of their nanoseconds, which spreads deletions out. */
    private static int magnitude(long seconds) {
        return seconds <= 0 ? -1 : Math.getExponent(seconds * 1e9);
    }
}
