package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.SCENARIO;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.load;
import static dev.bellows.scenarios.Examples.loader;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.history.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateTest {
    private static final String HOUR = SCENARIO + "  duration: 1h\n";

    @TempDir
    Path folder;

    private static void assertWarns(Scenario scenario, String... words) {
        List<String> warnings = scenario.simulate().warnings();
        assertEquals(words.length, warnings.size(), warnings.toString());
        for (int i = 0; i < words.length; i++) {
            assertTrue(warnings.get(i).contains(words[i]), warnings.get(i));
        }
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void saysWhatToAddWithoutADuration() {
        InputException fault = assertThrows(InputException.class, load(SCENARIO)::simulate);
        assertEquals(List.of("in.yaml", "spec.duration"), List.of(fault.file(), fault.field()));
        assertTrue(fault.problem().contains("--set duration=24h"), fault.problem());
    }

    @Test
    void followsTheEventsAndRepeatsOnAnyThread() {
        Scenario scenario =
                load(HOUR + "  events: [{at: 10m, scale: {workload: deploy/web, replicas: 8}}]", deployment("web", 0));
        Simulation alone = scenario.simulate();
        assertEquals(2, alone.nodeGroups().get(0).peak());
        IntStream.range(0, 4)
                .parallel()
                .mapToObj(run -> scenario.simulate())
                .forEach(result -> assertEquals(alone, result));
    }

    @Test
    void warnsOnceOfWhatConcernsOnlyASimulation() {
        String preferring = deployment("web", 1)
                .replace(
                        "{containers:",
                        "{affinity: {podAntiAffinity:"
                                + " {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone}}]}}, containers:");
        Scenario scenario = load(
                HOUR + "  events: [{at: 2h, interrupt: {nodeGroup: pool}}, {at: 3h, interrupt: {nodeGroup: pool}}]",
                preferring,
                "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}",
                LifecyclesTest.job("name: a", ""),
                LifecyclesTest.job("name: b", ""));
        assertEquals(1, scenario.plan().warnings().size());
        assertWarns(
                scenario,
                "HorizontalPodAutoscaler",
                "preferred affinities",
                "does not happen (and 1 more",
                "run-time (and 1 more");
    }

    @Test
    void warnsOfManifestsAndRowsThatDoNothing() throws IOException {
        String manifests =
                file("web.yaml", deployment("web", 1) + "---\n{apiVersion: v1, kind: Node, metadata: {name: n}}");
        Scenario scenario = loader(HOUR, deployment("web", 1))
                .set("events", "[{at: 1m, apply: '" + manifests + "'}]")
                .set(
                        "traces",
                        "[{name: t, csv: '" + file("t.csv", "at,cpu\n0,1\n,1\n2h,1\n")
                                + "', columns: {start: at, cpu: cpu}}]")
                .load();
        assertWarns(
                scenario,
                "no event can change it",
                "changes nothing",
                "empty in 1 of the rows",
                "before 1 of its 2 pods arrive, the last at 2h");
    }
}
