package dev.bellows.simulator.optimum;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.NodeGroup;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a cluster with NodePools costs, what it could cost, and what each of the pools' constraints adds. Every cost is
 * of the whole cluster. The setups have no node groups and no expanders, and their {@code nodes} are by pool.
 *
 * @param autoscaler the name of the one that has the pools
 * @param hourlyNow of the input's nodes as they stand; absent if one has no price
 * @param today once the autoscalers have settled, with the evictions on the way there, or else in a simulation
 * @param duration of the simulations; absent where the cluster was settled
 * @param packing of the pods at the start that are on the pools' nodes or wait for one
 * @param runBound the hourly cost that no nodes for the pods of the whole simulation can beat; absent without one, and
 *     beside node groups, whose own bound covers the run
 * @param candidates the offerings that the packing chose from, each as a group named {@code POOL/TYPE/CAPACITY-TYPE/ZONE}
 * @param offerings how many the pools allow, with those that another beats in both price and size
 * @param constraints the largest saving first
 */
public record NodePoolCosts(
        String autoscaler,
        OptionalDouble hourlyNow,
        Setup today,
        Optional<Duration> duration,
        Packing packing,
        OptionalDouble runBound,
        List<NodeGroup> candidates,
        int offerings,
        List<Constraint> constraints,
        List<Diagnostic> diagnostics) {
    /**
     * One constraint of a pool, and the cluster without it.
     *
     * @param kind {@code requirement}, {@code limit}, {@code budget}, {@code consolidateAfter}, {@code
     *     consolidationPolicy}, or {@code disruption} for the last three together
     * @param description the constraint as it stands
     * @param risk of lifting it, which no figure shows
     * @param settings the {@code KEY=VALUE} of each {@code --set} that lifts it
     * @param hourlySaving against today's; negative where it costs more, and absent if either cost is not known
     */
    public record Constraint(
            String nodePool,
            String kind,
            String description,
            String risk,
            List<String> settings,
            Setup lifted,
            OptionalDouble hourlySaving) {
        public Constraint {
            settings = List.copyOf(settings);
        }
    }

    public NodePoolCosts {
        candidates = List.copyOf(candidates);
        constraints = List.copyOf(constraints);
        diagnostics = List.copyOf(diagnostics);
    }
}
