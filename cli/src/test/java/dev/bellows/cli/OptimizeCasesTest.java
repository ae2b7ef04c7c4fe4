package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Optimisations of clusters that run. */
class OptimizeCasesTest {
    private static final String HEAD = "apiVersion: bellows.dev/v1\nkind: Scenario\nspec:\n";

    @TempDir
    Path folder;

    /** Optimises, and holds the plan of the written scenario to the recommended cost, with every pod running. */
    private CaseAnswer optimize(String name, String arguments) {
        Path out = folder.resolve("better.yaml");
        CaseAnswer answer = CaseAnswer.of(name, "optimize " + arguments + " --effort 1 --out " + out);
        CaseAnswer written = CaseAnswer.of(name, "plan " + out);
        assertEquals(answer.number("/recommended/hourlyCost"), written.number("/cost/hourlyAfter"), 1e-9);
        assertEquals(0, written.stuck());
        assertTrue(answer.number("/recommended/hourlyCost") >= answer.number("/lowerBound") - 1e-9);
        return answer;
    }

    private CaseAnswer optimize(String yaml) throws IOException {
        Path input = Files.writeString(folder.resolve("input.yaml"), yaml);
        return optimize("advice", input.toString());
    }

    private static int nodes(CaseAnswer answer) {
        return answer.json()
                .at("/recommended/nodeGroups")
                .valueStream()
                .mapToInt(group -> group.get("nodes").asInt())
                .sum();
    }

    @ParameterizedTest
    @CsvSource({
        "advice/five-pools, input.yaml, 0.96",
        "advice/five-pools, input.yaml --catalog --max-groups 5, 0.96",
        "advice/three-zones, input.yaml, 0.576",
        "advice/three-zones, input.yaml --catalog, 0.576",
        "advice/nodes-outside-the-groups, input.yaml --catalog, 0.768",
        "advice/not-all-on-one-node, input.yaml --catalog, 0.768",
        "clusters/attach-limit-scale-up, cluster.yaml, 0.192"
    })
    void todayIsWhatRunsAndTheAdviceRunsItToo(String name, String arguments, double hourlyNow) {
        CaseAnswer answer = optimize(name, arguments);

        assertEquals(hourlyNow, answer.number("/recommended/today/hourlyNow"), 1e-9);
        assertEquals(
                CaseAnswer.of(name, "plan " + arguments.split(" ", -1)[0]).number("/cost/hourlyAfter"),
                answer.number("/recommended/today/hourlyCost"),
                1e-9);
        assertEquals(0, answer.number("/recommended/today/unschedulablePods"));
    }

    @Test
    void itSaysSoIfNothingIsSafe() {
        CaseAnswer answer = optimize("advice/five-pools", "input.yaml --max-groups 4");

        assertTrue(answer.json().at("/recommended/keepsToday").asBoolean());
        assertTrue(answer.json().toString().contains("optimize-no-safe-setup"));
    }

    @Test
    void aSavingFromPackingAnewSaysThatPodsMustMove() {
        Path dump = Path.of(System.getProperty("bellows.root"), "scenarios/examples/eks/cluster.json");

        Run.bellows("optimize", dump.toString(), "--effort=1").assertSays("It takes: moving the pods");
    }

    @Test
    void poolsThatPodsSelectRaiseTheDefaultLimitOnGroups() {
        CaseAnswer answer = optimize("advice/five-pools", "input.yaml --catalog");

        assertEquals(5, answer.json().at("/recommended/nodeGroups").size());
        assertTrue(answer.number("/recommended/hourlyCost") < 0.96);
    }

    @Test
    void aCheapBurstableGroupIsNotGivenUpUnasked() throws IOException {
        Path input = Files.writeString(
                folder.resolve("input.yaml"),
                HEAD + "  nodeGroups: [{name: web, size: 1, instanceType: t3a.medium}]\n"
                        + Samples.deployment("web", 1, "1", ""));

        assertTrue(optimize("advice", input + " --catalog")
                .json()
                .at("/recommended/keepsToday")
                .asBoolean());
        assertFalse(optimize("advice", input + " --catalog --name m6i.large")
                .json()
                .at("/recommended/keepsToday")
                .asBoolean());
    }

    @Test
    void replicasAreNotPutOnOneNode() throws IOException {
        assertTrue(nodes(optimize("advice/not-all-on-one-node", "input.yaml --catalog")) >= 2);
        assertTrue(Files.readString(folder.resolve("better.yaml")).contains("minSize: 2"));
    }

    @Test
    void nodesOutsideTheGroupsAreInEveryFigure() {
        CaseAnswer answer = optimize("advice/nodes-outside-the-groups", "input.yaml --catalog");

        assertEquals(3, answer.number("/packing/keptNodes"));
        assertTrue(answer.number("/lowerBound") > 0.576);
        assertEquals(1, nodes(answer));
    }

    @Test
    void whatScaleDownRemovesIsNoSaving() throws IOException {
        CaseAnswer answer = optimize(
                HEAD + "  nodeGroups: [{name: web, size: 9, hourlyPrice: 1, capacity: {cpu: 4, memory: 16Gi}}]\n"
                        + Samples.deployment("web", 1, "1", ""));

        assertEquals(9, answer.number("/recommended/today/hourlyCost"));
        assertEquals(1, answer.number("/recommended/today/hourlySettled"));
        assertEquals(0, answer.number("/recommended/hourlySaving"));
        assertFalse(answer.json().at("/recommended/beatsToday").asBoolean());
    }

    @Test
    void aGroupWhoseTemplateRefusesThePodsStartsWithNodes() throws IOException {
        CaseAnswer answer = optimize(HEAD
                + "  nodeGroups: [{name: web, hourlyPrice: 1, capacity: {cpu: 4, memory: 16Gi}, labels: {team: web}, template: {}}]\n"
                + Samples.deployment("web", 2, "3", "nodeSelector: {team: web},"));

        assertEquals(2, answer.number("/recommended/today/unschedulablePods"));
        assertEquals(2, answer.number("/recommended/hourlyCost"));
    }

    @Test
    void thePackingPaysForAnOnDemandBase() throws IOException {
        CaseAnswer answer = optimize(HEAD + "  nodeGroups: [{name: web, spot: true, instanceType: m6i.xlarge,"
                + " onDemand: {base: 2, percentageAboveBase: 0}}]\n" + Samples.deployment("web", 3, "3", ""));

        assertEquals(
                2 * 0.192 + answer.number("/recommended/nodeGroups/0/hourlyPrice"),
                answer.number("/packing/hourlyCost"),
                1e-9);
    }

    @Test
    void aSimulatedDumpIsMeasuredAsItStandsToo() {
        Path out = folder.resolve("better.yaml");
        String name = "advice/three-zones";
        CaseAnswer answer =
                CaseAnswer.of(name, "optimize input.yaml --set duration=1h --catalog --effort 1 --out " + out);

        assertEquals(0.576, answer.number("/recommended/today/hourlyCost"), 1e-9);
        assertEquals(0, answer.number("/recommended/unschedulablePods"));
        assertEquals(
                answer.number("/recommended/hourlyCost"),
                CaseAnswer.of(name, "simulate " + out).number("/cost/hourly"),
                1e-9);
    }

    @Test
    void aNodeToKeepMustBeInTheInput() throws IOException {
        Path input = Files.writeString(
                folder.resolve("input.yaml"),
                HEAD + "  afresh: true\n  keepNodes: [gone]\n  nodeGroups: [{name: web, instanceType: m6i.xlarge}]\n");

        Run.bellows("plan", input.toString()).assertRefused("no node named gone");
    }
}
