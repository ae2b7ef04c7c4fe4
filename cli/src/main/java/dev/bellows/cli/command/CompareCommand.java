package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.option.EachOption;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.ReportOption;
import dev.bellows.cli.option.ScenarioOptions;
import dev.bellows.cli.option.StudyOptions;
import dev.bellows.cli.option.Variations;
import dev.bellows.cli.view.compare.ComparisonJson;
import dev.bellows.cli.view.compare.ComparisonMarkdown;
import dev.bellows.cli.view.compare.ComparisonPage;
import dev.bellows.cli.view.compare.ComparisonText;
import dev.bellows.cli.view.compare.LeagueJson;
import dev.bellows.cli.view.compare.LeaguePage;
import dev.bellows.cli.view.compare.LeagueText;
import dev.bellows.cli.view.compare.ShownCommand;
import dev.bellows.cli.view.html.ClusterName;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.scenarios.Backtests;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.League;
import dev.bellows.scenarios.study.Setting;
import dev.bellows.scenarios.study.Study;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code bellows compare}. */
@Command(
        name = "compare",
        sortOptions = false,
        modelTransformer = EachOption.OptionalPaths.class,
        customSynopsis = {
            "bellows compare [OPTION]... PATH... --vary KEY=VALUE...",
            "       bellows compare [OPTION]... [PATH]... --each SCENARIO... --vary KEY=VALUE..."
        },
        description = {
            "Rank settings by harm and cost, on the same demand and seeds.",
            "Cost decides among those that keep every harm near its least: stuck or waiting pods, unserved demand (HPA, VPA, MPA),"
                    + " refused matches (Agones), failures and latency (Knative), and the waiting of Jobs (Kueue).",
            "It compares simulations where the scenario has a duration, and plans where it has none.",
            "With a history among the PATHs, it gives the backtest of the input without --vary, and calls a smaller saving unproven."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Done.", ExitCodeHelp.BAD_INPUT, ExitCodeHelp.NOT_WRITTEN, ExitCodeHelp.BUG},
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows compare scenario.yaml \\",
            "    --vary autoscaler.expander=least-waste --vary autoscaler.expander=priority,price",
            "  bellows compare scenario.yaml --duration 7d --runs 20 \\",
            "    --vary=autoscaler.scale-down-utilization-threshold={0.5,0.6,0.7} \\",
            "    --vary='nodeGroups[spot].maxSize='{0,50}",
            "  bellows compare --each clusters/*.yaml --vary=autoscaler.expander={least-waste,cheapest}",
            "",
            "In bash and zsh, write --vary=KEY={A,B} for --vary=KEY=A --vary=KEY=B."
        })
