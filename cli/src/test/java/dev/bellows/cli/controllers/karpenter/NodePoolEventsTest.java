package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PoolScenario.ANY;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.NEVER;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.ONLY_SMALL;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.ON_DEMAND;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.changes;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.pool;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.secondOf;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.simulate;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.web;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What the cloud does to a NodePool. */
class NodePoolEventsTest {
    @TempDir
    Path folder;

    private JsonNode after(String events, String... objects) throws IOException {
        return simulate(folder, "duration: 30m, events: [" + events + "]", objects);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "capacityTypes: spot                   | small on-demand | 1.0",
                "zones: [a]                            | small on-demand | 1.1",
                "instanceTypes: [small]                | large on-demand | 3.0",
                "instanceTypes: small, zones: b        | small spot      | 0.4"
            })
    void aLaunchTakesTheCheapestOfferingThatIsLeft(String shortage, String machine, double hourly) throws IOException {
        JsonNode run =
                after("{at: 0s, outOfCapacity: {nodeGroup: default, " + shortage + "}}", pool(ANY, NEVER), web(1, "1"));

        assertEquals(List.of("default 1 " + machine + " ScaleUp"), changes(run));
        assertEquals(hourly * 1799 / 3600, run.requiredAt("/cost/total").asDouble(), 1e-6);
    }

    @ParameterizedTest
    @CsvSource({"20m, true", "2m, false"})
    void aLimitThatKeepsPodsWaitingForLongIsAFinding(String until, boolean found) throws IOException {
        String limited = pool(ONLY_SMALL, NEVER) + "  limits: {cpu: 2}\n";

        JsonNode run =
                after("{at: " + until + ", scale: {workload: deployment/web, replicas: 1}}", limited, web(3, "2"));

        assertEquals(
                found,
                run.required("warnings")
                        .toString()
                        .contains("NodePool default: pods waited for it at its limits.cpu for 19m"),
                run.required("warnings")::toString);
        assertEquals(found, run.required("diagnostics").toString().contains("nodepool-held-at-limit"));
    }

    @ParameterizedTest
    @CsvSource({"'taints: [{key: team, effect: NoSchedule}], requirements: []', 1", "'requirements: []', 64"})
    void aLimitHoldsNoPodThatThePoolWouldNotTakeAnyway(String template, String cpu) throws IOException {
        JsonNode run = after("", pool(template, NEVER) + "  limits: {cpu: 0}\n", web(1, cpu));

        assertEquals(1, run.required("unschedulable").size());
        assertEquals(
                List.of(),
                run.required("diagnostics").findValuesAsString("code").stream()
                        .filter("nodepool-held-at-limit"::equals)
                        .toList());
    }

    @Test
    void whatRanOutIsNotTriedForThreeMinutes() throws IOException {
        JsonNode run = after("{at: 0s, outOfCapacity: {nodeGroup: default, for: 20s}}", pool(ANY, NEVER), web(1, "1"));

        assertEquals(List.of("default 0 Refused", "default 1 small spot ScaleUp"), changes(run));
        assertEquals(186, secondOf(run, 1), 5);
    }

    @Test
    void aCatalogueOfManyTypesFallsBackFromSpotInOnePass() throws IOException {
        String pool = pool(
                        "requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}]",
                        NEVER)
                .replace("karpenter.kwok.sh, kind: KWOKNodeClass", "karpenter.k8s.aws, kind: EC2NodeClass");
        String scenario =
                "{apiVersion: bellows.dev/v1, kind: Scenario, spec: {duration: 2m, pricing: {cloud: aws, region: us-east-1}, events: [{at: 0s, outOfCapacity: {nodeGroup: default, capacityTypes: spot}}]}}\n";
        Path file =
                Files.writeString(folder.resolve("catalogue.yaml"), String.join("---\n", scenario, pool, web(1, "1")));
        JsonNode run = Run.bellows("simulate", file.toString(), "-o", "json").json();

        assertEquals("default 0 Refused", changes(run).get(0));
        assertTrue(changes(run).get(1).endsWith("on-demand ScaleUp"), changes(run)::toString);
        assertEquals(11, secondOf(run, 1));
    }

    @Test
    void anotherPoolStepsIn() throws IOException {
        JsonNode run = after(
                "{at: 0s, outOfCapacity: {nodeGroup: default}}",
                pool(ANY, NEVER),
                pool("backup", ON_DEMAND, NEVER),
                web(1, "1"));

        assertEquals(List.of("default 0 Refused", "backup 1 small on-demand ScaleUp"), changes(run));
        assertEquals(11, secondOf(run, 1));
    }

    @Test
    void aClaimWhoseNodeNeverComesIsGivenUpAndNotBilled() throws IOException {
        JsonNode run =
                after("{at: 0s, outOfCapacity: {nodeGroup: default, silent: true}}", pool(ANY, NEVER), web(1, "1"));

        assertEquals("default -1 small spot TimedOut", changes(run).get(1));
        assertEquals(901, secondOf(run, 1));
        assertEquals(0, run.requiredAt("/cost/total").asDouble());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "interrupt: {nodeGroup: default}              | 305 | on-demand",
                "interrupt: {nodeGroup: default, notice: 0s}  | 300 | spot",
                "zoneOutage: {zone: a}                        | 300 | on-demand"
            })
    void aLostNodesPodsGetAnother(String event, int goneAt, String next) throws IOException {
        JsonNode run = after("{at: 5m, " + event + "}", pool(ANY, NEVER), web(1, "1"));

        assertEquals(goneAt, secondOf(run, changes(run).indexOf("default -1 small spot Interrupted")));
        assertEquals(
                List.of("default 1 small " + next + " ScaleUp"),
                changes(run).stream()
                        .skip(1)
                        .filter(one -> one.endsWith("ScaleUp"))
                        .toList());
        assertEquals(
                List.of(1, 0, 1),
                Stream.of("interrupted", "evicted", "running")
                        .map(field -> run.requiredAt("/pods/" + field).asInt())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"spot, true", "on-demand, false"})
    void onlySpotNodesAreInterruptedAtRandom(String capacityType, boolean interrupted) throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 5h, karpenter: {interruptionsPerHour: 2}",
                pool(ON_DEMAND.replace("on-demand", capacityType), NEVER),
                web(1, "1"));

        assertEquals(interrupted, run.requiredAt("/nodePools/0/removed").has("Interrupted"));
    }

    @Test
    void aNewPriceIsBilledAndHasADearNodeReplaced() throws IOException {
        String event = "{at: 10m, price: {nodeGroup: default, capacityTypes: spot, factor: 5}}";
        JsonNode kept = after(event, pool(ANY, NEVER), web(1, "1"));
        JsonNode moved = after(
                "{at: 10m, price: {nodeGroup: default, instanceTypes: small, hourlyPrice: 9}}",
                pool(ON_DEMAND, "consolidateAfter: 0s"),
                web(1, "1"));

        assertEquals(
                (0.4 * 599 + 2.0 * 1200) / 3600, kept.requiredAt("/cost/total").asDouble(), 1e-6);
        assertEquals("default 1 large on-demand Replacement", changes(moved).get(1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "outOfCapacity: {nodeGroup: defualt}                       | there is no node group or NodePool defualt",
                "outOfCapacity: {nodeGroup: default, instanceTypes: smal}  | there is no instance type smal",
                "outOfCapacity: {nodeGroup: default, zones: []}            | is empty",
                "price: {nodeGroup: default, capacityTypes: Spot, factor: 2} | there is no capacity type Spot",
                "price: {nodeGroup: default, zone: c, factor: 2}           | there is no zone c",
                "zoneOutage: {zone: c}                                     | there is no zone c",
                "outOfCapacity: {nodeGroup: fixed, zones: [a]}             | is for a NodePool"
            })
    void anEventThatNamesNothingIsRefused(String event, String message) throws IOException {
        String spec = "duration: 1h, nodeGroups: [{name: fixed, capacity: {cpu: 1, memory: 1Gi}}], events: [{at: 1m, "
                + event + "}]";

        Run.bellows("simulate", write(folder, spec, pool(ANY, NEVER))).assertRefused(message);
    }
}
