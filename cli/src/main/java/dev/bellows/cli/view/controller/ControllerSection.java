package dev.bellows.cli.view.controller;

import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A {@link ControllerTables} for a terminal: its tables, and with {@code --explain} each object's scalings. */
public final class ControllerSection<T> {
    private static final int OBJECTS_SHOWN = 10;

    private final ControllerTables<T> tables;
    private final TextPage page;
    private final List<T> shown;
    private final List<T> rest;

    public ControllerSection(ControllerTables<T> tables, TextPage page) {
        this.tables = tables;
        this.page = page;
        shown = page.shown(tables.objects(), OBJECTS_SHOWN);
        rest = tables.objects().subList(shown.size(), tables.objects().size());
    }

    public void write() {
        writeTables();
        writeHint();
        writeScalings();
    }

    /** The objects that have a row of their own. */
    public List<T> shown() {
        return shown;
    }

    public void writeTables() {
        if (!shown.isEmpty()) {
            tables.groups().forEach(this::table);
        }
    }

    /** Says where the scalings are, if they are not shown. */
    public void writeHint() {
        if (!page.explains() && !(rest.isEmpty() && scaled().isEmpty())) {
            String noun = tables.noun().toLowerCase(Locale.ROOT);
            page.paragraph(1, Style.FAINT, "--explain shows every " + noun + "'s scalings, with their reasons");
        }
    }

    public void writeScalings() {
        if (page.explains()) {
            scaled().forEach(one -> ScalingViews.writeText(
                    tables.name().apply(one), tables.scalings().apply(one), page));
        }
    }

    private List<T> scaled() {
        return shown.stream()
                .filter(one -> !tables.scalings().apply(one).isEmpty())
                .toList();
    }

    private void table(ControllerTables.ColumnGroup<T> group) {
        page.heading(Style.STRONG, group.heading());
        List<T> concerned = shown.stream()
                .filter(one -> ControllerColumn.cells(group.columns(), List.of(one)).stream()
                        .anyMatch(cell -> !cell.isEmpty()))
                .toList();
        Table table = tables.table(group.columns(), concerned);
        if (!rest.isEmpty()) {
            List<String> cells = new ArrayList<>(List.of("(" + Words.count(rest.size(), "other") + ")"));
            cells.addAll(ControllerColumn.cells(group.columns(), rest));
            table.row(Style.FAINT, cells);
        }
        page.table(1, table);
        if (!group.note().isEmpty()) {
            page.paragraph(1, Style.PLAIN, group.note());
        }
    }
}
