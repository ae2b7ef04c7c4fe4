package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.DeferredObjects;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.SiblingFolders;
import dev.bellows.scenarios.loader.replay.HistoryInput;
import dev.bellows.scenarios.loader.snapshot.SnapshotRecords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs of one load, and what their Scenario includes. It keeps the Scenario and hands on every other
 * object, in the order in which later ones replace earlier ones.
 */
public final class InputFiles {
    private final Warnings warnings;
    private final KubernetesObjects objects;
    private final GroupSources sources;
    private final LoadRequest request;
    private final SnapshotRecords snapshots = new SnapshotRecords();
    private final HistoryInput history;
    private final ObjectIntake intake;
    private final List<String> emptyInputs = new ArrayList<>();
    private boolean hasObjects;
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> named = new ArrayList<>();
    private final List<Runnable> inputs = new ArrayList<>();
    /** Where the Scenario may stand. */
    private final List<Supplier<List<Source>>> candidates = new ArrayList<>();
    /** The folder in which each file was found that has been read for that reason. */
    private final Map<Path, Path> readFromFolders = new LinkedHashMap<>();

    private @Nullable AppliedFiles applied;
    private @Nullable ChangeSide change;
    /** The file of the Scenario, while what it includes is being read. */
    private @Nullable Path including;

    private @Nullable StatedScenario scenario;
    private Location scenarioPlace = Location.NOWHERE;

    InputFiles(LoadRequest request, Warnings warnings, KubernetesObjects objects, GroupSources sources) {
        this.request = request;
        this.sources = sources;
        this.warnings = warnings;
        this.objects = objects;
        history = new HistoryInput(request.namespace());
        intake = new ObjectIntake(request, warnings, objects, sources, history);
    }

    /** Adds a file or a folder, which {@link #finish()} reads. */
    public void read(Path path) {
        inputs.add(() -> readPath(path));
        candidates.add(() -> (Files.isDirectory(path) ? Folders.files(path) : List.of(path))
                .stream().map(Source::file).toList());
    }

    /** Adds a stream or a text, which {@link #finish()} reads. */
    public void read(Source source) {
        inputs.add(() -> readSource(source, false, object -> {}));
        candidates.add(() -> List.of(source));
    }

    /** Makes this load one side of a change. */
    public void readAs(ChangeSide side) {
        change = side;
    }

    public HistoryInput history() {
        return history;
    }

    Optional<String> clusterName() {
        return snapshots.clusterName();
    }

    static void requireExists(Path path) {
        if (!Files.exists(path)) {
            throw new InputException(Location.of(path.toString(), 0), "no such file or folder" + Folders.hint(path));
        }
    }

    private void readPath(Path path) {
        named.add(path);
        requireExists(path);
        if (!Files.isDirectory(path)) {
            readSource(Source.file(path), false, object -> {});
            return;
        }
        List<Path> files = Folders.files(path);
        if (files.isEmpty()) {
            warnings.add(
                    InputWarning.INPUT_EMPTY,
                    Location.of(path.toString(), 0),
                    "this folder holds no .yaml, .yml or .json file");
        }
        named.addAll(files);
        SiblingFolders siblings = new SiblingFolders(files, objects);
        for (Path file : files) {
            if (applied().waits(file, path)) {
                warnings.add(
                        InputWarning.FILE_WAITS_FOR_EVENT,
                        Location.of(file.toString(), 0),
                        "is not read at the start, as an event applies it; to start with it too, name it as a PATH or an include");
            } else {
                readFromFolders.put(file, path);
                readSource(Source.file(file), true, object -> siblings.add(file, object));
            }
        }
        siblings.check();
    }

    private AppliedFiles applied() {
        if (applied == null) {
            applied = scenario != null
                    ? AppliedFiles.of(scenario.spec())
                    : AppliedFiles.lookAhead(
                            candidates.stream()
                                    .flatMap(sources -> sources.get().stream())
                                    .toList(),
                            request);
        }
        return applied;
    }

    /** A Scenario in a pipe cannot be looked at beforehand, so it may come too late. */
    private void checkNotYetRead(AppliedFiles waiting) {
        readFromFolders.forEach((file, folder) -> {
            if (waiting.waits(file, folder)) {
                throw new InputException(
                        scenarioPlace,
                        "applies " + file + ", which has been read already with its folder; name the Scenario before "
                                + folder);
            }
        });
    }

    /** Reads the inputs. Where the input had no Scenario, the result holds only what {@code --set} gave. */
    StatedScenario finish() {
        if (change != null) {
            change.scenarios()
                    .forEach(one -> readScenario(
                            one.document(), one.source().regularFile().orElse(null)));
        }
        inputs.forEach(Runnable::run);
        if (change != null) {
            applyManifests(change);
        }
        StatedScenario result = scenario != null ? scenario : readScenario(ScenarioSpec.blank(), null);
        // What events apply is read last, and may hold the object that an option waits for.
        if (result.spec().field("events").items().stream()
                .noneMatch(event -> event.get("apply").isPresent())) {
            request.overrides().checkAllApplied();
        }
        sources.finish();
        snapshots.warn(request.controllers()::snapshotContents, warnings, objects.simulationWarnings());
        return result;
    }

