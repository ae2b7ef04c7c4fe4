package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The rules are those of Kubernetes' pod evaluator, in {@code pkg/quota/v1/evaluator/core/pods.go}. */
class ResourceQuotaTest {
    private static final String SIZED =
            "containers: [{name: app, resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2}}}]";

    private static String input(String quota, String pod) {
        return """
                apiVersion: bellows.dev/v1
                kind: Scenario
                spec:
                  duration: 2h
                  nodeGroups: [{name: work, size: 1, maxSize: 20, hourlyPrice: 1, capacity: {cpu: 4, memory: 16Gi}}]
                ---
                apiVersion: v1
                kind: ResourceQuota
                metadata: {name: team}
                spec: {%s}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web}
                spec: {replicas: 10, template: {spec: {%s}}}
                """.formatted(quota, pod.replace("SIZED", SIZED));
    }

    private static JsonNode run(String command, String input) {
        return Run.of(new Environment(Map.of(), false), input, new String[] {command, "-", "-o", "json"})
                .json();
    }

    private static int held(JsonNode answer) {
        return answer.required("heldByQuota")
                .valueStream()
                .mapToInt(hold -> hold.get("pods").asInt())
                .sum();
    }

    @Test
    void buysNoNodeForPodsThatAreNeverAdmitted() {
        CaseAnswer answer =
                CaseAnswer.of("resource-quota", "plan cluster.yaml quota.yaml --set deploy/shop/web:spec.replicas=30");
        answer.assertGrows(1);
        assertEquals(21, held(answer.json()));
        assertEquals(
                "ResourceQuota shop/team allows 9 requests.cpu: 9 used, and a pod needs 1",
                answer.json().at("/heldByQuota/0/reason").asString());
    }

    @ParameterizedTest(name = "{0} holds {2} of {1}")
    @CsvSource(delimiter = '|', textBlock = """
            hard: {cpu: 3500m} | SIZED | 7
            hard: {requests.memory: 4Gi} | SIZED | 6
            hard: {limits.cpu: 4} | SIZED | 8
            hard: {count/pods: 9, secrets: 0} | SIZED | 1
            hard: {limits.memory: 1Ti} | SIZED | 10
            hard: {requests.nvidia.com/gpu: 0} | SIZED | 0
            hard: {cpu: 99} | SIZED, initContainers: [{name: i}] | 10
            hard: {limits.cpu: 9} | SIZED, initContainers: [{name: i, resources: {limits: {cpu: 3}}}] | 7
            hard: {limits.cpu: 4} | containers: [{name: a}], resources: {limits: {cpu: 1}} | 6
            hard: {pods: 1}, scopes: [BestEffort] | SIZED | 0
            hard: {pods: 1}, scopes: [BestEffort] | containers: [{name: a}] | 9
            hard: {pods: 1}, scopes: [Terminating] | SIZED | 0
            hard: {pods: 1}, scopes: [NotTerminating] | SIZED, activeDeadlineSeconds: 60 | 0
            hard: {pods: 1}, scopes: [CrossNamespacePodAffinity] | SIZED | 0
            hard: {pods: 1}, scopes: [PriorityClass] | SIZED, priorityClassName: high | 9
            hard: {pods: 1}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [a]}]} | SIZED | 0
            hard: {pods: 1}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: NotIn, values: [a]}]} | SIZED | 9
            """)
    void aPlanAndASimulationHoldTheSamePods(String quota, String pod, int pods) {
        assertEquals(pods, held(run("plan", input(quota, pod))));
        assertEquals(pods, held(run("simulate", input(quota, pod))));
    }

    @Test
    void aLimitRangeStatesWhatAContainerLeavesOut() {
        String range = """
                ---
                apiVersion: v1
                kind: LimitRange
                metadata: {name: defaults}
                spec: {limits: [{type: Container, default: {memory: 2Gi}}]}
                """;
        assertEquals(6, held(run("plan", input("hard: {limits.memory: 8Gi}", "SIZED") + range)));
    }

    @Test
    void podsComeAsQuotaFrees() {
        String jobs = input("hard: {pods: 2}", "SIZED")
                .replace("apps/v1", "batch/v1")
                .replace("Deployment", "Job")
                .replace("{name: web}", "{name: web, annotations: {bellows.dev/run-time: 10m}}")
                .replace("replicas: 10", "completions: 10, parallelism: 10");
        JsonNode answer = run("simulate", jobs);
        assertEquals(0, held(answer));
        assertTrue(answer.at("/heldByQuota/0/podSeconds").asLong() >= (8 + 6 + 4 + 2) * 600);
        assertEquals(10, answer.at("/pods/completed").asInt());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exceeded quota: team, requested: pods=1, used: pods=2, limited: pods=2 | false
            failed quota: team: must specify limits.memory for: app                | false
            exceeded quota: other, requested: pods=1                               | true
            violates PodSecurity                                                   | true
            """)
    void aReplicaFailureIsADoubtUnlessItsQuotaIsThereAlsoInASnapshot(String cause, boolean doubted) {
        String dump = input("hard: {pods: 2}", "SIZED")
                + "status: {conditions: [{type: ReplicaFailure, status: 'True', message: 'pods web-x is forbidden: "
                + cause + "'}]}\n";
        int objects = dump.indexOf("---");
        String snapshot = SnapshotFiles.of(dump.substring(objects));

        assertEquals(doubted, run("plan", dump).get("warnings").toString().contains("ReplicaFailure"));
        assertEquals(
                doubted,
                run("plan", snapshot + "\n---\n" + dump.substring(0, objects))
                        .get("warnings")
                        .toString()
                        .contains("ReplicaFailure"));
        assertFalse(snapshot.contains("web-x"), snapshot);
    }

    @Test
    void heldPodsTripTheGate() {
        Run gated = Run.plan(input("hard: {pods: 2}", "SIZED"), "--fail-on", "unschedulable");
        assertTrue(gated.code() != 0 && gated.err().contains("8 pods"), gated.err());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hard: {cpu: lots} | spec.hard.cpu
            hard: {pods: -1} | spec.hard.pods
            hard: {request.cpu: 1} | did you mean requests.cpu
            scopes: [BestEffort, NotBestEffort] | spec.scopes
            scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In}]} | matchExpressions[0].values
            """)
    void refusesAMalformedQuota(String quota, String message) {
        Run.plan(input(quota, "SIZED")).assertRefused(message);
    }
}
