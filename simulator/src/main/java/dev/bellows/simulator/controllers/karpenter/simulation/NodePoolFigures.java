package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.NodePoolHistory;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.Figure.Unit;
import dev.bellows.simulator.history.figures.FigureSource;
import java.util.List;
import java.util.Map;

/** The NodePools' churn, which a comparison shows beside the cost. */
public final class NodePoolFigures implements FigureSource {
    private static final Figure LAUNCHED = Figure.of("nodesLaunched", "Nodes launched", Unit.COUNT);
    private static final Figure LIFETIME = Figure.of("nodeLifetimeSeconds", "Mean node life", Unit.SECONDS);
    private static final Figure WORKLOAD_EVICTIONS = Figure.of("workloadEvictions", "Evictions", Unit.COUNT);

    @Override
    public List<Figure> figures() {
        return List.of(LAUNCHED, LIFETIME, WORKLOAD_EVICTIONS);
    }

    @Override
    public void measure(Activity activity, Map<Figure, Double> values) {
        List<NodePoolHistory> pools = activity.nodePools();
        if (pools.isEmpty()) {
            return;
        }
        values.put(LAUNCHED, FigureSource.sum(pools, pool -> (double) pool.launched()));
        // Nodes that outlast the run count too, or a setting that removes none would have no figure.
        double seconds = FigureSource.sum(pools, NodePoolHistory::nodeHours) * Clock.SECONDS_PER_HOUR;
        double nodes = FigureSource.sum(pools, pool -> (double) pool.nodes());
        if (nodes > 0) {
            values.put(LIFETIME, seconds / nodes);
        }
        for (NodePoolHistory pool : pools) {
            for (NodePoolHistory.WorkloadEvictions one : pool.evictions()) {
                values.merge(
                        WORKLOAD_EVICTIONS.forObject(one.workload().qualifiedName()), (double) one.pods(), Double::sum);
            }
        }
    }
}
