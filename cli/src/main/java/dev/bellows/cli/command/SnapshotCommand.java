package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.ClusterOptions;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.StudyOptions;
import dev.bellows.scenarios.loader.ControllerInputs;
import dev.bellows.scenarios.loader.DeclaredKinds;
import dev.bellows.scenarios.loader.snapshot.ApiKind;
import dev.bellows.scenarios.loader.snapshot.SnapshotContents;
import dev.bellows.scenarios.loader.snapshot.SnapshotWriter;
import dev.bellows.scenarios.remote.apiserver.ApiClient;
import dev.bellows.scenarios.remote.apiserver.ClusterAccess;
import dev.bellows.scenarios.remote.apiserver.ClusterSnapshot;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bellows snapshot}. */
@Command(
        name = "snapshot",
        sortOptions = false,
        customSynopsis = "bellows snapshot [OPTION]... [SCENARIO]",
        description = {
            "Read a live cluster into one file that every command takes.",
            "It only gets and lists, never asks for Secrets, and keeps only the fields that bear on capacity."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done. What was forbidden is recorded in the file.",
            "2:Bad input or kubeconfig, or too little memory.",
            "3:The cluster could not be read, or the result could not be written.",
            ExitCodeHelp.BUG
        },
        footerHeading = "%nExamples:%n",
        footer = {"  bellows snapshot | bellows plan -", "  bellows snapshot --context prod --out cluster.json"})
public final class SnapshotCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Parameters(
            arity = "0..1",
            paramLabel = "SCENARIO",
            description = "A Scenario file, whose customKinds are read as well.")
    @Nullable
    Path scenario;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 1,
            description = "Write to this file, whole or not at all, and not to standard output.")
    Path out = Path.of("-");

    @Option(
            names = "--request-timeout",
            paramLabel = "TIME",
            order = 22,
            converter = StudyOptions.Span.class,
            description = "How long to wait for each answer of the server. Default: 60s.")
    Duration requestTimeout = ApiClient.DEFAULT_TIME_LIMIT;

    public SnapshotCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() {
        if (requestTimeout.toSeconds() < 1) {
            throw new UsageException("--request-timeout must be at least 1s");
        }
        DeclaredKinds declared = scenario == null ? DeclaredKinds.NONE : DeclaredKinds.read(scenario);
        ClusterAccess access = cluster.find(streams);
        List<Path> inputs = new ArrayList<>(access.files());
        if (scenario != null) {
            inputs.add(scenario);
        }
        OutputFile file = new Outputs(streams, inputs).open("--out", out);
        file.write(text -> write(text, access, declared));
        return ExitCode.DONE;
    }

    private void write(Writer text, ClusterAccess access, DeclaredKinds declared) throws IOException {
        SnapshotContents contents = ControllerInputs.ALL.snapshotContents();
        SnapshotWriter writer = new SnapshotWriter(text, contents);
        access.clusterName().ifPresent(writer::name);
        writer.declare(declared.declarations());
        // So that the reader of a pipe refuses the file even if the first request fails.
        if (!streams.environment().terminal()) {
            writer.start();
        }
        Set<ApiKind> missing = new TreeSet<>(declared.kinds());
        ClusterSnapshot.Totals totals = take(access, kind -> missing.remove(kind) || contents.reads(kind), writer);
        report(totals, missing, writer.unmodelledOwners());
    }

    private ClusterSnapshot.Totals take(ClusterAccess access, Predicate<ApiKind> wanted, SnapshotWriter writer)
            throws IOException {
        try (ApiClient client = new ApiClient(access, requestTimeout);
                ProgressBar bar = new ProgressBar(streams, "Reading")) {
            return ClusterSnapshot.take(
                    client,
                    wanted,
                    writer,
                    (what, objects) ->
                            bar.update(objects, OptionalLong.empty(), () -> what + ", " + objects + " objects so far"));
        }
    }

    private void report(ClusterSnapshot.Totals totals, Set<ApiKind> missing, List<ApiKind> owners) {
        streams.say("read", totals.objects() + " objects, from " + totals.kinds() + " kinds");
        if (!totals.forbidden().isEmpty()) {
            streams.say(
                    "warning",
                    "forbidden, so not in the snapshot: " + String.join(", ", totals.forbidden())
                            + "\ndocs/reference/snapshot.md gives the ClusterRole that it needs");
        }
        totals.failures().forEach(failure -> streams.say("warning", failure));
        missing.forEach(kind -> streams.say("warning", "the cluster does not serve the Scenario's kind " + kind));
        if (!owners.isEmpty()) {
            streams.say(
                    "note",
                    "these kinds own pods and are not modelled: "
                            + owners.stream().map(ApiKind::toString).collect(Collectors.joining(", ")));
        }
    }
}
