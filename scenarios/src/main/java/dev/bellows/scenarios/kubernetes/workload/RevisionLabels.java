package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The labels that controllers add to their pods, by which {@code matchLabelKeys} tells one revision from another. */
final class RevisionLabels {

    private static final int HASH_LENGTH = 10;

    private RevisionLabels() {}

    /** The template of the controller's next pod. An unchanged one is of the same revision as the newest pod. */
    static PodTemplate next(
            WorkloadObject controller,
            Optional<CustomWorkloadKind> customKind,
            List<WorkloadObject> replicaSets,
            Optional<PodObject> newest) {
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
                                // A restart makes another ReplicaSet of the same template.
                                .max(Comparator.comparing(
                                        set -> newest.map(PodObject::controller).equals(Optional.of(set.ref()))))
                                .map(set -> only(Workload.TEMPLATE_HASH, set.template()))
                                .orElseGet(() -> ofNewest(Workload.TEMPLATE_HASH, newest, fresh));
                    case Ref.STATEFUL_SET ->
                        newest.flatMap(pod -> controller.original().hash())
                                .map(hash -> Map.of(Workload.REVISION_HASH, hash))
                                .orElseGet(() -> ofNewest(Workload.REVISION_HASH, newest, name + "-" + fresh));
                    case Ref.DAEMON_SET -> ofNewest(Workload.REVISION_HASH, newest, fresh);
                    case Ref.JOB, Ref.CRON_JOB -> ofJob(template, name, newest);
                    default ->
                        customKind
                                .flatMap(CustomWorkloadKind::revisionLabel)
                                .map(label -> newest.flatMap(
                                                pod -> controller.original().hash())
                                        .map(hash -> Map.of(label, hash))
                                        .orElseGet(() -> ofNewest(label, newest, name + "-" + fresh)))
                                .orElse(Map.of());
                });
    }

    private static Map<String, String> ofJob(PodTemplate template, String name, Optional<PodObject> newest) {
        Map<String, String> labels = new TreeMap<>();
        for (String prefix : List.of("", "batch.kubernetes.io/")) {
            labels.putAll(ofNewest(prefix + "job-name", newest, name));
            labels.putAll(ofNewest(prefix + "controller-uid", newest, template.namespace() + "." + name));
        }
        labels.keySet().removeAll(template.labels().keySet());
        return labels;
    }

    private static Map<String, String> ofNewest(String label, Optional<PodObject> newest, String fresh) {
        return newest.map(pod -> only(label, pod.template())).orElse(Map.of(label, fresh));
    }

    private static Map<String, String> only(String label, PodTemplate template) {
        String value = template.labels().get(label);
        return value == null ? Map.of() : Map.of(label, value);
    }
}
