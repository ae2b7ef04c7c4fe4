package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.CostDiff;
import dev.bellows.scenarios.study.CostDiff.GroupNodes;
import dev.bellows.scenarios.study.CostDiff.WorkloadChange;
import dev.bellows.scenarios.study.CostDiff.WorkloadSize;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of a change's cost. Each has its most telling rows first, so it can be cut. */
public final class DiffTables {
    private static final double ROUNDING = 1e-6;

    private DiffTables() {}

    /** The groups that have nodes on either side. */
    public static Table nodes(DiffReport report) {
        Table table = new Table()
                .text(Words.capitalized(report.groupNoun()))
                .number("Before")
                .number("After")
                .number("Change");
        List<GroupNodes> groups = Stream.concat(report.diff().nodeGroups().stream(), outsideGroups(report.diff()))
                .filter(group -> group.before() > 0 || group.after() > 0)
                .sorted(Comparator.comparingDouble(group -> -Math.abs(group.after() - group.before())))
                .toList();
        for (GroupNodes group : groups) {
            double delta = group.after() - group.before();
            String size = AmountFormats.mean(Math.abs(delta));
            table.row(
                    Style.PLAIN,
                    group.name(),
                    AmountFormats.mean(group.before()),
                    AmountFormats.mean(group.after()),
                    size.equals("0") ? "" : DiffWords.signed(delta, size));
        }
        return table;
    }

    /** So that the rows add up to the nodes of the answer. */
    private static Stream<GroupNodes> outsideGroups(CostDiff diff) {
        double before = diff.before().nodes()
                - diff.nodeGroups().stream().mapToDouble(GroupNodes::before).sum();
        double after = diff.after().nodes()
                - diff.nodeGroups().stream().mapToDouble(GroupNodes::after).sum();
        return Stream.of(new GroupNodes(CellFormats.NO_GROUP, Math.max(0, before), Math.max(0, after)))
                .filter(rest -> rest.before() + rest.after() > ROUNDING);
    }

    /** Those that only get a new template come last. */
    public static Table workloads(CostDiff diff) {
        Table table = new Table().text("Workload").text("Change").number("Pods").prose("Each requests");
        diff.workloads().stream()
                .sorted(Comparator.comparing(one -> one.before().equals(one.after())))
                .forEach(one -> table.row(
                        Style.PLAIN,
                        Words.kindAndName(one.workload()),
                        kindOfChange(one),
                        fromTo(one, size -> Words.number(size.pods())),
                        fromTo(one, size -> DiffWords.requests(size.requests()))));
        return table;
    }

    static String kindOfChange(WorkloadChange change) {
        if (change.before().isEmpty() || change.after().isEmpty()) {
            return change.before().isEmpty() ? "added" : "deleted";
        }
        WorkloadSize before = change.before().get();
        WorkloadSize after = change.after().get();
        if (!before.requests().equals(after.requests())) {
            return "resized";
        }
        return before.pods() == after.pods() ? "updated" : "scaled";
    }

    private static String fromTo(WorkloadChange change, Function<WorkloadSize, String> words) {
        return Stream.concat(change.before().stream(), change.after().stream())
                .map(words)
                .distinct()
                .collect(Collectors.joining(" → "));
    }
}
