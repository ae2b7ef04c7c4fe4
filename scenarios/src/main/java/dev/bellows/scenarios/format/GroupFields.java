package dev.bellows.scenarios.format;

import dev.bellows.pricing.allocatable.KubeletConfig;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.CloudProvider;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.scenarios.kubernetes.field.Taints;
import dev.bellows.simulator.model.AutoscalingOptions;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.ScaleUpStatus;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.settings.Flag;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Reads those keys of a node group that each make one value by themselves. */
public final class GroupFields {
    static final String OTHER_RESOURCES = ".+/.+|hugepages-.+|attachable-volumes-.+";
    static final List<String> NATIVE_RESOURCES =
            List.of(Resources.CPU, Resources.MEMORY, Resources.PODS, Resources.EPHEMERAL_STORAGE);

    private GroupFields() {}

    static ScaleUpStatus scaleUp(Value scaleUp) {
        ScaleUpStatus.State state = switch (scaleUp.get("status").textOr("")) {
            case "NoActivity" -> ScaleUpStatus.State.NO_ACTIVITY;
            case "Backoff" -> ScaleUpStatus.State.BACKOFF;
            default -> ScaleUpStatus.State.IN_PROGRESS;
        };
        Value target = scaleUp.get("target");
        return new ScaleUpStatus(
                state,
                target.isPresent() ? OptionalInt.of(target.intValue()) : OptionalInt.empty(),
                scaleUp.get("since").optional(Value::instant));
    }

    static AutoscalingOptions options(Value flags) {
        return new AutoscalingOptions(
                flags.get(Flag.SCALE_DOWN_UTILIZATION_THRESHOLD.name()).optional(Value::doubleValue),
                flags.get(Flag.SCALE_DOWN_GPU_UTILIZATION_THRESHOLD.name()).optional(Value::doubleValue),
                duration(flags.get(Flag.SCALE_DOWN_UNNEEDED_TIME.name())),
                duration(flags.get(Flag.SCALE_DOWN_UNREADY_TIME.name())),
                duration(flags.get(Flag.MAX_NODE_PROVISION_TIME.name())),
                flags.get(Flag.IGNORE_DAEMONSETS_UTILIZATION.name()).optional(Value::booleanValue));
    }

    static Optional<Duration> duration(Value value) {
        return value.optional(time -> time.parse(Durations::parse));
    }

    public static KubeletConfig kubelet(Value kubelet, Warnings warnings) {
        KubeletConfig config = new KubeletConfig(
                OptionalLong.empty(),
                resources(kubelet.get("kubeReserved"), warnings),
                resources(kubelet.get("systemReserved"), warnings),
                kubelet.at("evictionHard", "memory.available").optional(GroupFields::threshold),
                kubelet.at("evictionHard", "nodefs.available").optional(GroupFields::threshold));
        return kubelet.get("maxPods")
                .optional(pods -> config.withMaxPods(pods.intValue()))
                .orElse(config);
    }

    private static KubeletConfig.Threshold threshold(Value value) {
        String text = value.text().strip();
        if (!text.endsWith("%")) {
            return new KubeletConfig.Threshold(bytes(value), 0);
        }
        if (!text.matches("(100(\\.0*)?|\\d{1,2}(\\.\\d*)?)%")) {
            throw value.expected("a percentage from 0% to 100%");
        }
        // To the kubelet, 100% means that there is no threshold.
        return new KubeletConfig.Threshold(0, Double.parseDouble(text.substring(0, text.length() - 1)) % 100 / 100);
    }

    public static OptionalLong diskSize(Value size) {
        if (!size.isPresent()) {
            return OptionalLong.empty();
        }
        if (bytes(size) < 1_000_000_000) {
            throw size.expected("the size of a disk with its unit, such as 100Gi");
        }
        return OptionalLong.of(bytes(size));
    }

    private static long bytes(Value value) {
        return value.parseNumber(text -> Quantities.parse(Resources.MEMORY, text));
    }

    static CloudProvider.TemplateHints templateHints(Value template, Warnings warnings) {
        return new CloudProvider.TemplateHints(
                NodeLabels.stable(template.get("labels").textMap()),
                taints(template.get("taints")),
                resources(template.get("resources"), warnings));
    }

    static Resources resources(Value mapping, Warnings warnings) {
        for (Value amount : mapping.entries()) {
            String resource = amount.key();
            if (!NATIVE_RESOURCES.contains(resource) && !resource.matches(OTHER_RESOURCES)) {
                List<String> known = resource.toLowerCase(Locale.ROOT).contains("gpu")
                        ? List.of(Resources.NVIDIA_GPU)
                        : NATIVE_RESOURCES;
                throw amount.error("unknown resource" + Suggestions.hint(resource, known));
            }
        }
        return FieldReaders.create("", warnings).amounts().ofNode(mapping);
    }

    static List<Taint> taints(Value list) {
        return list.items().stream()
                .map(taint -> new Taint(
                        taint.get("key").text(),
                        taint.get("value").textOr(""),
                        Taints.effect(taint.get("effect").text())))
                .toList();
    }
}
