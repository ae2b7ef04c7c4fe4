package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PoolScenario.ANY;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.NEVER;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.ON_DEMAND;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.changes;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.pool;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.simulate;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.web;
import static dev.bellows.cli.controllers.karpenter.PoolScenario.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The other controllers above Karpenter, the Cluster Autoscaler beside it, and its churn in each view. */
class NodePoolsWithOthersTest {
    private static final String POOL = pool(ON_DEMAND, "consolidateAfter: 1m");
    private static final String CONTAINERS =
            "containers: [{name: app, image: app, resources: {requests: {cpu: 1, memory: 256Mi}}}]";
    private static final String SHRINKS =
            "duration: 20m, events: [{at: 5m, scale: {workload: deployment/web, replicas: 1}}]";

    @TempDir
    Path folder;

    private static String object(String apiVersion, String kind, String name, String spec) {
        return "{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: " + name + "}, spec: {" + spec
                + "}}\n";
    }

    private static void assertServed(JsonNode run) {
        assertEquals(0, run.requiredAt("/pods/pending").asInt());
        assertTrue(run.requiredAt("/nodePools/0/launched").asInt() > 0);
    }

    @Test
    void anHpasPodsGetNodes() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 1h, demand: [{workload: deployment/web, cpuPerRequest: 10ms, rate: 500}]",
                POOL,
                web(1, "1"),
                object(
                        "autoscaling/v2",
                        "HorizontalPodAutoscaler",
                        "web",
                        "scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 20"));

        assertServed(run);
        assertTrue(run.requiredAt("/pods/running").asInt() >= 6);
    }

    @Test
    void aVpasLargerPodsGetLargerNodes() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 12h, demand: [{workload: deployment/web, cpuPerRequest: 10ms, rate: 600}]",
                POOL,
                web(2, "500m"),
                object(
                        "autoscaling.k8s.io/v1",
                        "VerticalPodAutoscaler",
                        "web",
                        "targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, updatePolicy: {updateMode: Recreate}"));

        assertServed(run);
        assertEquals("default 1 small on-demand ScaleUp", changes(run).get(0));
        assertTrue(
                changes(run).stream().anyMatch(change -> change.startsWith("default 1 large")), changes(run)::toString);
    }

    @Test
    void aKnativeServiceGetsNodes() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 10m, traffic: [{service: api, serviceTime: 100ms, arrivals: {poisson: 2}}]",
                POOL,
                object("serving.knative.dev/v1", "Service", "api", "template: {spec: {" + CONTAINERS + "}}"));

        assertServed(run);
        assertTrue(run.requiredAt("/services/0/requests/served").asInt() > 1000);
    }

    @Test
    void aFleetGetsNodes() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 30m, matches: [{fleet: arena, arrivals: {every: 5m}, length: 6m}]",
                POOL,
                object(
                        "agones.dev/v1",
                        "Fleet",
                        "arena",
                        "replicas: 4, template: {spec: {ports: [{containerPort: 7654}], template: {spec: {" + CONTAINERS
                                + "}}}}"));

        assertServed(run);
        assertTrue(run.requiredAt("/fleets/0/matches").asInt()
                > run.requiredAt("/fleets/0/refusedMatches").asInt());
    }

    @Test
    void kueuesFlavorSteersJobsToItsCapacityType() throws IOException {
        String kueue = "kueue.x-k8s.io/v1beta2";
        JsonNode run = simulate(
                folder,
                "duration: 30m, workloads: [{name: job/batch, runTime: 5m}]",
                pool(ANY, "consolidateAfter: 1m"),
                object(kueue, "ResourceFlavor", "steady", "nodeLabels: {karpenter.sh/capacity-type: on-demand}"),
                object(
                        kueue,
                        "ClusterQueue",
                        "all",
                        "namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: steady, resources: [{name: cpu, nominalQuota: 40}, {name: memory, nominalQuota: 40Gi}]}]}]"),
                object(kueue, "LocalQueue", "team", "clusterQueue: all"),
                object(
                        "batch/v1",
                        "Job",
                        "batch, labels: {kueue.x-k8s.io/queue-name: team}",
                        "suspend: true, template: {spec: {restartPolicy: Never, " + CONTAINERS + "}}"));

        assertEquals(List.of("default 1 small on-demand ScaleUp", "default -1 small on-demand Empty"), changes(run));
        assertEquals(1, run.requiredAt("/queues/0/jobs/finished").asInt());
        assertFalse(run.required("warnings").toString().contains("quota"), run.required("warnings")::toString);
    }

    @ParameterizedTest
    @CsvSource({"fixed, default", "default, nodepool/default"})
    void twoAutoscalersAnswerOnePodAndEachRemovesItsOwnNodes(String group, String pool) throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 1h, nodeGroups: [{name: " + group + ", capacity: {cpu: 2, memory: 8Gi}, hourlyPrice: 1}],"
                        + " events: [{at: 20m, scale: {workload: deployment/web, replicas: 0}}]",
                POOL,
                web(1, "1"));

        assertEquals(
                Set.of(
                        pool + " 1 small on-demand ScaleUp",
                        pool + " -1 small on-demand Underutilized",
                        group + " 1 ScaleUp",
                        group + " -1 Empty"),
                Set.copyOf(changes(run)));
        assertTrue(run.required("warnings")
                .toString()
                .contains("both Karpenter and the Cluster Autoscaler (node group " + group + ")"));
    }

    @Test
    void aTaintLeavesThePodsToOneAutoscaler() throws IOException {
        JsonNode run = simulate(
                folder,
                "duration: 10m, nodeGroups: [{name: fixed, capacity: {cpu: 2, memory: 8Gi}, hourlyPrice: 1}]",
                pool(ANY + ", taints: [{key: batch, effect: NoSchedule}]", NEVER),
                web(1, "1"));

        assertEquals(List.of("fixed 1 ScaleUp"), changes(run));
        assertFalse(run.required("warnings").toString().contains("both"));
    }

    @Test
    void churnIsInTheTextTheReportTheTimelineAndTheGates() throws IOException {
        Path report = folder.resolve("report.html");
        Path csv = folder.resolve("run.csv");
        Run run = Run.bellows(
                "simulate",
                write(folder, SHRINKS, POOL, web(6, "1")),
                "--report",
                report.toString(),
                "--timeline",
                csv.toString(),
                "--fail-on",
                "launched>1");

        run.assertSays("Karpenter's churn: 2 nodes launched, 1 removed, 1 pod evicted");
        run.assertSays("default (large, on-demand) -1 Underutilized replaced by small");
        assertTrue(run.code() != 0 && run.err().contains("2 nodes"), run.err());
        assertTrue(Files.readAllLines(csv).get(0).contains("machines:default:small:on-demand"));
        assertTrue(Files.size(report) > 0);
    }

    @Test
    void aComparisonWeighsConsolidateAfterAsCostAgainstEvictions() throws IOException {
        String key = "NodePool/default:spec.disruption.consolidateAfter";
        Run run = Run.bellows(
                "compare",
                write(folder, SHRINKS, POOL, web(6, "1")),
                "--runs",
                "2",
                "--vary",
                key + "=1m",
                "--vary",
                key + "=Never");

        run.assertSays("Nodes launched");
        run.assertSays("Pods that Karpenter evicted, by workload");
    }

    @Test
    void aPoolWithoutNodesHasNoMeanNodeLife() throws IOException {
        Run run = Run.bellows(
                "compare",
                write(folder, "duration: 1h", POOL, web(0, "1")),
                "--vary",
                "deploy/web:spec.replicas=0",
                "--vary",
                "deploy/web:spec.replicas=1",
                "-o",
                "json");

        List<JsonNode> lives = run.json().findValues("nodeLifetimeSeconds");
        assertEquals(
                List.of(3599),
                lives.stream()
                        .filter(JsonNode::isNumber)
                        .map(JsonNode::asInt)
                        .distinct()
                        .toList());
    }

    @Test
    void aQuotaAboveAPoolsLimitsNamesThem() throws IOException {
        String kueue = "kueue.x-k8s.io/v1beta2";
        JsonNode run = simulate(
                folder,
                "duration: 1m",
                pool(ANY, NEVER) + "  limits: {cpu: 8}\n",
                object(kueue, "ResourceFlavor", "any", ""),
                object(
                        kueue,
                        "ClusterQueue",
                        "all",
                        "resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 40}]}]}]"));

        assertTrue(run.required("warnings").toString().contains("or raise the NodePool's limits"), run::toString);
    }
}
