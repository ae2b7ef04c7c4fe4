package dev.bellows.simulator.run;

import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes plans with every node autoscaler that a scenario has. */
public final class Plans {
    private Plans() {}

    /**
     * Each answers the cluster as it stands, as none knows what the others are about to launch.
     *
     * @throws dev.bellows.simulator.expander.ExpanderException if the expanders cannot decide
     */
    public static Plan plan(PlanRequest request) {
        return joined(request, ofEach(request));
    }

    static List<AutoscalerPlan> ofEach(PlanRequest request) {
        return autoscalersOf(request).stream()
                .map(autoscaler -> autoscaler.plan(request))
                .toList();
    }

    static Plan joined(PlanRequest request, List<AutoscalerPlan> plans) {
        return plans.size() == 1 ? plans.get(0).plan() : JointPlan.of(request, plans);
    }

    /**
     * Plans, and goes on until no node is left that would be removed. Each autoscaler starts from what the one before
     * it left, so no pod keeps two nodes and no free room is used twice.
     */
    public static SettledCluster settle(PlanRequest request) {
        return settlement(request).result();
    }

    /** As {@link #settle}, with the nodes and pods that are left. */
    public static Settlement settlement(PlanRequest request) {
        List<NodeAutoscaler> autoscalers = autoscalersOf(request);
        Settlement last = autoscalers.get(0).settle(request);
        SettledCluster settled = last.result();
        for (NodeAutoscaler next : autoscalers.subList(1, autoscalers.size())) {
            last = next.settle(request.withCluster(last.remaining().get()));
            settled = joined(settled, last.result());
        }
        return new Settlement(
                autoscalers.size() == 1 ? settled : settled.withPlan(plan(request)), last.remaining(), last.nodes());
    }

    private static List<NodeAutoscaler> autoscalersOf(PlanRequest request) {
        return NodeAutoscalers.ALL.runningIn(request.cluster(), request.specs());
    }

    private static SettledCluster joined(SettledCluster earlier, SettledCluster later) {
        Map<String, Integer> sizes = new LinkedHashMap<>(earlier.nodeGroups());
        later.nodeGroups().forEach((name, size) -> sizes.merge(name, size, Integer::sum));
        return new SettledCluster(
                earlier.plan(),
                later.hourlyCost(),
                later.monthlyCost(),
                sizes,
                Stream.concat(earlier.removedNodes().stream(), later.removedNodes().stream())
                        .toList(),
                earlier.evictions() + later.evictions());
    }
}
