package dev.bellows.pricing.table;

import java.util.List;

/** One row under the header. */
public final class Row {
    private final TableReader table;
    private final long line;
    private final List<String> cells;

    Row(TableReader table, long line, List<String> cells) {
        this.table = table;
        this.line = line;
        this.cells = cells;
    }

    /** Where the row starts, from 1. */
    public long line() {
        return line;
    }

    /** An empty cell if the file has no such column. */
    public Cell cell(Field field) {
        Integer index = table.header().positions().get(field.name());
        if (index == null) {
            return new Cell(this, field.name(), "");
        }
        return new Cell(this, table.header().cells().get(index), index < cells.size() ? cells.get(index) : "");
    }

    /** To throw: a problem with the row as a whole. */
    public TableException problem(String problem) {
        return new TableException(line, "", problem);
    }

    TableReader table() {
        return table;
    }

    long length() {
        return cells.stream().mapToLong(cell -> cell.length() + 1L).sum();
    }
}
