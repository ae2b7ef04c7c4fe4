package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.settings.Flag;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the tags through which the autoscaler learns what a group's nodes would be like, and the group's own options. */
enum GroupTags {
    AWS("k8s.io/cluster-autoscaler/node-template/", "/", List.of(Flag.IGNORE_DAEMONSETS_UTILIZATION)),
    /** Azure allows no slash in a tag, so an underscore stands for one, and {@code ~2} for an underscore. */
    AZURE("k8s.io_cluster-autoscaler_node-template_", "_", List.of()),
    /** It has annotations in place of tags, and only its options are read here. */
    CLUSTER_API("", "", List.of(Flag.MAX_NODE_PROVISION_TIME));

    static final String ENABLED = "k8s.io/cluster-autoscaler/enabled";
    private static final String EKS = "eks:";
    /** No node is that full, so a higher one, or an infinite one, does no more. */
    private static final double MAX_THRESHOLD = 1000;

    private final String prefix;
    private final String separator;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<Flag<?>> options;

    GroupTags(String prefix, String separator, List<Flag<?>> ownOptions) {
        this.prefix = prefix;
        this.separator = separator;
        List<Flag<?>> common = List.of(
                Flag.SCALE_DOWN_UTILIZATION_THRESHOLD,
                Flag.SCALE_DOWN_GPU_UTILIZATION_THRESHOLD,
                Flag.SCALE_DOWN_UNNEEDED_TIME,
                Flag.SCALE_DOWN_UNREADY_TIME);
        options = Stream.concat(common.stream(), ownOptions.stream()).toList();
    }

    /** The key of a template tag, whose kind is {@code label}, {@code taint} or {@code resources}. */
    String key(String kind, String name) {
        return prefix + kind + separator + name;
    }

    /** A tag of the Auto Scaling group or scale set. As in the autoscaler, one that is badly written is passed over. */
    void add(FoundGroupBuilder group, String key, String text, Location location, Warnings warnings) {
        group.tags.put(key, text);
        if (this == AWS && key.startsWith(EKS) && key.length() > EKS.length()) {
            group.addToTemplate(NodeTemplate.of(Map.of(key.substring(EKS.length()), text), List.of()));
        }
        String[] parts = key.startsWith(prefix) ? key.substring(prefix.length()).split(separator, 2) : new String[0];
        if (parts.length < 2 || parts[1].isEmpty()) {
            return;
        }
        String name = this == AZURE ? parts[1].replace('_', '/').replace("~2", "_") : parts[1];
        try {
            switch (parts[0]) {
                case "label" -> add(group, NodeTemplate.of(Map.of(name, text), List.of()));
                case "taint" -> add(group, NodeTemplate.of(Map.of(), List.of(TaintText.of(name, text))));
                case "resources" ->
                    add(group, NodeTemplate.of(Resources.NONE.with(name, Quantities.parse(name, text))));
                case "autoscaling-options" -> option(group, name, text);
                default ->
                    throw new IllegalArgumentException(
                            "expected label, taint, resources or autoscaling-options after " + prefix);
            }
        } catch (IllegalArgumentException e) {
            warnings.add(
                    InferenceWarning.TAG_IGNORED,
                    location,
                    "the autoscaler ignores the tag " + key + ": " + e.getMessage());
        }
    }

    /** What a tag promises, the real node is taken to have. */
    private static void add(FoundGroupBuilder group, NodeTemplate templateFields) {
        group.addToTemplate(templateFields);
        templateFields.labels().forEach(group.labels::putIfAbsent);
        group.taints.addAll(templateFields.taints());
        group.resources = group.resources.overriddenBy(templateFields.resources());
    }

    void option(FoundGroupBuilder group, String name, String text) {
        String wanted = this != AWS ? name.toLowerCase(Locale.ROOT) : name;
        List<String> names =
                options.stream().map(flag -> flag.name().replace("-", "")).toList();
        if (!names.contains(wanted)) {
            throw new IllegalArgumentException("a group's own options on this cloud are " + String.join(", ", names));
        }
        Flag<?> flag = options.get(names.indexOf(wanted));
        Object value = AutoscalerSettings.defaults().with(flag, List.of(text)).get(flag);
        // No node is below a negative threshold, as none is below zero.
        group.options.put(
                flag.name(),
                value instanceof Duration time
                        ? Durations.format(time.isNegative() ? Duration.ZERO : time)
                        : value instanceof Double share
                                ? Double.toString(share > 0 ? Math.min(share, MAX_THRESHOLD) : 0)
                                : value.toString());
    }
}
