package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The {@code --set} options of one load, applied in order to objects as they stream by. */
public final class Overrides {
    private final List<SetOption> forScenario = new ArrayList<>();
    private final List<ObjectEdit> forObjects = new ArrayList<>();
    private final String defaultNamespace;
    private final ObjectKinds kinds;

    /** Objects that name no namespace are in {@code defaultNamespace}. */
    public Overrides(String defaultNamespace, ObjectKinds kinds) {
        this.defaultNamespace = defaultNamespace;
        this.kinds = kinds;
    }

    public void add(String key, String value) {
        SetOption edit = new SetOption(key, value, kinds);
        if (edit.key.isForScenario()) {
            forScenario.add(edit);
        } else {
            forObjects.add(new ObjectEdit(edit));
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

    private Document apply(Document scenario, Predicate<SetOption> wanted) {
        Document changed = scenario;
        for (SetOption edit : forScenario) {
            changed = wanted.test(edit) ? edit.apply(changed) : changed;
        }
        return changed;
    }

    /** For an object that is there from the start. */
    public Document applyToObject(Document object) {
        return applyTo(object, true);
    }

    /** For an object that an event brings. An edit that has reached an earlier version must fit this one too. */
    public Document applyToLaterObject(Document object) {
        return applyTo(object, false);
    }

    private Document applyTo(Document object, boolean replacing) {
        Document changed = object;
        for (ObjectEdit edit : forObjects) {
            if (edit.isFor(object)) {
                changed = edit.apply(changed, replacing);
            }
        }
        return changed;
    }

    /** Once all objects have gone by, fails for the first option that reached no object, or no entry in it. */
    public void checkAllApplied() {
        forObjects.forEach(ObjectEdit::check);
    }

    /** Takes note that an inferred Scenario stands in for this object, and so keeps the edits to it. */
    public void noteInferredFrom(Document object) {
        forObjects.stream().filter(edit -> edit.isFor(object)).forEach(edit -> edit.kept = true);
    }

    /** Fails for the first option that changed what an event applies, since a written Scenario only names those files. */
    public void checkNoneReachedLaterObject() {
        for (ObjectEdit edit : forObjects) {
            if (edit.reachedLater) {
                throw new InputException(
                        edit.edit.location(),
                        "changes an object that an event applies, and the Scenario that is written would apply its file unchanged; edit that file instead");
            }
        }
    }

    /** Fails for the first option that an inferred Scenario would lose. */
    public void checkAllKept() {
        for (ObjectEdit edit : forObjects) {
            if (!edit.kept) {
                throw new InputException(
                        edit.edit.location(),
                        "init writes only a Scenario, which cannot keep a change to another object; give this --set to plan or simulate, or edit the object's file");
            }
        }
    }

    /** An edit that waits for its object, and notes near misses to suggest if it never comes. */
    private final class ObjectEdit {
        private final SetOption edit;
        private final KindName kind;
        private final Set<String> sameName = new TreeSet<>();
        private final Map<String, String> sameKindByName = new TreeMap<>();

        /** The API groups whose object took the edit. Without a group, a key is for each kind of its name. */
        private final Set<String> reached = new TreeSet<>();

        private final NavigableMap<String, InputException> failuresByGroup = new TreeMap<>();
        private boolean kept;
        private boolean reachedLater;

        ObjectEdit(SetOption edit) {
            this.edit = edit;
            kind = kinds.parse(edit.key.kind());
        }

        boolean isFor(Document object) {
            boolean kindMatches = kind.matches(object);
            boolean nameMatches = object.name().equalsIgnoreCase(edit.key.name());
            if (kindMatches && nameMatches && isInNamespace(object)) {
                return true;
            }
            if (reached.isEmpty() && nameMatches) {
                sameName.add(address(object, !kindMatches && kind.names(object.kind())));
            } else if (reached.isEmpty() && kindMatches) {
                sameKindByName.putIfAbsent(object.name(), address(object, false));
            }
            return false;
        }

        private boolean isInNamespace(Document object) {
            // Tools such as kustomize write a namespace into objects that have none.
            return (edit.key.namespace().isEmpty() && !kinds.isNamespaced(object.kind()))
                    || namespace(object.namespace()).equalsIgnoreCase(namespace(edit.key.namespace()));
        }

        private String address(Document object, boolean withGroup) {
            String group = object.group().isEmpty() ? "core" : object.group();
            return object.kind() + (withGroup ? "." + group : "") + "/"
                    + (kinds.isNamespaced(object.kind()) ? namespace(object.namespace()) + "/" : "") + object.name();
        }

        /** Where an object replaces an earlier one of its name, it no longer counts that the edit reached that one. */
        Document apply(Document object, boolean replacing) {

            try {
                Document filled = kinds.withDefaults(object);
                Document changed = edit.apply(filled);
                reached.add(object.group());
                reachedLater |= !replacing && !changed.tree().equals(filled.tree());

                return changed;
            } catch (InputException e) {
                if (replacing) {
                    reached.remove(object.group());
                } else if (reached.contains(object.group()) && !edit.removes()) {
                    throw new InputException(
                            e.location(),
                            e.problem() + "\nThat is in the version which an event applies from "
                                    + object.location().file() + ", and a --set holds for every version of its object",
                            e);
                }
                failuresByGroup.put(object.group(), e);
                return object;
            }
        }

        void check() {
            if (!reached.isEmpty()) {
                return;
            }
            if (!failuresByGroup.isEmpty()) {
                // The core group sorts first. Beside a custom kind of its name, it is the less likely to be meant.
                throw failuresByGroup.lastEntry().getValue();
            }
            KeyPath key = edit.key;
            String wanted = key.kind() + "/" + namespace(key.namespace()) + "/" + key.name();
            String hint = Suggestions.nearest(wanted, sameName)
                    .or(() -> Suggestions.nearest(key.name(), sameKindByName.keySet())
                            .map(sameKindByName::get))
                    .or(() -> sameName.stream()
                            .min(Comparator.comparing(address -> !kind.names(address.split("[./]", 2)[0]))))
                    .map(address -> "; did you mean " + address + "?")
                    .orElseGet(() -> Suggestions.hint(wanted, sameKindByName.values()));
            throw new InputException(edit.location(), "the input has no " + wanted + hint);
        }

        private String namespace(String stated) {
            return stated.isEmpty() ? defaultNamespace : stated;
        }
    }
}
