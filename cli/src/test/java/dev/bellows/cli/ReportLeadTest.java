package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a reader meets first in a report or a pull-request comment. */
class ReportLeadTest {
    private static final String VARY =
            "compare --runs 1 --vary autoscaler.expander=most-pods --vary autoscaler.expander=least-waste";

    private static final String CLUSTER = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              nodeGroups:
              - {name: general, hourlyPrice: 0.2, maxSize: 9, capacity: {cpu: 4, memory: 16Gi}}
            """ + Samples.deployment("web", 2, "3", "");

    private static final String LONE_NODE = """
            ---
            apiVersion: v1
            kind: Node
            metadata: {name: lone}
            status:
              capacity: {cpu: 1, memory: 4Gi, pods: 10}
              allocatable: {cpu: 1, memory: 4Gi, pods: 10}
              conditions: [{type: Ready, status: "True"}]
            """;

    @TempDir
    Path folder;

    private Run run(String input, String commandLine, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("prod.yaml"), input);
        return Run.bellows(Stream.of(Stream.of(commandLine.split(" ")), Stream.of(file.toString()), Stream.of(more))
                .flatMap(words -> words)
                .toArray(String[]::new));
    }

    private JsonNode page(String input, String commandLine) throws IOException {
        Path page = folder.resolve("report.html");
        Run run = run(input, commandLine, "--report", page.toString());
        assertEquals(0, run.code(), run.err());
        return JsonMapper.shared().readTree(ReportData.of(Files.readString(page)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plan",
                "simulate --duration 1h",
                VARY,
                VARY + " --duration 2h",
                "optimize --effort 1",
                "diff --set deploy/web:spec.replicas=4"
            })
    void leadsWithTheNameTheFindingAndTheMoney(String command) throws IOException {
        JsonNode page = page(CLUSTER, command);

        assertEquals("prod.yaml", page.at("/title").asString());
        assertEquals("Finding", page.at("/panels/0/type").asString());
        String finding = page.at("/panels/0/text").asString();
        assertTrue(finding.matches(".*[ (]29\\d\\.\\d\\d a month.*"), finding);
        assertEquals("Figures", page.at("/panels/1/type").asString());
        assertFalse(page.at("/panels/2/type").asString().equals("Notes"));
    }

    @Test
    void addedCostIsNotGreen() throws IOException {
        JsonNode page = page(CLUSTER, "plan");

        assertEquals("costly", page.at("/panels/0/style").asString());
        assertEquals("costly", page.at("/panels/1/figures/1/style").asString());
    }

    @Test
    void aDoubtIsSeenBeforeTheEvidence() throws IOException {
        JsonNode page = page(
                CLUSTER
                        + "---\napiVersion: queues.example.com/v1\nkind: Broker\nmetadata: {name: web}\nspec: {replicas: 3}\n",
                "plan");

        assertTrue(page.at("/panels/0/caveat").asString().contains("may be wrong"));
        assertTrue(page.at("/panels/2/title").asString().startsWith("The answer may be wrong"));
    }

    @Test
    void chartsNodesOutsideTheGroups() throws IOException {
        JsonNode line = page(CLUSTER + LONE_NODE, "simulate --duration 1h")
                .findValue("lanes")
                .at("/0/lines/1");

        assertEquals("(no node group)", line.at("/name").asString());
        assertEquals(
                List.of(1.0),
                line.at("/values")
                        .valueStream()
                        .map(JsonNode::asDouble)
                        .distinct()
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {VARY, VARY + " --each"})
    void aComparisonIsAComment(String command) throws IOException {
        Run run = run(CLUSTER, command, "-o", "Markdown");

        assertEquals(0, run.code(), run.err());
        assertTrue(run.out().startsWith("**") && run.out().contains("\n| Rank |"), run.out());
    }

    @ParameterizedTest
    @CsvSource({"3, costly, +146.00", "2, '', 0.00", "1, good, -146.00"})
    void onlyAChangeThatSavesIsGreen(int replicas, String style, String amount) throws IOException {
        JsonNode figure =
                page(CLUSTER, "diff --set deploy/web:spec.replicas=" + replicas).at("/panels/1/figures/0");

        assertEquals(style, figure.at("/style").asString());
        assertEquals(amount, figure.at("/value").asString());
    }

    @Test
    void aChangeIsACommentThatKeepsNamesAsTextAlsoWhenAGateTrips() throws IOException {
        Run run = run(
                CLUSTER.replace("general", "'<b>|@all'"),
                "diff --set deploy/web:spec.replicas=3 --fail-on monthly-delta>1",
                "-o",
                "markdown");

        assertEquals(1, run.code(), run.err());
        assertTrue(run.out().startsWith("**This change adds"), run.out());
        assertTrue(run.out().contains("| &lt;b&gt;\\|@&#8288;all | 2 | 3 | +1 |"), run.out());
    }

    @Test
    void aReportNeverReplacesTheChange() throws IOException {
        String change = Files.writeString(folder.resolve("rendered"), Samples.deployment("api", 1, "1", ""))
                .toString();

        run(CLUSTER, "diff", "--after", change, "--report", change).assertRefused("--report");
    }

    @ParameterizedTest
    @CsvSource({"plan", "simulate", "optimize", "init"})
    void otherCommandsRefuseMarkdown(String command) throws IOException {
        run(CLUSTER, command, "-o", "markdown").assertRefused("only diff and compare write markdown");
    }
}
