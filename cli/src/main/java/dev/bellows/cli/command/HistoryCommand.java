package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.HistoryRangeOptions;
import dev.bellows.cli.option.StudyOptions;
import dev.bellows.scenarios.remote.prometheus.HistoryFetcher;
import dev.bellows.scenarios.remote.prometheus.LabelMatchers;
import dev.bellows.scenarios.remote.prometheus.PrometheusAccess;
import dev.bellows.scenarios.remote.prometheus.TimeGrid;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.HistoryWriter;
import dev.bellows.simulator.settings.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bellows history}. */
@Command(
        name = "history",
        sortOptions = false,
        customSynopsis = "bellows history --prometheus URL (--since TIME | --from TIME --to TIME) [OPTION]...",
        description = {
            "Read what a cluster ran from Prometheus, into one file to replay.",
            "It takes replicas, requests, short-lived pods and nodes from kube-state-metrics' series, and only reads."
        },
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done. What was missing is recorded in the file.",
            "2:Bad options, several clusters or none, or too little memory.",
            "3:The server could not be read, or the result could not be written.",
            ExitCodeHelp.BUG
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows history --prometheus http://localhost:9090 --since 7d --out history.json",
            "  bellows simulate snapshot.json history.json"
        })
public final class HistoryCommand implements Callable<Integer> {
    private static final long PERCENT = 100;

    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Option(
            names = "--prometheus",
            paramLabel = "URL",
            order = 1,
            required = true,
            description = "The address of Prometheus, Thanos or Mimir, with any path before /api/v1.")
    String url = "";

    @Mixin
    HistoryRangeOptions range = new HistoryRangeOptions();

    @Option(
            names = "--match",
            paramLabel = "MATCHERS",
            order = 6,
            description = "Pick one of several clusters, as in 'cluster=\"prod\"'. Repeatable.")
    List<String> match = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 7,
            description = "Write to this file, whole or not at all, and not to standard output.")
    Path out = Path.of("-");

    @Option(names = "--token-file", paramLabel = "FILE", order = 8, description = "Send this file's bearer token.")
    @Nullable
    Path tokenFile;

    @Option(names = "--ca-file", paramLabel = "FILE", order = 9, description = "Trust only these authorities, in PEM.")
    @Nullable
    Path caFile;

    @Option(
            names = "--cert-file",
            paramLabel = "FILE",
            order = 10,
            description = "Present this client certificate, in PEM.")
    @Nullable
    Path certFile;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            order = 11,
            description = "Its key, unless that is in the same file.")
    @Nullable
    Path keyFile;

    @Option(names = "--tenant", paramLabel = "NAME", order = 12, description = "Send this tenant in a header.")
    @Nullable
    String tenant;

    @Option(
            names = "--tenant-header",
            paramLabel = "NAME",
            order = 13,
            description = "That header. Default: X-Scope-OrgID, which is Mimir's.")
    @Nullable
    String tenantHeader;

    @Option(
            names = "--request-timeout",
            paramLabel = "TIME",
            order = 14,
            converter = StudyOptions.Span.class,
            description = "How long to wait for each answer of the server. Default: 2m.")
    Duration requestTimeout = Duration.ofMinutes(2);

    public HistoryCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() {
        if (requestTimeout.toSeconds() < 1) {
            throw new UsageException("--request-timeout must be at least 1s");
        }
        TimeGrid grid = range.grid(Instant.now());
        LabelMatchers matchers = LabelMatchers.parse(match);
        PrometheusAccess access = access();
        List<Path> inputs = Stream.of(tokenFile, caFile, certFile, keyFile)
                .filter(Objects::nonNull)
                .toList();
        OutputFile file = new Outputs(streams, inputs).open("--out", out);
        streams.say("reading", access.server());
        ClusterHistory history = fetch(access, matchers, grid);
        file.write(text -> HistoryWriter.write(history, text));
        report(history, grid);
        return ExitCode.DONE;
    }

    private PrometheusAccess access() {
        PrometheusAccess access =
                new PrometheusAccess(url, streams.environment().variables());
        if (tokenFile != null) {
            access.useToken(tokenFile);
        }
        if (caFile != null) {
            access.trust(caFile);
        }
        if (certFile != null) {
            access.useCertificate(certFile, Optional.ofNullable(keyFile));
        } else if (keyFile != null) {
            throw new UsageException("--key-file needs --cert-file");
        }
        if (tenant != null) {
            access.useTenant(Objects.requireNonNullElse(tenantHeader, "X-Scope-OrgID"), tenant);
        } else if (tenantHeader != null) {
            throw new UsageException("--tenant-header needs --tenant");
        }
        return access;
    }

    private ClusterHistory fetch(PrometheusAccess access, LabelMatchers matchers, TimeGrid grid) {
        try (ProgressBar bar = new ProgressBar(streams, "Reading")) {
            return HistoryFetcher.fetch(
                    access,
                    requestTimeout,
                    matchers,
                    grid,
                    (what, share) -> bar.update(Math.round(share * PERCENT), OptionalLong.of(PERCENT), () -> what));
        }
    }

    private void report(ClusterHistory history, TimeGrid asked) {
        streams.say(
                "read",
                history.start() + " to " + history.end() + "; workloads: "
                        + history.workloads().size() + ", other pods: "
                        + history.pods().size() + ", nodes: " + history.nodes().size());
        Duration lacking = asked.step().multipliedBy(asked.points() - 1L).minusSeconds(history.seconds());
        if (lacking.compareTo(asked.step().multipliedBy(2)) > 0) {
            streams.say(
                    "warning",
                    "the history is " + Durations.format(lacking)
                            + " shorter than the range, since the server has nothing before or after it");
        }
        if (!history.gaps().isEmpty()) {
            long seconds = history.gaps().stream()
                    .mapToLong(gap -> gap.to() - gap.from())
                    .sum();
            streams.say(
                    "warning",
                    "gaps in scraping come to " + Durations.format(Duration.ofSeconds(seconds)) + ", the first at "
                            + history.start().plusSeconds(history.gaps().get(0).from())
                            + "; the last values are carried through them");
        }
        history.missing()
                .forEach(missing -> streams.say(
                        missing.hidesDemand() ? "warning" : "note",
                        "without " + missing.series() + ", " + missing.effect()
                                + (missing.setting().isEmpty()
                                        ? ""
                                        : "\nkube-state-metrics exports it with " + missing.setting())));
    }
}
