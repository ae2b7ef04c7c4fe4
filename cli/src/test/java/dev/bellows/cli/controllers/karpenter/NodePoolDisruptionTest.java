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

import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What Karpenter does to its nodes of its own accord, and when. */
class NodePoolDisruptionTest {
    private static final String PROTECTED = "karpenter.sh/do-not-disrupt: 'true'";

    @TempDir
    Path folder;

    private static String scale(String at, int replicas) {
        return "events: [{at: " + at + ", scale: {workload: deployment/web, replicas: " + replicas + "}}]";
    }

    @ParameterizedTest
    @CsvSource({"1s, 60s, 1, 61", "5s, 20s, 5, 25"})
    void aNodeComesAfterTheBatchAndItsProvisionTime(String idle, String provision, int launched, int waited)
            throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 5m, karpenter: {provisionTime: " + provision + ", settings: {batch-idle-duration: " + idle
                        + "}}",
                pool(ON_DEMAND, NEVER),
                web(3, "1"));

        assertEquals(List.of("default 1 large on-demand ScaleUp"), changes(run));
        assertEquals(launched, secondOf(run, 0));
        assertEquals(waited, run.requiredAt("/waiting/maxSeconds").asInt());
        assertEquals(
                3.0 * (300 - launched) / 3600,
                run.requiredAt("/nodeGroups/0/cost").asDouble(),
                1e-6);
    }

    @Test
    void theOldNodeIsDrainedOnlyWhenItsReplacementIsReady() throws IOException {
        JsonNode run = simulate(
                folder, "duration: 20m, " + scale("5m", 1), pool(ON_DEMAND, "consolidateAfter: 2m"), web(6, "1"));

        assertEquals(
                List.of(
                        "default 1 large on-demand ScaleUp",
                        "default 1 small on-demand Replacement",
                        "default -1 large on-demand Underutilized"),
                changes(run));
        assertEquals(300 + 120 + 15 + 5, secondOf(run, 1), 5);
        assertEquals(60 + 5, secondOf(run, 2) - secondOf(run, 1));
        assertEquals(6 * 61, run.required("pendingPodSeconds").asInt());
        assertEquals(
                "default/web",
                run.requiredAt("/nodePools/0/evictions/0/workload").asString());
        assertEquals(2, run.requiredAt("/nodePools/0/launched").asInt());
        assertEquals(
                secondOf(run, 2) - 1,
                run.requiredAt("/nodePools/0/lifetimes/maxSeconds").asInt());
    }

