package dev.bellows.cli.command;

import dev.bellows.cli.io.Streams;
import dev.bellows.cli.option.AllowOption;
import dev.bellows.cli.option.CostByOption;
import dev.bellows.cli.option.Gate;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.PlanGates;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.ReportOption;
import dev.bellows.cli.option.ScenarioOptions;
import dev.bellows.cli.view.html.ClusterName;
import dev.bellows.cli.view.payers.PayerSection;
import dev.bellows.cli.view.plan.CostNotes;
import dev.bellows.cli.view.plan.PlanJson;
import dev.bellows.cli.view.plan.PlanPage;
import dev.bellows.cli.view.plan.PlanReport;
import dev.bellows.cli.view.plan.PlanText;
import dev.bellows.cli.view.text.Money;
import dev.bellows.scenarios.Payers;
import dev.bellows.scenarios.RandomOutcome;
import dev.bellows.scenarios.RandomOutcomes;
import dev.bellows.scenarios.Savings;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.settings.Flag;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bellows plan}. */
@Command(
        name = "plan",
        sortOptions = false,
        customSynopsis = "bellows plan [OPTION]... PATH...",
        description = {
            "Say which node groups grow for the pending pods, why, and at what cost.",
            "Also which pods cannot be helped, which nodes can go, and what holds the others. With Karpenter, what it launches and disrupts. With Kueue, which Jobs get quota."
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
            "  bellows plan cluster.json changed-service.yaml",
            "  bellows plan manifests/ --node-group m6i.xlarge --node-group c7g.2xlarge",
            "  bellows plan scenario.yaml manifests/",
            "  bellows plan scenario.yaml app.yaml --expander priority,price --explain",
            "  bellows plan scenario.yaml app.yaml --set Deployment/default/web:spec.replicas=40",
            "  bellows plan scenario.yaml app.yaml --set 'nodeGroups[spot].maxSize=0'",
            "  helm template shop ./chart | bellows plan scenario.yaml - -o json",
            "  bellows plan scenario.yaml app.yaml --fail-on unschedulable --fail-on 'hourly-cost>12.5'"
        })
public final class PlanCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    ScenarioOptions input = new ScenarioOptions();

    @Mixin
    ReportOption page = new ReportOption();

    @Option(
            names = "--explain",
            order = 1,
            description = "Cut no list, and show every round with the parts of each score.")
    boolean explain;

    @Option(
            names = "--fail-on",
            paramLabel = "GATE",
            converter = PlanGates.class,
            completionCandidates = PlanGates.class,
            order = 2,
            description = "Exit 1 on unschedulable (a pod cannot be helped), 'hourly-cost>N' (the whole cluster"
                    + " costs more than N after the scale-ups), 'new-nodes>N', 'waiting-jobs>N' (Kueue holds back more than N Jobs)"
                    + " or 'disrupted-nodes>N' (Karpenter's next disruption takes more than N);"
                    + " repeatable.")
    List<Gate<Plan>> gates = new ArrayList<>();

    @Mixin
    CostByOption costBy = new CostByOption();

    @Mixin
    AllowOption allowed = new AllowOption();

    public PlanCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        page.prepare(input.outputs(streams));
        try (URLClassLoader plugins = Plugins.open(input.settings.plugins, streams.environment())) {
            Scenario scenario = input.load(streams.in(), plugins);
            Plan plan = scenario.plan();
            List<RandomOutcome<Plan>> others = otherOutcomes(scenario, plan);
            List<String> tripped = PlanGates.tripped(gates, allowed, scenario.cluster(), plan, others);
            PlanReport report = new PlanReport(
                    scenario.name(),
                    scenario.seed(),
                    scenario.autoscaler().get(Flag.EXPANDER),
                    scenario.cluster().nodeGroups(),
                    scenario.prices(),
                    plan,
                    others.stream().map(RandomOutcome::result).toList(),
                    Savings.find(scenario, plan),
                    costBy.value()
                            .map(by -> new PayerSection(
                                    by,
                                    Payers.ofPlan(scenario, by),
                                    OptionalDouble.of(Money.hoursBilled(
                                            plan.cost().hourlyAfter(),
                                            plan.cost().monthly().after())))));
            page.write(() -> PlanPage.of(report).titled(ClusterName.of(scenario, input.files.paths)));
            print(report);
            streams.warn(
                    switch (output.format) {
                        case JSON -> plan.diagnostics();
                        case TABLE -> CostNotes.others(plan.diagnostics());
                    },
                    explain);
            return Gate.report(tripped, streams);
        }
    }

    private List<RandomOutcome<Plan>> otherOutcomes(Scenario scenario, Plan plan) {
        if (input.statesSeed()) {
            return List.of();
        }
        return gates.isEmpty() ? RandomOutcomes.forRange(scenario, plan) : RandomOutcomes.forGates(scenario, plan);
    }

    private void print(PlanReport report) {
        switch (output.format) {
            case JSON -> PlanJson.write(report, streams.out());
            case TABLE -> PlanText.write(report, streams.page(report.plan().diagnostics(), explain));
        }
    }
}
