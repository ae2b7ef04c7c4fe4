package dev.bellows.scenarios.loader.replay;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.ValueContent;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.TrimmedTemplates;
import dev.bellows.scenarios.kubernetes.field.ResourceListReader;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.simulator.model.Ref;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tells what the user has changed about workloads and their autoscalers, by {@code --set} or a later manifest. A change
 * is a question about the recorded span, so the record must not undo it.
 */
final class ObjectEdits {
    /** What a version of an object says of the things that a history records. */
    private record Version(
            Map<String, BigDecimal> requests, Optional<ValueContent> replicas, List<Optional<ValueContent>> scaling) {}

    private static final List<String> SCALING =
            List.of("minReplicas", "maxReplicas", "metrics", "minReplicaCount", "maxReplicaCount", "triggers");
    private static final Set<String> AUTOSCALERS = Set.of("HorizontalPodAutoscaler", "ScaledObject");

    private final String defaultNamespace;
    private final Map<Ref, Version> first = new HashMap<>();
    private final Map<Ref, Version> last = new HashMap<>();
    private final Map<Ref, Optional<Instant>> dumped = new HashMap<>();
    private final Map<Ref, Ref> newNames = new HashMap<>();
    private final Set<Ref> removed = new HashSet<>();

    ObjectEdits(String defaultNamespace) {
        this.defaultNamespace = defaultNamespace;
    }

    void note(Document object) {
        if (object.kind().equals(Ref.POD)) {
            return;
        }
        Optional<Value> template = TrimmedTemplates.templateOf(object);
        if (template.isEmpty() && !AUTOSCALERS.contains(object.kind())) {
            return;
        }
        Ref ref = ref(object);
        Value root = object.root();
        try {
            Version version = new Version(
                    template.map(ObjectEdits::requests).orElse(Map.of()),
                    root.peek("spec", "replicas").map(Value::content),
                    SCALING.stream()
                            .map(field -> root.peek("spec", field).map(Value::content))
                            .toList());
            first.putIfAbsent(ref, version);
            last.put(ref, version);
            if (object.isFromCluster()) {
                dumped.putIfAbsent(
                        ref, root.peek("metadata", "creationTimestamp").flatMap(time -> time.optional(Value::instant)));
            }
        } catch (InputException malformed) {
            // The object's own reader refuses it in better words, unless an edit mends it.
            last.remove(ref);
        }
    }

    /** An object that a change deletes. */
    void noteRemoved(Document object) {
        note(object);
        last.remove(ref(object));
        removed.add(ref(object));
    }

    /** Once both have been seen. The new workload is then an edit of the old one. */
    void noteRenamed(Ref old, Ref renamed) {
        newNames.put(old, renamed);
        Optional.ofNullable(first.get(old)).ifPresent(version -> first.put(renamed, version));
        Optional.ofNullable(dumped.get(old)).ifPresent(created -> dumped.put(renamed, created));
    }

    /** The history, with what it says of a renamed workload under the new name. */
    ClusterHistory renamedIn(ClusterHistory history) {
        Map<Ref, Map<String, String>> placement = new LinkedHashMap<>();
        history.placement().forEach((owner, nodes) -> placement.put(newNames.getOrDefault(owner, owner), nodes));
        return new ClusterHistory(
                history.start(),
                history.end(),
                history.step(),
                history.workloads().stream()
                        .filter(one -> !newNames.containsValue(one.ref()))
                        .map(one -> new RecordedWorkload(
                                newNames.getOrDefault(one.ref(), one.ref()), one.replicas(), one.requests()))
                        .toList(),
                history.pods(),
                history.nodes(),
                placement,
                history.gaps(),
                history.missing());
    }

    boolean isRemoved(Ref ref) {
        return removed.contains(ref);
    }

    /** Whether it came from a cluster, and not from a manifest alone. */
    boolean isDumped(Ref ref) {
        return dumped.containsKey(ref);
    }

    boolean isCreatedSince(Ref ref, Instant moment) {
        return dumped.getOrDefault(ref, Optional.empty())
                .filter(created -> !created.isBefore(moment))
                .isPresent();
    }

    /** Whether its pods request another amount of the resource than they first did. */
    boolean changesRequest(Ref ref, String resource) {
        return differ(
                ref,
                version -> version.requests()
                        .getOrDefault(resource, BigDecimal.ZERO)
                        .stripTrailingZeros());
    }

    boolean changesReplicas(Ref ref) {
        return Optional.ofNullable(last.get(ref)).flatMap(Version::replicas).isPresent()
                && differ(ref, Version::replicas);
    }

    /** Whether an HPA's or ScaledObject's bounds or metrics were changed. */
    boolean changesScaling(Ref ref) {
        return differ(ref, Version::scaling);
    }

    /** The objects that did not run as they now stand, in order of their names. */
    List<String> changed() {
        return last.keySet().stream()
                .filter(ref -> changesReplicas(ref)
                        || changesScaling(ref)
                        || Stream.of(first, last)
                                .flatMap(versions -> Stream.ofNullable(versions.get(ref)))
                                .flatMap(version -> version.requests().keySet().stream())
                                .anyMatch(resource -> changesRequest(ref, resource)))
                .map(Ref::toString)
                .sorted()
                .toList();
    }

    private boolean differ(Ref ref, Function<Version, Object> part) {
        Version before = first.get(ref);
        Version after = last.get(ref);
        return before != null && after != null && !part.apply(before).equals(part.apply(after));
    }

    private Ref ref(Document object) {
        return new Ref(
                object.kind(), object.namespace().isEmpty() ? defaultNamespace : object.namespace(), object.name());
    }

    /** A limit stands in for a request that is left out. */
    private static Map<String, BigDecimal> requests(Value template) {
        Map<String, BigDecimal> sums = new HashMap<>();
        List<Value> holders = new ArrayList<>(List.of(template.get("spec")));
        holders.addAll(template.at("spec", "containers").items());
        holders.addAll(template.at("spec", "initContainers").items());
        for (Value holder : holders) {
            Map<String, BigDecimal> own = new HashMap<>();
            for (String list : List.of("limits", "requests")) {
                holder.at("resources", list).entries().stream()
                        .filter(Value::isPresent)
                        .forEach(amount -> own.put(amount.key(), ResourceListReader.exact(amount)));
            }
            own.forEach((resource, amount) -> sums.merge(resource, amount, BigDecimal::add));
        }
        return sums;
    }
}
