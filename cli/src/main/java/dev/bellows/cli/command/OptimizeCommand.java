package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.ProgressEstimate;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.ReportOption;
import dev.bellows.cli.option.ScenarioOptions;
import dev.bellows.cli.option.TypeFilters;
import dev.bellows.cli.view.html.ClusterName;
import dev.bellows.cli.view.optimize.OptimizationJson;
import dev.bellows.cli.view.optimize.OptimizationPage;
import dev.bellows.cli.view.optimize.OptimizationText;
import dev.bellows.cli.view.plan.CostNotes;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.Optimization;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.Search;
import dev.bellows.simulator.Diagnostic;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bellows optimize}. */
@Command(
        name = "optimize",
        sortOptions = false,
        customSynopsis = "bellows optimize [OPTION]... PATH...",
        description = {
            "Say which node groups and expanders to run instead, and what that saves.",
            "With a duration, also which scale-down flags, within today's evictions and waiting.",
            "Also the cheapest packing of the pods that can be found, and a cost that none can beat.",
            "For NodePools, what each requirement, limit and disruption budget costs.",
            "With a history among the PATHs, it gives today's backtest, and calls a smaller saving unproven.",
            "The filters narrow the machine types."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Done.", ExitCodeHelp.BAD_INPUT, ExitCodeHelp.NOT_WRITTEN, ExitCodeHelp.BUG},
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows optimize scenario.yaml manifests/",
            "  bellows optimize cluster.json --catalog --out better.yaml",
            "  bellows optimize cluster.json --catalog --name 'm7*' --name 'c7*' --cpu 4-32 --max-groups 2",
            "  bellows optimize scenario.yaml --catalog --any-arch --burstable --effort 20 -o json"
        })
public final class OptimizeCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ScenarioOptions input = new ScenarioOptions();

    @Mixin
    TypeFilters filters = new TypeFilters();

    @Mixin
    ReportOption page = new ReportOption();

    @Option(
            names = "--catalog",
            order = 1,
            description = "Choose among every type of the pricing model that is on demand, not"
                    + " burstable and of an architecture in use, not only among the scenario's groups.")
    boolean catalog;

    @Option(names = "--burstable", order = 2, description = "With --catalog, take burstable types too.")
    boolean burstable;

    @Option(names = "--any-arch", order = 2, description = "With --catalog, take every architecture.")
    boolean anyArch;

    @Option(
            names = "--max-groups",
            paramLabel = "N",
            order = 3,
            description = "Recommend at most N groups; by default 3, or as many as it takes to have one for every pod."
                    + " One machine's groups in several zones count as one.")
    @Nullable
    Integer maxGroups;

    @Option(
            names = "--effort",
            paramLabel = "N",
            order = 4,
            description = "How much to search, from 1 to 100; 5 by default.")
    int effort = 5;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 5,
            description = "Write the recommendation as a scenario; with -, to standard output in place of the result.")
    @Nullable
    Path out;

    @Option(names = "--explain", order = 6, description = "Cut no list, and show what each node of the packing holds.")
    boolean explain;

    public OptimizeCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        Search search = search();
        Outputs outputs = input.outputs(streams);
        Optional<OutputFile> file = Optional.ofNullable(out).map(path -> outputs.open("--out", path));
        page.prepare(outputs);
        try (URLClassLoader plugins = Plugins.open(input.settings.plugins, streams.environment())) {
            Scenario.Loader loader = input.files.loader(streams.in());
            if (catalog) {
                loader.allowingNoGroups();
            }
            Scenario scenario = input.load(file.isPresent() ? loader.keepingObjects() : loader, plugins, Map.of());
            Optimization result;
            try (ProgressBar bar = new ProgressBar(streams, "Optimising")) {
                result = scenario.optimize(search.withProgress(new ProgressEstimate(bar)));
            }
            file.ifPresent(target -> {
                String yaml = result.yaml();
                target.write(writer -> writer.write(yaml));
            });
            page.write(() -> OptimizationPage.of(scenario, result).titled(ClusterName.of(scenario, input.files.paths)));
            boolean prints = file.filter(OutputFile::isStandardOutput).isEmpty();
            streams.warn(prints ? print(scenario, result) : result.diagnostics(), explain);
            return ExitCode.DONE;
        }
    }

    private Search search() {
        if (maxGroups != null && maxGroups < 1) {
            throw new UsageException("--max-groups takes a number from 1 up; got " + maxGroups);
        }
        if (effort < 1 || effort > Search.MOST_EFFORT) {
            throw new UsageException("--effort takes a number from 1 to " + Search.MOST_EFFORT + "; got " + effort);
        }
        if ((burstable || anyArch) && !catalog) {
            throw new UsageException(
                    (burstable ? "--burstable" : "--any-arch") + " widens a search of the catalogue; add --catalog");
        }
        List<Predicate<MachineType>> tests = filters.tests(List.of());
        Search search = Search.defaults()
                .withCatalog(catalog)
                .withSpot(filters.spot)
                .withBurstable(burstable)
                .withAnyArch(anyArch || filters.arch != null)
                .withFilter(type -> tests.stream().allMatch(test -> test.test(type)))
                .withEffort(effort);
        return maxGroups == null ? search : search.withMaxGroups(maxGroups);
    }

    /** Prints the result, and gives the warnings that a person has yet to be shown. */
    private List<Diagnostic> print(Scenario scenario, Optimization result) {
        return switch (output.format) {
            case JSON -> {
                OptimizationJson.write(scenario, result, streams.out());
                yield result.diagnostics();
            }
            case TABLE -> {
                OptimizationText.write(scenario, result, streams.page(result.diagnostics(), explain));
                yield CostNotes.others(result.diagnostics());
            }
        };
    }
}
