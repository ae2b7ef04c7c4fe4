package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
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
        Map<String, List<Ref>> bySpelling = new TreeMap<>();
        for (Ref ref : objects) {
            for (String spelling : List.of(ref.name(), ref.qualifiedName())) {
                bySpelling
                        .computeIfAbsent(spelling, unused -> new ArrayList<>())
                        .add(ref);
            }
        }
        Map<Ref, Value> found = new HashMap<>();
        for (Value entry : entries.items()) {
            Value name = entry.get(key);
            List<Ref> named = bySpelling.getOrDefault(name.text().strip().toLowerCase(Locale.ROOT), List.of());
            if (named.isEmpty()) {
                throw name.error("there is no " + what + " " + name.text()
                        + (objects.isEmpty()
                                ? "; add its manifest"
                                : Suggestions.hint(name.text(), bySpelling.keySet())));
            }
            if (named.size() > 1) {
                throw name.error(name.text() + " is in several namespaces; write one of "
                        + named.stream().map(Ref::qualifiedName).collect(Collectors.joining(", ")));
            }
            if (found.put(named.get(0), entry) != null) {
                throw name.error(named.get(0).qualifiedName() + " has an entry already; list its arrivals in that one");
            }
        }
        return found;
    }
}
