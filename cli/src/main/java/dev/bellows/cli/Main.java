package dev.bellows.cli;

import dev.bellows.cli.render.Page;
import dev.bellows.simulator.Internal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;

/** Runs one command line, and turns whatever comes of it into an exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Not System.out: it hides write errors, and a plug-in that prints must not land in the result.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.setOut(System.err);
        System.exit(run(args, new Streams(System.in, out, System.err, Environment.ofProcess())));
    }

    /** Runs in this JVM, as if with no terminal and no environment variables, and returns the exit code. */
    @Internal
    public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
        return run(args, new Streams(in, out, err, new Environment(Map.of(), false)));
    }

    static int run(String[] args, Streams streams) {
        int code;
        try {
            code = commandLine(streams).execute(args);
        } catch (RuntimeException | Error e) {
            code = Failures.report(e, streams);
        }
        Optional<String> unwritten = streams.finish();
        if (unwritten.isPresent()) {
            streams.error("the result could not be written: " + unwritten.get());
            return ExitCode.SYSTEM;
        }
        return code;
    }

    private static CommandLine commandLine(Streams streams) {
        return new CommandLine(new BellowsCommand(streams))
                .addSubcommand(new PlanCommand(streams))
                .addSubcommand(new SimulateCommand(streams))
                .addSubcommand(new CompareCommand(streams))
                .addSubcommand(new InitCommand(streams))
                .addSubcommand(PricingCommand.tree(streams))
                .addSubcommand(new ServeCommand(streams))
                .addSubcommand(new SchemaCommand(streams))
                .addSubcommand(new CompletionCommand(streams))
                .addSubcommand(new CommandLine.HelpCommand())
                .setOut(streams.out())
                .setErr(streams.err())
                .setColorScheme(Help.defaultColorScheme(streams.environment().colour() ? Help.Ansi.ON : Help.Ansi.OFF))
                .setUsageHelpWidth(Page.WIDTH)
                .setUsageHelpLongOptionsMaxWidth(24)
                // A file named @prod.yaml is a PATH, not a list of further arguments.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((ParameterException e, String[] args) -> Failures.report(e, streams))
                .setExecutionExceptionHandler((e, command, parsed) -> Failures.report(e, streams));
    }
}
