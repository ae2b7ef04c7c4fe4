package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The test kit's page shows the class of the example project, which .ci/check-install builds. */
class TestKitDocsTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));

    @Test
    void thePageShowsTheExampleProjectsTest() throws IOException {
        String source =
                Files.readString(ROOT.resolve("expanders/examples/plugin/src/test/java/example/PluginTest.java"));
        assertTrue(Files.readString(ROOT.resolve("docs/reference/testkit.md")).contains(source));
    }
}
