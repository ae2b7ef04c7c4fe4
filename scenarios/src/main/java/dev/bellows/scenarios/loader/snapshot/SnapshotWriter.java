package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.JsonLine;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.inference.sources.ContainerStartup;
import dev.bellows.scenarios.inference.sources.ProportionalCommandLine;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import dev.bellows.scenarios.kubernetes.KeptFields;
import dev.bellows.scenarios.kubernetes.SnapshotTemplates;
import dev.bellows.scenarios.kubernetes.TrimmedTemplates;
import dev.bellows.scenarios.kubernetes.operator.KindDeclaration;
import dev.bellows.scenarios.kubernetes.workload.TemplateFingerprint;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Writes a snapshot as its objects arrive: a JSON {@code List} with one item a line, each trimmed to the fields that
 * bear on capacity. It holds on to no object, and never closes its output.
 */
public final class SnapshotWriter {
    private final Writer out;
    private final SnapshotContents contents;
    private final ContainerStartup startup;
    private final FieldTrimmer trimmer = FieldTrimmer.keepingUnknownNames(this::startupFields);
    private final SnapshotConfigMaps configMaps = new SnapshotConfigMaps();
    private final Map<String, Integer> templateNumbers = new HashMap<>();

    private final Set<ApiKind> served = new TreeSet<>();
    private final Set<ApiKind> listed = new TreeSet<>();
    private final Set<ApiKind> forbidden = new TreeSet<>();
    private final Set<ApiKind> owners = new TreeSet<>();
    private final Set<String> undiscovered = new TreeSet<>();
    private final Set<String> flagsLeftOut = new TreeSet<>();
    private final Set<ConfigMapName> fetchedMaps = new HashSet<>();
    private final Set<ConfigMapName> forbiddenMaps = new HashSet<>();
    private final MappingBuilder startRecord = record(SnapshotFormat.START);
    private boolean started;

    /** Writes nothing yet. */
    public SnapshotWriter(Writer out, SnapshotContents contents) {
        this.out = out;
        this.contents = contents;
        startup = contents.startup();
    }

    /** Says what the cluster is called. Call it before anything is written. */
    public void name(String cluster) {
        startRecord.put(SnapshotFormat.CLUSTER, cluster);
    }

    /** Opens the file, unless that is done. After this, a reader of the pipe can tell a failure from an empty cluster. */
    public void start() throws IOException {
        if (!started) {
            started = true;
            out.write("{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[\n");
            out.write(JsonLine.of(startRecord.document()));
            out.flush();
        }
    }

    /** Keeps what these declarations read of their kinds. */
    public void declare(List<KindDeclaration> declarations) {
        trimmer.declare(declarations);
    }

    /** Takes every kind that discovery shows, read or not: by these a later release tells what the file lacks. */
    public void served(ApiKind kind) {
        served.add(kind);
    }

    /** Notes an API group whose kinds could not be discovered. */
    public void undiscovered(String group) {
        undiscovered.add(group);
    }

    /**
     * Writes an item of a list, which does not state its own type.
     *
     * @throws InputException if the text is no JSON object
     */
    public void add(String apiVersion, String kind, String json) throws IOException {
        Value item = Source.text(kind + ".json", json).value();
        if (!item.isMapping()) {
            throw item.error("expected a Kubernetes object");
        }
        add(new MappingBuilder(kind)
                .put("apiVersion", apiVersion)
                .put("kind", kind)
                .putAll(item.without("apiVersion", "kind"))
                .document());
    }

    /** Writes what bears on capacity of an object, if anything does. */
    public void add(Document object) throws IOException {
        Optional<Document> trimmed = trimmer.trim(object);
        if (trimmed.isPresent()) {
            configMaps.add(object);
            noteOwners(object);
            write(numbered(object, trimmed.get()));
        }
    }

    /** Notes that every object of the kind has been added. */
    public void listed(ApiKind kind) {
        served.add(kind);
        listed.add(kind);
    }

    public void forbidden(ApiKind kind) {
        served.add(kind);
        forbidden.add(kind);
    }

    public void forbidden(ConfigMapName name) {
        forbiddenMaps.add(name);
    }

    /** The ConfigMaps to get. Ask after the kinds, as the workloads show where they are. */
    public List<ConfigMapName> configMaps() {
        return configMaps.wanted(contents.configMapsOfControllers(served));
    }

    /** Notes that the ConfigMap has been added, or does not exist. */
    public void fetched(ConfigMapName name) {
        fetchedMaps.add(name);
    }

    /** The custom kinds that own pods or workloads and are not read, in order. */
    public List<ApiKind> unmodelledOwners() {
        return owners.stream()
                .filter(kind -> !listed.contains(kind) && !contents.reads(kind))
                .toList();
    }

