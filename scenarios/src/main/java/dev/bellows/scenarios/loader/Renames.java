package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.ValueContent;
import dev.bellows.scenarios.kubernetes.TrimmedTemplates;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells which workload that a change adds is one that it deletes, under another name, namespace or kind. */
final class Renames {
    private static final Set<String> KINDS = Set.of(Ref.DEPLOYMENT, Ref.ROLLOUT, Ref.STATEFUL_SET);

    /** One scalar of a pod template. */
    private record Field(String path, ValueContent value) {}

    private record Template(Ref workload, Set<String> repositories, Set<Field> fields) {}

    private record Match(Ref old, Ref added, long sharedFields) {}

    private Renames() {}

    /** The new names by the old. Two match if they run the same images, of any version; the most alike go first. */
    static Map<Ref, Ref> between(Map<Ref, Document> deleted, Map<Ref, Document> added) {
        List<Template> candidates = templates(added);
        List<Match> matches = new ArrayList<>();
        for (Template old : templates(deleted)) {
            for (Template now : candidates) {
                if (!old.repositories().isEmpty() && old.repositories().equals(now.repositories())) {
                    matches.add(new Match(
                            old.workload(),
                            now.workload(),
                            old.fields().stream().filter(now.fields()::contains).count()));
                }
            }
        }
        matches.sort(Comparator.comparingLong(Match::sharedFields).reversed());
        Map<Ref, Ref> newNames = new LinkedHashMap<>();
        Set<Ref> taken = new HashSet<>();
        for (Match match : matches) {
            if (!newNames.containsKey(match.old()) && taken.add(match.added())) {
                newNames.put(match.old(), match.added());
            }
        }
        return newNames;
    }

    private static List<Template> templates(Map<Ref, Document> objects) {
        List<Template> templates = new ArrayList<>();
        objects.forEach((ref, object) -> TrimmedTemplates.templateOf(object)
                .filter(any -> KINDS.contains(ref.kind()))
                .ifPresent(template -> {
                    Set<Field> fields = new HashSet<>();
                    collect("", template, fields);
                    templates.add(new Template(ref, repositories(template), fields));
                }));
        return templates;
    }

    private static Set<String> repositories(Value template) {
        return template.find("spec", "containers").filter(Value::isList).stream()
                .flatMap(containers -> containers.items().stream())
                .flatMap(container -> container.peek("image").stream())
                .map(image -> image.textOr("").replaceFirst("(:[^/@]*)?(@.*)?$", ""))
                .collect(Collectors.toSet());
    }

    private static void collect(String path, Value value, Set<Field> fields) {
        if (value.isList()) {
            value.items().forEach(item -> collect(path, item, fields));
        } else if (value.isMapping()) {
            value.entries().forEach(entry -> collect(path + "." + entry.key(), entry, fields));
        } else {
            fields.add(new Field(path, value.content()));
        }
    }
}
