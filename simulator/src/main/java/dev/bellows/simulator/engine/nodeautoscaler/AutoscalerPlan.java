package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.engine.cost.PlanBill;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The plan that one node autoscaler makes as if it were alone.
 *
 * @param name as a sentence has it
 * @param servedByNewNodes the pods on the nodes that it adds, by workload, which is asked only where another runs too
 * @param bill the nodes that its costs are about, which is asked only where it shares commitments or caps with another
 * @param nodes all that are paid for after the plan, which is asked only to say who pays
 */
public record AutoscalerPlan(
        String name,
        Plan plan,
        Supplier<Map<Ref, Integer>> servedByNewNodes,
        Supplier<PlanBill> bill,
        Supplier<List<OccupiedNode>> nodes) {}
