package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.pod.PodTemplates;
import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a Pod. */
final class PodReader {
    private static final List<String> PHASES = List.of("Pending", "Running", "Succeeded", "Failed", "Unknown");

    /** A CronJob names each Job after itself and the minute of its run. */
    private static final Pattern SCHEDULED_RUN = Pattern.compile("-\\d+$");

    private final Map<Ref, PodObject> finishedRuns = new LinkedHashMap<>();
    private final FieldReaders fields;
    private final PodTemplates templates;
    private final NodeReferences nodes;

    PodReader(FieldReaders fields, PodTemplates templates, NodeReferences nodes) {
        this.fields = fields;
        this.templates = templates;
        this.nodes = nodes;
    }

    /** Empty for a pod that takes no room and never will: a finished one, or one deleted before it had a node. */
    Optional<PodObject> read(ObjectIdentity id, Value root) {
        Value metadata = root.get("metadata");
        Value status = root.get("status");
        fields.timestamps().noteConditions(status);
        String phase = KnownFields.choice(status.get("phase"), PHASES, "");
        if (phase.equals("Succeeded") || phase.equals("Failed")) {
            id.owner()
                    .filter(owner -> owner.kind().equals(Ref.JOB)
                            && SCHEDULED_RUN.matcher(owner.name()).find())
                    .ifPresent(job -> finishedRuns.computeIfAbsent(
                            job,
                            unused -> new PodObject(
                                    id.name(),
                                    templates.ofPod(id, root),
                                    job,
                                    null,
                                    false,
                                    created(metadata),
                                    null,
                                    null,
                                    null)));
            return Optional.empty();
        }
        PodTemplate template = templates.ofPod(id, root);
        Optional<String> bound = nodes.read(root.at("spec", "nodeName"));
        Optional<Instant> deletion = deletion(metadata);
        if (deletion.isPresent() && bound.isEmpty()) {
            return Optional.empty();
        }
        // The autoscaler counts a pod that is waiting for a preemption as being on its nominated node.
        Optional<String> node = bound.or(() -> nodes.read(status.get("nominatedNodeName")));
        return Optional.of(new PodObject(
                id.name(),
                template,
                id.owner().orElse(null),
                node.orElse(null),
                node.isEmpty() || (bound.isPresent() && isReady(status, phase)),
                created(metadata),
                template.isProtectedForAWhile()
                        ? status.get("startTime").optional(Value::instant).orElse(null)
                        : null,
                deletion.map(time -> time.plus(template.gracePeriod())).orElse(null),
                null));
    }

    /** One finished pod of each Job that a CronJob may have started. Between its runs, no other shows what admission does. */
    Collection<PodObject> finishedRuns() {
        return finishedRuns.values();
    }

    private static @Nullable Instant created(Value metadata) {
        return metadata.get("creationTimestamp").optional(Value::instant).orElse(null);
    }

    /** A {@code deletionTimestamp} is a deadline: the deletion was asked for one grace period before it. */
    private Optional<Instant> deletion(Value metadata) {
        Optional<Instant> deadline = metadata.get("deletionTimestamp").optional(Value::instant);
        Value grace = metadata.get("deletionGracePeriodSeconds");
        if (deadline.isPresent() && grace.isPresent()) {
            fields.timestamps().note(deadline.get().minusSeconds(grace.longValue(Integer.MIN_VALUE, 1L << 40)));
        }
        return deadline;
    }

    private static boolean isReady(Value status, String phase) {
        for (Value condition : status.get("conditions").items()) {
            if (condition.get("type").textOr("").equals("Ready")) {
                return condition.get("status").textOr("").equalsIgnoreCase("True");
            }
        }
        return phase.isEmpty() || phase.equals("Running");
    }
}