public final class CompareCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    OutputOptions.WithMarkdown output = new OutputOptions.WithMarkdown();

    @Mixin
    ScenarioOptions input = new ScenarioOptions();

    @Mixin
    StudyOptions time = new StudyOptions();

    @Mixin
    ReportOption page = new ReportOption();

    @Mixin
    EachOption each = new EachOption();

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = "--vary",
            paramLabel = "KEY=VALUE",
            required = true,
            order = 1,
            description = "One value to try, with KEY as for --set. Repeat it for more values and more keys: every"
                    + " combination runs, up to " + Variations.MAX_COMBINATIONS
                    + ". The first value of each key makes the baseline.")
    List<String> varied = new ArrayList<>();

    @Option(names = "--explain", order = 2, description = "Show every row and scenario, and shortened values in full.")
    boolean explain;

    @Option(
            names = "--runs",
            paramLabel = "N",
            order = 4,
            description = "Run each setting on N consecutive seeds, to tell differences from noise. The default is"
                    + " ${DEFAULT-VALUE}.")
    int runs = 5;

    public CompareCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        List<Map<String, String>> combinations = Variations.combinations(varied);
        each.check(input.files.paths);
        page.prepare(input.files.outputs(streams, input.settings, each.scenarios));
        try (URLClassLoader plugins = Plugins.open(input.settings.plugins, streams.environment())) {
            if (each.scenarios.isEmpty()) {
                write(compare(combinations, plugins));
            } else {
                write(compareEach(combinations, plugins));
            }
            return ExitCode.DONE;
        }
    }

    private void write(Comparison comparison) {
        page.write(() -> withCommand(ComparisonPage.of(comparison)
                .titled(ClusterName.of(comparison.baseline().setting().scenario(), input.files.paths))));
        switch (output.format) {
            case MARKDOWN -> ComparisonMarkdown.write(comparison, streams.out());
            case JSON -> ComparisonJson.write(comparison, streams.out());
            case TABLE -> ComparisonText.write(comparison, streams.page(comparison.diagnostics(), explain));
        }
        streams.warn(comparison.diagnostics(), explain);
    }

    private void write(League league) {
        page.write(() -> withCommand(LeaguePage.of(league)));
        switch (output.format) {
            case MARKDOWN -> ComparisonMarkdown.write(league, streams.out());
            case JSON -> LeagueJson.write(league, streams.out());
            case TABLE -> LeagueText.write(league, streams.page(league.diagnostics(), explain));
        }
        streams.warn(league.diagnostics(), explain);
    }

    private ReportPage withCommand(ReportPage report) {
        List<String> arguments = Objects.requireNonNull(spec)
                .root()
                .commandLine()
                .getParseResult()
                .originalArgs();
        report.add(new Panel.ShellCommand(ShownCommand.of(arguments)));
        return report;
    }

    private Comparison compare(List<Map<String, String>> combinations, ClassLoader plugins) {
        try (ProgressBar bar = new ProgressBar(streams, "Comparing")) {
            Study study = time.study(runs, bar);
            Function<List<Path>, Scenario.Loader> loaders = input.files.loaders(streams.in());
            SettingsLoader loader = new SettingsLoader(input, time, () -> loaders.apply(List.of()), plugins);
            List<Setting> settings = loader.settings(
                    combinations,
                    number -> bar.update(
                            0, OptionalLong.empty(), () -> "reading setting " + number + " of " + combinations.size()));
            refuseFirst(time.unused(settings));
            return asItRan(settings, loader)
                    .map(scenario -> study.compare(settings, scenario))
                    .orElseGet(() -> study.compare(settings));
        }
    }

    private League compareEach(List<Map<String, String>> combinations, ClassLoader plugins) {
        try (ProgressBar bar = new ProgressBar(streams, "Comparing")) {
            Function<List<Path>, Scenario.Loader> loaders = input.files.loaders(streams.in());
            List<String> names = each.scenarios.stream().map(Path::toString).toList();
            List<InputException> unusedSoFar = new ArrayList<>();
            Map<String, Scenario> recorded = new HashMap<>();
            Function<String, List<Setting>> settingsOf = name -> {
                SettingsLoader loader =
                        new SettingsLoader(input, time, () -> loaders.apply(List.of(Path.of(name))), plugins);
                List<Setting> settings = loader.settings(combinations, number -> {});
                asItRan(settings, loader).ifPresent(scenario -> recorded.put(name, scenario));
                List<InputException> unused = time.unused(settings);
                if (name.equals(names.get(0))) {
                    unusedSoFar.addAll(unused);
                }
                // An option needs to apply in only one of the scenarios.
                unusedSoFar.removeIf(
                        fault -> unused.stream().noneMatch(own -> own.file().equals(fault.file())));
                if (name.equals(names.get(names.size() - 1))) {
                    refuseFirst(unusedSoFar);
                }
                return settings;
            };
            return time.study(runs, bar)
                    .compareEach(names, settingsOf, name -> Optional.ofNullable(recorded.remove(name)));
        }
    }

    /** The input without any --vary, if it has a history. The baseline will not do: its values may never have run. */
    private static Optional<Scenario> asItRan(List<Setting> settings, SettingsLoader loader) {
        return settings.stream().map(Setting::scenario).anyMatch(Backtests::hasHistory)
                ? Optional.of(loader.unvaried())
                : Optional.empty();
    }

    private static void refuseFirst(List<InputException> faults) {
        if (!faults.isEmpty()) {
            throw faults.get(0);
        }
    }
}
