package dev.bellows.simulator.controllers.karpenter.requirements;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.model.Labels;
import java.util.Set;

/** The node labels that Karpenter knows whatever its provider, and the other names that stand for them. */
public final class WellKnownLabels {
    public static final Set<String> CORE = Set.of(
            KarpenterLabels.NODE_POOL,
            KarpenterLabels.CAPACITY_TYPE,
            Labels.ZONE,
            Labels.REGION,
            Labels.INSTANCE_TYPE,
            Labels.ARCH,
            Labels.OS,
            "node.kubernetes.io/windows-build");

    private WellKnownLabels() {}

    /** The stable label for an old {@code beta} one, or for a disk driver's zone as the providers have it. */
    public static String normalize(String key) {
        return switch (key) {
            case "failure-domain.beta.kubernetes.io/zone" -> Labels.ZONE;
            case "failure-domain.beta.kubernetes.io/region" -> Labels.REGION;
            case "beta.kubernetes.io/arch" -> Labels.ARCH;
            case "beta.kubernetes.io/os" -> Labels.OS;
            case "beta.kubernetes.io/instance-type" -> Labels.INSTANCE_TYPE;
            default -> Labels.DRIVER_ZONES.contains(key) ? Labels.ZONE : key;
        };
    }
}
