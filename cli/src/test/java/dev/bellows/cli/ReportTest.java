package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The option {@code --report}, and its pages in a browser. */
class ReportTest {
    private static final String MARKUP = "</script><b>";
    private static final String AS_TEXT = "&lt;/script&gt;&lt;b&gt;";
    private static final String QUOTED = "'" + MARKUP + "'";
    private static final String CLUSTER = Samples.SHOP
                    .replace("name: shop", "name: " + QUOTED)
                    .replace("name: small", "name: " + QUOTED + ", minSize: 1, size: 1")
            + Samples.deployment("huge", 1, "99", "").replace("{name: huge}", "{name: " + QUOTED + "}");
    private static final String HOUR = CLUSTER.replace("  seed: 7\n", "  seed: 7\n  duration: 1h\n");

    @TempDir
    Path folder;

    private Path report(String input, String commandLine) {
        Path page = folder.resolve("report.html");
        String[] args = Stream.concat(Stream.of(commandLine.split(" ")), Stream.of("-", "--report", page.toString()))
                .toArray(String[]::new);
        Run run = Run.of(new Environment(Map.of(), false), input, args);
        assertEquals(0, run.code(), run.err());
        assertFalse(run.out().isEmpty());
        return page;
    }

    static Stream<Arguments> pages() {
        String vary = "compare --runs 2 --vary autoscaler.expander=price --vary autoscaler.expander=least-waste";
        String unpriced = Samples.UNPRICED.replace("  seed: 7\n", "  seed: 7\n  duration: 1h\n");
        return Stream.of(
                Arguments.of(
                        "plan",
                        CLUSTER,
                        1,
                        List.of(
                                "Parts of the price score",
                                "Deployment default/" + AS_TEXT,
                                "Node group<strong>" + AS_TEXT)),
                Arguments.of(
                        "simulate --runs 2",
                        HOUR,
                        2,
                        List.of(
                                "Parts of the price score",
                                "Deployment default/" + AS_TEXT,
                                AS_TEXT + "</button>",
                                AS_TEXT + "<strong>",
                                "Click to open",
                                "[Show all in view]",
                                "Took to arrive")),
                Arguments.of(
                        vary, HOUR, 1, List.of("<h1>" + AS_TEXT, "Cost against waiting", "unbeaten", "<strong>1. ")),
                Arguments.of(
                        "optimize --effort 1",
                        CLUSTER,
                        0,
                        List.of("<h1>" + AS_TEXT, "Lower bound", "default/" + AS_TEXT)),
                Arguments.of(
                        "diff --set deploy/web:spec.replicas=40",
                        CLUSTER,
                        0,
                        List.of("<h1>" + AS_TEXT, "This change adds", "Workloads that change")),
                Arguments.of("simulate", unpriced, 2, List.of("a node has no price")),
                Arguments.of(
                        "simulate",
                        unpriced.substring(0, unpriced.indexOf("---")),
                        1,
                        List.of("No node group changed its size")));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("pages")
    @Tag("browser")
    void drawsItsChartsWithoutErrorsAndKeepsNamesAsText(String command, String input, int charts, List<String> says)
            throws Exception {
        Browser.Visit visit = Browser.open(report(input, command));

        // The probe's own line shows that the console is heard.
        assertEquals(1, visit.console().size(), visit.console().toString());
        assertTrue(visit.console().get(0).contains("probed"), visit.console().toString());
        assertEquals(
                charts,
                Pattern.compile("data-drawn=\"[1-9]\\d+\"")
                        .matcher(visit.dom())
                        .results()
                        .count());
        assertFalse(visit.dom().contains("<b>"));
        says.forEach(text -> assertTrue(visit.dom().contains(text), () -> "no " + text + " in " + visit.dom()));
    }

    @Test
    void theSameInputGivesTheSameBytes() throws IOException {
        assertEquals(Files.readString(report(CLUSTER, "plan")), Files.readString(report(CLUSTER, "plan")));
    }

    @Test
    void forbidsTheNetworkAndCreditsTheChartLibrary() throws IOException {
        String page = Files.readString(report(CLUSTER.replace("medium", "'{{script}}$1'"), "plan"));

        assertTrue(page.contains("content=\"default-src 'none'; script-src 'sha256-"));
        assertTrue(page.contains("Apache ECharts\nCopyright"));
        assertTrue(ReportData.of(page).contains("\"{{script}}$1\""));
        assertFalse(page.contains(MARKUP));
    }

    @ParameterizedTest
    @CsvSource({
        "scenario.YAML, 'takes the page to write, such as report.html'",
        "nowhere/report.html, there is no folder",
        "., it is a folder"
    })
    void refusesABadFileBeforeTheWork(String name, String message) {
        Run.plan("not: [yaml", "--report", folder.resolve(name).toString()).assertRefused(message);
    }

    @Test
    void refusesStandardOutput() {
        Run.plan(Samples.SHOP, "--report", "-").assertRefused("--report needs a file");
    }

    @Test
    void badInputLeavesAnOlderReportAlone() throws IOException {
        Path page = Files.writeString(folder.resolve("report.html"), "older");

        assertEquals(2, Run.plan("not: [yaml", "--report", page.toString()).code());
        assertEquals("older", Files.readString(page));
    }
}
