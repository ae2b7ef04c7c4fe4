package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.provisioning.MachineLaunch;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The cluster while a plan goes on: nodes are launched, come and go, and pods are bound, all at one moment. */
final class PlannedCluster {
    private final Instant now;
    private final LiveCluster live;
    private final PlannedPods pods;
    private final KarpenterCluster view;
    private final SplittableRandom random;
    private final Set<String> names = new HashSet<>();
    private final Set<String> launched = new HashSet<>();
    private final List<StateNode> onTheirWay = new ArrayList<>();
    private List<PodsToPlace> pending;

    PlannedCluster(PlanRequest request, KarpenterSpec spec, Chance chance) {
        Cluster input = request.cluster();
        now = input.now();
        live = new LiveCluster(input, request.settings());
        pods = new PlannedPods(input, live, spec.settings(), chance);
        pending = pods.pending();
        random = chance.at("launch", 0);
        view = new KarpenterCluster(input);
        Map<String, NodeClaim> byNode = new HashMap<>();
        spec.nodeClaims().forEach(claim -> claim.node().ifPresent(name -> byNode.put(name, claim)));
        // The engine adds the nodes that a group's size calls for, and pictures starting ones as the Cluster Autoscaler
        // does.
        Map<String, Node> nodes = new LinkedHashMap<>();
        live.liveNodes().forEach(node -> nodes.put(node.name(), node.node()));
        input.nodes().forEach(node -> nodes.put(node.name(), node));
        nodes.forEach((name, node) ->
                add(new StateNode(byNode.get(name), node, pods.on(Objects.requireNonNull(live.liveNode(name))))));
        spec.nodeClaims().stream()
                .filter(claim -> claim.node().map(live::liveNode).isEmpty())
                .forEach(claim -> add(new StateNode(claim, null, new ArrayList<>())));
    }

    private void add(StateNode node) {
        names.add(node.name());
        view.add(node);
        if (!node.isInitialized() && !node.isDeleting()) {
            onTheirWay.add(node);
        }
    }

    LiveCluster live() {
        return live;
    }

    KarpenterCluster view() {
        return view;
    }

    PlannedPods pods() {
        return pods;
    }

    /** The pods that have no node now. */
    List<PodsToPlace> pending() {
        return pending;
    }

    /** Whether the plan launched it. */
    boolean isNew(StateNode node) {
        return launched.contains(node.name());
    }

    OptionalDouble hourlyPrice(StateNode node) {
        return node.claim()
                .map(NodeClaim::hourlyPrice)
                .filter(OptionalDouble::isPresent)
                .or(() -> node.node().map(known -> live.liveNode(known.name())).map(LiveNode::hourlyPrice))
                .orElse(OptionalDouble.empty());
    }

    HourlyBill billOf(Collection<StateNode> nodes) {
        HourlyBill bill = new HourlyBill(live.billing());
        nodes.forEach(node -> bill.add(hourlyPrice(node), coverage(node), 1));
        return bill;
    }

    HourlyBill billOfMachines(List<NodePoolDecisions.Machine> machines) {
        HourlyBill bill = new HourlyBill(live.billing());
        machines.forEach(machine -> bill.add(
                OptionalDouble.of(machine.hourlyPrice()),
                Coverage.of(
                        live.billing(), Optional.empty(), machine.capacityType().equals(KarpenterLabels.SPOT)),
                1));
        return bill;
    }

    Coverage coverage(StateNode node) {
        return node.node()
                .map(known -> live.liveNode(known.name()))
                .map(known -> known.coverage(live.billing()))
                .orElseGet(() -> Coverage.of(
                        live.billing(),
                        Optional.empty(),
                        node.claim().filter(claim -> claim.spec().spot()).isPresent()));
    }

    /** What the cloud would start. A NodeClaim keeps only types that have an offering. */
    MachineLaunch machineFor(NewNodeClaim claim) {
        return claim.launch(random).orElseThrow();
    }

    /** Adds the NodeClaim, still in flight, and gives it its pods. */
    StateNode launch(NewNodeClaim claim, MachineLaunch machine) {
        NodePool pool = claim.nodePool();
        NodeClaim launchedClaim = NodeClaim.launched(
                newName(pool), pool, machine.spec(), machine.offering().hourlyPrice(), now);
        StateNode node = new StateNode(launchedClaim, null, new ArrayList<>());
        launched.add(node.name());
        add(node);
        claim.pods().forEach(some -> bind(some, node));
        return node;
    }

    /** Later passes try nodes in order of name, and real names end at random. */
    private String newName(NodePool pool) {
        String name;
        do {
            name = pool.name() + "-" + Integer.toString(random.nextInt(1 << 24, 1 << 25), Character.MAX_RADIX);
        } while (names.contains(name));
        return name;
    }

    /** Takes the pods off their old node, if they have one. Follow it with {@link #leavePending}. */
    void bind(PodsToPlace some, StateNode node) {
        StateNode from = some.from();
        for (int i = 0; i < some.count(); i++) {
            if (from != null) {
                from.pods().remove(some.batch());
            }
            node.pods().add(some.batch());
        }
        if (from == null) {
            live.budgets().count(some.batch(), 0, some.count());
        } else {
            view.markChanged(from);
        }
        view.markChanged(node);
    }

    /** Keeps as pending all but those that were bound. */
    void leavePending(Stream<PodsToPlace> bound) {
        Map<PodBatch, Integer> placed = new HashMap<>();
        bound.filter(PodsToPlace::isPending).forEach(some -> placed.merge(some.batch(), some.count(), Integer::sum));
        pending = pending.stream()
                .map(some -> PodsToPlace.pending(some.batch(), some.count() - placed.getOrDefault(some.batch(), 0)))
                .filter(some -> some.count() > 0)
                .toList();
    }

    /** Every NodeClaim that is on its way becomes an initialized node, under the name that it has. */
    void initializeNodes() {
        for (StateNode node : onTheirWay) {
            view.remove(node);
            view.add(initialized(node, node.claim().orElseThrow()));
        }
        onTheirWay.clear();
    }

    private StateNode initialized(StateNode node, NodeClaim claim) {
        NodeSpec spec = node.spec().toBuilder()
                .label(KarpenterLabels.REGISTERED, "true")
                .label(KarpenterLabels.INITIALIZED, "true")
                .build();
        NodeClaim arrived = new NodeClaim(
                claim.name(),
                claim.nodePool(),
                Optional.of(node.name()),
                NodeClaim.Stage.INITIALIZED,
                claim.spec(),
                claim.startupTaints(),
                hourlyPrice(node),
                false,
                claim.doNotDisrupt(),
                new NodeClaim.Times(
                        claim.times().created(),
                        Optional.of(now),
                        Optional.empty(),
                        claim.times().drifted()),
                claim.expireAfter(),
                claim.terminationGracePeriod(),
                claim.nodePoolHash());
        return new StateNode(arrived, Node.builder(node.name(), spec).build(), node.pods());
    }
}
