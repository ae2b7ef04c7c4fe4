package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.timeline.NamedEntries;
import dev.bellows.scenarios.timeline.ObjectNames;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Carries a Scenario over a change: what it says of a renamed workload goes to the new name, and of a deleted one away. */
final class DeletedWorkloads {
    private final Set<Ref> deleted;
    private final Map<Ref, Ref> newNames;
    private final ObjectNames names;
    private final List<Ref> all;

    /** {@code all} are the objects of both sides that a Scenario might name. */
    DeletedWorkloads(Set<Ref> deleted, Map<Ref, Ref> newNames, Collection<Ref> all, ObjectKinds kinds) {
        this.deleted = deleted;
        this.newNames = newNames;
        this.all = List.copyOf(all);
        names = new ObjectNames(kinds);
        all.forEach(names::add);
    }

    Document carriedOver(Document scenario) {
        Value root = scenario.root();
        root = edited(root, "demand", names::find, "workload");
        root = edited(root, "workloads", names::find, "name");
        root = edited(root, "events", names::find, "scale", "workload");
        root = edited(root, "traffic", ofKind("KnativeService")::find, "service");
        root = edited(root, "matches", ofKind("Fleet")::find, "fleet");
        return Values.document(root);
    }

    private NamedEntries ofKind(String kind) {
        return new NamedEntries(
                all.stream().filter(ref -> ref.kind().equals(kind)).toList(), kind);
    }

    private Value edited(Value root, String list, Function<Value, Ref> finder, String... path) {
        Optional<Value> entries = root.find("spec", list).filter(Value::isList);
        if (entries.isEmpty()) {
            return root;
        }
        List<Optional<Ref>> named = entries.get().items().stream()
                .map(entry -> entry.peek(path).flatMap(name -> found(name, finder)))
                .toList();
        List<Value> kept = new ArrayList<>();
        for (int index = 0; index < named.size(); index++) {
            Value entry = entries.get().get(index);
            Optional<Ref> gone = named.get(index).filter(deleted::contains);
            Optional<Ref> successor = gone.map(newNames::get);
            if (gone.isEmpty()) {
                kept.add(entry);
            } else if (successor.isPresent() && !named.contains(successor)) {
                kept.add(Values.with(
                        entry,
                        List.of(path),
                        Values.text(entry.at(path), successor.get().toString())));
            }
        }
        return Values.with(root, List.of("spec", list), Values.list(entries.get(), kept));
    }

    private static Optional<Ref> found(Value name, Function<Value, Ref> finder) {
        try {
            return Optional.of(finder.apply(name));
        } catch (InputException fault) {
            // The entry's own reader reports it.
            return Optional.empty();
        }
    }
}
