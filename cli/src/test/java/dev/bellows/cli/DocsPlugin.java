package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** Builds the plug-in that a page of the docs shows, by the page's own commands. */
final class DocsPlugin {
    private DocsPlugin() {}

    /** Gives the path of the jar. */
    static String build(String page, Path folder) throws IOException {
        String docs = Files.readString(Path.of(System.getProperty("bellows.root"), page));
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
        String jar = folder.resolve("example.jar").toString();
        tool("jar", "-cf", jar, "-C", classes.toString(), ".");
        return jar;
    }

    private static void tool(String name, String... args) {
        StringWriter log = new StringWriter();
        PrintWriter writer = new PrintWriter(log, true);
        assertEquals(0, ToolProvider.findFirst(name).orElseThrow().run(writer, writer, args), log::toString);
    }
}
