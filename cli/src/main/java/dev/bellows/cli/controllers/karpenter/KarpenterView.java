package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.controller.Breakdown;
import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.NodeAutoscalerSection;
import dev.bellows.cli.view.controller.TimelineColumn;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.NodePoolHistory;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.function.Consumer;

/** What the commands show of Karpenter: its NodeClaims and its next disruption in a plan, and its nodes over time. */
public final class KarpenterView implements ControllerView {
    @Override
    public List<Consumer<Scenario.Loader>> newInitOptions() {
        return List.of(new MigrationOption());
    }

    @Override
    public List<NodeAutoscalerSection> nodeAutoscalerSections(Plan plan) {
        return plan.karpenter().<NodeAutoscalerSection>map(NodePoolSection::new).stream()
                .toList();
    }

    @Override
    public List<GateMeasure<Plan>> planGates() {
        return List.of(new GateMeasure<>(
                "disrupted-nodes",
                GateMeasure.Limit.NUMBER,
                plan -> plan.karpenter()
                        .map(decisions -> decisions.disruption().stream()
                                .mapToDouble(command -> command.nodes().size())
                                .sum()),
                plan -> GateMeasure.lacks("NodePool"),
                GateMeasure.saysCount("Karpenter's next disruption takes #", "node")));
    }

    @Override
    public void writeText(Simulation simulation, TextPage page) {
        new NodePoolTables(simulation).write(page);
    }

    @Override
    public void writeJson(Simulation simulation, JsonOutput json) {
        List<NodePoolHistory> pools = simulation.activity().nodePools();
        if (!pools.isEmpty()) {
            json.objects("nodePools", pools, pool -> NodePoolHistoryJson.write(pool, json));
        }
    }

    @Override
    public List<TimelineColumn> csvColumns(Simulation simulation) {
        return simulation.activity().nodePools().stream()
                .flatMap(pool -> pool.machines().stream()
                        .map(one -> new TimelineColumn(
                                String.join(
                                        ":",
                                        "machines",
                                        pool.name(),
                                        one.purchase().instanceType(),
                                        one.purchase().capacityType()),
                                one.nodes())))
                .toList();
    }

    @Override
    public ChartGroup charts(Simulation simulation) {
        return NodePoolPanel.of(simulation);
    }

    @Override
    public List<GateMeasure<Summary>> simulationGates() {
        return List.of(GateMeasure.of(
                "launched",
                Indicator.NODES_LAUNCHED,
                "NodePool",
                GateMeasure.saysCount("Karpenter launched #", "node")));
    }

    @Override
    public List<Breakdown> breakdowns() {
        return List.of(
                new Breakdown(Indicator.WORKLOAD_EVICTIONS, "workload", "Pods that Karpenter evicted, by workload"));
    }
}
