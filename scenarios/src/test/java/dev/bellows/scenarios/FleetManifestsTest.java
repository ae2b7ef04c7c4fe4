package dev.bellows.scenarios;

import static dev.bellows.scenarios.Games.autoscaler;
import static dev.bellows.scenarios.Games.buffer;
import static dev.bellows.scenarios.Games.fleet;
import static dev.bellows.scenarios.Games.history;
import static dev.bellows.scenarios.Games.scenario;
import static dev.bellows.scenarios.Games.simulate;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.history.FleetHistory;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetManifestsTest {
    private static final Path REAL = Path.of(System.getProperty("bellows.root"), "../shared/data/manifests/agones");
    private static final String MATCHES = "arrivals: {poisson: 1, per: 1m}, length: 5m";

    @ParameterizedTest(name = "{0}{1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "replicas: -1, | `` | spec.replicas",
                "scheduling: packed, | `` | did you mean Packed",
                "strategy: {type: Canary}, | `` | spec.strategy.type",
                "strategy: {rollingUpdate: {maxSurge: 0}}, | `` | maxSurge",
                "strategy: {rollingUpdate: {maxUnavailable: 100%}}, | `` | 1% to 99%",
                "strategy: {rollingUpdate: {maxSurge: '5'}}, | `` | without quotes",
                "priorities: [{type: Room, key: a}], | `` | priorities[0].type",
                "allocationOverflow: {labels: {a: 'b c'}}, | `` | a label's value",
                "allocationOverflow: {annotations: {a/b/c: d}}, | `` | no valid key",
                "`` | ports: [{name: a}], | required for a Dynamic port",
                "`` | ports: [{containerPort: 1, hostPort: 7000}], | use portPolicy: Static",
                "`` | ports: [{containerPort: 1, portPolicy: Passthrough}], | gets the host's",
                "`` | ports: [{containerPort: 70000}], | containerPort",
                "`` | ports: [{containerPort: 1, protocol: SCTP}], | protocol",
                "`` | ports: [{containerPort: 1, container: gane}], | did you mean game",
                "`` | counters: {rooms: {count: -1}}, | rooms.count",
                "`` | lists: {players: {capacity: 1001}}, | players.capacity",
                "`` | lists: {players: {values: [a, a]}}, | each of them once",
                "`` | eviction: {safe: Sometimes}, | eviction.safe",
                "`` | health: {failureThreshold: 0}, | failureThreshold"
            })
    void whatAgonesRefusesStopsASimulationButNotAPlan(String spec, String server, String reason) {
        assertRefused(fleet(spec, server), reason);
    }

    @Test
    void soDoesWhatItRefusesOfThePodAndTheName() {
        String fleet = fleet("", "");

        assertRefused(fleet.replace("containers: [", "containers: [{name: log}, "), "which is the game's");
        assertRefused(fleet.replace("{requests:", "{limits: {cpu: 1m}, requests:"), "above its limit of 1m");
        assertRefused(fleet.replace("arena", "a".repeat(64)), "63 characters");
    }

    private static void assertRefused(String fleet, String reason) {
        Scenario scenario = Examples.load(scenario("1m", 1, ""), fleet);

        String message = assertThrows(InputException.class, scenario::simulate).getMessage();
        assertTrue(message.contains(reason), message);
        assertEquals(List.of(), Examples.workloads(scenario));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "counter: room | did you mean rooms",
                "list: rooms | has no List named rooms",
                "counter: rooms, list: players | one of the two",
                "counter: rooms, size: 5 | a new server has 4 free",
                "size: 2 | needs a counter or a list"
            })
    void refusesMatchesThatCannotBePlayed(String keys, String reason) {
        String message = Examples.refusal(Examples.loader(
                        scenario("1h", 1, MATCHES + ", " + keys),
                        fleet("", "counters: {rooms: {count: 1, capacity: 5}},")))
                .getMessage();

        assertTrue(message.contains(reason), message);
    }

    @Test
    void warnsOfWhatIsMissing() {
        String rooms = autoscaler("type: Counter, counter: {key: rooms, bufferSize: 5, maxCapacity: 90}");
        String played = scenario("1h", 1, MATCHES);

        assertWarns("matches: [{fleet: default/arena,", scenario("1h", 1, ""), fleet("", ""));
        assertWarns("until the manifest of the Fleet default/arena is added", scenario("1h", 1, ""), buffer(1));
        assertWarns("add counter: rooms", played, fleet("", "counters: {rooms: {capacity: 5}},"), rooms);
        assertWarns("spec.template.spec.counters", played, fleet("", ""), rooms);
        assertWarns("not the only", played, fleet("", ""), buffer(1), buffer(2).replace("{name: arena}", "{name: b}"));
        assertEquals(List.of(), simulate(played, fleet("", ""), buffer(1)).warnings());
    }

    private static void assertWarns(String part, String... documents) {
        List<String> warnings = simulate(documents).warnings();

        assertEquals(1, warnings.size(), warnings::toString);
        assertTrue(warnings.get(0).contains(part), warnings::toString);
    }

    @Test
    void theScenarioSizesTheSidecarAndTheChartsBudgetIsAddedOnce() {
        String budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name:"
                + " agones-gameserver-safe-to-evict-false}, spec: {maxUnavailable: 1, selector: {}}}";
        Cluster usual = Examples.load(scenario("1m", 1, ""), fleet("", "")).cluster();
        Cluster own = Examples.load(
                        fleet("", ""), budget, scenario("1m", 1, "") + "  agones: {sidecar: {cpu: 0, memory: 1Mi}}\n")
                .cluster();

        assertEquals(
                Resources.of(Map.of(Resources.CPU, 1000L)),
                usual.workloads().get(0).shape().requests());
        assertEquals(Resources.of(970, 1 << 20), own.workloads().get(0).shape().requests());
        assertEquals(List.of(0), allowances(usual));
        assertEquals(List.of(1), allowances(own));
    }

    private static List<Integer> allowances(Cluster cluster) {
        return cluster.budgets().stream().map(budget -> budget.allowance(5, 5)).toList();
    }

    @ParameterizedTest(name = "labelled: {0}, GameServers: {1}")
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void aDumpsServersCountOnceAndKeepTheirStates(boolean labelled, boolean objects) {
        List<String> dump = new ArrayList<>(List.of(
                Examples.HEAD + "  duration: 30m\n  nodeGroups: [{name: pool, nodes: [a], hourlyPrice: 1}]\n"
                        + "  matches: [{fleet: arena, arrivals: {every: 1h, from: 29m}, length: 20m}]\n",
                "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {capacity: {cpu: 8, memory: 8Gi, pods: 99}}}",
                fleet("replicas: 3,", "")
                        .replace("{name: arena}", "{name: arena, uid: u}, status: {allocatedReplicas: 2}")));
        for (int i = 0; i < 3; i++) {
            String name = "arena-x7k2p-bcdf" + i;
            String fleet = "labels: {agones.dev/fleet: arena}, ";
            dump.add("{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", uid: u, " + (labelled ? fleet : "")
                    + "ownerReferences: [{kind: GameServer, name: " + name
                    + ", controller: true}]}, spec: {nodeName: a,"
                    + " containers: [{name: game, resources: {requests: {cpu: 970m}}}]}}");
            if (objects) {
                dump.add("{apiVersion: agones.dev/v1, kind: GameServer, metadata: {" + fleet + "name: " + name
                        + "}, status: {state: " + (i == 2 ? "Allocated" : "Ready") + "}}");
            }
        }
        Simulation result = simulate(dump.toArray(String[]::new));
        FleetHistory arena = result.activity().fleets().get(0);

        assertEquals(3, arena.servers().peak());
        assertEquals(1.5, arena.servers().hours(), 1e-9);
        assertEquals(objects ? 1 : 2, arena.course().allocated().at(0));
        assertEquals(0, arena.course().allocated().at(1300));
        assertEquals(new FleetHistory.Matches(1, 0, 0), arena.matches());
        assertEquals(List.of(), result.warnings());
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource({
        "fleet.yaml, fleetautoscaler.yaml, simple-game-server, ''",
        "fleet-all-fields.yaml, counter-fleetautoscaler.yaml, fleet-example, ', counter: rooms'",
        "fleet-all-fields.yaml, schedule-fleetautoscaler.yaml, fleet-example, ''"
    })
    void agonesOwnExamplesRun(String fleet, String autoscaler, String name, String seats) {
        assumeTrue(Files.isDirectory(REAL));
        FleetHistory history = Examples.loader(
                        scenario("6h", 1, MATCHES + seats).replace("arena", name))
                .path(REAL.resolve(fleet))
                .path(REAL.resolve(autoscaler))
                .load()
                .simulate()
                .activity()
                .fleets()
                .get(0);

        assertTrue(history.policy().isPresent());
        assertTrue(history.matches().refused() < history.matches().total(), history.matches()::toString);
    }
}
