package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.workload.TemplateFingerprint;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells a pod template that needs the same room as the last one, as after a new image or a chart's new version. Its
 * pods are best left where they are: packing them afresh would credit the change with a gain or a loss of chance.
 */
public final class InPlaceTemplates {
    /** Labels by which a webhook or a queue treats a pod differently. */
    private static final Pattern ADMISSION_LABEL = Pattern.compile("inject|sidecar|istio\\.io/|kueue\\.");

    private final Set<String> selectedLabels = new HashSet<>();

    /** A NodePool's template is of nodes, whose labels decide what runs on them. */
    public static boolean hasTemplate(Document object) {
        return !object.kind().equals("NodePool")
                && TrimmedTemplates.templateOf(object).isPresent();
    }

    /** Whether the API server would see two templates, and so replace the pods. */
    public static boolean differ(Document one, Document other) {
        return !TrimmedTemplates.templateOf(one)
                .map(TemplateFingerprint::of)
                .equals(TrimmedTemplates.templateOf(other).map(TemplateFingerprint::of));
    }

    /** Takes note of the labels that the object's selectors go by. */
    public void noteSelectors(Document object) {
        object.root().find("spec", "selector").ifPresent(this::collectKeys);
        TrimmedTemplates.templateOf(object).ifPresent(template -> {
            template.find("spec", "affinity").ifPresent(this::collectKeys);
            template.find("spec", "topologySpreadConstraints").ifPresent(this::collectKeys);
        });
    }

    private void collectKeys(Value value) {
        if (value.isList()) {
            value.items().forEach(this::collectKeys);
        } else if (value.isMapping() && value.key().equals("matchLabels")) {
            value.entries().forEach(label -> selectedLabels.add(label.key()));
        } else if (value.isMapping()) {
            value.entries().forEach(this::collectKeys);
        } else if (value.key().equals("key")) {
            selectedLabels.add(value.textOr(""));
        }
    }

    /** The object with the earlier version's template, if nothing that bears on capacity tells the two apart. */
    public Document keeping(Document earlier, Document object) {
        try {
            Optional<String> needs = needs(object);
            if (needs.isEmpty() || !needs.equals(needs(earlier))) {
                return object;
            }
        } catch (InputException fault) {
            // The object's own reader reports it.
            return object;
        }
        Value template = TrimmedTemplates.templateOf(earlier).orElseThrow();
        return Values.document(Values.with(object.root(), TrimmedTemplates.pathOf(object), template));
    }

    private Optional<String> needs(Document object) {
        return TrimmedTemplates.templateOf(object).flatMap(template -> {
            Value bare = template.find("metadata", "labels")
                    .filter(Value::isMapping)
                    .map(labels -> Values.with(template, List.of("metadata", "labels"), withoutIdle(labels)))
                    .orElse(template);
            for (String list : List.of("containers", "initContainers")) {
                Optional<Value> containers = template.find("spec", list).filter(Value::isList);
                if (containers.isPresent()) {
                    List<Value> imageless = containers.get().items().stream()
                            .map(one -> one.isMapping() ? one.without("image") : one)
                            .toList();
                    bare = Values.with(bare, List.of("spec", list), Values.list(containers.get(), imageless));
                }
            }
            return SnapshotTemplates.keptPart(
                    Values.document(Values.with(object.root(), TrimmedTemplates.pathOf(object), bare)));
        });
    }

    private Value withoutIdle(Value labels) {
        return labels.without(labels.entries().stream()
                .map(Value::key)
                .filter(key -> !selectedLabels.contains(key)
                        && !ADMISSION_LABEL.matcher(key).find())
                .toArray(String[]::new));
    }
}
