package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.MarkdownComment;
import dev.bellows.cli.view.text.Outline;
import java.io.PrintWriter;
import java.util.List;

/** {@code bellows diff} as a pull-request comment, which says what the text does. */
public final class DiffMarkdown {
    private DiffMarkdown() {}

    public static void write(DiffReport report, PrintWriter out) {
        List<Outline.Section> sections = Outline.of(Detail.BRIEF, page -> DiffText.write(report, page));
        Outline.Section answer = sections.get(0);
        MarkdownComment comment =
                new MarkdownComment(answer.title(), report.diff().diagnostics());
        answer.blocks().forEach(comment::block);
        sections.stream().skip(1).forEach(comment::section);
        comment.write(out);
    }
}
