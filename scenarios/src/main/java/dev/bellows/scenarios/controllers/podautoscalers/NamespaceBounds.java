package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.simulator.controllers.podautoscalers.vpa.LimitRangeBounds;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.Map;

/** What the input's LimitRanges allow a VPA to set. The reader of the built-in kinds checks them before they are read here. */
final class NamespaceBounds {
    private final FieldReaders fields;
    private final Map<String, Map<String, Value>> byNamespaceAndName = new HashMap<>();
    private boolean inputEnded;

    NamespaceBounds(FieldReaders fields) {
        this.fields = fields;
    }

    void observe(Document document) {
        if (!inputEnded
                && document.kind().equals("LimitRange")
                && document.group().isEmpty()) {
            byNamespaceAndName
                    .computeIfAbsent(fields.identities().namespaceOr(document.namespace()), unused -> new HashMap<>())
                    .put(document.name(), document.root());
        }
    }

    /** One that an event brings must not bind the time before it. */
    void endInput() {
        inputEnded = true;
    }

    LimitRangeBounds of(String namespace) {
        return byNamespaceAndName.getOrDefault(namespace, Map.of()).values().stream()
                .flatMap(range -> range.at("spec", "limits").items().stream())
                .map(NamespaceBounds::read)
                .reduce(LimitRangeBounds.NONE, LimitRangeBounds::and);
    }

    private static LimitRangeBounds read(Value item) {
        Resources min = VpaReader.amounts(item.get("min"));
        Resources max = VpaReader.amounts(item.get("max"));
        return switch (item.get("type").text()) {
            case "Container" -> new LimitRangeBounds(min, max, Resources.NONE, Resources.NONE);
            case "Pod" -> new LimitRangeBounds(Resources.NONE, Resources.NONE, min, max);
            default -> LimitRangeBounds.NONE;
        };
    }
}
