package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small cluster of Karpenter's, built by hand. Type {@code cN} has N cores, and costs $0.04 a core or, as spot, $0.01. */
final class DisruptionFixture {
    static final Instant NOW = Cluster.DEFAULT_TIME;
    static final NodeClass MACHINES = NodeClass.of(
            IntStream.rangeClosed(1, 32).mapToObj(DisruptionFixture::type).toList());

    final KarpenterCluster cluster = new KarpenterCluster(Map.of(), List.of());
    final LiveCluster live = new LiveCluster(Cluster.builder().build(), AutoscalerSettings.defaults());
    final List<NodePool> pools = new ArrayList<>();
    final List<PodsToPlace> pending = new ArrayList<>();
    final Set<StateNode> nominated = new HashSet<>();
    final Set<PodBatch> unready = new HashSet<>();
    boolean spotToSpot;
    private int made;

    private static InstanceType type(int cores) {
        Resources size = Resources.of(cores * 1000L, (cores * 4L) << 30).with(Resources.PODS, 30);
        return new InstanceType(
                "c" + cores,
                Map.of(),
                size,
                size,
                List.of(
                        new InstanceOffering("a", KarpenterLabels.ON_DEMAND, cores * 0.04, true, Map.of()),
                        new InstanceOffering("a", KarpenterLabels.SPOT, cores * 0.01, true, Map.of())));
    }

    static NodePoolBudget budget(int nodes, boolean percent, DisruptionReason... reasons) {
        return new NodePoolBudget(new DisruptionBudget.Amount(nodes, percent), List.of(reasons), Optional.empty());
    }

    static NodePool.Disruption atOnce(NodePoolBudget... budgets) {
        return new NodePool.Disruption(false, Optional.of(Duration.ZERO), List.of(budgets));
    }

    static PodShape.Builder pod(String app, long cpuMillis) {
        return PodShape.builder(Resources.of(cpuMillis, cpuMillis << 20)).labels(Map.of("app", app));
    }

    NodePool pool(String name, NodePool.Disruption disruption, String... capacityTypes) {
        NodeRequirement bought = new NodeRequirement(
                KarpenterLabels.CAPACITY_TYPE,
                NodeRequirement.Operator.IN,
                List.of(capacityTypes),
                OptionalInt.empty());
        NodePool.Template template = new NodePool.Template(
                Map.of(),
                List.of(bought),
                List.of(),
                List.of(),
                MACHINES,
                Optional.empty(),
                Optional.empty(),
                false,
                "");
        NodePool pool = new NodePool(name, 0, template, Resources.NONE, disruption, true, Optional.empty());
        pools.add(pool);
        return pool;
    }

    /** Initialized a minute ago. */
    StateNode node(NodePool pool, int cores, String capacityType, PodShape... pods) {
        InstanceType type = MACHINES.instanceTypes().get(cores - 1);
        Map<String, String> labels = Map.of(
                Labels.INSTANCE_TYPE,
                type.name(),
                Labels.ZONE,
                "a",
                KarpenterLabels.CAPACITY_TYPE,
                capacityType,
                KarpenterLabels.NODE_POOL,
                pool.name());
        NodeSpec spec = new NodeSpec(labels, List.of(), type.capacity(), type.allocatable(), false);
        return add(pool, spec, Stream.of(pods).map(this::batch).toList());
    }

    StateNode add(NodePool pool, NodeSpec spec, List<PodBatch> pods) {
        String name = "node-" + made++;
        Instant born = NOW.minusSeconds(60);
        NodeClaim claim = new NodeClaim(
                name,
                pool.name(),
                Optional.of(name),
                NodeClaim.Stage.INITIALIZED,
                spec,
                List.of(),
                OptionalDouble.empty(),
                false,
                false,
                new NodeClaim.Times(born, Optional.of(born), Optional.empty(), Optional.empty()),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
        StateNode node = new StateNode(claim, Node.builder(name, spec).build(), new ArrayList<>(pods));
        cluster.add(node);
        return node;
    }

    PodBatch batch(PodShape shape) {
        Ref owner = new Ref(Ref.DEPLOYMENT, shape.namespace(), shape.labels().getOrDefault("app", ""));
        PodBatch pod = PodBatch.single(live.state().shape(shape), owner, owner, owner.name() + "-" + made++);
        pod.setStartTime(-60);
        return pod;
    }

    /** PodDisruptionBudgets that allow nothing, each over the app that its name starts with. */
    void forbid(boolean alwaysAllowsUnhealthy, String... names) {
        live.budgets()
                .replace(Stream.of(names)
                        .map(name -> new DisruptionBudget(
                                "default",
                                name,
                                LabelSelector.of(Map.of("app", name.replaceFirst("-.*", ""))),
                                Optional.of(new DisruptionBudget.Amount(2, false)),
                                Optional.empty(),
                                OptionalInt.of(0),
                                alwaysAllowsUnhealthy))
                        .toList());
    }

    DisruptionMoment at(long second) {
        return new DisruptionMoment(
                NOW.plusSeconds(second), second, pools, pending, nominated::contains, unready::contains);
    }

    DisruptionLoop loop(boolean rulesOut) {
        KarpenterSettings usual = KarpenterSettings.DEFAULT;
        KarpenterSettings settings = new KarpenterSettings(
                false, false, spotToSpot, usual.batchIdleDuration(), usual.batchMaxDuration(), usual.provisionTime());
        return new DisruptionLoop(
                cluster, new Provisioner(cluster, pools, settings), live.budgets(), settings, new Chance(1), rulesOut);
    }

    /** Why the node stays in the first loop. */
    StayingNode why(StateNode node) {
        DisruptionLoop loop = loop(true);
        return loop.explain(loop.decide(at(0)), at(0)).stream()
                .filter(staying -> staying.name().equals(node.name()))
                .findFirst()
                .orElseThrow();
    }
}
