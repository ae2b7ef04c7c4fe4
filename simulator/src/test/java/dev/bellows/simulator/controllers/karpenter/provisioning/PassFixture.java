package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/** A small cloud, and builders for the pools, pods and nodes of a pass. */
final class PassFixture {
    static final List<String> ZONES = List.of("a", "b", "c");
    static final List<InstanceType> TYPES =
            List.of(type("small", 2, "amd64", 0.1), type("medium", 4, "arm64", 0.18), type("large", 8, "amd64", 0.4));

    private final ClusterState state = new ClusterState(Map.of());

    /** It has 2Gi for each core, and costs half as much as spot. */
    static InstanceType type(String name, int cores, String arch, double price) {
        Resources room = Resources.of(cores * 1000L, (long) cores << 31).with(Resources.PODS, 10);
        List<InstanceOffering> offerings = new ArrayList<>();
        for (String zone : ZONES) {
            offerings.add(new InstanceOffering(zone, KarpenterLabels.ON_DEMAND, price, true, Map.of()));
            offerings.add(new InstanceOffering(zone, KarpenterLabels.SPOT, price / 2, !zone.equals("c"), Map.of()));
        }
        return new InstanceType(name, Map.of(Labels.ARCH, arch), room, room, offerings);
    }

    static NodeRequirement in(String key, String... values) {
        return new NodeRequirement(key, NodeRequirement.Operator.IN, List.of(values), OptionalInt.empty());
    }

    static NodePool pool(NodeRequirement... requirements) {
        return pool(NodeClass.of(TYPES), Resources.NONE, List.of(), requirements);
    }

    static NodePool pool(NodeClass nodeClass, Resources limits, List<Taint> taints, NodeRequirement... requirements) {
        NodePool.Template template = new NodePool.Template(
                Map.of(),
                List.of(requirements),
                taints,
                List.of(),
                nodeClass,
                Optional.empty(),
                Optional.empty(),
                false,
                "");
        NodePool.Disruption disruption = new NodePool.Disruption(false, Optional.empty(), List.of());
        return new NodePool("default", 0, template, limits, disruption, true, Optional.empty());
    }

    static PodShape.Builder pod(String cpu) {
        return PodShape.builder(Resources.of(cpu, "100Mi"));
    }

    static StateNode node(String name, String zone, List<PodBatch> pods) {
        NodeSpec spec = NodeSpec.builder(Resources.of("4", "8Gi"))
                .label(Labels.ZONE, zone)
                .build();
        return new StateNode(null, Node.builder(name, spec).build(), pods);
    }

    static Provisioner provisioner(KarpenterCluster cluster, NodePool pool) {
        return new Provisioner(cluster, List.of(pool), KarpenterSettings.DEFAULT);
    }

    static KarpenterCluster emptyCluster() {
        return new KarpenterCluster(Cluster.builder().build());
    }

    PodBatch batch(PodShape.Builder pod, int count) {
        return PodBatch.replicas(state.shape(pod.build()), new Ref(Ref.DEPLOYMENT, "default", "web"), count);
    }

    PodsToPlace pending(PodShape.Builder pod, int count) {
        return PodsToPlace.pending(batch(pod, count), count);
    }

    PassResult pass(NodePool pool, PodShape.Builder pod) {
        return provisioner(emptyCluster(), pool).schedule(List.of(pending(pod, 1)), new SplittableRandom(1));
    }
}
