package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Undoes kube-state-metrics' spelling of labels and resources, in which every other sign is an underscore. */
final class ExportedNames {
    private static final Map<String, String> NODE_LABELS = Stream.of(
                    "agentpool",
                    "alpha.eksctl.io/nodegroup-name",
                    "beta.kubernetes.io/arch",
                    "beta.kubernetes.io/instance-type",
                    "beta.kubernetes.io/os",
                    "cloud.google.com/gke-nodepool",
                    "cloud.google.com/gke-preemptible",
                    "cloud.google.com/gke-provisioning",
                    "cloud.google.com/gke-spot",
                    "doks.digitalocean.com/node-pool",
                    "eks.amazonaws.com/capacityType",
                    "eks.amazonaws.com/compute-type",
                    "eks.amazonaws.com/nodegroup",
                    "failure-domain.beta.kubernetes.io/region",
                    "failure-domain.beta.kubernetes.io/zone",
                    "karpenter.sh/capacity-type",
                    "karpenter.sh/nodepool",
                    "karpenter.sh/provisioner-name",
                    "kops.k8s.io/instancegroup",
                    "kubernetes.azure.com/agentpool",
                    "kubernetes.azure.com/priority",
                    "kubernetes.azure.com/scalesetpriority",
                    "kubernetes.io/arch",
                    "kubernetes.io/hostname",
                    "kubernetes.io/os",
                    "node.kubernetes.io/capacity-type",
                    "node.kubernetes.io/instance-type",
                    "topology.kubernetes.io/region",
                    "topology.kubernetes.io/zone")
            .collect(Collectors.toMap(ExportedNames::exportedLabel, name -> name));

    /** Karpenter's own series name a node's label by the part after its slash. */
    static final Map<String, String> KARPENTER_LABELS = Map.of(
            "arch", "kubernetes.io/arch",
            "capacity_type", "karpenter.sh/capacity-type",
            "instance_type", "node.kubernetes.io/instance-type",
            "nodepool", "karpenter.sh/nodepool",
            "zone", "topology.kubernetes.io/zone");

    private static final Pattern VENDOR_RESOURCE = Pattern.compile("(.+?_(?:com|io|ai|org|net|sh|dev))_(.+)");

    private ExportedNames() {}

    private static String exportedLabel(String name) {
        return "label_"
                + name.replaceAll("\\W", "_")
                        .replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                        .toLowerCase(Locale.ROOT);
    }

    /** The node's own labels among those of a series. One that is not well known keeps the exporter's spelling. */
    static Map<String, String> nodeLabels(Map<String, String> series) {
        Map<String, String> labels = new HashMap<>();
        series.forEach((name, value) -> {
            if (name.startsWith("label_")) {
                labels.put(NODE_LABELS.getOrDefault(name, name), value);
            }
        });
        return labels;
    }

    /** The same of one of Karpenter's series. */
    static Map<String, String> karpenterNodeLabels(Map<String, String> series) {
        Map<String, String> labels = new HashMap<>();
        series.forEach((name, value) -> {
            if (KARPENTER_LABELS.containsKey(name)) {
                labels.put(KARPENTER_LABELS.get(name), value);
            }
        });
        return labels;
    }

    /** Adds the value of a series of one resource, which is in cores, bytes or pieces. */
    static Resources with(Resources resources, Map<String, String> series, double value) {
        String name = resource(MetricSampler.label(series, "resource"));
        long amount = Math.round(name.equals(Resources.CPU) ? value * 1000 : value);
        return amount == 0 || name.isEmpty() || name.startsWith("attachable-volumes")
                ? resources
                : resources.with(name, amount);
    }

    static String resource(String exported) {
        Matcher vendor = VENDOR_RESOURCE.matcher(exported);
        return vendor.matches()
                ? vendor.group(1).replace('_', '.') + "/"
                        + vendor.group(2).replaceFirst("^(mig_\\d+g)_", "$1.").replace('_', '-')
                : exported.replace('_', '-');
    }
}
