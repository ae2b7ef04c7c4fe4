package dev.bellows.cli.snapshot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Run;
import dev.bellows.cli.io.Environment;
import dev.bellows.cli.serve.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's commands that need a server or are one, on loopback. {@code ExamplesDocsTest} runs the others. */
class TutorialDocsTest {
    private static final Path PAGE = Path.of(System.getProperty("bellows.root"), "docs/tutorial.md");

    @TempDir
    Path home;

    /** The page's line for that command, with its files in the temporary folder. */
    private List<String> line(String command) throws IOException {
        Matcher shown = Pattern.compile("```bash\n\\./bellows (" + command + " .*)\n```")
                .matcher(Files.readString(PAGE));
        assertTrue(shown.find(), command);
        List<String> words = new ArrayList<>(List.of(shown.group(1).split(" ", -1)));
        words.replaceAll(word -> word.endsWith(".json") ? home.resolve(word).toString() : word);
        return words;
    }

    private void assertWrites(String file, List<String> line) {
        Run run = Run.of(new Environment(Map.of("HOME", home.toString()), false), "", line.toArray(String[]::new));

        assertEquals(0, run.code(), run.err());
        assertTrue(Files.isRegularFile(home.resolve(file)));
    }

    @Test
    void takesASnapshot() throws IOException {
        try (StandInApiServer server = new StandInApiServer()) {
            server.writeKubeconfig(home.resolve(".kube/config"));
            assertWrites("cluster.json", line("snapshot"));
        }
    }

    @Test
    void serves() throws Exception {
        List<String> options = line("serve");
        // The helper gives these itself, with a free port.
        assertTrue(options.remove("serve") && options.remove("--plaintext"));

        try (Served served = new Served(null, options.toArray(String[]::new))) {
            assertTrue(served.port() > 0);
        }
    }
}
