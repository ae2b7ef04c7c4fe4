package dev.bellows.cli.option;

import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.scenarios.Scenario;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say what there is to read. */
public final class InputOptions {
    private static final String STANDARD_INPUT = "-";
    private static final int MAX_BYTES_KEPT = 1 << 30;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A YAML or JSON file, a folder of them, or - for standard input. A later object replaces an"
                    + " earlier one of the same kind, namespace and name.")
    public List<Path> paths = new ArrayList<>();

    @Option(
            names = "--node-group",
            paramLabel = "TYPE",
            order = 9,
            description =
                    "Add an empty node group of this instance type, such as m6i.xlarge, under that name; repeatable.")
    List<String> instanceTypes = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            order = 12,
            description = "The namespace of objects that name none.")
    @Nullable
    String namespace;

    private @Nullable Outputs outputs;

    /** The files that the command writes. Each later load refuses an input that one of them would harm. */
    public Outputs outputs(Streams streams, SettingOptions settings) {
        return outputs(streams, settings, List.of());
    }

    /** As {@link #outputs(Streams, SettingOptions)}, for a command that has {@code further} inputs. */
    public Outputs outputs(Streams streams, SettingOptions settings, List<Path> further) {
        List<Path> named = new ArrayList<>(paths);
        named.addAll(further);
        named.addAll(Plugins.jars(settings.plugins, streams.environment()));
        outputs = new Outputs(streams, named);
        return outputs;
    }

    public Scenario.Loader loader(InputStream in) {
        return loader(
                paths, (loader, path) -> isStandardInput(path) ? loader.stream(name(path), in) : loader.path(path));
    }

    /**
     * Any number of loaders of the PATHs and then of a list of further ones. Standard input and pipes can be read only
     * once, so they are kept: a further one until another list is asked for.
     */
    public Function<List<Path>, Scenario.Loader> loaders(InputStream in) {
        Map<Path, byte[]> kept = new HashMap<>();
        return further -> {
            List<Path> all = Stream.concat(paths.stream(), further.stream()).toList();
            kept.keySet().retainAll(all);
            return loader(
                    all,
                    (loader, path) -> isStandardInput(path) || isPipe(path)
                            ? loader.stream(
                                    name(path),
                                    new ByteArrayInputStream(kept.computeIfAbsent(path, pipe -> read(pipe, in))))
                            : loader.path(path));
        };
    }

    static void check(List<Path> inputs) {
        boolean readsInput = false;
        for (Path path : inputs) {
            if (path.toString().isEmpty()) {
                // An unset shell variable would otherwise mean the whole working directory.
                throw new UsageException("a PATH is empty; write . for this folder");
            } else if (readsInput && isStandardInput(path)) {
                throw new UsageException("standard input (-) can be read only once");
            }
            readsInput |= isStandardInput(path);
        }
    }

    static boolean isStandardInput(Path path) {
        return path.toString().equals(STANDARD_INPUT);
    }

    private static boolean isPipe(Path path) {
        return Files.isReadable(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    private static String name(Path path) {
        return isStandardInput(path) ? "standard input" : path.toString();
    }

    private static byte[] read(Path path, InputStream in) {
        try (InputStream pipe = isStandardInput(path) ? in : new FileInputStream(path.toFile())) {
            // Buffered, as FileInputStream's own readNBytes seeks, which a pipe refuses.
            byte[] bytes = new BufferedInputStream(pipe).readNBytes(MAX_BYTES_KEPT + 1);
            if (bytes.length > MAX_BYTES_KEPT) {
                throw new UsageException(
                        name(path) + " is over 1 GiB, too much to keep for each setting; save it as a file");
            }
            return bytes;
        } catch (IOException e) {
            throw new UsageException(name(path) + " cannot be read: " + e.getMessage(), e);
        }
    }

    private Scenario.Loader loader(List<Path> inputs, BiFunction<Scenario.Loader, Path, Scenario.Loader> adder) {
        Scenario.Loader loader = Scenario.loader();
        if (outputs != null && outputs.isAnyOpen()) {
            loader = loader.checkingFiles(outputs::check);
        }
        check(inputs);
        for (Path path : inputs) {
            loader = adder.apply(loader, path);
        }
        for (String type : instanceTypes) {
            if (type.isBlank() || type.contains(",")) {
                throw new UsageException(
                        "--node-group takes one instance type, such as m6i.xlarge; repeat the option for more");
            }
            loader = loader.nodeGroup(type.strip());
        }
        if (namespace != null) {
            if (namespace.isBlank()) {
                throw new UsageException("--namespace is empty; give a name, or leave the option out");
            }
            loader = loader.namespace(namespace);
        }
        return loader;
    }
}
