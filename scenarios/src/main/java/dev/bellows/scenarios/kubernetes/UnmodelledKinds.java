package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.coverage.CoverageWarning;
import dev.bellows.scenarios.document.coverage.FieldList;
import dev.bellows.scenarios.document.coverage.FieldRule;
import dev.bellows.scenarios.document.coverage.FieldTreatment;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.operator.DeclarationHint;
import dev.bellows.simulator.model.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Sorts the kinds that are not read into those without bearing on capacity, those to warn of, and mistakes. */
final class UnmodelledKinds {
    private static final String NO_PODS = "its pods are not counted";
    private static final String NOT_RENDERED = "give the manifests that it renders instead";

    private static final String NO_MUTATION =
            "new pods get from it only the sidecars, requests and tolerations that running ones show";
    private static final String BUILT_IN = "BuiltIn";
    private static final Set<String> COMPUTE_RESOURCES = Set.of("cpu", "memory");
    private static final int MAX_TEMPLATE_DEPTH = 8;

    private static final FieldList LIST = FieldList.load("kubernetes-kinds.txt");

    /** A kind that is this near to a controller's, in the same group, is a mistake. */
    private static final DamerauLevenshteinDistance TYPO = new DamerauLevenshteinDistance(2);

    /** Policies and injectors describe pods or containers without making any pod. */
    private static final List<String> POLICY_GROUPS = List.of("kyverno.io", "gatekeeper.sh");

    private record Notice(
            String topic,
            String kindName,
            FieldTreatment treatment,
            String consequence,
            Location location,
            Ref owner,
            String hint) {}

    private final FieldReaders fields;
    private final List<ObjectKind> controllerKinds;
    private final CustomResourcePods customPods;
    private final Map<Ref, Notice> notices = new LinkedHashMap<>();

    UnmodelledKinds(FieldReaders fields, List<ObjectKind> controllerKinds) {
        this.controllerKinds = controllerKinds.stream()
                .filter(kind -> !kind.has(ObjectKind.Trait.NOT_NAMED_BY_EVENTS))
                .toList();
        this.fields = fields;
        customPods = new CustomResourcePods(fields.identities());
    }

    /** {@code owner} is the controller's object for which this one was made. */
    void add(Document document, Optional<Ref> owner) {
        if (document.kind().isEmpty()) {
            throw document.root().get("kind").error("is required");
        }
        String topic = document.group() + "/" + document.kind();
        Optional<FieldRule> listed =
                LIST.section("Kinds").rulesFor(topic).stream().findFirst();
        if (listed.isEmpty()
                && (BuiltInKind.isBuiltIn(document.group()) || document.group().equals("bellows.dev"))) {
            checkSpelling(document);
            return;
        }
        customPods.add(document);
        Optional<String> meant = controllerKinds.stream()
                .filter(kind -> kind.groups().contains(document.group()))
                .map(ObjectKind::name)
                .filter(kind -> !kind.equals(document.kind()) && TYPO.apply(lower(kind), lower(document.kind())) >= 0)
                .findFirst();
        if (meant.isPresent()) {
            fields.warnings()
                    .add(
                            CoverageWarning.UNKNOWN_KIND,
                            document.root().get("kind").location(),
                            "passed over: unknown kind \"" + document.kind() + "\"; did you mean " + meant.get() + "?");
            return;
        }
        if (listed.isPresent()) {
            note(document, owner, topic, listed.get().treatment(), listed.get().consequence());
        } else if (makesPods(document)) {
            note(document, owner, topic, FieldTreatment.DOUBT, NO_PODS);
        } else if (changesPods(document)) {
            note(document, owner, topic, FieldTreatment.ASSUMED, NO_MUTATION);
        }
    }

    private void note(
            Document document, Optional<Ref> owner, String topic, FieldTreatment treatment, String consequence) {
        Ref ref = customPods.ref(document);
        // What a cluster has rendered is among its objects.
        if (consequence.equals(NOT_RENDERED) && document.isFromCluster()) {
            return;
        }
        boolean ambiguous = BuiltInKind.names().contains(document.kind()) || isHarmless(document.kind());
        String kindName = ambiguous ? document.group() + "'s " + document.kind() : document.kind();
        notices.put(
                ref,
                new Notice(
                        topic,
                        kindName,
                        treatment,
                        consequence,
                        document.location(),
                        owner.orElse(ref),
                        consequence.equals(NO_PODS) ? DeclarationHint.of(document) : ""));
    }

