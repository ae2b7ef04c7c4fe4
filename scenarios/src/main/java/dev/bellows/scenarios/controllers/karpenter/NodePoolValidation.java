package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.controllers.karpenter.machines.RestrictedLabels;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.LabelSyntax;
import dev.bellows.scenarios.kubernetes.field.Taints;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement.Operator;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Taint;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What Karpenter's CRD and its validation controller ask of a NodePool's labels, requirements and taints. */
final class NodePoolValidation {
    private static final int MAX_ENTRIES = 100;
    private static final List<String> CAPACITY_TYPES =
            List.of(KarpenterLabels.ON_DEMAND, KarpenterLabels.SPOT, NodePoolReader.RESERVED);
    private static final Set<Operator> BOUNDS = Set.of(Operator.GT, Operator.GTE, Operator.LT, Operator.LTE);

    private NodePoolValidation() {}

    /** Throws at the first field of the template that is refused. The requirements are those read from it. */
    static void check(Value template, List<NodeRequirement> requirements) {
        Value spec = template.get("spec");
        String provider = spec.at("nodeClassRef", "group").text();
        Value labels = template.at("metadata", "labels");
        checkSize(labels, labels.entries().size(), MAX_ENTRIES);
        LabelSyntax.check(labels);
        for (Value label : labels.entries()) {
            label.optional(KarpenterFields::string);
            checkKey(label, label.key(), provider);
        }
        template.at("metadata", "annotations").entries().forEach(entry -> entry.optional(KarpenterFields::string));
        checkSize(spec.get("requirements"), requirements.size(), MAX_ENTRIES);
        for (int i = 0; i < requirements.size(); i++) {
            checkRequirement(spec.get("requirements").get(i), requirements.get(i), provider);
        }
        checkTaints(spec);
    }

    static void checkSize(Value collection, int size, int limit) {
        if (size > limit) {
            throw collection.error("has " + size + " entries, and may have at most " + limit);
        }
    }

    private static void checkKey(Value place, String key, String provider) {
        String domain = key.split("/", 2)[0];
        if (key.equals(KarpenterLabels.NODE_POOL) || key.equals(Labels.HOSTNAME)) {
            throw place.error("the label " + key + " is restricted: Karpenter sets it itself");
        }
        if (domain.endsWith(KarpenterInput.GROUP) && !key.equals(KarpenterLabels.CAPACITY_TYPE)) {
            throw place.error("the label domain karpenter.sh is restricted, but for " + KarpenterLabels.CAPACITY_TYPE);
        }
        // What a cluster has stored has passed the CRD of the provider's release there.
        if (!place.document().isFromCluster() || place.isFromOption()) {
            RestrictedLabels.objection(provider, key).ifPresent(why -> {
                throw place.error(why);
            });
        }
    }

    private static void checkRequirement(Value entry, NodeRequirement requirement, String provider) {
        Value key = entry.get("key");
        checkKey(key, LabelSyntax.key(key, key.text()), provider);
        Value values = entry.get("values");
        List<String> texts = requirement.values();
        if (BOUNDS.contains(requirement.operator())
                && !(texts.size() == 1 && texts.get(0).matches("[0-9]{1,18}"))) {
            throw values.error(
                    "the operator " + entry.get("operator").text() + " needs exactly one value, a whole number from 0");
        }
        for (Value value : values.items()) {
            KarpenterFields.string(value);
            LabelSyntax.value(value);
        }
        if (requirement.operator() != Operator.IN) {
            return;
        }
        if (texts.isEmpty()) {
            throw values.error("the operator In needs at least one value");
        }
        long usable = texts.stream()
                .filter(text ->
                        !requirement.key().equals(KarpenterLabels.CAPACITY_TYPE) || CAPACITY_TYPES.contains(text))
                .count();
        if (usable == 0) {
            throw values.error("names no capacity type" + Suggestions.hint(texts.get(0), CAPACITY_TYPES));
        }
        if (usable < requirement.minValues().orElse(0)) {
            throw entry.get("minValues").error("is more than the " + usable + " that values lists");
        }
    }

    private static void checkTaints(Value spec) {
        Set<String> seen = new HashSet<>();
        for (String list : List.of("taints", "startupTaints")) {
            for (Value entry : spec.get(list).items()) {
                Taint taint = Taints.read(entry);
                LabelSyntax.key(entry.get("key"), taint.key());
                entry.get("value").optional(KarpenterFields::string);
                if (!taint.value().contains("/")) {
                    LabelSyntax.value(entry.get("value"));
                }
                if (!seen.add(taint.key() + ":" + taint.effect())) {
                    throw entry.error("repeats the key and effect " + taint.key() + ":" + taint.effect()
                            + "; taints and startupTaints together may have each once");
                }
            }
        }
    }
}
