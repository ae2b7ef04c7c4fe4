package dev.bellows.simulator.controllers.proportional;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** How many replicas a cluster of some size gets. */
public sealed interface ControlMode {
    int replicas(int nodes, long cores);

    /**
     * A replica for so many cores or nodes, whichever gives more.
     *
     * @param coresPerReplica 0 to leave cores out; likewise {@code nodesPerReplica}
     */
    record Linear(double coresPerReplica, double nodesPerReplica, int min, int max, boolean preventSinglePointFailure)
            implements ControlMode {
        /** The second replica against a single point of failure comes even above {@code max}. */
        @Override
        public int replicas(int nodes, long cores) {
            int least = preventSinglePointFailure && nodes > 1 ? 2 : 1;
            return Math.max(least, Math.max(share(nodes, nodesPerReplica), share(cores, coresPerReplica)));
        }

        private int share(long amount, double perReplica) {
            return perReplica == 0 ? 0 : Math.max(min, (int) Math.min(max, Math.ceil((double) amount / perReplica)));
        }
    }

    /** The replicas of the highest step reached, by cores or by nodes, whichever gives more. */
    record Ladder(NavigableMap<Long, Integer> coresToReplicas, NavigableMap<Long, Integer> nodesToReplicas)
            implements ControlMode {
        public Ladder {
            coresToReplicas = Collections.unmodifiableNavigableMap(new TreeMap<>(coresToReplicas));
            nodesToReplicas = Collections.unmodifiableNavigableMap(new TreeMap<>(nodesToReplicas));
        }

        @Override
        public int replicas(int nodes, long cores) {
            return Math.max(step(coresToReplicas, cores), step(nodesToReplicas, nodes));
        }

        /** The first step also holds below it. */
        private static int step(NavigableMap<Long, Integer> steps, long amount) {
            return steps.isEmpty()
                    ? 0
                    : Objects.requireNonNullElse(steps.floorEntry(amount), steps.firstEntry())
                            .getValue();
        }
    }
}
