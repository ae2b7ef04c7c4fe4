package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.IdentityReader;
import dev.bellows.scenarios.kubernetes.workload.TemplateFingerprint;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import dev.bellows.simulator.model.Ref;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Tells whether a manifest has the pod template of a snapshot's object, which has lost its variables and
 * arguments. Without this, every manifest would replace its pods. A digest stands for the images and for the names of
 * the variables; the values have none, as it would let a weak password be guessed.
 */
public final class SnapshotTemplates {
    private static final String DIGEST = "trimmed.bellows.dev/images";

    private final IdentityReader identities;
    private final Warnings warnings;
    private final Map<Ref, Document> dumped = new HashMap<>();

    SnapshotTemplates(FieldReaders fields) {
        identities = fields.identities();
        warnings = fields.simulationWarnings();
    }

    /** The trimmed object, with the digest of the template that it had. */
    public static Document marked(Document trimmed, Value wholeTemplate) {
        return isApplied(trimmed)
                ? TrimmedTemplates.annotated(trimmed, List.of(), DIGEST, digest(wholeTemplate))
                : trimmed;
    }

    /** Takes any object. One whose template is a snapshot's, for all that can be seen, comes back with that very one. */
    Document comparable(Document object) {
        if (!object.annotation(DIGEST).isEmpty()) {
            dumped.putIfAbsent(ref(object), object);
            return object;
        }
        Document earlier = dumped.isEmpty() ? null : dumped.get(ref(object));
        if (earlier == null || !looksTheSame(object, earlier)) {
            return object;
        }
        warnings.add(
                WorkloadWarning.TEMPLATE_TAKEN_AS_UNCHANGED,
                object.location(),
                "replaces no pods: its images and all that bears on capacity are as in the snapshot, which has no values of variables or arguments to compare");
        Value template = TrimmedTemplates.templateOf(earlier).orElseThrow();
        return Values.document(Values.with(object.root(), TrimmedTemplates.pathOf(object), template));
    }

    private static boolean looksTheSame(Document object, Document earlier) {
        try {
            return TrimmedTemplates.templateOf(object)
                            .filter(template -> digest(template).equals(earlier.annotation(DIGEST)))
                            .isPresent()
                    && keptPart(earlier)
                            .filter(part -> keptPart(object).equals(Optional.of(part)))
                            .isPresent();
        } catch (InputException fault) {
            // The object's own reader reports it.
            return false;
        }
    }

    /** With the unknown fields, so that a misspelt one still reaches the reader that complains of it. */
    static Optional<String> keptPart(Document object) {
        FieldTrimmer trimmer = new FieldTrimmer(container -> Map.of());
        Value withoutStatus = object.root().without("status");
        return trimmer.trim(Values.document(withoutStatus))
                .flatMap(TrimmedTemplates::templateOf)
                .map(template -> TemplateFingerprint.of(template) + trimmer.unknownFields());
    }

    /** What another object makes is not applied from a manifest. */
    private static boolean isApplied(Document object) {
        return !object.kind().equals("ReplicaSet")
                || object.root().at("metadata", "ownerReferences").items().isEmpty();
    }

    private Ref ref(Document object) {
        return new Ref(object.kind(), identities.namespaceOr(object.namespace()), object.name());
    }

    private static String digest(Value template) {
        List<String> words = new ArrayList<>();
        collect(template, words);
        words.sort(Comparator.naturalOrder());
        return UUID.nameUUIDFromBytes(String.join(" ", words).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private static void collect(Value value, List<String> words) {
        if (value.isList()) {
            for (Value item : value.items()) {
                if (value.key().equals("env")) {
                    item.peek("name").ifPresent(name -> words.add(name.text()));
                } else {
                    item.peek("image").ifPresent(image -> words.add(image.text()));
                    collect(item, words);
                }
            }
        } else if (value.isMapping()) {
            value.entries().forEach(entry -> collect(entry, words));
        }
    }
}
