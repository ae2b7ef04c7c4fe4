package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import java.util.List;

/**
 * The environment variables of a controller's own Deployment that Bellows reads, and so keeps in what it writes out.
 *
 * @param application what its pods' label {@code app.kubernetes.io/name}, {@code app} or {@code k8s-app} says
 */
public record ControllerVariables(String application, List<String> names) {
    private static final List<String> LABELS = List.of("app.kubernetes.io/name", "app", "k8s-app");

    public ControllerVariables {
        names = List.copyOf(names);
    }

    /** It goes by the pods' labels, which a Deployment, its ReplicaSets and their pods have in common. */
    public boolean appliesTo(Document object) {
        Value pod = TrimmedTemplates.templateOf(object).orElseGet(object::root);
        return LABELS.stream()
                .flatMap(label -> pod.peek("metadata", "labels", label).stream())
                .anyMatch(label -> label.text().equals(application));
    }
}
