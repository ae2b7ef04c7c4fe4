package dev.bellows.cli.option;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.GateMeasure.Limit;
import dev.bellows.cli.view.plan.MissingPrices;
import dev.bellows.scenarios.RandomOutcome;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The gates of {@code plan}, which go by the whole cluster after the scale-ups. */
public final class PlanGates extends GateParser<Plan> {

    public PlanGates() {
        super("N such as 12.5");
    }

    /** See {@link GateCheck#tripped}. */
    public static List<String> tripped(
            List<Gate<Plan>> gates, AllowOption allowed, Cluster cluster, Plan plan, List<RandomOutcome<Plan>> others) {
        if (gates.isEmpty()) {
            return List.of();
        }
        VolumeUsers volumes = new VolumeUsers(cluster, plan.diagnostics());
        return new GateCheck<>(plan, others, one -> GateEvidence.of(one, volumes), allowed).tripped(gates, "");
    }

    @Override
    List<GateMeasure<Plan>> measures() {
        List<GateMeasure<Plan>> measures = new ArrayList<>();
        measures.add(new GateMeasure<>(
                "unschedulable",
                Limit.NONE,
                plan -> Optional.of(plan.unschedulable().stream()
                                .mapToDouble(Unschedulable::pods)
                                .sum()
                        + plan.heldByQuota().stream()
                                .mapToDouble(QuotaHold::pods)
                                .sum()),
                plan -> "",
                GateMeasure.saysCount("# cannot be helped", "pod")));
        measures.add(new GateMeasure<>(
                "hourly-cost",
                Limit.NUMBER,
                plan -> plan.cost().hourlyAfter().stream().boxed().findFirst(),
                MissingPrices::describe,
                GateMeasure.says("the cluster would cost # an hour")));
        measures.add(new GateMeasure<>(
                "new-nodes",
                Limit.NUMBER,
                plan -> Optional.of(plan.nodeGroups().stream()
                        .mapToDouble(group -> group.after() - group.before())
                        .sum()),
                plan -> "",
                GateMeasure.saysCount("# would be added", "node")));
        measures.addAll(ControllerViews.collect(ControllerView::planGates));
        return measures;
    }
}
