package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import dev.bellows.scenarios.kubernetes.KeptFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the record at a snapshot's end with what this release reads, and warns of the difference. */
final class SnapshotGaps {
    private static final String AGAIN = "; take it again with this release";

    private final Value record;
    private final SnapshotContents contents;
    private final Warnings warnings;
    private final Location file;
    private final Set<ApiKind> served;

    SnapshotGaps(Document end, SnapshotContents contents, Warnings warnings) {
        record = end.root();
        this.contents = contents;
        this.warnings = warnings;
        file = Location.of(end.location().file(), 0);
        served = kinds(SnapshotFormat.SERVED);
    }

    /** No other input fills such a gap: nothing shows that it has every object of the kind. */
    void warnOfKinds() {
        Set<ApiKind> listed = kinds(SnapshotFormat.LISTED);
        Set<ApiKind> forbidden = kinds(SnapshotFormat.FORBIDDEN);
        Predicate<ApiKind> lacks = kind -> contents.reads(kind) && !listed.contains(kind);
        lacksObjects(
                forbidden.stream().filter(lacks),
                ", as listing was forbidden; grant the right to list, and take it again");
        lacksObjects(
                served.stream().filter(lacks).filter(kind -> !forbidden.contains(kind)),
                ", which the cluster serves" + AGAIN);
        List<String> undiscovered = texts(SnapshotFormat.KINDS, SnapshotFormat.UNDISCOVERED);
        lacksObjects(
                contents.kinds().stream()
                        .filter(lacks)
                        .filter(kind -> undiscovered.contains(kind.group()) && !served.contains(kind)),
                ", as the API's discovery failed; take it again");
    }

    /** Takes the names of those that another input has. */
    void warnOfConfigMaps(Set<String> supplied) {
        Predicate<String> lacks = name -> !supplied.contains(name.substring(name.indexOf('/') + 1));
        Function<String, String> shown = name -> "ConfigMap " + name;
        lacksObjects(
                texts(SnapshotFormat.CONFIG_MAPS, SnapshotFormat.FORBIDDEN).stream()
                        .filter(lacks)
                        .map(shown),
                ", as reading was forbidden; grant the right to get, or add a kubectl dump");
        List<String> known = texts(SnapshotFormat.CONFIG_MAPS, SnapshotFormat.KNOWN);
        Stream<String> unknown = Stream.of(
                        SnapshotContents.builtInConfigMaps(), contents.configMapsOfControllers(served))
                .flatMap(List::stream)
                .filter(name -> !known.contains(name.name()))
                .map(ConfigMapName::toString);
        lacksObjects(
                Stream.concat(texts(SnapshotFormat.CONFIG_MAPS, SnapshotFormat.UNREAD).stream(), unknown)
                        .filter(lacks)
                        .map(shown),
                ", which it did not get" + AGAIN);
    }

    void warnOfFields() {
        List<String> lacking = new ArrayList<>(FieldTrimmer.lackingFrom(
                new KeptFields(sections(SnapshotFormat.KEPT), sections(SnapshotFormat.LEFT_OUT))));
        texts(SnapshotFormat.FIELDS, SnapshotFormat.FLAGS).stream()
                .filter(contents.startup()::keepsFlag)
                .forEach(flag -> lacking.add("the autoscaler's --" + flag));
        List<String> variables = texts(SnapshotFormat.FIELDS, SnapshotFormat.VARIABLES);
        contents.variableNames(served).stream()
                .filter(name -> !variables.contains(name))
                .forEach(name -> lacking.add("the variable " + name));
        if (!lacking.isEmpty()) {
            warnings.add(
                    SnapshotWarning.SNAPSHOT_LACKS_FIELDS,
                    file,
                    "this snapshot did not keep " + String.join(", ", lacking) + ", which this release reads" + AGAIN);
        }
    }

    void warnOfOwners(Warnings ofSimulation) {
        kinds(SnapshotFormat.OWNERS).stream()
                .filter(kind -> !contents.reads(kind))
                .forEach(kind -> ofSimulation.add(
                        SnapshotWarning.SNAPSHOT_OWNER_NOT_MODELLED,
                        file,
                        kind + " owns pods and is not modelled: they are counted as the snapshot has them"));
    }

    private void lacksObjects(Stream<?> lacking, String reason) {
        String names = lacking.map(Object::toString).collect(Collectors.joining(", "));
        if (!names.isEmpty()) {
            warnings.add(SnapshotWarning.SNAPSHOT_LACKS_OBJECTS, file, "this snapshot lacks " + names + reason);
        }
    }

    private Set<ApiKind> kinds(String key) {
        return texts(SnapshotFormat.KINDS, key).stream()
                .map(ApiKind::parse)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Map<String, Set<String>> sections(String key) {
        return record.at(SnapshotFormat.FIELDS, key).required().entries().stream()
                .collect(Collectors.toMap(Value::key, keys -> Set.copyOf(keys.textList())));
    }

    private List<String> texts(String... path) {
        return record.at(path).required().textList();
    }
}
