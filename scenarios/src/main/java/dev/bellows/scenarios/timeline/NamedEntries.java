package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Ref;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Ties the entries of a list to the objects of one kind that they name. */
final class NamedEntries {
    private NamedEntries() {}

    /**
     * Each entry by its object, of which none may have two.
     *
     * @param key holds {@code NAME} or {@code NAMESPACE/NAME}
     * @param what the objects' kind, as a message calls it
     */
    static Map<Ref, Value> of(Value entries, String key, Collection<Ref> objects, String what) {
        Map<Ref, Value> found = new HashMap<>();
        for (Value entry : entries.items()) {
            Ref named = find(entry.get(key), objects, what);
            if (found.put(named, entry) != null) {
                throw entry.get(key)
                        .error(named.qualifiedName() + " has an entry already; list its arrivals in that one");
            }
        }
        return found;
    }

    /** The one object of that {@code NAME} or {@code NAMESPACE/NAME}. */
    static Ref find(Value name, Collection<Ref> objects, String what) {
        String typed = name.text().strip().toLowerCase(Locale.ROOT);
        List<Ref> named =
                objects.stream().filter(ref -> spellings(ref).contains(typed)).toList();
        if (named.isEmpty()) {
            List<String> known = objects.stream()
                    .flatMap(ref -> spellings(ref).stream())
                    .distinct()
                    .sorted()
                    .toList();
            throw name.error("there is no " + what + " " + name.text()
                    + (objects.isEmpty() ? "; add its manifest" : Suggestions.hint(name.text(), known)));
        }
        if (named.size() > 1) {
            throw name.error(name.text() + " is in several namespaces; write one of "
                    + named.stream().map(Ref::qualifiedName).collect(Collectors.joining(", ")));
        }
        return named.get(0);
    }

    private static List<String> spellings(Ref ref) {
        return List.of(ref.name(), ref.qualifiedName());
    }
}
