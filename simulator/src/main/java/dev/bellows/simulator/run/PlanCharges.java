package dev.bellows.simulator.run;

import dev.bellows.simulator.decision.PodCharges;
import dev.bellows.simulator.engine.cost.ChargeLedger;
import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Charges pods for an hour of the nodes of a plan. It plans anew, so that a plan need not keep who is where. */
public final class PlanCharges {
    private PlanCharges() {}

    /** After the scale-ups, with no node removed. */
    public static PodCharges afterScaleUps(PlanRequest request, Timeline.Weights weights) {
        SteadyPlan<List<AutoscalerPlan>> steady = SteadyPlan.ofEach(request);
        List<AutoscalerPlan> plans = steady.result();
        return ChargeLedger.ofHour(
                nodesOf(plans),
                Plans.joined(request.withCluster(steady.input().cluster()), plans)
                        .cost()
                        .hourlyAfter(),
                request.cluster().billing(),
                weights);
    }

    /** On the nodes that are left. */
    public static PodCharges of(Settlement settlement, BillingTerms terms, Timeline.Weights weights) {
        return ChargeLedger.ofHour(settlement.nodes().get(), settlement.result().hourlyCost(), terms, weights);
    }

    /**
     * Each autoscaler has put the pending pods into the same free room, so only the first one's count there. A later one
     * may know a node's price better, from its NodeClaim.
     */
    static List<OccupiedNode> nodesOf(List<AutoscalerPlan> plans) {
        Map<String, OccupiedNode> registered = new LinkedHashMap<>();
        List<OccupiedNode> all = new ArrayList<>();
        for (AutoscalerPlan plan : plans) {
            for (OccupiedNode node : plan.nodes().get()) {
                node.name()
                        .ifPresentOrElse(
                                name -> registered.merge(name, node, PlanCharges::repriced), () -> all.add(node));
            }
        }
        all.addAll(registered.values());
        return all;
    }

    private static OccupiedNode repriced(OccupiedNode first, OccupiedNode later) {
        return new OccupiedNode(first.name(), first.spec(), later.hourlyPrice(), first.coverage(), first.pods());
    }
}
