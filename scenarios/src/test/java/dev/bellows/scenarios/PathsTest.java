package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.SCENARIO;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.workloads;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest {
    @TempDir
    Path folder;

    @Test
    void readsAFolderInOrderAtAnyDepth() throws IOException {
        write("b/deep/x.YML", deployment("b", 1));
        write("a.yaml", deployment("a", 1));
        write("c.json", deployment("c", 1).replaceAll("[\\w/]+", "\"$0\"").replace("\"1\"", "1"));
        write("scenario.yaml", SCENARIO + "  include: [.]");
        write(".git/d.yaml", "{{");
        write(".e.yaml", "{{");
        write("notes.txt", "{{");
        Path values = write("values.yaml", "replicas: 3");
        Files.createSymbolicLink(folder.resolve("b/loop"), folder);

        Scenario scenario = Scenario.load(folder);

        assertEquals(List.of("a=1", "b=1", "c=1"), workloads(scenario));
        assertEquals(
                List.of(values + ":1: passed over, as it has no kind and so is no Kubernetes object"),
                scenario.warnings());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ownObjectsReplaceIncludedOnesWhereverTheScenarioStands(boolean first) throws IOException {
        write("base/all.yaml", deployment("db", 1) + "---\n" + deployment("web", 1));
        String scenario = SCENARIO + "  include: ../base\n";
        String own = deployment("web", 7) + "---\n" + deployment("cache", 2);
        Path file = write("try/scenario.yaml", first ? scenario + "---\n" + own : own + "---\n" + scenario);

        assertEquals(List.of("cache=2", "db=1", "web=7"), workloads(Scenario.load(file)));
    }

    @Test
    void aFileReachedTwiceIsReadOnce() throws IOException {
        Path base = write("base.yaml", deployment("web", 1));
        Path scenario = write("scenario.yaml", SCENARIO + "  include: [base.yaml]\n---\n" + deployment("web", 2));

        assertEquals(List.of("web=2"), workloads(Scenario.load(scenario, base, folder.resolve("./scenario.yaml"))));
    }

    @Test
    void readsAStreamThatHoldsTheScenarioLast() {
        byte[] text = (deployment("web", 3) + "---\n" + SCENARIO).getBytes(StandardCharsets.UTF_8);

        Scenario scenario = Scenario.loader().stream("-", new ByteArrayInputStream(text))
                .text("change", deployment("web", 4))
                .load();

        assertEquals(List.of("web=4"), workloads(scenario));
    }

    @Test
    void warnsOfAnInputThatHoldsNothing() {
        Scenario scenario = Examples.loader(SCENARIO)
                .text("piped", "# helm failed\n")
                .path(folder)
                .load();

        assertEquals(
                List.of("piped: holds no objects", folder + ": this folder holds no .yaml, .yml or .json file"),
                scenario.warnings());
    }

    @ParameterizedTest
    @CsvSource({"a.yaml, a.yaml", "b.yaml, b.yaml"})
    void anIncludeThatLoopsIsAnError(String included, String blamed) throws IOException {
        Path a = write("a.yaml", SCENARIO + "  include: [" + included + "]");
        write("b.yaml", SCENARIO + "  include: [./a.yaml]");

        InputException e = Examples.refusal(Scenario.loader().path(a));

        assertEquals(
                new Location(folder.resolve(blamed).toString(), 6, "Scenario test", "spec.include[0]"), e.location());
        assertTrue(e.problem().contains("loop"), e.getMessage());
    }

    @Test
    void aMissingFileSuggestsItsNeighbour() throws IOException {
        Path there = write("cluster.yaml", "");
        Path missing = folder.resolve("cluster.yml");

        assertEquals(
                missing + ": no such file or folder; did you mean " + there + "?",
                Examples.refusal(Scenario.loader().path(missing)).getMessage());
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