    @Test
    void aCommandIsDroppedIfPodsComeWhileItWaits() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 10m, events: [{at: 300s, scale: {workload: deployment/web, replicas: 0}}, {at: 312s, scale: {workload: deployment/web, replicas: 6}}]",
                pool(ON_DEMAND, "consolidateAfter: 0s"),
                web(6, "1"));

        assertEquals(List.of("default 1 large on-demand ScaleUp"), changes(run));
    }

    @Test
    void underABudgetOfOneEmptyNodesGoEvery25Seconds() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 10m, " + scale("5m", 0),
                pool(ONLY_SMALL, "consolidateAfter: 0s, budgets: [{nodes: '1'}]"),
                web(3, "2"));

        assertEquals(
                Collections.nCopies(3, "default -1 small spot Empty"),
                changes(run).subList(1, 4));
        assertEquals(
                List.of(25, 25), List.of(secondOf(run, 2) - secondOf(run, 1), secondOf(run, 3) - secondOf(run, 2)));
    }

    @Test
    void aScheduledBudgetHoldsNodesUntilItEnds() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 2h, " + scale("5m", 0),
                pool(ANY, "consolidateAfter: 0s, budgets: [{nodes: '0', schedule: '0 10 * * *', duration: 47m}]"),
                web(1, "1"));

        assertEquals(47 * 60 + 25, secondOf(run, 1), 5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "requirements: [], taints: [{key: new, effect: PreferNoSchedule}] | spot",
                ON_DEMAND + " | on-demand",
                ANY + " | "
            })
    void anAppliedPoolReplacesTheNodesThatItNoLongerMatches(String template, String replacement) throws IOException {
        Files.writeString(folder.resolve("next.yaml"), pool(template, NEVER + ", budgets: [{nodes: '5'}]"));
        JsonNode run =
                simulate(folder, "duration: 20m, events: [{at: 5m, apply: next.yaml}]", pool(ANY, NEVER), web(1, "1"));

        assertEquals(
                replacement == null
                        ? List.of()
                        : List.of("default 1 small " + replacement + " Replacement", "default -1 small spot Drifted"),
                changes(run).stream().skip(1).toList());
    }

    @Test
    void aDeletedPoolTakesItsNodesWithIt() throws IOException {
        JsonNode run = simulate(
                folder, "duration: 10m, events: [{at: 5m, delete: nodepool/default}]", pool(ANY, NEVER), web(1, "1"));

        assertEquals(List.of("default 1 small spot ScaleUp", "default -1 small spot Drained"), changes(run));
        assertEquals(1, run.requiredAt("/unschedulable/0/pods").asInt());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "                             |                                       | 1806",
                "terminationGracePeriod: 10m  | karpenter.sh/do-not-disrupt: 'true'   | 2401",
                "                             | karpenter.sh/do-not-disrupt: 40m      | 2462"
            })
    void aNodeExpiresWhateverTheBudget(String grace, String annotation, int goneAt) throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 55m",
                pool(ANY + ", expireAfter: 30m, " + Objects.toString(grace, ""), NEVER + ", budgets: [{nodes: '0'}]"),
                web(1, "1", Objects.toString(annotation, "")));

        assertEquals(goneAt, secondOf(run, changes(run).indexOf("default -1 small spot Expired")), 1);
        assertEquals(1, run.required("evictions").asInt());
        assertEquals(1, run.requiredAt("/pods/running").asInt());
    }

    @Test
    void aProtectedPodKeepsAnExpiredNodeAndIsNamed() throws IOException {
        Run run = Run.bellows(
                "simulate",
                write(folder, "duration: 1h", pool(ANY + ", expireAfter: 30m", NEVER), web(1, "1", PROTECTED)),
                "-o",
                "json");

        assertEquals(List.of("default 1 small spot ScaleUp"), changes(run.json()));
        run.assertSays("a pod of default/web keeps a node that Karpenter is deleting");
    }

    @Test
    void aDumpsNodeClaimsCarryOnWhereTheyStand() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 10m",
                pool(ON_DEMAND, NEVER),
                web(3, "2"),
                claim("flying", "09:59:40", ""),
                claim("starting", "09:59:30", ""),
                node("starting", "", "taints: [{key: agent, effect: NoSchedule}]"),
                claim("leaving", "08:00:00", ", deletionTimestamp: '2026-03-04T09:59:58Z'"),
                node("leaving", ", karpenter.sh/initialized: 'true'", ""));

        assertEquals(List.of("default 1 small on-demand ScaleUp", "default -1 small on-demand Drained"), changes(run));
        assertEquals(30 + 40 + 61, run.required("pendingPodSeconds").asInt());
        assertEquals(1, run.requiredAt("/nodePools/0/launched").asInt());
        assertEquals(
                (600 + 600 + 599 + 5) / 3600.0,
                run.requiredAt("/nodeGroups/0/cost").asDouble(),
                1e-6);
    }

    private static final String LABELS =
            "karpenter.sh/nodepool: default, node.kubernetes.io/instance-type: small, topology.kubernetes.io/zone: a,"
                    + " karpenter.sh/capacity-type: on-demand, kubernetes.io/arch: amd64, kubernetes.io/os: linux";
    private static final String SIZE =
            "capacity: {cpu: 2, memory: 8Gi, pods: 110}, allocatable: {cpu: 2, memory: 8Gi, pods: 110}";

    private static String claim(String name, String created, String metadata) {
        return """
                apiVersion: karpenter.sh/v1
                kind: NodeClaim
                metadata: {name: %1$s, creationTimestamp: '2026-03-04T%2$sZ', labels: {%3$s}%4$s}
                spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [], startupTaints: [{key: agent, effect: NoSchedule}]}
                status: {providerID: 'kwok://%1$s', %5$s}
                """.formatted(name, created, LABELS, metadata, SIZE);
    }

    private static String node(String name, String labels, String spec) {
        return """
                apiVersion: v1
                kind: Node
                metadata: {name: %1$s, labels: {%2$s, karpenter.sh/registered: 'true'%3$s}}
                spec: {providerID: 'kwok://%1$s', %4$s}
                status: {%5$s, conditions: [{type: Ready, status: 'True'}]}
                """.formatted(name, LABELS, labels, spec, SIZE);
    }
}
