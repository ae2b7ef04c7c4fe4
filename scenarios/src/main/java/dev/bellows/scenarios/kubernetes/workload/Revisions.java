package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The labels that controllers add to their pods, by which {@code matchLabelKeys} tells one revision from another. */
final class Revisions {
    static final String TEMPLATE_HASH = "pod-template-hash";

    private static final String REVISION_HASH = "controller-revision-hash";
    private static final int HASH_LENGTH = 10;

    private Revisions() {}

    /** The template of the controller's next pod. An unchanged one is of the same revision as the newest pod. */
    static PodTemplate next(Controller controller, List<Controller> replicaSets, List<PodObject> pods) {
        PodTemplate template = controller.template();
        String fresh = controller.revision().fingerprint().substring(0, HASH_LENGTH);
        String name = controller.ref().name();
        return template.withLabels(
                switch (controller.ref().kind()) {
                    case Ref.DEPLOYMENT ->
                        replicaSets.stream()
                                .filter(set -> set.revision()
                                        .fingerprint()
                                        .equals(controller.revision().fingerprint()))
                                .findFirst()
                                .map(set -> only(TEMPLATE_HASH, set.template()))
                                .orElseGet(() -> ofNewest(TEMPLATE_HASH, pods, fresh));
                    case Ref.STATEFUL_SET -> ofNewest(REVISION_HASH, pods, name + "-" + fresh);
                    case Ref.KNATIVE_SERVICE -> ofNewest("serving.knative.dev/revision", pods, name + "-" + fresh);
                    case Ref.DAEMON_SET -> ofNewest(REVISION_HASH, pods, fresh);
                    case Ref.JOB, Ref.CRON_JOB -> ofJob(template, name, pods);
                    default -> Map.of();
                });
    }

    private static Map<String, String> ofJob(PodTemplate template, String name, List<PodObject> pods) {
        Map<String, String> labels = new TreeMap<>();
        for (String prefix : List.of("", "batch.kubernetes.io/")) {
            labels.putAll(ofNewest(prefix + "job-name", pods, name));
            labels.putAll(ofNewest(prefix + "controller-uid", pods, template.namespace() + "." + name));
        }
        labels.keySet().removeAll(template.labels().keySet());
        return labels;
    }

    private static Map<String, String> ofNewest(String label, List<PodObject> pods, String fresh) {
        return pods.stream()
                .max(Comparator.comparing(pod -> Objects.requireNonNullElse(pod.created(), Instant.MIN)))
                .map(pod -> only(label, pod.template()))
                .orElse(Map.of(label, fresh));
    }

    private static Map<String, String> only(String label, PodTemplate template) {
        String value = template.labels().get(label);
        return value == null ? Map.of() : Map.of(label, value);
    }
}
