package dev.bellows.cli.command;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.InputOptions;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.SettingOptions;
import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.scenarios.InferredScenario;
import dev.bellows.scenarios.Scenario;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code bellows init}. */
@Command(
        name = "init",
        sortOptions = false,
        customSynopsis = "bellows init [OPTION]... PATH...",
        description = {
            "Write a scenario to edit, from a cluster dump or an eksctl file.",
            "It is what plan infers from the same files, with the assumptions as comments."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Done.", ExitCodeHelp.BAD_INPUT, ExitCodeHelp.NOT_WRITTEN, ExitCodeHelp.BUG},
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows init cluster.json --out scenario.yaml",
            "  kubectl get nodes -o json | bellows init -",
            "  bellows init eksctl.yaml --node-group c7g.2xlarge"
        })
public final class InitCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Option(names = "--seed", paramLabel = "N", order = 13, description = "Short for --set seed=N.")
    @Nullable
    Long seed;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 1,
            description = "Write to this file, not to standard output.")
    Path out = Path.of("-");

    @Option(names = "--force", order = 2, description = "Replace the --out file if it exists.")
    boolean force;

    private final List<Consumer<Scenario.Loader>> controllerOptions =
            ControllerViews.collect(ControllerView::newInitOptions);

    public InitCommand(Streams streams) {
        this.streams = streams;
    }

    /** Picocli calls this as it reads the annotations. */
    @Spec
    void addControllerOptions(CommandSpec command) {
        controllerOptions.forEach(
                options -> command.addMixin(options.getClass().getName(), CommandSpec.forAnnotatedObject(options)));
    }

    @Override
    public Integer call() throws IOException {
        Outputs outputs = input.outputs(streams, settings);
        OutputFile file = force ? outputs.openOwnScenario("--out", out) : outputs.open("--out", out);
        if (!force && file.replaces(out)) {
            throw new UsageException(out + " exists; add --force to replace it");
        }
        InferredScenario scenario = infer();
        file.write(writer -> {
            if (output.format == OutputOptions.Format.JSON) {
                JsonOutput.document(writer, json -> {
                    json.text("yaml", scenario.yaml());
                    DiagnosticViews.write(json, scenario.diagnostics());
                });
            } else {
                writer.write(scenario.yaml());
            }
        });
        streams.warn(scenario.diagnostics(), true);
        return ExitCode.DONE;
    }

    private InferredScenario infer() throws IOException {
        try (URLClassLoader plugins = Plugins.open(settings.plugins, streams.environment())) {
            Scenario.Loader loader = settings.applyTo(input.loader(streams.in()), plugins);
            controllerOptions.forEach(options -> options.accept(loader));
            return (seed == null ? loader : loader.set("seed", seed.toString())).infer();
        }
    }
}
