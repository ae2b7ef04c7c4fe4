package dev.bellows.cli.view.text;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Prints a page's parts as indented lines of a fixed width. */
final class TerminalLayout implements PageLayout {
    private static final String INDENT = "  ";

    private final PrintWriter out;
    private final boolean colour;
    private boolean atGap = true;
    private boolean gapWanted;
    private @Nullable String caveat;

    TerminalLayout(PrintWriter out, boolean colour) {
        this.out = out;
        this.colour = colour;
    }

    @Override
    public void afterFirstSection(String text) {
        caveat = text;
    }

    @Override
    public void heading(Style style, String text) {
        gap();
        paragraph(0, style, text);
    }

    @Override
    public void gap() {
        if (caveat != null && !atGap) {
            String text = caveat;
            caveat = null;
            gapWanted = true;
            paragraph(0, Style.BAD, text);
        }
        gapWanted = !atGap;
    }

    @Override
    public void paragraph(int depth, Style style, String text) {
        for (String line : LineBreaker.wrap(SafeText.of(text), TextPage.WIDTH - depth * INDENT.length())) {
            line(depth, style, line);
        }
    }

    @Override
    public void unbroken(int depth, Style style, String text) {
        line(depth, style, SafeText.of(text));
    }

    @Override
    public void table(int depth, Table table) {
        table.layOut(TextPage.WIDTH - depth * INDENT.length(), (style, line) -> line(depth, style, line));
    }

    private void line(int depth, Style style, String text) {
        if (gapWanted) {
            out.print('\n');
        }
        gapWanted = false;
        atGap = false;
        out.print(INDENT.repeat(depth));
        out.print(colour ? style.paint(text) : text);
        out.print('\n');
    }
}
