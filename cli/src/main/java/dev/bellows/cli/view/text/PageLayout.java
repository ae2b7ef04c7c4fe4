package dev.bellows.cli.view.text;

/** Where the parts of a {@link TextPage} go: to a terminal, or into an {@link Outline}. */
interface PageLayout {
    void heading(Style style, String text);

    void gap();

    void paragraph(int depth, Style style, String text);

    void table(int depth, Table table);

    void afterFirstSection(String text);
}
