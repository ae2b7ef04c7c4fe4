package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.FoundGroup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node pool by the label that its nodes carry, such as {@code eks.amazonaws.com/nodegroup=web}. */
record NodePoolLabel(String label, String name) {
    static final String EKS = FoundGroup.Pool.EKS;
    static final String EKSCTL = FoundGroup.Pool.EKSCTL;
    static final String GKE = FoundGroup.Pool.GKE;
    static final String AKS = FoundGroup.Pool.AKS;
    static final String OLD_AKS = FoundGroup.Pool.OLD_AKS;
    static final String KOPS = FoundGroup.Pool.KOPS;
    static final String EKSCTL_CLUSTER = "alpha.eksctl.io/cluster-name";

    /** The first counts: a managed group that eksctl made has the first two. */
    static final List<String> LABELS =
            List.of(EKS, EKSCTL, GKE, AKS, OLD_AKS, KOPS, FoundGroup.Pool.HETZNER, FoundGroup.Pool.DIGITALOCEAN);

    private static final Pattern EKS_ID =
            Pattern.compile("eks-(.+)-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern EKSCTL_ID = Pattern.compile("eksctl-.+?-nodegroup-(.+)-NodeGroup-\\w+");
    private static final Pattern AKS_ID = Pattern.compile("aks-([a-z0-9]+)-\\d+-vmss");
    private static final Pattern AKS_WINDOWS_ID = Pattern.compile("aks([a-z0-9]{1,6})");

    static Optional<NodePoolLabel> of(Map<String, String> labels) {
        return LABELS.stream()
                .filter(label -> !labels.getOrDefault(label, "").isBlank())
                .findFirst()
                .map(label -> new NodePoolLabel(label, labels.getOrDefault(label, "")));
    }

    /** The pool that the autoscaler's id for a group spells out, where the cloud's tools made that id. */
    static Optional<NodePoolLabel> named(String id) {
        return named(EKS_ID, id, EKS)
                .or(() -> named(EKSCTL_ID, id, EKSCTL))
                .or(() -> named(AKS_ID, id, AKS))
                .or(() -> named(AKS_WINDOWS_ID, id, AKS));
    }

    private static Optional<NodePoolLabel> named(Pattern pattern, String id, String label) {
        Matcher parts = pattern.matcher(id);
        return parts.matches() ? Optional.of(new NodePoolLabel(label, parts.group(1))) : Optional.empty();
    }

    /** The id that EKS or eksctl gives this pool's Auto Scaling group, with {@code id} for its random end. */
    Optional<String> likelyId(Optional<String> cluster) {
        return switch (label) {
            case EKS -> Optional.of("eks-" + name + "-id");
            case EKSCTL -> Optional.of("eksctl-" + cluster.orElse("cluster") + "-nodegroup-" + name + "-NodeGroup-id");
            default -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return label + "=" + name;
    }
}
