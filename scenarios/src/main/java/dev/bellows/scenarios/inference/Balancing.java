package dev.bellows.scenarios.inference;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The labels that each cloud's autoscaler overlooks when it asks whether two groups are alike. */
public final class Balancing {
    private static final Map<String, List<String>> OVERLOOKED = Map.of(
            Site.AWS,
            List.of(
                    Pool.EKS,
                    Pool.EKSCTL,
                    "alpha.eksctl.io/instance-id",
                    "k8s.amazonaws.com/eniConfig",
                    "lifecycle",
                    "topology.ebs.csi.aws.com/zone",
                    "topology.k8s.aws/zone-id"),
            Site.GCP,
            List.of("topology.gke.io/zone"),
            Site.AZURE,
            List.of(
                    Pool.AKS,
                    Pool.OLD_AKS,
                    "aksEngineVersion",
                    "creationSource",
                    "kubernetes.azure.com/consolidated-additional-properties",
                    "kubernetes.azure.com/node-image-version",
                    "poolName",
                    "resourceNameSuffix",
                    "topology.disk.csi.azure.com/zone"));

    private Balancing() {}

    /** The settings with those labels ignored, for the {@code cloud-provider} flag's cloud, else for the priced one. */
    public static AutoscalerSettings onCloud(ScenarioSpec spec, Optional<Cloud> priced, AutoscalerSettings settings) {
        String provider =
                spec.flags().get("cloud-provider").textOr(priced.map(Cloud::id).orElse(""));
        Optional<List<String>> overlooked = Site.ofProvider(provider).map(OVERLOOKED::get);
        if (overlooked.isEmpty() || !settings.get(Flag.BALANCE_SIMILAR_NODE_GROUPS)) {
            return settings;
        }
        List<String> labels = new ArrayList<>(settings.get(Flag.BALANCING_IGNORE_LABEL));
        labels.addAll(overlooked.get());
        return settings.with(Flag.BALANCING_IGNORE_LABEL, labels);
    }
}
