package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the YAML and JSON files in a folder. */
public final class Folders {
    private Folders() {}

    /** The path that a field gives, from the field's file. One from {@code --set} or a stream is from the working directory. */
    public static Path resolve(Value field) {
        Location place = field.location();
        return field.parse(text -> place.line() > 0 && Files.isRegularFile(Path.of(place.file()))
                ? Path.of(place.file()).resolveSibling(text)
                : Path.of(text));
    }

    /** The folder of the file that holds a field or, failing that, its document; else the working directory. */
    public static Path of(Value field) {
        return Stream.of(field.location(), field.document().location())
                .filter(place -> place.line() > 0 && Files.isRegularFile(Path.of(place.file())))
                .map(place -> Path.of(place.file()).resolveSibling(""))
                .findFirst()
                .orElse(Path.of(""));
    }

    /** As {@link #resolve}, for a file or folder that must be there. */
    public static Path existing(Value field) {
        Path path = resolve(field);
        if (!Files.exists(path)) {
            throw field.error("no such file: " + path + hint(path));
        }
        return path;
    }

    /**
     * The files at any depth, by name within each folder. Hidden entries are left out, and a folder that links lead
     * to more than once is entered once.
     */
    public static List<Path> files(Path folder) {
        List<Path> files = new ArrayList<>();
        collect(folder, new HashSet<>(), files);
        return files;
    }

    /** Whether {@link #files} would find this file, once it is made. Its path must hold no link. */
    public static boolean wouldFind(Path folder, Path file) {
        if (isHidden(file) || !isManifest(file)) {
            return false;
        }
        Set<Path> entered = new HashSet<>();
        collect(folder, entered, new ArrayList<>());
        return entered.contains(file.getParent());
    }

    /** The one name that a file has however it is reached. */
    public static Path identity(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw Source.unreadable(path.toString(), e);
        }
    }

    /** The end of a message about a missing path: a neighbour with a similar name, if there is one. */
    public static String hint(Path missing) {
        Path folder = missing.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return "";
        }
        List<String> names =
                list(folder).stream().filter(Files::exists).map(Folders::name).toList();
        return Suggestions.nearest(name(missing), names)
                .map(name -> "; did you mean " + missing.resolveSibling(name) + "?")
                .orElse("");
    }

    private static void collect(Path folder, Set<Path> entered, List<Path> files) {
        if (!entered.add(identity(folder))) {
            return;
        }
        for (Path entry : list(folder)) {

            if (Files.isDirectory(entry)) {
                collect(entry, entered, files);
            } else if (isManifest(entry)) {
                files.add(entry);
            }
        }
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !isHidden(entry))
                    .sorted(Comparator.comparing(Folders::name))
                    .toList();
        } catch (IOException e) {
            throw Source.unreadable(folder.toString(), e);
        }
    }

    private static boolean isManifest(Path file) {
        String name = name(file).toLowerCase(Locale.ROOT);
        return name.endsWith(".yaml") || name.endsWith(".yml") || name.endsWith(".json");
    }

    private static boolean isHidden(Path entry) {
        return name(entry).startsWith(".");
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
