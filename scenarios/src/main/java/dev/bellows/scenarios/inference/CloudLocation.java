package dev.bellows.scenarios.inference;

import dev.bellows.pricing.allocatable.Regions;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Where a cluster runs, in the words of {@code pricing}. */
record CloudLocation(Optional<String> cloud, Optional<String> region) {
    static final String AWS = "aws";
    static final String AZURE = "azure";
    static final String GCP = "gcp";
    /** The one whose prices hold where the input names none. */
    static final String DEFAULT_AZURE_REGION = "eastus";

    /** What most of the nodes say. */
    static CloudLocation of(List<NodeObject> nodes, Consumer<Diagnostic> notes) {
        List<String> clouds = byFrequency(nodes.stream().flatMap(node -> cloudOf(node).stream()));
        Optional<String> cloud = clouds.stream().findFirst();
        if (clouds.size() > 1) {
            notes.accept(InferenceWarning.NODES_IN_SEVERAL_CLOUDS.of(
                    "the nodes are in " + NameLists.abbreviate(clouds) + "; prices are taken for " + clouds.get(0)));
        }
        return new CloudLocation(cloud, regionsOf(nodes).stream().findFirst());
    }

    static List<String> regionsOf(List<NodeObject> nodes) {
        return byFrequency(nodes.stream().flatMap(node -> regionOf(node).stream()));
    }

    /** This location, with what it lacks taken from one in the same cloud. */
    CloudLocation or(CloudLocation other) {
        boolean elsewhere = cloud.isPresent() && other.cloud.isPresent() && !cloud.equals(other.cloud);
        return elsewhere ? this : new CloudLocation(cloud.or(other::cloud), region.or(other::region));
    }

    /** The machine types that are on sale here or, in a region without built-in prices, in the cloud's usual one. */
    List<MachineType> typesOn(Cloud own) {
        return region.filter(Catalog.builtInRegions(own)::contains)
                .map(known -> Catalog.builtIn(own, known))
                .orElseGet(() -> Catalog.builtIn(own))
                .types();
    }

    /** The cloud of the autoscaler's {@code cloud-provider} flag. */
    static Optional<String> ofProvider(String provider) {
        return Cloud.named(provider.equals("gce") ? GCP : provider).map(Cloud::id);
    }

    private static Optional<String> cloudOf(NodeObject node) {
        if (node.providerId().isPresent()) {
            return Optional.of(ProviderId.of(node).cloud()).filter(cloud -> !cloud.isEmpty());
        }
        for (String key : node.labels().keySet()) {
            if (key.startsWith("eks.amazonaws.com/") || key.startsWith("alpha.eksctl.io/")) {
                return Optional.of(AWS);
            } else if (key.startsWith("cloud.google.com/")) {
                return Optional.of(GCP);
            } else if (key.startsWith("kubernetes.azure.com/")) {
                return Optional.of(AZURE);
            }
        }
        return cloudOfType(node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""));
    }

    /** The cloud whose built-in catalogue has the instance type. */
    static Optional<String> cloudOfType(String type) {
        return Cloud.ofInstanceType(type)
                .filter(cloud -> Catalog.builtInShape(cloud, type).isPresent())
                .map(Cloud::id);
    }

    private static Optional<String> regionOf(NodeObject node) {
        String stated = node.labels().getOrDefault(Labels.REGION, "");
        if (!stated.isBlank()) {
            return Optional.of(stated);
        }
        String zone =
                node.labels().getOrDefault(Labels.ZONE, ProviderId.of(node).zone());
        return Regions.ofZone(zone);
    }

    /** Ties keep the input's order. */
    private static List<String> byFrequency(Stream<String> values) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        values.forEach(value -> counts.merge(value, 1, Integer::sum));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
