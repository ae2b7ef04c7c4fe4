package dev.bellows.cli.option;

import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.Streams;
import dev.bellows.scenarios.Scenario;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments of every command that reads a scenario. */
public final class ScenarioOptions {
    @Mixin
    public InputOptions files = new InputOptions();

    @Mixin
    public SettingOptions settings = new SettingOptions();

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 13,
            description = "Decides what the real autoscaler leaves to chance. The default is the scenario's.")
    @Nullable
    Long seed;

    public boolean statesSeed() {
        return seed != null;
    }

    /** See {@link InputOptions#outputs}. */
    public Outputs outputs(Streams streams) {
        return files.outputs(streams, settings);
    }

    /** Reads the input at its own moment, whatever history it has. {@code classes} must stay open for as long as the scenario is used. */
    public Scenario load(InputStream in, ClassLoader classes) {
        return load(files.loader(in).ignoringHistory(), classes, Map.of());
    }

    /** Reads what the loader has, with {@code overriding} values that win over every option. */
    public Scenario load(Scenario.Loader inputs, ClassLoader classes, Map<String, String> overriding) {
        var loader = settings.applyTo(inputs, classes);
        for (Map.Entry<String, String> pair : overriding.entrySet()) {
            loader = loader.set(pair.getKey(), pair.getValue());
        }
        if (seed != null) {
            loader = loader.seed(seed);
        }
        return loader.load();
    }
}
