package dev.bellows.cli.option;

import dev.bellows.cli.io.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;

/** {@code compare --each}, which names many scenarios. */
public final class EachOption {
    @Option(
            names = "--each",
            paramLabel = "SCENARIO",
            arity = "1..*",
            order = 1,
            description =
                    "Run the settings on each of these files or folders, and rank them by the geometric mean of"
                            + " their cost against the baseline. A folder is one scenario. PATHs go before it, and are read with each.")
    public List<Path> scenarios = new ArrayList<>();

    /** Refuses now what would otherwise show only after the scenarios before it had run, or would count twice. */
    public void check(List<Path> shared) throws IOException {
        if (scenarios.isEmpty() && shared.isEmpty()) {
            throw new UsageException("there is nothing to read; give a PATH, or --each SCENARIO...");
        }
        Map<Path, Path> seen = new HashMap<>();
        for (Path path : scenarios) {
            if (!InputOptions.isStandardInput(path) && !Files.exists(path)) {
                throw new UsageException("--each " + path + ": no such file or folder");
            }
            Path earlier =
                    seen.put(Files.isRegularFile(path) || Files.isDirectory(path) ? path.toRealPath() : path, path);
            if (earlier != null) {
                throw new UsageException("--each names one scenario twice, as " + earlier + " and " + path);
            }
        }
    }

    /** Lets a command that has this option go without a PATH. */
    public static final class OptionalPaths implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            PositionalParamSpec paths = command.positionalParameters().get(0);
            return command.remove(paths)
                    .addPositional(PositionalParamSpec.builder(paths)
                            .arity("0..*")
                            .required(false)
                            .build());
        }
    }
}
