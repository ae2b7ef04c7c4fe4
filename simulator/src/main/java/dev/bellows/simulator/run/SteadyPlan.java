package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A plan whose nodes change no controller's mind. Where pods follow the cluster's size, new nodes make more of them, so
 * it plans again until nothing moves. Any other cluster is planned once.
 *
 * @param input what the controllers did before the last plan
 */
public record SteadyPlan<T>(PlanInput input, T result) {
    private static final int MAX_PLANS = 100;

    /** After the scale-ups. The request's cluster is the one that no controller has acted on. */
    public static SteadyPlan<Plan> plan(PlanRequest request) {
        SteadyPlan<List<AutoscalerPlan>> each = ofEach(request);
        return new SteadyPlan<>(each.input, Plans.joined(request.withCluster(each.input.cluster()), each.result));
    }

    /** As {@link #plan}, once scale-down has settled too. */
    public static SteadyPlan<Settlement> settlement(PlanRequest request) {
        return repeat(request, Plans::settlement, settled -> settled.nodes().get());
    }

    static SteadyPlan<List<AutoscalerPlan>> ofEach(PlanRequest request) {
        return repeat(request, Plans::ofEach, PlanCharges::nodesOf);
    }

    private static <T> SteadyPlan<T> repeat(
            PlanRequest request, Function<PlanRequest, T> planner, Function<T, List<OccupiedNode>> nodesOf) {
        Cluster cluster = request.cluster();
        ControllerSpecs specs = forNodes(request.specs(), cluster::nodes);
        List<ControllerSpecs> tried = new ArrayList<>();
        while (true) {
            tried.add(specs);
            PlanInput input = Controllers.beforePlan(cluster, specs, request.settings());
            T result = planner.apply(request.withCluster(input.cluster()));
            specs = forNodes(specs, () -> registered(cluster, nodesOf.apply(result)));
            // A cluster that swings between two sizes is at either in turn.
            if (tried.contains(specs)) {
                return new SteadyPlan<>(input, result);
            }
            if (tried.size() == MAX_PLANS) {
                Diagnostic doubt = SteadyPlanWarning.CLUSTER_SIZE_NEVER_STEADY.of(
                        "pods that follow the cluster's size still call for other nodes after " + MAX_PLANS
                                + " plans; simulate to see where that ends");
                return new SteadyPlan<>(
                        input.then(new PlanInput(input.cluster(), List.of(doubt), UnaryOperator.identity())), result);
            }
        }
    }

    private static ControllerSpecs forNodes(ControllerSpecs specs, Supplier<List<Node>> nodes) {
        ControllerSpecs changed = specs;
        for (Controller controller : Controllers.ALL) {
            changed = controller.forNodes(changed, nodes);
        }
        return changed;
    }

    /** The input's nodes are as they were, and the new ones are ready. */
    private static List<Node> registered(Cluster cluster, List<OccupiedNode> nodes) {
        Map<String, Node> known = cluster.nodes().stream().collect(Collectors.toMap(Node::name, node -> node));
        return nodes.stream()
                .map(node -> node.name()
                        .map(known::get)
                        .orElseGet(() -> Node.builder("new node", node.spec()).build()))
                .toList();
    }
}
