package dev.bellows.cli.command;

import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.AllowOption;
import dev.bellows.cli.option.CostByOption;
import dev.bellows.cli.option.Gate;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.ReportOption;
import dev.bellows.cli.option.ScenarioOptions;
import dev.bellows.cli.option.SimulationGates;
import dev.bellows.cli.option.StudyOptions;
import dev.bellows.cli.view.html.ClusterName;
import dev.bellows.cli.view.simulate.SimulationJson;
import dev.bellows.cli.view.simulate.SimulationPage;
import dev.bellows.cli.view.simulate.SimulationReport;
import dev.bellows.cli.view.simulate.SimulationText;
import dev.bellows.cli.view.simulate.TimelineCsv;
import dev.bellows.scenarios.RandomOutcome;
import dev.bellows.scenarios.RandomOutcomes;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Runs;
import dev.bellows.scenarios.study.Study;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.Timeline;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bellows simulate}. */
@Command(
        name = "simulate",
        sortOptions = false,
        customSynopsis = "bellows simulate [OPTION]... PATH...",
        description = {
            "Run the cluster over hours or weeks: what it costs, and how long pods wait.",
            "The input's pod autoscalers, Rollouts, Knative Services, Agones Fleets and Kueue queues run together"
                    + " with the Cluster Autoscaler and Karpenter. Every scaling comes with its reason.",
            "With a history among the PATHs, it replays that span, and gives its error against the nodes that ran."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            ExitCodeHelp.DONE,
            ExitCodeHelp.GATE_TRIPPED,
            ExitCodeHelp.BAD_INPUT,
            ExitCodeHelp.NOT_WRITTEN,
            ExitCodeHelp.BUG
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows simulate scenario.yaml manifests/",
            "  bellows simulate snapshot.json history.json",
            "  bellows simulate cluster.json --duration 2h --explain",
            "  bellows simulate scenario.yaml --runs 20 -o json",
            "  bellows simulate scenario.yaml --timeline series.csv --step 5m",
            "  bellows simulate scenario.yaml --fail-on 'cost>250' --fail-on 'wait-p99>3m'"
        })
public final class SimulateCommand implements Callable<Integer> {
    private record Outcomes(Cluster cluster, SimulationReport report, List<RandomOutcome<SimulationReport>> others) {}

    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ScenarioOptions input = new ScenarioOptions();

    @Mixin
    StudyOptions time = new StudyOptions();

    @Mixin
    ReportOption page = new ReportOption();

    @Option(
            names = "--explain",
            order = 1,
            description =
                    "Cut no list, and show every scaling of pods. In JSON, add each scale-up's options and scores.")
    boolean explain;

    @Option(
            names = "--fail-on",
            paramLabel = "GATE",
            converter = SimulationGates.class,
            completionCandidates = SimulationGates.class,
            order = 2,
            description = "Exit 1 if a measure is over a limit, as in 'cost>250', 'wait-p99>3m' or 'unserved>1%%';"
                    + " unschedulable takes none. The measures: ${COMPLETION-CANDIDATES}. Repeatable. With --runs, the mean"
                    + " counts.")
    List<Gate<SimulationReport>> gates = new ArrayList<>();

    @Mixin
    CostByOption costBy = new CostByOption();

    @Mixin
    AllowOption allowed = new AllowOption();

    @Option(
            names = "--runs",
            paramLabel = "N",
            order = 4,
            description = "Repeat on N consecutive seeds, and give means with 95%% confidence intervals.")
    int runs = 1;

    @Option(
            names = "--timeline",
            paramLabel = "FILE.csv",
            order = 5,
            description = "Write the first seed's nodes, pods, utilisation and cost over time to this file; with -,"
                    + " to standard output in place of the result.")
    @Nullable
    Path timeline;

    @Option(
            names = "--step",
            paramLabel = "TIME",
            converter = StudyOptions.Span.class,
            order = 6,
            description = "The time between the rows of --timeline. The default gives at most 2,000 rows.")
    @Nullable
    Duration step;

    public SimulateCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        Outputs outputs = input.outputs(streams);
        Optional<OutputFile> csv = Optional.ofNullable(timeline).map(path -> timelineFile(outputs, path));
        page.prepare(outputs);
        try (URLClassLoader plugins = Plugins.open(input.settings.plugins, streams.environment())) {
            Outcomes outcomes = simulate(plugins);
            SimulationReport report = outcomes.report();
            List<String> tripped =
                    SimulationGates.tripped(gates, allowed, outcomes.cluster(), report, outcomes.others());
            csv.ifPresent(file -> file.write(out -> TimelineCsv.write(report.simulation(), out)));
            page.write(() -> SimulationPage.of(report)
                    .titled(ClusterName.of(report.scenario(), outcomes.cluster(), input.files.paths)));
            if (csv.filter(OutputFile::isStandardOutput).isEmpty()) {
                print(report);
            }
            streams.warn(report.runs().diagnostics(), explain);
            return Gate.report(tripped, streams);
        }
    }

    private OutputFile timelineFile(Outputs outputs, Path path) {
        OutputFile file = outputs.open("--timeline", path);
        if (file.isStandardOutput() && output.format == OutputOptions.Format.JSON) {
            throw new UsageException("--timeline and -o json cannot share standard output; give --timeline a file");
        }

        return file;
    }

    private Outcomes simulate(ClassLoader plugins) {
        try (ProgressBar bar = new ProgressBar(streams, "Simulating")) {
            Study study = time.study(runs, bar);
            Scenario scenario =
                    stepped(input.load(time.configure(input.files.loader(streams.in())), plugins, time.settings()));
            Runs result = study.simulate(scenario);
            // With several runs, a gate goes by their mean.
            List<RandomOutcome<Scenario>> others = gates.isEmpty() || runs > 1 || input.statesSeed()
                    ? List.of()
                    : RandomOutcomes.forGates(scenario, result.first());
            return new Outcomes(
                    scenario.cluster(),
                    report(scenario, result),
                    others.stream()
                            .map(other -> other.map(
                                    drawn -> report(scenario, Study.ofRuns(1).simulate(drawn))))
                            .toList());
        }
    }

    private SimulationReport report(Scenario scenario, Runs result) {
        return new SimulationReport(
                scenario.name(),
                scenario.seed(),
                scenario.autoscaler().get(Flag.EXPANDER),
                scenario.cluster().nodeGroups(),
                scenario.prices(),
                result,
                costBy.value(),
                result.backtest(scenario));
    }

    private Scenario stepped(Scenario scenario) {
        Timeline course = scenario.timeline()
                .orElseThrow(() -> new UsageException("there is no duration to simulate; add --duration 24h, or"
                        + " duration: 24h to the Scenario's spec"));
        if (step == null) {
            return scenario;
        }
        if (step.toNanosPart() != 0) {
            throw new UsageException("--step takes whole seconds, such as 30s or 5m");
        }
        try {
            return scenario.withTimeline(course.toBuilder().step(step).build());
        } catch (IllegalArgumentException e) {
            throw new UsageException("--step: " + e.getMessage(), e);
        }
    }

    private void print(SimulationReport report) {
        switch (output.format) {
            case JSON -> SimulationJson.write(report, explain, streams.out());
            case TABLE ->
                SimulationText.write(report, streams.page(report.runs().diagnostics(), explain));
        }
    }
}
