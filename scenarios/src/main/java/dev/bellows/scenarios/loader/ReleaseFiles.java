package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.SiblingFolders;
import dev.bellows.scenarios.kubernetes.workload.ChartHooks;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The manifests of {@code --before} or of {@code --after}. They are few, so they are parsed once and kept. */
public final class ReleaseFiles {
    /** An object, and where it was found. */
    record Manifest(Document document, Source source, boolean foundInFolder) {}

    /** What one path or stream held. */
    private record Input(String name, List<Path> folderFiles, List<Manifest> manifests) {}

    private final List<Runnable> unread = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private final List<Path> paths = new ArrayList<>();

    public void add(Path path) {
        unread.add(() -> {
            InputFiles.requireExists(path);
            paths.add(path);
            if (Files.isDirectory(path)) {
                List<Path> files = Folders.files(path);
                paths.addAll(files);
                read(path.toString(), files, files.stream().map(Source::file).toList());
            } else {
                read(path.toString(), List.of(), List.of(Source.file(path)));
            }
        });
    }

    public void add(Source source) {
        unread.add(() -> read(source.name(), List.of(), List.of(source)));
    }

    private void read(String name, List<Path> folderFiles, List<Source> sources) {
        List<Manifest> manifests = new ArrayList<>();
        for (Source source : sources) {
            source.read(document -> manifests.add(new Manifest(document, source, !folderFiles.isEmpty())));
        }
        inputs.add(new Input(name, folderFiles, manifests));
    }

    private List<Manifest> all() {
        while (!unread.isEmpty()) {
            unread.get(0).run();
            unread.remove(0);
        }
        return inputs.stream().flatMap(input -> input.manifests().stream()).toList();
    }

    /** All but the Scenarios and the hooks that are soon over, in order. */
    List<Manifest> objects() {
        return all().stream()
                .filter(manifest -> !ScenarioSpec.isScenario(manifest.document()))
                .filter(manifest -> !ChartHooks.runsBriefly(manifest.document()))
                .toList();
    }

    List<Manifest> scenarios() {
        return all().stream()
                .filter(manifest -> ScenarioSpec.isScenario(manifest.document()))
                .toList();
    }

    /** The files and folders that were read. */
    List<Path> paths() {
        return paths;
    }

    /** A render that failed leaves an empty file, which would otherwise pass for a release that was removed. */
    void check(KubernetesObjects objects, Warnings warnings) {
        for (Input input : inputs) {
            if (input.manifests().stream()
                    .allMatch(
                            one -> one.foundInFolder() && one.document().kind().isEmpty())) {
                warnings.add(InputWarning.INPUT_EMPTY, Location.of(input.name(), 0), "holds no objects");
            }
            SiblingFolders siblings = new SiblingFolders(input.folderFiles(), objects);
            for (Manifest manifest : input.manifests()) {
                Optional<Path> file = manifest.source().regularFile().filter(any -> manifest.foundInFolder());
                file.ifPresent(path -> siblings.add(path, manifest.document()));
            }
            siblings.check();
            input.manifests().stream()
                    .map(Manifest::document)
                    .filter(ChartHooks::runsBriefly)
                    .forEach(hook -> warnings.add(
                            WorkloadWarning.HOOK_LEFT_OUT,
                            "brief hooks",
                            hook.location(),
                            "is a hook, which ends with the upgrade and has no lasting cost, so it is left out"));
            for (Path file : input.folderFiles()) {
                if (InputFiles.hasNoBytes(Source.file(file))) {
                    warnings.add(InputWarning.INPUT_EMPTY, Location.of(file.toString(), 0), "holds no objects");
                }
            }
        }
    }
}