    private void applyManifests(ChangeSide side) {
        for (ReleaseFiles.Manifest manifest : side.manifests()) {
            Document object = manifest.document();
            if (intake.checkKind(object, manifest.foundInFolder())) {
                hasObjects = true;
                intake.addManifest(object, side);
            }
        }
        for (ReleaseFiles release : side.releases()) {
            release.check(objects, warnings);
            named.addAll(release.paths());
        }
        side.checkApart(readFromFolders, warnings);
        side.warnOfGuesses(warnings);
        side.newNames().forEach(history::noteRenamed);
    }

    Optional<ChangeSide> change() {
        return Optional.ofNullable(change);
    }

    /** The inputs' names, if none of them held anything. */
    List<String> allEmpty() {
        return hasObjects ? List.of() : emptyInputs;
    }

    /** The files and folders that were read, by the names that they were reached by. */
    List<Path> files() {
        return named;
    }

    private void readSource(Source source, boolean foundInFolder, Consumer<Document> observer) {
        Optional<Path> file = source.regularFile();
        if (file.isPresent() && !seen.add(Folders.identity(file.get()))) {
            return;
        }
        try (DeferredObjects deferred = new DeferredObjects()) {
            SourceReader pass =
                    new SourceReader(change == null ? source : change.repeatable(source), foundInFolder, deferred);
            pass.read(observer);
            hasObjects |= !pass.isEmpty;
            if (pass.isEmpty && (!foundInFolder || hasNoBytes(source))) {
                emptyInputs.add(source.name());
                warnings.add(InputWarning.INPUT_EMPTY, Location.of(source.name(), 0), "holds no objects");
            }
        }
    }

    /** In a folder, a chart's template may render to comments alone. A failed command leaves nothing at all. */
    static boolean hasNoBytes(Source source) {
        return source.regularFile().filter(file -> file.toFile().length() == 0).isPresent();
    }

    private void dispatch(Document object) {
        intake.add(object, change);
    }

    private StatedScenario readScenario(Document document, @Nullable Path file) {
        if (scenario != null) {
            throw secondScenarioError(document, file);
        }
        StatedScenario stated = StatedScenario.of(document.strict(), request);
        scenario = stated;
        scenarioPlace =
                Location.of(document.location().file(), document.location().line());
        if (applied != null) {
            applied = AppliedFiles.of(stated.spec());
            checkNotYetRead(applied);
        }
        including = file == null ? null : Folders.identity(file);
        for (Value include : stated.spec().includes()) {
            Path path = resolve(include, file);
            if (!Files.exists(path)) {
                throw include.error("no such file or folder: " + path + Folders.hint(path));
            }
            checkNoLoop(include, path);
            readPath(path);
        }
        including = null;
        return stated;
    }

    /** Only a Scenario includes, so every loop but the shortest runs through a second one; name the loop first. */
    private InputException secondScenarioError(Document document, @Nullable Path file) {
        for (Value include : document.root().at("spec", "include").itemsOrSelf()) {
            checkNoLoop(include, resolve(include, file));
        }
        return document.root()
                .get("kind")
                .error("a second Scenario; the first is at " + scenarioPlace + ". Give Bellows one at a time");
    }

    private void checkNoLoop(Value include, Path path) {
        if (Files.isRegularFile(path) && Folders.identity(path).equals(including)) {
            throw include.error("the includes form a loop: " + scenarioPlace.file() + " comes to include itself");
        }
    }

    private static Path resolve(Value include, @Nullable Path file) {
        if (include.text().matches("(?i)https?://.*")) {
            throw include.error("Bellows reads no URLs; download the file and include that");
        }
        // An InvalidPathException is an IllegalArgumentException, and so comes back located.
        Path path = include.parse(text -> file == null ? Path.of(text) : file.resolveSibling(text));
        // Tidied for messages, unless it has a .., which means something else after a link.
        return path.toString().contains("..") || path.normalize().toString().isEmpty() ? path : path.normalize();
    }

    /** One input being read. Its objects come after all that it includes, so those above its Scenario must wait. */
    private final class SourceReader implements Consumer<Document> {
        private final Source source;
        private final boolean foundInFolder;
        private final DeferredObjects deferred;
        private boolean isEmpty = true;
        private boolean waiting;

        SourceReader(Source source, boolean foundInFolder, DeferredObjects deferred) {
            this.source = source;
            this.foundInFolder = foundInFolder;
            this.deferred = deferred;
        }

        void read(Consumer<Document> observer) {
            try {
                source.read(andThen(observer));
            } catch (InputException fault) {
                // A fault of the syntax names no object. In a snapshot, it is where the file stops.
                if (fault.location().object().isEmpty()) {
                    snapshots.checkWhole();
                }
                throw fault;
            }
            snapshots.checkWhole();
            deferred.drain(InputFiles.this::dispatch);
        }

        @Override
        public void accept(Document document) {
            boolean first = isEmpty;
            isEmpty = false;
            if (history.add(document)) {
                request.objectListener().accept(document);
                return;
            }
            if (ScenarioSpec.isScenario(document)) {
                if (change == null || change.scenarios().isEmpty()) {
                    readScenario(document, source.regularFile().orElse(null));
                }
                deferred.drain(InputFiles.this::dispatch);
                waiting = false;
                return;
            }
            // A snapshot holds no Scenario to wait for.
            if (!snapshots.add(document) && first) {
                waiting = scenario == null && source.mayContain(ScenarioSpec.API_VERSION_PREFIX);
            }
            if (!intake.checkKind(document, foundInFolder)) {
                return;
            }
            if (waiting) {
                deferred.add(document);
            } else {
                dispatch(document);
            }
        }
    }
}
