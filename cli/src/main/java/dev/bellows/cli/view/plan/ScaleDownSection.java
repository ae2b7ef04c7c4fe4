package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** Which nodes can go, and what holds the others, under the autoscaler's own word for each verdict. */
final class ScaleDownSection {
    private static final int REMOVABLE_SHOWN = 8;
    private static final int HELD_SHOWN = 4;
    private static final int NAMES_SHOWN = 3;
    private static final int NAMES_WIDTH = 44;

    private final Plan plan;
    private final boolean hasClusterAutoscaler;
    private final Map<String, List<String>> notes;
    private final TextPage page;

    ScaleDownSection(PlanReport report, TextPage page) {
        plan = report.plan();
        hasClusterAutoscaler = report.hasClusterAutoscaler();
        notes = report.nodeNotes();
        this.page = page;
    }

    void write() {
        if (plan.nodes().isEmpty()) {
            return;
        }
        List<NodeVerdict> removable =
                plan.nodes().stream().filter(NodeVerdict::removable).toList();
        int staying = plan.nodes().size() - removable.size();
        if (hasClusterAutoscaler) {
            page.heading(Style.STRONG, "Scale-down: " + summary(removable.size()));
            writeUnneeded(removable);
        } else if (staying > 0) {
            page.heading(
                    Style.STRONG,
                    "Why " + Words.count(staying, removable.isEmpty() ? "node" : "other node", "stays", "stay"));
        }
        Map<Verdict, List<NodeVerdict>> held = new EnumMap<>(Verdict.class);
        for (NodeVerdict node : plan.nodes()) {
            if (!node.removable()) {
                held.computeIfAbsent(node.verdict(), ignored -> new ArrayList<>())
                        .add(node);
            }
        }
        // A node that one pod holds is the one that the reader can do something about.
        held.values().stream()
                .sorted(Comparator.comparing(nodes -> nodes.get(0).pod().isEmpty()))
                .forEach(nodes -> {
                    page.paragraph(
                            1,
                            Style.PLAIN,
                            Words.count(nodes.size(), "node", "stays", "stay") + " ("
                                    + nodes.get(0).verdict() + ")");
                    nodes(nodes, HELD_SHOWN);
                });
    }

    /** Another autoscaler has shown its own. */
    private void writeUnneeded(List<NodeVerdict> removable) {
        List<NodeVerdict> unneeded = removable.stream()
                .filter(node -> node.verdict() == Verdict.UNNEEDED)
                .toList();
        if (!unneeded.isEmpty()) {
            page.paragraph(1, Style.GOOD, Words.count(unneeded.size(), "node") + " can go (" + Verdict.UNNEEDED + ")");
            nodes(unneeded, REMOVABLE_SHOWN);
        }
    }

    /** A row for each node, where the terminal joins those that are alike. Absent if there are none. */
    static Optional<Panel> panel(PlanReport report) {
        List<NodeVerdict> nodes = report.plan().nodes().stream()
                .sorted(Comparator.comparing((NodeVerdict node) -> !node.removable())
                        .thenComparing(node -> node.pod().isEmpty())
                        .thenComparingDouble(NodeVerdict::utilization))
                .toList();
        Map<String, List<String>> notes = report.nodeNotes();
        Table table = new Table()
                .text("Node")
                .text(Words.capitalized(report.groupNoun()))
                .number("Requested")
                .text("Verdict")
                .prose("Why");
        for (NodeVerdict node : nodes) {
            table.row(
                    node.removable() ? Style.GOOD : Style.PLAIN,
                    node.name(),
                    node.nodeGroup().orElse(""),
                    Words.percent(node.utilization()),
                    (node.removable() ? "can go" : "stays") + " (" + node.verdict() + ")",
                    detail(node, notes, Detail.BRIEF));
        }
        return Panel.TableCard.unlessEmpty(
                report.hasClusterAutoscaler() ? "Scale-down" : "Existing nodes",
                "Which of the existing nodes can go, and what holds the others.",
                table);
    }

    private String summary(int removable) {
        int all = plan.nodes().size();
        if (removable == 0) {
            return all == 1
                    ? "the one existing node stays"
                    : "none of the " + Words.number(all) + " existing nodes can go";
        }
        OptionalDouble saving = plan.cost().hourlyRemovable();
        return Words.number(removable) + " of " + Words.count(all, "existing node") + " can go"
                + (saving.isPresent()
                        ? ", saving "
                                + Money.phrase(
                                        saving.getAsDouble(),
                                        plan.cost().monthly().removable())
                        : "");
    }

    /** The emptiest nodes first, and those with the same reason on one line. */
    private void nodes(List<NodeVerdict> nodes, int limit) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        nodes.stream()
                .sorted(Comparator.comparingDouble(NodeVerdict::utilization))
                .forEach(node -> byReason.computeIfAbsent(reason(node), ignored -> new ArrayList<>())
                        .add(node.name()));
        Table table = new Table().text("", NAMES_WIDTH).prose("");
        int left = nodes.size();
        for (Map.Entry<String, List<String>> like : page.shown(List.copyOf(byReason.entrySet()), limit)) {
            table.row(Style.PLAIN, page.names(like.getValue(), NAMES_SHOWN), like.getKey());
            left -= like.getValue().size();
        }
        page.table(2, table);
        if (left > 0) {
            page.paragraph(2, Style.FAINT, TextPage.rest(left, "node"));
        }
        page.gap();
    }

    private String reason(NodeVerdict node) {
        boolean unneeded = node.pod().isEmpty() && node.verdict() == Verdict.UNNEEDED;
        return (unneeded ? Words.percent(node.utilization()) + " requested; " : "")
                + detail(node, notes, page.detail());
    }

    private static String detail(NodeVerdict node, Map<String, List<String>> notes, Detail detail) {
        return node.pod()
                        .filter(pod -> !node.detail().contains("pod " + pod))
                        .map(pod -> "held by " + pod + ": ")
                        .orElse("")
                + node.detail()
                + notes.getOrDefault(node.name(), otherBlockers(node, detail)).stream()
                        .map(note -> "; " + note)
                        .collect(Collectors.joining());
    }

    /** In brief, a busy node is not worth the names of its pods. */
    private static List<String> otherBlockers(NodeVerdict node, Detail detail) {
        List<Blocker> others = node.blockers().stream().skip(1).toList();
        if (detail == Detail.FULL) {
            return others.stream()
                    .map(other -> "also "
                            + other.pod().map(pod -> "held by " + pod + ": ").orElse("") + other.detail())
                    .toList();
        }
        List<String> pods = others.stream()
                .flatMap(other -> other.pod().stream())
                .filter(pod -> !node.pod().equals(Optional.of(pod)))
                .distinct()
                .toList();
        return node.pod().isEmpty() || pods.isEmpty()
                ? List.of()
                : List.of("also by " + detail.names(pods, NAMES_SHOWN));
    }
}
