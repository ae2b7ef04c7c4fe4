package dev.bellows.scenarios.optimize;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.optimizer.OptimizationProblem;
import dev.bellows.simulator.optimum.optimizer.PoolOptimizer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;

/** Optimises a cluster's NodePools, and stands in for the search of node groups where there are none. */
public final class PoolOptimization {
    private PoolOptimization() {}

    /** The pools say which machines there are, so only the filters that were asked for narrow them. */
    public static NodePoolCosts of(
            PoolOptimizer optimizer, CandidateFilter asked, int effort, DoubleConsumer progress) {
        CandidateFilter filter = new CandidateFilter(false, asked.spot(), true, true, asked.filter());
        return optimizer.optimize(
                offerings -> new CandidateNodeGroups(
                                Cluster.builder().nodeGroups(offerings).build(), filter)
                        .existingGroups(Optional.empty()),
                effort,
                progress);
    }

    /** Every change to a pool has a harm that only its owner can weigh, so none is recommended. */
    public static InputException nothingToWrite() {
        return new InputException(
                Location.NOWHERE,
                "--out writes recommended node groups, and this cluster has only NodePools. Leave it out: each change to"
                        + " a pool comes with the --set that tries it in plan, simulate or compare");
    }

    /** The results for a cluster that has only pools: their packing, and no other setup than today's. */
    public static OptimizationResults alone(OptimizationProblem today, NodePoolCosts pools, CandidateFilter filter) {
        if (pools.candidates().isEmpty() && pools.constraints().isEmpty()) {
            throw new InputException(
                    Location.NOWHERE,
                    "no NodePool allows a machine that passes the filters, so there is nothing to choose from; bellows plan"
                            + " says what rules them out");
        }
        Recommendation keep = new Recommendation(
                pools.today(),
                pools.today(),
                false,
                pools.hourlyNow(),
                pools.duration(),
                pools.constraints().size(),
                1,
                List.of(),
                !today.cluster().nodes().isEmpty(),
                OptionalDouble.empty(),
                OptionalDouble.empty(),
                0,
                List.of(),
                pools.runBound().orElse(pools.packing().lowerBound()));
        return new OptimizationResults(
                new OptimizationProblem(
                        today.cluster(),
                        today.standing(),
                        today.admitted(),
                        pools.candidates(),
                        today.settings(),
                        today.chains(),
                        today.timeline(),
                        today.timing(),
                        today.seed()),
                pools.packing(),
                keep,
                AutoscalerHost.SELF,
                filter.catalog()
                        ? List.of(
                                CandidateWarning.OPTIMIZE_CATALOG_UNUSED.of(
                                        "--catalog adds nothing: the cluster has no node groups, and its NodePools say which types"
                                                + " may run. Each requirement is lifted in turn, which shows what other types would save"))
                        : List.of());
    }
}
