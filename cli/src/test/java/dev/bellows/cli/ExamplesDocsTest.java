package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each command of docs/examples.md, and finds the table that the page shows in its output. */
class ExamplesDocsTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final Pattern EXAMPLE = Pattern.compile(
            "```sh\n\\./bellows compare (\\S+) (--vary=\\S+='?)\\{(\\S+)}\n```\\s*```text\n(.*?)```", Pattern.DOTALL);

    static Stream<Arguments> examples() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/examples.md"));
        assertEquals(
                page.split("```sh").length - 1,
                EXAMPLE.matcher(page).results().count(),
                "each command shows its table");
        return EXAMPLE.matcher(page)
                .results()
                .map(one -> Arguments.of(one.group(1), one.group(2), one.group(3), one.group(4)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void printsWhatThePageSays(String file, String vary, String values, String table) {
        Stream<String> expanded = Stream.of(values.split(",")).map(value -> vary.replace("'", "") + value);
        Run run = Run.bellows(
                Stream.concat(Stream.of("compare", ROOT.resolve(file).toString()), expanded)
                        .toArray(String[]::new));

        assertEquals("", run.err());
        assertTrue(run.out().contains(table), run.out());
    }
}
