package dev.bellows.cli.view.text;

/** Where the parts of a {@link TextPage} go: to a terminal, or into an {@link Outline}. */
interface PageLayout {
    void heading(Style style, String text);

    void gap();

    void paragraph(int depth, Style style, String text);

    /** A paragraph that must stay on one line. Only a layout that breaks lines has to tell the two apart. */
    default void unbroken(int depth, Style style, String text) {
        paragraph(depth, style, text);
    }

    void table(int depth, Table table);

    void afterFirstSection(String text);
}
