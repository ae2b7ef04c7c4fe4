package dev.bellows.cli.history;

import static dev.bellows.cli.history.StandInPrometheus.answer;
import static dev.bellows.cli.history.StandInPrometheus.steady;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's {@code history} command against a server on loopback. */
class TutorialHistoryDocsTest {
    @Test
    void fetchesAWeek(@TempDir Path folder) throws IOException {
        String shown = Files.readAllLines(Path.of(System.getProperty("bellows.root"), "docs/tutorial.md")).stream()
                .filter(line -> line.startsWith("./bellows history "))
                .findFirst()
                .orElseThrow();
        List<String> words =
                new ArrayList<>(List.of(shown.substring("./bellows ".length()).split(" ", -1)));
        Path file = folder.resolve("history.json");
        words.set(words.indexOf("--out") + 1, file.toString());

        try (StandInPrometheus server =
                new StandInPrometheus(exchange -> answer(exchange, 200, steady(exchange, "web")))) {
            words.set(words.indexOf("--prometheus") + 1, server.url());
            Run run = Run.bellows(words.toArray(String[]::new));

            assertEquals(0, run.code(), run.err());
        }
        assertTrue(Files.readString(file).contains("\"0:3\""));
    }
}
