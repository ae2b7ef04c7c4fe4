package dev.bellows.scenarios.document;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Makes the file names in a Scenario absolute, for a copy that will be saved in another folder. */
public final class AbsolutePaths {
    private static final Set<String> FILE_KEYS = Set.of("catalog", "csv", "prometheus", "log", "apply", "delete");

    /** The mappings whose keys are the user's own. */
    private static final Set<String> FREE_FORM_KEYS = Set.of("labels", "nodeSelector", "options", "expanderOptions");

    private AbsolutePaths() {}

    /** A copy of a part of a Scenario. */
    public static Value in(Value part) {
        return part.isPresent() ? new Value(part.document(), copy(part, false, path -> {})) : part;
    }

    /** The files and folders that a part of a Scenario names, and that are there. */
    public static List<Path> namedIn(Value part) {
        List<Path> paths = new ArrayList<>();
        if (part.isPresent()) {
            copy(part, false, paths::add);
        }
        return paths;
    }

    /** A plug-in's {@code options}. Only those that name one of the files that it read are known to be paths. */
    public static Map<String, String> inOptions(Value owner, List<Path> read) {
        List<Path> files =
                read.stream().map(file -> file.toAbsolutePath().normalize()).toList();
        Path folder = Folders.of(owner).toAbsolutePath();
        Map<String, String> options = new LinkedHashMap<>(owner.get("options").textMap());
        options.replaceAll((key, text) -> {
            try {
                Path path = folder.resolve(text);
                return files.contains(path.normalize()) ? path.toString() : text;
            } catch (InvalidPathException noPath) {
                return text;
            }
        });
        return options;
    }

    private static Tree copy(Value value, boolean namesFile, Consumer<Path> found) {
        Tree tree = Objects.requireNonNull(value.tree());
        if (value.isMapping() && !FREE_FORM_KEYS.contains(value.key())) {
            Map<String, Tree> fields = new LinkedHashMap<>();
            value.entries()
                    .forEach(field -> fields.put(field.key(), copy(field, FILE_KEYS.contains(field.key()), found)));
            return new Mapping(fields, List.of(), tree.file, tree.line);
        }
        if (value.isList()) {
            return new Sequence(
                    value.items().stream()
                            .map(item -> copy(item, namesFile && !isBuiltInCatalog(value, item), found))
                            .toList(),
                    tree.file,
                    tree.line);
        }
        if (namesFile && value.isPresent() && !isBuiltInCatalog(value, value)) {
            // What delete names may be an object, and no file.
            Path path = Folders.resolve(value);
            if (Files.exists(path)) {
                found.accept(path);
                return new Scalar(Scalar.Type.STRING, path.toAbsolutePath().toString(), tree.file, tree.line);
            }
        }
        return tree;
    }

    /** A folder of manifests may well be named after a cloud. */
    private static boolean isBuiltInCatalog(Value field, Value entry) {
        return field.key().equals("catalog")
                && entry.tree() instanceof Scalar
                && entry.isPresent()
                && CatalogEntries.builtIn(field, entry).isPresent();
    }
}