    /** Writes the record without which no command takes the file, and flushes. Do not call it after a failure. */
    public void finish() throws IOException {
        MappingBuilder end = record(SnapshotFormat.END);
        end.put(
                SnapshotFormat.KINDS,
                end.newMapping()
                        .putTexts(SnapshotFormat.LISTED, texts(listed.stream()))
                        .putTexts(SnapshotFormat.FORBIDDEN, texts(forbidden.stream()))
                        .putTexts(
                                SnapshotFormat.NOT_SERVED,
                                texts(contents.kinds().stream()
                                        .filter(kind ->
                                                !served.contains(kind) && !undiscovered.contains(kind.group()))))
                        .putTexts(SnapshotFormat.UNDISCOVERED, texts(undiscovered.stream()))
                        .putTexts(SnapshotFormat.OWNERS, texts(unmodelledOwners().stream()))
                        .putTexts(SnapshotFormat.SERVED, texts(served.stream())));
        end.put(
                SnapshotFormat.CONFIG_MAPS,
                end.newMapping()
                        .putTexts(
                                SnapshotFormat.KNOWN,
                                texts(contents.usualConfigMaps().stream().map(ConfigMapName::name)))
                        .putTexts(SnapshotFormat.FETCHED, texts(fetchedMaps.stream()))
                        .putTexts(SnapshotFormat.FORBIDDEN, texts(forbiddenMaps.stream()))
                        .putTexts(
                                SnapshotFormat.UNREAD,
                                texts(configMaps().stream()
                                        .filter(name ->
                                                !fetchedMaps.contains(name) && !forbiddenMaps.contains(name)))));
        KeptFields fields = trimmer.fieldsSoFar();
        end.put(
                SnapshotFormat.FIELDS,
                end.newMapping()
                        .put(SnapshotFormat.KEPT, sections(fields.kept()))
                        .put(SnapshotFormat.LEFT_OUT, sections(fields.leftOut()))
                        .putTexts(SnapshotFormat.VARIABLES, contents.variableNames(Set.copyOf(contents.kinds())))
                        .putTexts(SnapshotFormat.FLAGS, texts(flagsLeftOut.stream())));
        write(end.put(SnapshotFormat.WHOLE, true).document());
        out.write("\n]}\n");
        out.flush();
    }

    private Map<String, Value> startupFields(Value container) {
        ContainerStartup.autoscalerFlags(container).ifPresent(flags -> {
            configMaps.addAutoscaler(container.document(), flags);
            flags.stream()
                    .map(Map.Entry::getKey)
                    .filter(name -> !startup.keepsFlag(name))
                    .forEach(flagsLeftOut::add);
        });
        ProportionalCommandLine.flags(container)
                .ifPresent(flags -> configMaps.addProportional(container.document(), flags));
        return startup.fieldsRead(container);
    }

    private void noteOwners(Document object) {
        boolean makesPods = object.kind().equals("Pod")
                || TrimmedTemplates.templateOf(object).isPresent();
        if (!makesPods) {
            return;
        }
        for (Value owner : object.root().at("metadata", "ownerReferences").items()) {
            Document type = Document.blank(
                    owner.get("apiVersion").textOr(""), owner.get("kind").textOr(""));
            if (type.group().contains(".") && owner.get("controller").booleanOr(false) && !isPartOfWhatIsRead(type)) {
                owners.add(ApiKind.of(type));
            }
        }
    }

    /** As a Revision is of a Knative Service. */
    private boolean isPartOfWhatIsRead(Document owner) {
        return contents.kinds().stream().anyMatch(kind -> kind.group().equals(owner.group()));
    }

    private Document numbered(Document object, Document trimmed) {
        try {
            return TrimmedTemplates.templateOf(object)
                    .filter(SnapshotWriter::hasContainers)
                    .map(template -> {
                        int number = templateNumbers.computeIfAbsent(
                                TemplateFingerprint.of(contents.revisionOf(object, template)),
                                unused -> templateNumbers.size() + 1);
                        return SnapshotTemplates.marked(
                                TrimmedTemplates.numbered(trimmed, Integer.toString(number)), template);
                    })
                    .orElse(trimmed);
        } catch (InputException fault) {
            // The object's own reader reports it.
            return trimmed;
        }
    }

    /** A NodePool's template is of nodes, which a further annotation would make drift. A Fleet's has the pod's inside it. */
    private static boolean hasContainers(Value template) {
        return template.find("spec", "containers").isPresent()
                || template.find("spec", "template", "spec", "containers").isPresent();
    }

    private void write(Document item) throws IOException {
        start();
        out.write(",\n");
        out.write(JsonLine.of(item));
    }

    private static MappingBuilder record(String kind) {
        return new MappingBuilder("")
                .put("apiVersion", SnapshotFormat.API_VERSION)
                .put("kind", kind);
    }

    private static MappingBuilder sections(Map<String, Set<String>> keys) {
        MappingBuilder sections = new MappingBuilder("");
        keys.forEach((section, own) -> sections.putTexts(section, texts(own.stream())));
        return sections;
    }

    private static List<String> texts(Stream<?> values) {
        return values.map(Object::toString).sorted().toList();
    }
}
