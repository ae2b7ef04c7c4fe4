package dev.bellows.scenarios.conformance;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers recorded from the real controllers, one case a line. The system property {@code conformance.dir} points the
 * tests at another folder of recordings.
 */
public final class Vectors {
    private static final String OWN = "scenarios/src/test/resources/conformance";

    private Vectors() {}

    /** A test for each case of a file such as {@code pod-autoscalers/hpa.jsonl}. Finding none is a failure. */
    public static Stream<DynamicTest> each(String file, ThrowingConsumer<JsonNode> check) throws IOException {
        Path path = Path.of(System.getProperty("bellows.root"))
                .resolve(System.getProperty("conformance.dir", OWN))
                .resolve(file);
        List<JsonNode> cases = Files.readAllLines(path).stream()
                .filter(line -> !line.isBlank())
                .map(JsonMapper.shared()::readTree)
                .toList();
        assertFalse(cases.isEmpty(), "no cases in " + path);
        return DynamicTest.stream(cases.stream(), one -> one.required("name").asString(), check);
    }
}