    /**
     * Warns once of each kind, but not of the parts of an object that is modelled. A dump that holds what a custom
     * resource made has counted its pods already.
     */
    void warn(List<Ref> modelled) {
        Set<Ref> owners = Set.copyOf(modelled);
        notices.values().removeIf(notice -> owners.contains(notice.owner));
        notices.forEach((ref, notice) -> {
            if (!notice.consequence.equals(NO_PODS) || !customPods.areCounted(ref)) {

                (notice.treatment.needsSimulation() ? fields.simulationWarnings() : fields.warnings())
                        .add(
                                notice.treatment.isDoubt()
                                        ? CoverageWarning.KIND_NOT_MODELLED
                                        : CoverageWarning.KIND_SIMPLIFIED,
                                notice.topic,
                                notice.location,
                                notice.kindName + " is not modelled: " + notice.consequence + notice.hint);
            }
        });
        notices.clear();
    }

    /** Whether the object is of a listed kind, or makes pods. */
    static boolean isWarnedOf(Document document) {
        return !LIST.section("Kinds")
                        .rulesFor(document.group() + "/" + document.kind())
                        .isEmpty()
                || makesPods(document);
    }

    private static boolean isHarmless(String kind) {
        return !LIST.section(BUILT_IN).rulesFor(kind).isEmpty();
    }

    private static String lower(String kind) {
        return kind.toLowerCase(Locale.ROOT);
    }

    private void checkSpelling(Document document) {
        if (isHarmless(document.kind())) {
            return;
        }
        Set<String> affectCapacity = new TreeSet<>(BuiltInKind.names());
        affectCapacity.add("Scenario");
        controllerKinds.stream()
                .filter(kind -> kind.groups().stream()
                        .anyMatch(group -> BuiltInKind.isBuiltIn(group) || group.endsWith(".k8s.io")))
                .forEach(kind -> affectCapacity.add(kind.name()));
        Set<String> all = new TreeSet<>(affectCapacity);
        LIST.section(BUILT_IN).rules().forEach(rule -> all.add(rule.key()));
        Value kind = document.root().get("kind");
        if (affectCapacity.contains(document.kind())) {
            throw document.root().get("apiVersion").expected("the API group and version of a " + document.kind());
        }
        String problem = "unknown kind \"" + document.kind() + "\"" + Suggestions.hint(document.kind(), all);
        if (makesPods(document)
                || Suggestions.nearest(document.kind(), all)
                        .filter(affectCapacity::contains)
                        .isPresent()) {
            throw kind.error(problem);
        }
        fields.warnings().add(CoverageWarning.UNKNOWN_KIND, kind.location(), "passed over: " + problem);
    }

    private static boolean makesPods(Document document) {
        Value spec = document.root().get("spec");
        return spec.isMapping()
                && !document.kind().equals("Instrumentation")
                && !(document.group().equals("argoproj.io") && document.kind().endsWith("Template"))
                && POLICY_GROUPS.stream().noneMatch(document.group()::endsWith)
                && (spec.get("instances").isNumber() || describesPods(spec, 0));
    }

    /** Operators spell their pods in many ways: as containers, as replicas of a part, or as requests alone. */
    private static boolean describesPods(Value value, int depth) {
        boolean found = switch (value.key()) {
            case "containers" -> value.isList();
            case "replicas", "replicaCount" -> value.isNumber();
            case "resources" ->
                within(value, "requests").anyMatch(request -> COMPUTE_RESOURCES.contains(request.key()));
            default -> false;
        };
        return found
                || (depth < MAX_TEMPLATE_DEPTH && children(value).anyMatch(child -> describesPods(child, depth + 1)));
    }

    private static boolean changesPods(Document document) {
        if (document.group().equals("kyverno.io")) {
            return within(document.root().get("spec"), "rules")
                    .anyMatch(rule -> within(rule, "mutate").findAny().isPresent());
        }
        return document.kind().equals("MutatingWebhookConfiguration")
                && children(document.root().get("webhooks"))
                        .flatMap(webhook -> within(webhook, "rules"))
                        .flatMap(rule -> within(rule, "resources"))
                        .anyMatch(name -> !name.isMapping()
                                && !name.isList()
                                && name.textOr("").equals("pods"));
    }

    private static Stream<Value> within(Value mapping, String field) {
        return mapping.isMapping() ? children(mapping.get(field)) : Stream.empty();
    }

    /** Nothing is known of these objects' types, so no shape is an error. */
    private static Stream<Value> children(Value value) {
        if (value.isMapping()) {
            return value.entries().stream();
        }
        return value.isList() ? value.items().stream() : Stream.empty();
    }
}
