package dev.bellows.scenarios.optimize;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.sources.ContainerStartup;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import dev.bellows.scenarios.kubernetes.TrimmedTemplates;
import dev.bellows.scenarios.kubernetes.operator.KindDeclaration;
import dev.bellows.scenarios.kubernetes.workload.TemplateFingerprint;
import dev.bellows.scenarios.loader.ControllerInputs;
import dev.bellows.scenarios.loader.snapshot.SnapshotFormat;
import dev.bellows.scenarios.timeline.recorded.HistoryReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The input's objects as YAML, in the order read and with the options' changes, so that they load the same again. As
 * the file will be passed around, they keep only the fields that bear on capacity.
 */
public final class KeptObjects implements Consumer<Document> {
    private record Version(String kind, String namespace, String name, String fingerprint) {}

    /** Each gives an object's text, once it is known in which files the events apply which versions. */
    private final List<Function<Map<Version, Set<String>>, String>> objects = new ArrayList<>();

    private final Map<String, Integer> templateNumbers = new HashMap<>();
    private final FieldTrimmer trimmer;
    private final String namespace;
    private final ControllerInputs controllers;

    /** Takes the namespace of the objects that name none. */
    public KeptObjects(String namespace, ControllerInputs controllers) {
        this.controllers = controllers;
        this.namespace = namespace;
        trimmer = new FieldTrimmer(
                ContainerStartup.besideScenario(controllers.snapshotContents().variables())::fieldsRead);
    }

    @Override
    public void accept(Document object) {
        if (SnapshotFormat.isRecord(object) || HistoryReader.isHistory(object)) {
            // What the snapshot lacked, this file lacks too; and a history is its demand.
            objects.add(applied -> YamlWriter.write(new MappingBuilder("").putAll(object.root())));
            return;
        }
        if (KindDeclaration.mayBeDeclared(object)
                && controllers.kinds().custom().stream().noneMatch(kind -> kind.matches(object))) {
            // What to keep of it is known only with the Scenario.
            objects.add(applied -> trimmer.trim(object).map(this::write).orElse(""));
            return;
        }
        trimmer.trim(object).ifPresent(trimmed -> add(object, trimmed));
    }

    String namespace() {
        return namespace;
    }

    /** The documents that follow this Scenario. */
    String yaml(ScenarioSpec spec) {
        Map<Version, Set<String>> applied = appliedVersions(spec);
        trimmer.declare(KindDeclaration.of(spec.field("customKinds")));
        return objects.stream()
                .map(object -> object.apply(applied))
                .filter(text -> !text.isEmpty())
                .map(text -> "---\n" + text)
                .collect(Collectors.joining());
    }

    private void add(Document object, Document trimmed) {
        Optional<Version> version = versionOf(object);
        Optional<Version> left = versionOf(trimmed);
        if (version.isEmpty() || left.isEmpty() || left.equals(version)) {
            String text = write(trimmed);
            objects.add(applied -> text);
            return;
        }
        int number = templateNumbers.computeIfAbsent(version.get().fingerprint(), unused -> templateNumbers.size() + 1);
        Document numbered = TrimmedTemplates.numbered(trimmed, Integer.toString(number));
        objects.add(applied -> write(TrimmedTemplates.sameIn(numbered, applied.getOrDefault(version.get(), Set.of()))));
    }

    private Optional<Version> versionOf(Document object) {
        try {
            return TrimmedTemplates.templateOf(object)
                    .map(template -> new Version(
                            object.kind(),
                            object.namespace().isEmpty() ? namespace : object.namespace(),
                            object.name(),
                            TemplateFingerprint.of(
                                    controllers.revisionOf(object).orElse(template))));
        } catch (InputException fault) {
            // The object's own reader reports it, if it has one.
            return Optional.empty();
        }
    }

    private Map<Version, Set<String>> appliedVersions(ScenarioSpec spec) {
        Map<Version, Set<String>> files = new HashMap<>();
        Consumer<Document> note = object -> versionOf(object)
                .ifPresent(version -> files.computeIfAbsent(version, unused -> new TreeSet<>())
                        .add(TrimmedTemplates.fileOf(object)));
        for (Value event : spec.field("events").items()) {
            for (Value named : event.get("apply").itemsOrSelf()) {
                Path path = Folders.existing(named);
                (Files.isDirectory(path) ? Folders.files(path) : List.of(path))
                        .forEach(file -> Source.file(file).read(note));
            }
        }
        return files;
    }

    private String write(Document object) {
        MappingBuilder copy = new MappingBuilder("");
        if (!object.apiVersion().isEmpty()) {
            copy.put("apiVersion", object.apiVersion());
        }
        copy.put("kind", object.kind()).putAll(object.root().without("apiVersion", "kind"));
        Value metadata = object.root().get("metadata");
        if (!namespace.equals("default")
                && object.namespace().isEmpty()
                && metadata.isMapping()
                && controllers.kinds().isNamespaced(object.kind())) {
            copy.put("metadata", copy.newMapping().putAll(metadata).put("namespace", namespace));
        }
        return YamlWriter.write(copy);
    }
}
