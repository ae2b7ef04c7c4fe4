package dev.bellows.simulator.agones;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The sizes that one pass of the Fleet's controller gives its GameServerSets.
 *
 * @param active for the set of the present template; negative where Agones asks for what the API server then refuses
 * @param old for the others, in their given order
 */
public record Rollout(int active, List<Integer> old) {
    public Rollout {
        old = List.copyOf(old);
    }

    /** The next sizes of a Fleet that is to have so many replicas. */
    public static Rollout step(Strategy strategy, int replicas, SetCounts active, List<SetCounts> old) {
        int allocated = sum(old, SetCounts::allocated);
        if (sum(old, SetCounts::spec) == 0) {
            return recreated(replicas - allocated - sum(old, SetCounts::reserved), old);
        }
        if (strategy.recreate()) {
            return recreated(replicas - allocated, old);
        }
        return new Rollout(grown(strategy, replicas, active, old), shrunk(strategy, replicas, active, old));
    }

    private static Rollout recreated(int active, List<SetCounts> old) {
        return new Rollout(Math.max(0, active), Collections.nCopies(old.size(), 0));
    }

    private static int grown(Strategy strategy, int replicas, SetCounts active, List<SetCounts> old) {
        if (active.spec() != active.replicas()) {
            return active.spec();
        }
        int unclaimed = replicas - sum(old, SetCounts::allocated);
        if (replicas == 0 || active.spec() >= unclaimed) {
            return replicas == 0 ? 0 : unclaimed;
        }
        long surge = strategy.maxSurge().roundedUp(replicas);
        long withinSurge = replicas + surge - sum(old, SetCounts::replicas);
        return (int) Math.max(0, Math.min(Math.min(active.spec() + surge, withinSurge), unclaimed));
    }

    private static List<Integer> shrunk(Strategy strategy, int replicas, SetCounts active, List<SetCounts> old) {
        int[] specs = old.stream().mapToInt(SetCounts::spec).toArray();
        // Unlike a Deployment's, the share that may be unavailable is of the servers that are Ready now.
        long ready = (long) active.ready() + sum(old, SetCounts::ready);
        long unavailable = Math.min(Math.max(1, strategy.maxUnavailable().roundedDown(ready)), replicas);
        long budget = ready - Math.min(ready - unavailable, replicas);
        long room = budget - (active.spec() - active.healthy() - active.shutdown());
        if (room > 0) {
            dropUnready(specs, old, room);
            dropReady(specs, old, budget);
        }
        return Arrays.stream(specs).boxed().toList();
    }

    private static void dropUnready(int[] specs, List<SetCounts> old, long room) {
        long left = room;
        for (int i = 0; i < specs.length; i++) {
            int cut = (int) Math.min(left, Math.max(0, specs[i] - old.get(i).healthy()));
            specs[i] -= cut;
            left -= cut;
        }
    }

    private static void dropReady(int[] specs, List<SetCounts> old, long budget) {
        long left = budget;
        for (int i = 0; i < specs.length && left > 0; i++) {
            SetCounts set = old.get(i);
            if (specs[i] > 0 && specs[i] != set.replicas()) {
                return;
            }
            if (set.shutdown() == 0) {
                int cut = (int) Math.min(specs[i], left);
                left -= cut;
                specs[i] = set.replicas() == set.allocated() ? 0 : specs[i] - cut;
            }
        }
    }

    private static int sum(List<SetCounts> sets, ToIntFunction<SetCounts> figure) {
        int sum = 0;
        for (SetCounts set : sets) {
            sum += figure.applyAsInt(set);
        }
        return sum;
    }
}
