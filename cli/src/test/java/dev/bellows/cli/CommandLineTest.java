package dev.bellows.cli;

import static dev.bellows.cli.Samples.SHOP;
import static dev.bellows.cli.Samples.UNPRICED;
import static dev.bellows.cli.Samples.deployment;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CommandLineTest {
    private static final String[] PLAN = {"plan", "-"};

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @ParameterizedTest(name = "{0} exits {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "unschedulable     | 0 | ''",
                "hourly-cost>1     | 0 | ''",
                "hourly-cost>0.66  | 0 | ''",
                "hourly-cost > .65 | 1 | gate tripped: hourly-cost>0.65: the cluster would cost 0.66 an hour",
            })
    void aGateJudgesThePlanAndLeavesItsOutputAlone(String gate, int code, String said) {
        Run run = Run.plan(SHOP, "--fail-on", gate);
        assertEquals(new Run(code, Run.plan(SHOP).out(), said.isEmpty() ? "" : said + "\n"), run);
    }

    @Test
    void theCostGateIsBlindToBinaryNoise() {
        Run run = Run.plan(SHOP, "--set=nodeGroups[small].hourlyPrice=0.1", "--fail-on=hourly-cost>0.6", "-o", "json");
        assertTrue(run.json().at("/cost/hourlyAfter").asDouble() > 0.6);
    }

    @Test
    void everyTrippedGateIsNamed() {
        String input = SHOP + deployment("huge", 2, "17", "");
        assertEquals(0, Run.plan(input).code());
        Run run = Run.plan(input, "--fail-on", "unschedulable", "--fail-on", "hourly-cost>0");
        assertEquals(1, run.code());
        assertEquals(
                List.of(
                        "gate tripped: unschedulable: 2 pods cannot be helped",
                        "gate tripped: hourly-cost>0: the cluster would cost 0.66 an hour"),
                run.err().lines().toList());
    }

    @Test
    void whatNeedsPricesIsRefusedWithoutThem() {
        Run.plan(UNPRICED, "--fail-on", "hourly-cost>5").assertRefused("cannot be judged: node group");
        Run.plan(UNPRICED, "--expander", "price").assertRefused("hourlyPrice");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "--fail-on unscheduleable  | expected unschedulable, 'hourly-cost>N', 'new-nodes>N', 'waiting-jobs>N' or",
                "--fail-on hourly-cost     | without quotes the shell takes > for a redirection",
                "--fail-on hourly-cost>1,5 | got \"hourly-cost>1,5\"",
                "--fail-on hourly-cost>NaN | got \"hourly-cost>NaN\"",
                "-o yaml                   | expected one of table, json, got \"yaml\"",
                "--seed soon               | --seed",
                "--explian                 | Did you mean --expander or --explain",
                "--namespace=              | --namespace is empty",
                "--set maxSize             | --set takes KEY=VALUE",
                "--set =3                  | --set takes KEY=VALUE",
                "--expander prize          | prize",
                "--plugin absent.jar       | --plugin: \"absent.jar\" does not exist",
                "absent.yaml               | absent.yaml",
                "@absent                   | @absent",
                "-                         | standard input (-) can be read only once",
            })
    void badArgumentsGetOneMessage(String arguments, String message) {
        Run.plan(SHOP, arguments.split(" ")).assertRefused(message);
    }

    @Test
    void badInputNamesItsPlace() {
        Run.plan(SHOP + deployment("api", 1, "5 cores", "")).assertRefused("standard input:32");
        Run.plan(SHOP, "").assertRefused("a PATH is empty");
        Run.bellows("plan").assertRefused("PATH");
        Run.bellows("plna").assertRefused("Did you mean plan");
    }

    @Test
    void optionsReachTheScenario(@TempDir Path folder) throws IOException {
        Path extra = Files.writeString(folder.resolve("huge.yaml"), deployment("huge", 1, "17", ""));
        JsonNode plan = Run.plan(
                        SHOP,
                        extra.toString(),
                        "--output=JSON",
                        "--seed=-3",
                        "--namespace=shop",
                        "--expander=least-nodes",
                        "--set=Deployment/shop/web:spec.replicas=32")
                .json();
        assertEquals(-3, plan.at("/seed").asLong());
        assertEquals("{\"large\":2}", plan.at("/rounds/0/scaleUp").toString());
        assertEquals("shop/huge", plan.at("/unschedulable/0/workload").asString());
    }

    @Test
    void helpVersionAndCompletion() {
        Run.bellows("--help").assertSays("Examples: bellows snapshot | bellows plan -");
        Run.bellows("plan", "--help").assertSays("cheapest, least-cost, least-nodes, least-waste");
        assertEquals(Run.bellows("plan", "-h"), Run.bellows("help", "plan"));
        assertTrue(Run.bellows("--version").out().matches("bellows \\d+\\.\\d+\\.\\d+\\S*\\R"));
        Run.bellows("completion").assertSays("--fail-on");
        Run.bellows("completion", "fish").assertRefused("bash and zsh");
        assertEquals(new Run(2, "", Run.bellows("--help").out()), Run.bellows());
    }

    @Test
    void aClosedPipeIsQuiet() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
            assertEquals(0, Main.run(PLAN, Run.bytes(SHOP), closed, err));
        }
        assertEquals("", said());
    }

    @Test
    void aFullDiskIsNoSuccess() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        assertEquals(3, Main.run(PLAN, Run.bytes(SHOP), full, err));
        assertEquals("error: the result could not be written: No space left on device\n", said());
    }

    @Test
    void runningOutOfMemorySaysHowToGetMore() {
        assertEquals(2, Main.run(PLAN, failing(new OutOfMemoryError()), OutputStream.nullOutputStream(), err));
        assertTrue(said().matches("error: out of memory .* BELLOWS_JAVA_OPTS=-Xmx\\d+g\n"), said());
    }

    @Test
    void aBugHasItsOwnCodeAndATrace() {
        assertEquals(4, Main.run(PLAN, failing(new AssertionError("oops")), OutputStream.nullOutputStream(), err));
        assertTrue(said().contains("this is a bug") && said().contains("at dev.bellows."), said());
    }

    @Test
    void theBuildsRehearsalRunsClean() throws IOException {
        assertEquals(0, CdsTrainingRun.run(err), this::said);
        assertEquals("", said());
    }

    private String said() {
        return err.toString(StandardCharsets.UTF_8);
    }

    private static InputStream failing(Error error) {
        return new InputStream() {
            @Override
            public int read() {
                throw error;
            }
        };
    }
}
