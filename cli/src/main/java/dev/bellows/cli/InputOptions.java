package dev.bellows.cli;

import dev.bellows.scenarios.Scenario;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say what there is to read. */
final class InputOptions {
    private static final String STANDARD_INPUT = "-";

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A YAML or JSON file, a folder of them, or - for standard input. A later object replaces an"
                    + " earlier one of the same kind, namespace and name.")
    List<Path> paths = new ArrayList<>();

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

    Scenario.Loader loader(InputStream in) {
        Scenario.Loader loader = Scenario.loader();
        boolean readsInput = false;
        for (Path path : paths) {
            if (path.toString().isEmpty()) {
                // An unset shell variable would otherwise mean the whole working directory.
                throw new UsageException("a PATH is empty; write . for this folder");
            } else if (!path.toString().equals(STANDARD_INPUT)) {
                loader = loader.path(path);
            } else if (readsInput) {
                throw new UsageException("standard input (-) can be read only once");
            } else {
                readsInput = true;
                loader = loader.stream("standard input", in);
            }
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
