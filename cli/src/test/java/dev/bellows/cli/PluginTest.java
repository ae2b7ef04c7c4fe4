package dev.bellows.cli;

import static dev.bellows.cli.Samples.UNPRICED;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Builds the plug-in that docs/expanders.md shows, and uses it as the docs do. */
class PluginTest {
    private static final String[] USE = {"--expander=small-blast,price", "--set=pricing.cloud=own-racks", "-o=json"};

    @TempDir
    static Path folder;

    private static String jar;

    @BeforeAll
    static void buildTheJar() throws IOException {
        String docs = Files.readString(Path.of(System.getProperty("bellows.root"), "docs/expanders.md"));
        Path classes = folder.resolve("classes");
        List<String> javac =
                new ArrayList<>(List.of("-cp", System.getProperty("java.class.path"), "-d", classes.toString()));
        Matcher source =
                Pattern.compile("(?s)```java\\R(.*?public class (\\w+).*?)```").matcher(docs);
        while (source.find()) {
            javac.add(Files.writeString(folder.resolve(source.group(2) + ".java"), source.group(1))
                    .toString());
        }
        tool("javac", javac.toArray(String[]::new));
        Files.createDirectories(classes.resolve("META-INF/services"));
        Matcher service = Pattern.compile("echo (\\S+) > classes/(\\S+)").matcher(docs);
        while (service.find()) {
            Files.writeString(classes.resolve(service.group(2)), service.group(1));
        }
        jar = folder.resolve("example.jar").toString();
        tool("jar", "-cf", jar, "-C", classes.toString(), ".");
    }

    @Test
    void bothPlugInsAreUsedByName() {
        JsonNode plan =
                Run.plan(UNPRICED, USE[0], USE[1], USE[2], "--plugin", jar).json();
        assertEquals("{\"small\":6}", plan.at("/rounds/0/scaleUp").toString());
        assertEquals(12, plan.at("/rounds/0/options/2/scores/small-blast/score").asDouble());
        assertEquals(0.24, plan.at("/rounds/0/options/2/scores/price/podsPrice").asDouble(), 1e-12);
        assertEquals(6 * (0.05 + 2 * 0.02), plan.at("/cost/hourlyAfter").asDouble(), 1e-12);
        Run.plan(UNPRICED, USE[0], USE[1], "--plugin", jar)
                .assertSays("small beat medium on small-blast, 2 against 4.");
    }

    @Test
    void theEnvironmentListsPlugInsToo() {
        String list = File.pathSeparator + jar + File.pathSeparator + jar;
        Run run = Run.plan(new Environment(Map.of("BELLOWS_PLUGINS", list), false), UNPRICED, USE);
        assertEquals("small", run.json().at("/rounds/0/chosen").asString());
    }

    @Test
    void withoutTheJarTheNamesAreUnknown() {
        Run.plan(UNPRICED, USE[0]).assertRefused("small-blast");
        Run.plan(UNPRICED, USE[1]).assertRefused("own-racks");
    }

    @Test
    void whatIsNoJarIsRefused() {
        Run.plan(UNPRICED, "--plugin", folder.resolve("OwnRacks.java").toString())
                .assertRefused("cannot be read as a jar");
        Run.plan(UNPRICED, "--plugin", folder.toString()).assertRefused("is a folder");
    }

    private static void tool(String name, String... args) {
        StringWriter log = new StringWriter();
        PrintWriter writer = new PrintWriter(log, true);
        assertEquals(0, ToolProvider.findFirst(name).orElseThrow().run(writer, writer, args), log::toString);
    }
}
