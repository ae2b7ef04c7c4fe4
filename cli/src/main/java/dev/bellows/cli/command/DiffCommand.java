package dev.bellows.cli.command;

import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.option.AllowOption;
import dev.bellows.cli.option.ChangeOptions;
import dev.bellows.cli.option.CostByOption;
import dev.bellows.cli.option.DiffGates;
import dev.bellows.cli.option.Gate;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.ReportOption;
import dev.bellows.cli.option.ScenarioOptions;
import dev.bellows.cli.option.StudyOptions;
import dev.bellows.cli.view.diff.DiffJson;
import dev.bellows.cli.view.diff.DiffMarkdown;
import dev.bellows.cli.view.diff.DiffPage;
import dev.bellows.cli.view.diff.DiffReport;
import dev.bellows.cli.view.diff.DiffText;
import dev.bellows.cli.view.html.ClusterName;
import dev.bellows.scenarios.ChangedScenario;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.CostDiff;
import dev.bellows.scenarios.study.Study;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bellows diff}. */
@Command(
        name = "diff",
        sortOptions = false,
        customSynopsis = "bellows diff [OPTION]... PATH... [--before PATH]... [--after PATH]...",
        description = {
            "Say what a change will cost.",
            "The PATHs are the cluster; --after, --set and --expander are the change. Both sides run on the same seeds until they settle or, with a duration, through the same demand.",
            "With a history among the PATHs, it gives the backtest of the side without the change, and calls a smaller saving unproven."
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
            "  bellows diff cluster.json --set deploy/shop/web:spec.replicas=60",
            "  bellows diff cluster.json -n shop --before main.yaml --after branch.yaml",
            "  helm template shop ./chart | bellows diff cluster.json -n shop --after -",
            "  bellows diff cluster.json --after app.yaml --fail-on 'monthly-delta>500'"
        })
public final class DiffCommand implements Callable<Integer> {
    private static final int RUNS = 5;
    private static final int RUNS_OF_LARGE_CLUSTER = 3;
    private static final int PODS_OF_LARGE_CLUSTER = 10_000;

    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    ChangeOptions change = new ChangeOptions();

    @Mixin
    OutputOptions.WithMarkdown output = new OutputOptions.WithMarkdown();

    @Mixin
    ScenarioOptions input = new ScenarioOptions();

    @Mixin
    StudyOptions time = new StudyOptions();

    @Mixin
    ReportOption page = new ReportOption();

    @Option(names = "--explain", order = 1, description = "Cut no list.")
    boolean explain;

    @Option(
            names = "--fail-on",
            paramLabel = "GATE",
            converter = DiffGates.class,
            completionCandidates = DiffGates.class,
            order = 2,
            description = "Exit 1 on 'monthly-delta>N' (the change adds more than N a month), unschedulable (it leaves"
                    + " a pod without a node, or a rollout stalls) or 'hourly-cost>N' (the whole cluster costs more"
                    + " than N with it); repeatable.")
    List<Gate<DiffReport>> gates = new ArrayList<>();

    @Mixin
    CostByOption costBy = new CostByOption();

    @Mixin
    AllowOption allowed = new AllowOption();

    @Option(
            names = "--runs",
            paramLabel = "N",
            order = 4,
            description = "Run each side on N seeds. The default is 5, 3 from 10,000 pods on, and 1 with --seed.")
    @Nullable
    Integer runs;

    public DiffCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        page.prepare(input.files.outputs(streams, input.settings, change.paths()));
        try (URLClassLoader plugins = Plugins.open(input.settings.plugins, streams.environment())) {
            ChangedScenario sides = change.load(input, time, streams.in(), plugins);
            Scenario after = sides.after();
            DiffReport report = new DiffReport(after.name(), after.seed(), after.prices(), diff(sides), costBy.value());
            List<String> tripped = DiffGates.tripped(gates, allowed, sides, report);
            page.write(() -> DiffPage.of(report).titled(ClusterName.of(after, input.files.paths)));
            print(report);
            streams.warn(report.diff().diagnostics(), explain);
            if (!change.isGiven(input)) {
                streams.say("note", "every PATH is on both sides; give the change with --after, --before or --set");
            }
            return Gate.report(tripped, streams);
        }
    }

    private CostDiff diff(ChangedScenario sides) {
        int usual = sides.before().cluster().pods().size() < PODS_OF_LARGE_CLUSTER ? RUNS : RUNS_OF_LARGE_CLUSTER;
        int seeds = runs != null ? runs : input.statesSeed() ? 1 : usual;
        try (ProgressBar bar = new ProgressBar(streams, "Comparing")) {
            Study study = time.study(seeds, bar);
            return costBy.value().map(by -> study.diff(sides, by)).orElseGet(() -> study.diff(sides));
        }
    }

    private void print(DiffReport report) {
        switch (output.format) {
            case MARKDOWN -> DiffMarkdown.write(report, streams.out());
            case JSON -> DiffJson.write(report, streams.out());
            case TABLE -> DiffText.write(report, streams.page(report.diff().diagnostics(), explain));
        }
    }
}
