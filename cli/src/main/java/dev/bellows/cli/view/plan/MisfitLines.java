package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.simulator.decision.Misfit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Why groups cannot help, with the groups that share a reason on one line. */
final class MisfitLines {
    private static final int LINES_SHOWN = 5;
    private static final int GROUPS_NAMED = 3;
    private static final int GROUPS_WIDTH = 36;

    /** Misfits that read as one reason, and the groups that have them. */
    private static final class Line {
        private final Set<String> groups = new LinkedHashSet<>();
        private final Set<Misfit> misfits = new LinkedHashSet<>();
    }

    private final List<List<String>> rows = new ArrayList<>();

    MisfitLines(Map<String, List<Misfit>> byGroup, int groupCount, String groupNoun, Detail detail) {
        List<Line> lines = merge(byGroup, Misfit::describe);
        if (detail.shown(lines, LINES_SHOWN).size() < lines.size()) {
            lines = merge(byGroup, MisfitLines::commonPart);
        }
        Map<List<String>, String> byGroups = new LinkedHashMap<>();
        for (Line line : lines) {
            byGroups.merge(List.copyOf(line.groups), describe(line.misfits), (first, next) -> first + "; " + next);
        }
        byGroups.forEach((groups, reasons) -> rows.add(List.of(
                groups.size() == groupCount && groupCount > 1
                        ? "every " + groupNoun
                        : detail.names(groups, GROUPS_NAMED),
                reasons)));
    }

    /** Equal for two sets of reasons that read the same. */
    List<List<String>> rows() {
        return rows;
    }

    void write(int depth, TextPage page) {
        page.table(depth, table().firstRows(page.shown(rows, LINES_SHOWN).size()));
        page.more(depth, rows, LINES_SHOWN, "reason");
    }

    /** Each row has some groups, and the reason that they share. */
    Table table() {
        Table table = new Table().text("", GROUPS_WIDTH).prose("");
        rows.forEach(row -> table.row(Style.PLAIN, row));
        return table;
    }

    /** The most widely shared reason first. */
    private static List<Line> merge(Map<String, List<Misfit>> byGroup, Function<Misfit, String> key) {
        Map<String, Line> lines = new LinkedHashMap<>();
        byGroup.forEach((group, misfits) -> {
            for (Misfit misfit : misfits) {
                Line line = lines.computeIfAbsent(key.apply(misfit), ignored -> new Line());
                line.groups.add(group);
                line.misfits.add(misfit);
            }
        });
        return lines.values().stream()
                .sorted(Comparator.comparingInt(line -> -line.groups.size()))
                .toList();
    }

    /** The reason without what differs from group to group. */
    private static String commonPart(Misfit misfit) {
        if (misfit instanceof Misfit.TooLittle shortage) {
            return shortage.resource() + " " + shortage.wanted();
        }
        if (misfit instanceof Misfit.WrongLabel label) {
            return "needs a node with " + label.wanted();
        }
        return misfit instanceof Misfit.AtMaxSize ? "the group is at its maxSize" : misfit.describe();
    }

    private static String describe(Set<Misfit> misfits) {
        Misfit first = misfits.iterator().next();
        if (misfits.stream().allMatch(misfit -> misfit.describe().equals(first.describe()))) {
            return first.describe();
        }
        return misfits.stream()
                .filter(Misfit.TooLittle.class::isInstance)
                .map(Misfit.TooLittle.class::cast)
                .max(Comparator.comparingLong(Misfit.TooLittle::free))
                .map(roomiest -> roomiest.describe() + " at most")
                .orElseGet(() -> commonPart(first));
    }
}
