package dev.bellows.cli.view.text;

import dev.bellows.simulator.Diagnostic;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A pull-request comment: the answer, any doubts about it, a few rows of evidence, and the other warnings folded away. */
public final class MarkdownComment {
    /** GitHub takes 65,536 characters, and a job may add its own. */
    static final int MAX_LENGTH = 30_000;

    private static final int MAX_PARAGRAPH = 800;
    private static final int MAX_CELL = 240;
    private static final int MAX_WARNING = 300;
    private static final int MAX_ROWS = 15;
    private static final int MAX_WARNINGS = 5;
    private static final String CUT = "The rest is left out for size; `--report` shows all.\n\n";

    private final List<String> blocks = new ArrayList<>();
    private final DiagnosticViews warnings;

    public MarkdownComment(String answer, List<Diagnostic> diagnostics) {
        warnings = DiagnosticViews.of(diagnostics);
        blocks.add("**" + MarkdownText.inline(answer, MAX_PARAGRAPH) + "**\n");
        if (!warnings.doubts().isEmpty()) {
            blocks.add(("**This answer may be wrong:**\n" + list(warnings.doubts())).replaceAll("(?m)^", "> "));
        }
    }

    public void paragraph(String text) {
        blocks.add(MarkdownText.line(text, MAX_PARAGRAPH) + "\n");
    }

    public void section(Outline.Section section) {
        if (section.blocks().isEmpty()) {
            paragraph(section.title());
        } else if (!section.title().isEmpty()) {
            blocks.add("#### " + MarkdownText.inline(section.title(), MAX_PARAGRAPH) + "\n");
        }
        section.blocks().forEach(this::block);
    }

    public void block(Outline.Block block) {
        Table table = block.table();
        if (table == null) {
            paragraph(block.text());
        } else {
            table(table);
        }
    }

    /** One without headers becomes a list. */
    public void table(Table table) {
        List<Table.Row> rows = Detail.BRIEF.shown(table.rows(), MAX_ROWS);
        List<List<Integer>> columns = columns(table.columns(), rows);
        if (columns.isEmpty()) {
            return;
        }
        List<String> headers =
                table.columns().stream().map(Table.Column::header).toList();
        StringBuilder text = new StringBuilder();
        if (headers.stream().allMatch(String::isEmpty)) {
            rows.forEach(row -> text.append(labelled(row.cells())));
        } else {
            text.append(row(columns, headers));
            columns.forEach(
                    column -> text.append(table.columns().get(column.get(0)).right() ? "| ---: " : "| --- "));
            text.append("|\n");
            rows.forEach(row -> text.append(row(columns, row.cells())));
        }
        blocks.add(text.toString());
        if (rows.size() < table.rows().size()) {
            paragraph("... and " + Words.count(table.rows().size() - rows.size(), "more row"));
        }
    }

    public void write(PrintWriter out) {
        fold(warnings.findings(), "warning");
        fold(warnings.assumptions(), "assumption");
        int room = MAX_LENGTH - CUT.length();
        for (String block : blocks) {
            room -= block.length() + 1;
            if (room < 0) {
                out.print(CUT);
                return;
            }
            out.print(block + "\n");
        }
    }

    /** The columns that have text. One without a header, such as a margin, shares the cells of the one before it. */
    private static List<List<Integer>> columns(List<Table.Column> all, List<Table.Row> rows) {
        List<List<Integer>> columns = new ArrayList<>();
        boolean previousShown = false;
        for (int index : IntStream.range(0, all.size()).toArray()) {
            Table.Column column = all.get(index);
            boolean shown = !column.reportOnly()
                    && rows.stream().anyMatch(row -> !row.cells().get(index).isEmpty());
            if (shown && previousShown && column.header().isEmpty() && column.wrapAt() > 0) {
                columns.get(columns.size() - 1).add(index);
            } else if (shown) {
                columns.add(new ArrayList<>(List.of(index)));
            }
            previousShown = shown;
        }
        return columns;
    }

    private static String row(List<List<Integer>> columns, List<String> cells) {
        return columns.stream()
                .map(column -> column.stream().map(cells::get).collect(Collectors.joining(" ")))
                .map(cell -> MarkdownText.inline(cell, MAX_CELL))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private void fold(List<Diagnostic> notes, String noun) {
        if (!notes.isEmpty()) {
            blocks.add("<details><summary>" + Words.count(notes.size(), noun) + "</summary>\n\n" + list(notes)
                    + "\n</details>\n");
        }
    }

    private static String list(List<Diagnostic> notes) {
        List<Diagnostic> shown = Detail.BRIEF.shown(notes, MAX_WARNINGS);
        return shown.stream()
                        .map(note -> item(note.code() + ": " + note.message(), MAX_WARNING))
                        .collect(Collectors.joining())
                + (shown.size() < notes.size() ? "- and " + Words.number(notes.size() - shown.size()) + " more\n" : "");
    }

    private static String labelled(List<String> cells) {
        String label = MarkdownText.inline(cells.get(0), MAX_CELL);
        String rest = String.join(" ", cells.subList(1, cells.size()));
        return label.isEmpty()
                ? item(rest, MAX_PARAGRAPH)
                : "- **" + label + "** " + MarkdownText.inline(rest, MAX_PARAGRAPH) + "\n";
    }

    private static String item(String text, int maxLength) {
        return "- " + MarkdownText.line(text, maxLength) + "\n";
    }
}
