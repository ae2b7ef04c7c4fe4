package dev.bellows.cli.view.text;

import java.io.PrintWriter;
import java.util.List;

/** Text for a person: sections of paragraphs and tables, of a fixed width so that the same input gives the same bytes. */
public final class TextPage {
    /** Lines break here, but never within a name or a number. */
    public static final int WIDTH = 100;

    private final PageLayout layout;
    private final Detail detail;

    /** With {@code explain}, no list is cut. */
    public TextPage(PrintWriter out, boolean colour, boolean explain) {
        this(new TerminalLayout(out, colour), explain ? Detail.FULL : Detail.BRIEF);
    }

    TextPage(PageLayout layout, Detail detail) {
        this.layout = layout;
        this.detail = detail;
    }

    /** What stands for the items that were cut. */
    public static String rest(int count, String noun) {
        return "... and " + Words.count(count, "more " + noun) + " (--explain shows all)";
    }

    /** Whether the reader asked for everything. */
    public boolean explains() {
        return detail == Detail.FULL;
    }

    public Detail detail() {
        return detail;
    }

    /** The items to show; follow them with {@link #more}. */
    public <T> List<T> shown(List<T> items, int limit) {
        return detail.shown(items, limit);
    }

    /** Says how many items {@link #shown} left out, if any. */
    public void more(int depth, List<?> items, int limit, String noun) {
        int left = items.size() - shown(items, limit).size();
        if (left > 0) {
            paragraph(depth, Style.FAINT, rest(left, noun));
        }
    }

    /** The first few names, and how many more there are. */
    public String names(List<String> names, int limit) {
        return detail.names(names, limit);
    }

    /** Has this text follow the first section, which holds the answer. */
    public void afterFirstSection(String text) {
        layout.afterFirstSection(text);
    }

    public void heading(Style style, String text) {
        layout.heading(style, text);
    }

    /** An empty line, if something comes both before and after it. */
    public void gap() {
        layout.gap();
    }

    public void paragraph(int depth, Style style, String text) {
        layout.paragraph(depth, style, text);
    }

    /** A line that is meant to be copied, however long it is. */
    public void unbroken(int depth, Style style, String text) {
        layout.unbroken(depth, style, text);
    }

    public void table(int depth, Table table) {
        layout.table(depth, table);
    }
}
