package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A node of the input that a group may hold, with what its labels and provider id say of that group. */
record DumpedNode(
        NodeObject object, NodeSpec spec, ProviderId provider, Optional<NodePoolLabel> pool, Optional<String> groupId) {
    /** Kubernetes, the clouds and the autoscaler put these on single nodes for a while. */
    private static final Pattern TRANSIENT_TAINT = Pattern.compile(
            "node\\.(cloudprovider\\.)?kubernetes\\.io/.*|.*ClusterAutoscaler|.*\\.cluster-autoscaler\\.kubernetes\\.io/.*");

    String name() {
        return object.name();
    }

    Optional<String> label(String key) {
        return Optional.ofNullable(spec.labels().get(key)).filter(value -> !value.isBlank());
    }

    String zone() {
        return label(Labels.ZONE).orElse(provider.zone());
    }

    boolean isIn(String poolLabel) {
        return label(poolLabel).isPresent();
    }

    boolean has(Map<String, String> labels) {
        return spec.labels().entrySet().containsAll(labels.entrySet());
    }

    Optional<InstanceGroup> instanceGroup() {
        return InstanceGroup.of(provider, isIn(NodePoolLabel.GKE));
    }

    Optional<String> scaleSet() {
        return Optional.of(provider.owner())
                .filter(set -> provider.cloud().equals(CloudLocation.AZURE) && !set.isEmpty());
    }

    /** What a group of such nodes is called when it has no pool. Like machines' memory differs by a few MiB. */
    String shapeName() {
        return label(Labels.INSTANCE_TYPE).orElseGet(this::size) + (spec.spot() ? "-spot" : "");
    }

    /** Equal for the nodes that are taken to be one group when nothing names theirs. */
    List<String> shape() {
        Stream<String> machine = Stream.of(
                shapeName(),
                size(),
                gpus(),
                label(Labels.OS).orElse(""),
                label(Labels.ARCH).orElse(""));
        return Stream.concat(
                        machine, permanentTaints().stream().map(Taint::toString).sorted())
                .toList();
    }

    List<Taint> permanentTaints() {
        return spec.taints().stream()
                .filter(taint -> !taint.isStartup()
                        && !TRANSIENT_TAINT.matcher(taint.key()).matches())
                .toList();
    }

    /** A node shows its GPUs only once their driver runs, but has its type and its accelerator label from the start. */
    private String gpus() {
        return Labels.ACCELERATORS.stream()
                .flatMap(key -> label(key).stream())
                .findFirst()
                .orElse(
                        provider.cloud().equals(CloudLocation.AWS)
                                        || provider.cloud().equals(CloudLocation.AZURE)
                                ? ""
                                : Long.toString(spec.capacity().gpus()));
    }

    private String size() {
        return Quantities.format(Resources.CPU, spec.capacity().cpuMillis()) + "cpu-"
                + Math.round(spec.capacity().memoryBytes() / (double) (1L << 30)) + "gi";
    }
}
