package dev.bellows.cli.view.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pull-request comments, whatever they quote. */
class MarkdownCommentTest {
    private static String text(MarkdownComment comment) {
        StringWriter out = new StringWriter();
        comment.write(new PrintWriter(out));
        return out.toString();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            shop/web: 5% less, +3.20 -> shop/web: 5% less, +3.20
            3.20 a month -> 3.20 a month
            a|b -> a\\|b
            <img src=x> &lt; -> &lt;img src=x&gt; &amp;&#8288;lt;
            ![a](b) -> !\\[a\\](b)
            *a* _b_ `c` \\ -> \\*a\\* \\_b\\_ \\`c\\` \\\\
            ask @team -> ask @&#8288;team
            fixes #12 and !3 -> fixes \\#&#8288;12 and !&#8288;3
            https://example.com -> https:&#8288;//example.com
            www.example.com -> www&#8288;.example.com
            :tada: -> :&#8288;tada:
            /merge -> \\/merge
            - item -> \\- item
            1. item -> 1\\. item
            """)
    void textStaysText(String given, String written) {
        assertEquals(written, MarkdownText.line(given, 100));
    }

    @Property(seed = "1", tries = 200)
    void anyCellKeepsToItsRowAndColumn(@ForAll String cell) {
        Table table = new Table().text("Name").number("Nodes");
        table.row(Style.PLAIN, "a" + cell, "1");
        MarkdownComment comment = new MarkdownComment("Answer", List.of());
        comment.table(table);

        List<String> lines = text(comment).strip().lines().toList();

        assertEquals(5, lines.size());
        assertEquals(
                3,
                lines.get(4)
                        .replaceAll("\\\\.", "")
                        .chars()
                        .filter(code -> code == '|')
                        .count());
        assertFalse(lines.get(4).contains("<"));
    }

    @Test
    void aMarginSharesTheCellOfItsMean() {
        Table table = new Table().number("Cost").text("").number("Unused");
        table.row(Style.PLAIN, "4.00", "±0.10", "");
        MarkdownComment comment = new MarkdownComment("Answer", List.of());
        comment.table(table);

        assertEquals("**Answer**\n\n| Cost |\n| ---: |\n| 4.00 ±0.10 |\n\n", text(comment));
    }

    @Test
    void staysShortAndSaysWhatItCut() {
        Table table = new Table().text("Name");
        for (int row = 0; row < 1000; row++) {
            table.row(Style.PLAIN, "<".repeat(5000));
        }
        MarkdownComment comment = new MarkdownComment("Answer", List.of());
        comment.table(table);
        comment.table(table);
        comment.table(table);

        String text = text(comment);

        assertTrue(text.length() <= MarkdownComment.MAX_LENGTH);
        assertTrue(text.contains("and 985 more rows") && text.contains("left out for size"));
    }
}
