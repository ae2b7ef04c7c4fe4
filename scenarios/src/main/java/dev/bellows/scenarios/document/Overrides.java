package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code --set} options of one load, applied in order to objects as they stream by. */
public final class Overrides {
    private final List<Edit> forScenario = new ArrayList<>();
    private final List<Search> forObjects = new ArrayList<>();
    private final String defaultNamespace;

    /** Takes the namespace of the objects that name none. */
    public Overrides(String defaultNamespace) {
        this.defaultNamespace = defaultNamespace;
    }

    public void add(String key, String value) {
        Edit edit = new Edit(key, value);
        if (edit.key.isForScenario()) {
            forScenario.add(edit);
        } else {
            forObjects.add(new Search(edit));
        }
    }

    public Document applyToScenario(Document scenario) {
        return apply(scenario, edit -> true);
    }

    /** As {@link #applyToScenario}, but leaves one key of the spec as it is. */
    public Document applyToScenarioExcept(Document scenario, String key) {
        return apply(
                scenario,
                edit -> edit.key.steps().size() < 2
                        || !edit.key.steps().get(1).text().equals(key));
    }

    private Document apply(Document scenario, Predicate<Edit> wanted) {
        Document changed = scenario;
        for (Edit edit : forScenario) {
            changed = wanted.test(edit) ? edit.apply(changed) : changed;
        }
        return changed;
    }

    public Document applyToObject(Document object) {
        Document changed = object;
        for (Search search : forObjects) {
            if (search.isFor(object)) {
                changed = search.apply(changed);
            }
        }
        return changed;
    }

    /** Once all objects have gone by, fails for the first option that reached no object, or no entry in it. */
    public void checkAllApplied() {
        forObjects.forEach(Search::check);
    }

    /** An edit that waits for its object, and notes near misses to suggest if it never comes. */
    private final class Search {
        private final Edit edit;
        private final Set<String> sameName = new TreeSet<>();
        private final Map<String, String> sameKindByName = new TreeMap<>();
        private boolean found;
        private @Nullable InputException failure;

        Search(Edit edit) {
            this.edit = edit;
        }

        boolean isFor(Document object) {
            boolean kindMatches = object.kind().equalsIgnoreCase(edit.key.kind());
            boolean nameMatches = object.name().equals(edit.key.name());
            if (kindMatches && nameMatches && namespace(object.namespace()).equals(namespace(edit.key.namespace()))) {
                return true;
            }
            if (!found && (kindMatches || nameMatches)) {
                String address = object.kind() + "/" + namespace(object.namespace()) + "/" + object.name();
                if (nameMatches) {
                    sameName.add(address);
                } else {
                    sameKindByName.putIfAbsent(object.name(), address);
                }
            }
            return false;
        }

        /** A later object replaces an earlier one of its name, so only the last one's failure counts. */
        Document apply(Document object) {
            found = true;
            failure = null;
            try {
                return edit.apply(object);
            } catch (InputException e) {
                failure = e;
                return object;
            }
        }

        void check() {
            if (failure != null) {
                throw failure;
            }
            if (found) {
                return;
            }
            KeyPath key = edit.key;
            String wanted = key.kind() + "/" + namespace(key.namespace()) + "/" + key.name();
            String hint = Suggestions.nearest(wanted, sameName)
                    .or(() -> Suggestions.nearest(key.name(), sameKindByName.keySet())
                            .map(sameKindByName::get))
                    .or(() -> sameName.stream().findFirst())
                    .map(address -> "; did you mean " + address + "?")
                    .orElseGet(() -> Suggestions.hint(wanted, sameKindByName.values()));
            throw new InputException(edit.location(), "the input has no " + wanted + hint);
        }

        private String namespace(String stated) {
            return stated.isEmpty() ? defaultNamespace : stated;
        }
    }
}
