package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pending pods that no node group can take, in a plan or at the end of a simulation. */
public final class UnschedulableSection {

    private static final int CASES_SHOWN = 6;
    private static final int WORKLOADS_NAMED = 3;
    private static final int WORKLOADS_NAMED_IN_REPORT = 50;
    private static final String NODE_GROUP = "node group";

    /** Workloads that are stuck for the same reasons. */
    private record Case(MisfitLines reasons, List<Unschedulable> workloads) {

        long pods() {
            return UnschedulableSection.pods(workloads);
        }
    }

    private final List<Unschedulable> unschedulable;
    private final int groupCount;
    private final String groupNoun;

    /** In a cluster of so many node groups. */
    public UnschedulableSection(List<Unschedulable> unschedulable, int groupCount) {
        this(unschedulable, groupCount, NODE_GROUP);
    }

    /** The same, where those have another name, such as "NodePool". */
    public UnschedulableSection(List<Unschedulable> unschedulable, int groupCount, String groupNoun) {
        this.groupNoun = groupNoun;
        this.unschedulable = unschedulable;
        this.groupCount = groupCount;
    }

    static long pods(List<Unschedulable> workloads) {
        return workloads.stream().mapToLong(Unschedulable::pods).sum();
    }

    /** Prints nothing if there are none. */
    public void write(TextPage page) {
        if (unschedulable.isEmpty()) {
            return;
        }
        List<Case> cases = cases(page.detail());
        List<Case> shown = page.shown(cases, CASES_SHOWN);
        page.heading(Style.BAD, heading());
        for (Case one : shown) {
            page.paragraph(1, Style.PLAIN, title(one, page.detail(), WORKLOADS_NAMED));
            one.reasons().write(2, page);
            if (groupCount == 0) {
                page.paragraph(2, Style.PLAIN, noGroups());
            }
            page.gap();
        }
        int left = cases.stream()
                .skip(shown.size())
                .mapToInt(one -> one.workloads().size())
                .sum();
        if (left > 0) {
            page.paragraph(1, Style.FAINT, TextPage.rest(left, "workload"));
        }
    }

    /** Absent if there are none. */
    public Optional<Panel> panel(String note) {
        Table table = new Table()
                .text("Pods")
                .text(groupNoun.equals(NODE_GROUP) ? "Node groups" : Words.capitalized(groupNoun))
                .prose("Why not");
        for (Case one : cases(Detail.BRIEF)) {
            String title = title(one, Detail.BRIEF, WORKLOADS_NAMED_IN_REPORT);
            List<List<String>> reasons = one.reasons().rows().isEmpty()
                    ? List.of(List.of("", noGroups()))
                    : one.reasons().rows();
            for (List<String> reason : reasons) {
                table.row(Style.PLAIN, title, reason.get(0), reason.get(1));
                title = "";
            }
        }
        return Panel.TableCard.unlessEmpty(heading(), note, table);
    }

    private String noGroups() {
        return groupNoun.equals(NODE_GROUP)
                ? "there is no node group to grow; list some in a Scenario's nodeGroups"
                : "the input has no " + groupNoun;
    }

    private String heading() {
        return Words.count(pods(unschedulable), "pod") + " cannot be helped";
    }

    /** Those of the most pods first. */
    private List<Case> cases(Detail detail) {
        Map<List<List<String>>, Case> byReasons = new LinkedHashMap<>();
        for (Unschedulable stuck : unschedulable) {
            MisfitLines reasons = new MisfitLines(
                    stuck.reasons(), groupCount, groupNoun.equals(NODE_GROUP) ? "group" : groupNoun, detail);
            byReasons
                    .computeIfAbsent(reasons.rows(), ignored -> new Case(reasons, new ArrayList<>()))
                    .workloads()
                    .add(stuck);
        }
        return byReasons.values().stream()
                .sorted(Comparator.comparingLong(Case::pods).reversed())
                .toList();
    }

    private static String title(Case one, Detail detail, int named) {
        if (one.workloads().size() == 1) {
            Ref only = one.workloads().get(0).workload();
            return (only.kind().equals(Ref.POD) ? "" : Words.count(one.pods(), "pod") + " of ")
                    + Words.kindAndName(only);
        }
        List<String> names = one.workloads().stream()
                .map(stuck -> stuck.workload().qualifiedName()
                        + (stuck.pods() > 1 ? " (" + Words.number(stuck.pods()) + ")" : ""))
                .toList();
        return Words.count(one.pods(), "pod") + ": " + detail.names(names, named);
    }
}
