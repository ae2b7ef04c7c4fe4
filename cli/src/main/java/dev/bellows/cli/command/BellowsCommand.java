package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.option.HelpOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The top of the command tree. */
@Command(
        name = "bellows",
        versionProvider = BellowsCommand.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        description = "What Kubernetes' autoscalers will do, why, and what it will cost, from plain files.",
        optionListHeading = "%nOptions:%n",
        commandListHeading = "%nCommands:%n",
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows snapshot | bellows plan -               why pods are pending, and what holds each node",
            "  bellows plan scenario.yaml manifests/           which node groups grow, why, and at what cost",
            "  bellows simulate scenario.yaml --duration 24h   what a day costs, and how long pods wait",
            "  bellows plan --help                             its options and more examples",
            "",
            "New to Bellows? Start with docs/tutorial.md."
        })
// picocli fills the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class BellowsCommand implements Callable<Integer> {
    private final Streams streams;

    @Spec
    CommandSpec spec;

    @Mixin
    HelpOption help = new HelpOption();

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    public BellowsCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() {
        spec.commandLine().usage(streams.err(), Help.Ansi.OFF);
        return ExitCode.BAD_INPUT;
    }

    /** Reads the version that the build wrote down. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream text = Objects.requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
                return new String[] {"bellows " + new String(text.readAllBytes(), StandardCharsets.UTF_8).strip()};
            }
        }
    }
}
