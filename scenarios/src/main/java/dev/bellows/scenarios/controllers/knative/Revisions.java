package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.ValueContent;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/** What the input shows of revisions, and which of them a Service's {@code traffic} routes to. */
final class Revisions {
    static final String LABEL = "serving.knative.dev/revision";

    /** What a revision was made from. It never changes. */
    record Template(Value metadata, Value spec) {
        static Template of(Value template) {
            return new Template(template.get("metadata"), template.get("spec"));
        }
    }

    /**
     * The percentage for each revision that is routed to. One with only a tag has 0, and is reachable all the same.
     *
     * @param latest for the revision of the Service's template
     */
    record Routes(OptionalInt latest, Map<Ref, Integer> earlier) {}

    private final Warnings warnings;
    private final Map<Ref, Template> templates = new HashMap<>();
    private final Map<Ref, Value> podMetadata = new HashMap<>();
    private final Map<Ref, ValueContent> keys = new HashMap<>();

    Revisions(Warnings warnings) {
        this.warnings = warnings;
    }

    /** Takes note of a Revision, or of the Deployment that Knative has made for one. */
    void observe(Document document, String namespace) {
        Value root = document.root();
        if (document.kind().equals("Revision")
                && document.group().equals(KnativeInput.GROUP)
                && root.get("spec").isMapping()) {
            templates.put(ref(namespace, document.name()), Template.of(root));
        } else if (document.kind().equals(Ref.DEPLOYMENT)) {
            root.peek("spec", "template", "metadata", "labels", LABEL)
                    .ifPresent(name ->
                            podMetadata.put(ref(namespace, name.textOr("")), root.at("spec", "template", "metadata")));
        }
    }

    /** Give it a Service's versions in their order, so that an earlier template is known by the name of its revision. */
    Routes routes(Value service, String namespace) {
        Value template = service.at("spec", "template");
        ValueContent key = RevisionKey.withoutLimits(template).content();
        String stated = template.at("metadata", "name").textOr("");
        String name = stated.isEmpty()
                ? service.at("status", "latestCreatedRevisionName").textOr("")
                : stated;
        if (!name.isEmpty()) {
            templates.putIfAbsent(ref(namespace, name), Template.of(template));
            keys.putIfAbsent(ref(namespace, name), key);
        }
        List<Value> targets = service.at("spec", "traffic").items();
        OptionalInt latest = targets.isEmpty() ? OptionalInt.of(100) : OptionalInt.empty();
        Map<Ref, Integer> earlier = new LinkedHashMap<>();
        for (Value target : targets) {
            int percent = percent(target);
            Ref pinned = ref(namespace, target.get("revisionName").textOr(""));
            if (pinned.name().isEmpty() || pinned.name().equals(stated) || key.equals(keys.get(pinned))) {
                latest = OptionalInt.of(latest.orElse(0) + percent);
            } else {
                earlier.merge(pinned, percent, Integer::sum);
                templates.computeIfAbsent(pinned, unknown -> assumed(unknown, template, target));
            }
        }
        return new Routes(latest, earlier);
    }

    static int percent(Value target) {
        return target.get("percent")
                .optional(share -> (int) share.longValue(0, 100))
                .orElse(0);
    }

    /** Of one that has been routed to. */
    Template templateOf(Ref revision) {
        return Objects.requireNonNull(templates.get(revision));
    }

    private Template assumed(Ref revision, Value template, Value target) {
        Value metadata = podMetadata.get(revision);
        warnings.add(
                KnativeWarning.KNATIVE_REVISION_ASSUMED,
                target.location(),
                "the Revision " + revision.name() + " is not in the input, so it is taken to have the "
                        + (metadata == null ? "annotations and the " : "") + "spec of the Service's template");
        return new Template(metadata == null ? template.get("metadata") : metadata, template.get("spec"));
    }

    private static Ref ref(String namespace, String name) {
        return new Ref(KnativeService.REVISION_KIND, namespace, name);
    }
}
