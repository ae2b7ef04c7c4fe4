package dev.bellows.cli.option;

import dev.bellows.simulator.Diagnostic;
import java.util.List;
import java.util.stream.Stream;

/** What a warning hides from the gates. A doubt that is listed nowhere here hides pods, so a new one fails closed. */
enum BlindSpot {
    /** Pods, or their demand. An empty file that a timeline reads is only a finding, but is a command that failed. */
    PODS("apply-without-objects series-without-values"),

    /** Nodes that are paid for already, and those that would be added. */
    NODES("auto-mode-nodes group-left-out group-listing-incomplete karpenter-feature-not-modelled"),

    /** Which nodes something other than the node groups would add, or what the groups' new nodes are like. */
    NEW_NODES("karpenter-nodes fargate-nodes virtual-nodes node-auto-provisioning status-unusable bootstrap-unreadable"
            + " group-capacity-guessed managed-group-labels-unknown unlike-nodes-in-group pool-not-in-input"
            + " platform-weighs-unknown-prices new-nodes-over-attach-limit"),

    /** How the autoscaler adds and removes nodes. */
    AUTOSCALER_SETTINGS("flag-not-modelled deployed-flag-passed-over karpenter-setting-unread"),

    /** How much room a pod without a node needs, or where. */
    PLACEMENT("sidecar-not-counted runtime-class-missing namespace-default-unreadable"),

    /** Where a pod's volumes let it go. */
    VOLUMES("claim-not-in-input volume-not-in-input pending-claim-without-class claim-being-provisioned"
            + " storage-capacity-not-in-input too-few-static-volumes attach-limit-unknown"),

    /** What happens only as time passes. */
    LATER_CHANGES("budget-owner-without-scale target-below-nodes daemonset-sizing-not-modelled metric-without-demand"
            + " pod-autoscaler-feature-not-modelled pod-autoscaler-read-leniently agones-players-not-modelled"
            + " group-counts-in-weights"),

    /** Prices that are then unknown. */
    MISSING_PRICES("no-price no-node-price no-prices-for-region billed-by-pod"),

    /** Prices for which others stand in. */
    WRONG_PRICES("nodes-in-several-clouds zone-id-unknown"),

    /** Every pod is counted, and perhaps some that a cluster would hold back. */
    NOTHING("request-above-limit outside-limit-range statefulset-stalled pods-not-in-input job-without-run-time"
            + " pod-scale-up-delayed priority-class-missing kueue-queues-not-in-input trace-has-total-row");

    private static final List<String> KINDS_THAT_HOLD_PODS_BACK = List.of("ClusterResourceQuota", "ElasticQuota");
    private static final List<String> KINDS_THAT_PLACE_PODS = List.of(
            "PodGroup",
            "KubeSchedulerConfiguration",
            "AdmissionConfiguration",
            "ResourceClaim",
            "ResourceClaimTemplate",
            "ResourceSlice",
            "SecurityGroupPolicy");
    private static final List<String> KINDS_THAT_ADD_NODES = List.of(
            "NodePool",
            "ComputeClass",
            "MachineDeployment",
            "MachinePool",
            "MachineSet",
            "InstanceGroup",
            "KubeletConfiguration",
            "NodeConfig",
            "CapacityQuota");

    /** A cloud's own files have none of these, and their fields can bear on prices. */
    private static final List<String> KUBERNETES_FIELDS = List.of("metadata.", "spec.", "status.");

    private final String codes;

    BlindSpot(String codes) {
        this.codes = codes;
    }

    List<String> codes() {
        return List.of(codes.split(" "));
    }

    static BlindSpot of(Diagnostic warning) {
        return switch (warning.code()) {
            case "kind-not-modelled" -> ofKind(warning.place().object().split(" ", 2)[0]);
            case "field-not-modelled" -> ofField(warning.place().field());
            default ->
                Stream.of(values())
                        .filter(spot -> spot.codes().contains(warning.code()))
                        .findFirst()
                        .orElse(warning.mayBeWrong() ? PODS : NOTHING);
        };
    }

    private static BlindSpot ofKind(String kind) {
        if (KINDS_THAT_HOLD_PODS_BACK.contains(kind)) {
            return NOTHING;
        }
        if (KINDS_THAT_PLACE_PODS.contains(kind)) {
            return PLACEMENT;
        }
        return KINDS_THAT_ADD_NODES.contains(kind) ? NEW_NODES : PODS;
    }

    private static BlindSpot ofField(String field) {
        return KUBERNETES_FIELDS.stream().anyMatch(field::startsWith) ? PLACEMENT : NODES;
    }
}
