package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Taint;
import java.util.Arrays;

/** Reads the tags through which the autoscaler finds a group on AWS and learns what its nodes would be like. */
final class AwsTags {
    static final String ENABLED = "k8s.io/cluster-autoscaler/enabled";

    private static final String TEMPLATE = "k8s.io/cluster-autoscaler/node-template/";

    private AwsTags() {}

    /** As in the autoscaler, a taint or an amount that is badly written is passed over. */
    static void add(Draft group, String key, Value value, Warnings warnings) {
        String text = value.textOr("");
        group.tags.put(key, text);
        if (!key.startsWith(TEMPLATE)) {
            return;
        }
        String[] parts = key.substring(TEMPLATE.length()).split("/", 2);
        if (parts.length < 2 || parts[1].isEmpty()) {
            return;
        }
        String name = parts[1];
        try {
            switch (parts[0]) {
                case "label" -> group.labels.put(name, text);
                case "taint" -> group.taints.add(taint(name, text));
                case "resources" -> group.resources = group.resources.with(name, Quantities.parse(name, text));
                case "autoscaling-options" ->
                    warnings.add(
                            value.location(),
                            "a group's own autoscaling-options are not modelled; the flags apply to every group");
                default -> throw new IllegalArgumentException("expected label, taint or resources after " + TEMPLATE);
            }
        } catch (IllegalArgumentException e) {
            warnings.add(value.location(), "the autoscaler ignores the tag " + key + ": " + e.getMessage());
        }
    }

    /** A taint from its key and {@code value:Effect}. */
    static Taint taint(String key, String valueAndEffect) {
        String[] parts = valueAndEffect.split(":", 2);
        return Arrays.stream(Taint.Effect.values())
                .filter(effect -> parts.length == 2 && effect.toString().equals(parts[1]))
                .map(effect -> new Taint(key, parts[0], effect))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "expected a value, a colon and NoSchedule, PreferNoSchedule or NoExecute"));
    }
}
