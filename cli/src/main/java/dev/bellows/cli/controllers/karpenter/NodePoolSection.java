package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.controller.NodeAutoscalerSection;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.decision.NodePoolDecisions.Command;
import dev.bellows.simulator.decision.NodePoolDecisions.Machine;
import dev.bellows.simulator.decision.NodePoolDecisions.NewClaim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What Karpenter launches in a plan, and what it disrupts next. */
record NodePoolSection(NodePoolDecisions decisions) implements NodeAutoscalerSection {
    private static final int MACHINES_SHOWN = 10;
    private static final int CLAIMS_SHOWN = 6;
    private static final int NODES_NAMED = 8;
    private static final String CONTENTS_NOTE =
            "A NodeClaim takes pods until its largest instance type is full. The cloud then launches one of the types that are left.";

    @Override
    public String groupNoun() {
        return "NodePool";
    }

    @Override
    public List<String> nodeGroups() {
        return decisions.nodePools();
    }

    @Override
    public Optional<String> growth(OptionalDouble hourlyAdded) {
        List<NewClaim> claims = decisions.nodeClaims();
        return claims.isEmpty()
                ? Optional.empty()
                : Optional.of("Karpenter launches " + Words.count(claims.size(), "node")
                        + (hourlyAdded.isPresent() ? ", for " + Money.phrase(hourlyAdded.getAsDouble()) : ""));
    }

    @Override
    public Optional<String> removal() {
        return decisions.disruption().map(command -> "Karpenter " + action(command));
    }

    @Override
    public void writeNewNodes(TextPage page) {
        List<List<NewClaim>> machines = NodeClaimTables.byMachine(decisions.nodeClaims());
        page.table(1, NodeClaimTables.launches(page.shown(machines, MACHINES_SHOWN)));
        writeLeftOut(machines, MACHINES_SHOWN, page);
        page.gap();
    }

    @Override
    public void writeReasons(TextPage page) {
        List<List<NewClaim>> alike = NodeClaimTables.alike(decisions.nodeClaims());
        if (alike.isEmpty()) {
            return;
        }
        page.heading(Style.STRONG, "What the NodeClaims are for");
        if (page.explains()) {
            page.paragraph(1, Style.PLAIN, CONTENTS_NOTE);
            page.gap();
        }
        page.table(1, NodeClaimTables.contents(page.shown(alike, CLAIMS_SHOWN), page.detail()));
        writeLeftOut(alike, CLAIMS_SHOWN, page);
    }

    private static void writeLeftOut(List<List<NewClaim>> rows, int limit, TextPage page) {
        int left = rows.stream()
                .skip(page.shown(rows, limit).size())
                .mapToInt(List::size)
                .sum();
        if (left > 0) {
            page.paragraph(1, Style.FAINT, TextPage.rest(left, "node"));
        }
    }

    @Override
    public void writeRemovals(TextPage page) {
        decisions.disruption().ifPresent(command -> {
            page.heading(Style.STRONG, title(command));
            page.table(1, facts(command, page.detail()));
        });
    }

    @Override
    public Map<String, List<String>> nodeNotes() {
        Map<String, List<String>> byNode = new HashMap<>();
        for (NodePoolDecisions.Stay stay : decisions.staying()) {
            List<String> notes = new ArrayList<>();
            stay.blockers().stream().skip(1).forEach(blocker -> notes.add("also, " + blocker.detail()));
            stay.drift().ifPresent(why -> notes.add("it has drifted: " + why));
            stay.hourlySaving().ifPresent(saving -> notes.add("consolidating it would save " + Money.perHour(saving)));
            byNode.put(stay.node(), notes);
        }
        return byNode;
    }

    @Override
    public List<Panel> panels() {
        List<NewClaim> claims = decisions.nodeClaims();
        return Stream.of(
                        Panel.TableCard.unlessEmpty(
                                "What Karpenter launches",
                                "The machines that cost most in all come first.",
                                NodeClaimTables.launches(NodeClaimTables.byMachine(claims))),
                        Panel.TableCard.unlessEmpty(
                                "What the NodeClaims are for",
                                CONTENTS_NOTE,
                                NodeClaimTables.contents(NodeClaimTables.alike(claims), Detail.BRIEF)),
                        decisions
                                .disruption()
                                .map(command -> Panel.TableCard.wide(
                                        title(command), "Karpenter then looks again.", facts(command, Detail.BRIEF))))
                .flatMap(Optional::stream)
                .toList();
    }

    private static String title(Command command) {
        return "Next disruption: Karpenter " + action(command) + " (" + command.reason() + ")";
    }

    private static String action(Command command) {
        return (command.replacements().isEmpty() ? "removes " : "replaces ")
                + Words.count(command.nodes().size(), "node");
    }

    private static Table facts(Command command, Detail detail) {
        Table facts = new Table().text("").prose("");
        facts.row(Style.PLAIN, "Nodes:", detail.names(command.nodes(), NODES_NAMED));
        command.drift().ifPresent(why -> facts.row(Style.PLAIN, "Drift:", why));
        for (Machine machine : command.replacements()) {
            facts.row(
                    Style.PLAIN,
                    "Launches:",
                    machine.instanceType() + " (" + Words.machineSize(machine.capacity()) + "), "
                            + machine.capacityType()
                            + " in " + machine.zone() + ", of NodePool " + machine.nodePool() + ", for "
                            + Money.perHour(machine.hourlyPrice()) + "; also allowed: "
                            + NodeClaimTables.otherTypes(machine, detail));
        }
        facts.row(
                Style.PLAIN, "Evicts:", command.evictions() == 0 ? "no pod" : Words.count(command.evictions(), "pod"));
        command.hourlySaving()
                .ifPresent(saving -> facts.row(
                        saving > 0 ? Style.GOOD : Style.PLAIN,
                        saving < 0 ? "Adds:" : "Saves:",
                        Money.phrase(Math.abs(saving))));
        return facts;
    }

    @Override
    public void writeJson(JsonOutput json) {
        new NodeClaimJson(json).write(decisions);
    }
}
