package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of node that no Cluster Autoscaler manages, whatever other labels they carry. */
public enum UnmanagedNodes {
    AUTO_MODE(
            UnmanagedWarning.AUTO_MODE_NODES,
            "EKS Auto Mode nodes",
            "Bellows does not predict the nodes that Auto Mode adds or removes, and prices them without its fee"),
    KARPENTER(
            UnmanagedWarning.KARPENTER_NODES,
            "Karpenter's nodes",
            "their NodePool is not in the input, so Bellows does not predict the nodes that Karpenter adds or removes; add the output of kubectl get nodepools,nodeclaims and the node classes"),
    FARGATE(
            UnmanagedWarning.FARGATE_NODES,
            "Fargate nodes",
            "Bellows places no new pod on Fargate, and has no rates for its per-pod bill, so the cluster's cost is unknown"),
    VIRTUAL(
            UnmanagedWarning.VIRTUAL_NODES,
            "virtual nodes",
            "Bellows places no new pod on them, leaves them out of the cluster limits, and has no rates for the pods that they bill, so the cost is unknown while they hold any"),
    CONTROL_PLANE(UnmanagedWarning.CONTROL_PLANE_NODES, "control-plane nodes", "they are never added or removed");

    private static final String COMPUTE_TYPE = "eks.amazonaws.com/compute-type";

    private final UnmanagedWarning code;
    private final String plural;
    private final String consequence;

    UnmanagedNodes(UnmanagedWarning code, String plural, String consequence) {
        this.code = code;
        this.plural = plural;
        this.consequence = consequence;
    }

    /** The node's kind; absent for a node that a group may hold. */
    public static Optional<UnmanagedNodes> of(NodeObject node) {
        return Stream.of(values()).filter(kind -> kind.describes(node)).findFirst();
    }

    /** A node of this kind as the simulator is to see it. */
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
                .priceUnknown(true)
                .build();
    }

    /** The warning about these nodes of this kind. */
    public Diagnostic warning(List<String> nodes) {
        return code.of(plural + " (" + NameLists.abbreviate(nodes) + ") hold their pods but are in no node group; "
                + consequence);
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
