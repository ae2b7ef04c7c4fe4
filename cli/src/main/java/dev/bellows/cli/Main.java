package dev.bellows.cli;

import dev.bellows.cli.command.BellowsCommand;
import dev.bellows.cli.command.CompareCommand;
import dev.bellows.cli.command.CompletionCommand;
import dev.bellows.cli.command.DiffCommand;
import dev.bellows.cli.command.HistoryCommand;
import dev.bellows.cli.command.InitCommand;
import dev.bellows.cli.command.OptimizeCommand;
import dev.bellows.cli.command.PlanCommand;
import dev.bellows.cli.command.PricingCommand;
import dev.bellows.cli.command.SchemaCommand;
import dev.bellows.cli.command.ServeCommand;
import dev.bellows.cli.command.SimulateCommand;
import dev.bellows.cli.command.SnapshotCommand;
import dev.bellows.cli.io.Environment;
import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.Failures;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.simulator.Internal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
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
        // Otherwise picocli looks up, by reflection, converters for some twenty types that no option leaves to it.
        System.setProperty("picocli.converters.excludes", "java[.](sql|time)[.].*");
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
            code = commandLine(args, streams).execute(args);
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

    /** Setting a command up takes reflection, so a line that names one gets only that. Help and completion need all. */
    private static CommandLine tree(String[] args, Streams streams) {
        Map<String, Supplier<CommandLine>> commands = new LinkedHashMap<>();
        commands.put("snapshot", () -> new CommandLine(new SnapshotCommand(streams)));
        commands.put("history", () -> new CommandLine(new HistoryCommand(streams)));
        commands.put("plan", () -> new CommandLine(new PlanCommand(streams)));
        commands.put("diff", () -> new CommandLine(new DiffCommand(streams)));
        commands.put("simulate", () -> new CommandLine(new SimulateCommand(streams)));
        commands.put("compare", () -> new CommandLine(new CompareCommand(streams)));
        commands.put("optimize", () -> new CommandLine(new OptimizeCommand(streams)));
        commands.put("init", () -> new CommandLine(new InitCommand(streams)));
        commands.put("pricing", () -> PricingCommand.tree(streams));
        commands.put("serve", () -> new CommandLine(new ServeCommand(streams)));
        commands.put("schema", () -> new CommandLine(new SchemaCommand(streams)));
        CommandLine root = new CommandLine(new BellowsCommand(streams));
        Supplier<CommandLine> named = args.length == 0 ? null : commands.get(args[0]);
        if (named != null) {
            return root.addSubcommand(named.get());
        }
        commands.values().forEach(command -> root.addSubcommand(command.get()));
        return root.addSubcommand(new CompletionCommand(streams)).addSubcommand(new CommandLine.HelpCommand());
    }

    private static CommandLine commandLine(String[] args, Streams streams) {
        return tree(args, streams)
                .setOut(streams.out())
                .setErr(streams.err())
                .setColorScheme(Help.defaultColorScheme(streams.environment().colour() ? Help.Ansi.ON : Help.Ansi.OFF))
                .setUsageHelpWidth(TextPage.WIDTH)
                .setUsageHelpLongOptionsMaxWidth(24)
                // A file named @prod.yaml is a PATH, not a list of further arguments.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((ParameterException e, String[] given) -> Failures.report(e, streams))
                .setExecutionExceptionHandler((e, command, parsed) -> Failures.report(e, streams));
    }
}
