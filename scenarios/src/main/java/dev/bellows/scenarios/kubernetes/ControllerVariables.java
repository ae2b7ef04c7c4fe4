package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The environment variables of a controller's own Deployment that Bellows reads, and so keeps in what it writes out.
 *
 * @param application what its pods' label {@code app.kubernetes.io/name}, {@code app} or {@code k8s-app} says
 * @param image present if its flags stand for the variables too: a part of its image's name, by which it is also known
 */
public record ControllerVariables(String application, List<String> names, Optional<String> image) {
    private static final List<String> LABELS = List.of("app.kubernetes.io/name", "app", "k8s-app");

    public ControllerVariables {
        names = List.copyOf(names);
    }

    public ControllerVariables(String application, List<String> names) {
        this(application, names, Optional.empty());
    }

    /** For a program that takes each setting as a variable or, before that, as {@linkplain #ofFlag a flag}. */
    public static ControllerVariables withFlags(String application, String image, List<String> names) {
        return new ControllerVariables(application, names, Optional.of(image));
    }

    /** {@code BATCH_MAX_DURATION} for {@code batch-max-duration}. */
    public static String ofFlag(String flag) {
        return flag.replace('-', '_').toUpperCase(Locale.ROOT);
    }

    /** It goes by the pods' labels, which a Deployment, its ReplicaSets and their pods have in common. */
    public boolean appliesTo(Document object) {
        Value pod = TrimmedTemplates.templateOf(object).orElseGet(object::root);
        for (String label : LABELS) {
            if (pod.peek("metadata", "labels", label)
                    .filter(name -> name.text().equals(application))
                    .isPresent()) {
                return true;
            }
        }
        return image.isPresent() && !object.kind().equals(Ref.POD) && hasImage(pod, image.get());
    }

    private static boolean hasImage(Value template, String part) {
        return template.find("spec", "containers").filter(Value::isList).map(Value::items).orElse(List.of()).stream()
                .anyMatch(container -> container
                        .peek("image")
                        .filter(name -> name.text().contains(part))
                        .isPresent());
    }
}
