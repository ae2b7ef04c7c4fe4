package dev.bellows.cli.view.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a view writes to a {@link TextPage}, as values, so that a report or a comment can say the same. */
public final class Outline implements PageLayout {
    /** What follows one heading. The title is empty for what comes before the first. */
    public record Section(String title, List<Block> blocks) {}

    /** A table if it has one, and else a paragraph. */
    public record Block(
            int depth, Style style, String text, @Nullable Table table) {}

    private final List<Section> sections = new ArrayList<>();

    private Outline() {}

    public static List<Section> of(Detail detail, Consumer<TextPage> view) {
        Outline outline = new Outline();
        view.accept(new TextPage(outline, detail));
        return outline.sections;
    }

    @Override
    public void heading(Style style, String text) {
        sections.add(new Section(SafeText.of(text), new ArrayList<>()));
    }

    @Override
    public void gap() {
        // Whatever shows the blocks spaces them.
    }

    @Override
    public void paragraph(int depth, Style style, String text) {
        add(new Block(depth, style, SafeText.of(text), null));
    }

    @Override
    public void table(int depth, Table table) {
        if (!table.rows().isEmpty()) {
            add(new Block(depth, Style.PLAIN, "", table));
        }
    }

    @Override
    public void afterFirstSection(String text) {
        paragraph(0, Style.BAD, text);
    }

    private void add(Block block) {
        if (sections.isEmpty()) {
            heading(Style.PLAIN, "");
        }
        sections.get(sections.size() - 1).blocks().add(block);
    }
}
