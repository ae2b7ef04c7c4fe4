package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each command of the tutorial and the recipes, and finds the excerpts that the page shows in its output. */
class ExamplesDocsTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final Pattern EXAMPLE =
            Pattern.compile("```sh\n\\./bellows (.*?)\n```\\s*```text\n(.*?)```", Pattern.DOTALL);

    /** A word of the shell, which may end in a list in braces. */
    private static final Pattern WORD = Pattern.compile("((?:'[^']*'|[^\\s'{\\\\])+)(?:\\{(\\S+)})?");

    /** All that an example may print on standard error: what a dump leaves open. */
    private static final String ASSUMED_OF_NODEPOOLS = "assumed: fleet-choice-assumed and launch-zones-assumed .*\n";

    private static final String ASSUMED_OF_A_DUMP = "(assumed: .*\n)+";

    static List<Arguments> examples() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("docs/tutorial.md")));
        try (Stream<Path> recipes = Files.list(ROOT.resolve("docs/recipes"))) {
            recipes.sorted().forEach(pages::add);
        }
        List<Arguments> examples = new ArrayList<>();
        for (Path page : pages) {
            String text = Files.readString(page);
            List<Arguments> found = EXAMPLE.matcher(text)
                    .results()
                    .map(example -> Arguments.of(example.group(1), example.group(2)))
                    .toList();
            assertEquals(text.split("```sh").length - 1, found.size(), "each command shows its output in " + page);
            examples.addAll(found);
        }
        return examples;
    }

    @Test
    void theReadmePrintsWhatItSays() throws IOException {
        Matcher example = Pattern.compile("```sh\n\\./bellows ([^#]*)#[^`]*```\\s*```text\n([^`]*)```")
                .matcher(Files.readString(ROOT.resolve("README.md")));

        assertTrue(example.find());
        printsWhatThePageSays(example.group(1), example.group(2));
    }

    private static Stream<String> expanded(MatchResult word) {
        String text = word.group(1).replace("'", "");
        if (word.group(2) != null) {
            return Stream.of(word.group(2).split(",")).map(value -> text + value);
        }
        return Stream.of(text.startsWith("scenarios/") ? ROOT.resolve(text).toString() : text);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void printsWhatThePageSays(String command, String excerpts) {
        Run run = Run.bellows(WORD.matcher(command)
                .results()
                .flatMap(ExamplesDocsTest::expanded)
                .toArray(String[]::new));

        assertEquals(0, run.code(), run.err());
        String assumed = command.contains("cluster.json") ? ASSUMED_OF_A_DUMP : "";
        assertTrue(run.err().matches(command.contains("karpenter") ? ASSUMED_OF_NODEPOOLS : assumed), run.err());
        for (String excerpt : excerpts.split("(?<=\n)\n")) {
            assertTrue(run.out().contains(excerpt), run.out());
        }
    }
}
