package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The sorts of node that no Cluster Autoscaler manages, whatever other labels they carry. */
public enum Unmanaged {
    AUTO_MODE("EKS Auto Mode nodes", "Bellows does not predict the nodes that Auto Mode adds or removes"),
    KARPENTER("Karpenter's nodes", "Bellows does not predict the nodes that Karpenter adds or removes"),
    FARGATE("Fargate nodes", "Bellows places no new pod on Fargate, and leaves its per-pod bill out of the costs"),
    VIRTUAL("virtual nodes", "Bellows places no new pod on them, and leaves them out of the costs and cluster limits"),
    CONTROL_PLANE("control-plane nodes", "they are never added or removed");

    private static final String COMPUTE_TYPE = "eks.amazonaws.com/compute-type";

    private final String plural;
    private final String consequence;

    Unmanaged(String plural, String consequence) {
        this.plural = plural;
        this.consequence = consequence;
    }

    /** The node's sort; absent for a node that a group may hold. */
    public static Optional<Unmanaged> of(NodeObject node) {
        return Stream.of(values()).filter(sort -> sort.describes(node)).findFirst();
    }

    /** A node of this sort as the simulator is to see it. */
    public Node node(NodeObject object) {
        Node node = object.toNode();
        if (this != FARGATE && this != VIRTUAL) {
            return node;
        }
        // It only stands for pods that run elsewhere: it is no machine, and what it says it has free is not there.
        NodeSpec spec = node.spec();
        Resources counted = this == VIRTUAL ? Resources.NONE : spec.capacity();
        return node.toBuilder()
                .spec(new NodeSpec(spec.labels(), spec.taints(), counted, spec.allocatable(), false))
                .cordoned(true)
                .hourlyPrice(OptionalDouble.of(0))
                .build();
    }

    /** The warning about these nodes of this sort. */
    public String warning(List<String> nodes) {
        return plural + " (" + Names.few(nodes) + ") hold their pods but are in no node group; " + consequence;
    }

    private boolean describes(NodeObject node) {
        Map<String, String> labels = node.labels();
        return switch (this) {
            case AUTO_MODE -> "auto".equals(labels.get(COMPUTE_TYPE));
            case KARPENTER ->
                labels.containsKey("karpenter.sh/nodepool") || labels.containsKey("karpenter.sh/provisioner-name");
            case FARGATE ->
                "fargate".equals(labels.get(COMPUTE_TYPE)) || node.name().startsWith("fargate-ip-");
            case VIRTUAL ->
                "virtual-kubelet".equals(labels.get("type"))
                        || node.taints().stream().anyMatch(taint -> taint.key().equals("virtual-kubelet.io/provider"));
            case CONTROL_PLANE ->
                labels.containsKey("node-role.kubernetes.io/control-plane")
                        || labels.containsKey("node-role.kubernetes.io/master")
                        || "master".equals(labels.get("kubernetes.io/role"));
        };
    }
}
