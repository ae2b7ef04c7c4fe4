package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PlannedClusters.deployment;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.cli.Run;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.history.Simulation;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Karpenter on AKS, with the built-in catalogue. */
class NodeAutoProvisioningTest {
    private static String pool(String requirements) {
        return """
                apiVersion: karpenter.sh/v1
                kind: NodePool
                metadata: {name: default}
                spec:
                  template:
                    spec:
                      nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass, name: default}
                      requirements: [%s]
                """.formatted(requirements);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `` | {key: kubernetes.azure.com/cluster, operator: Exists}
            `` | {key: kubernetes.azure.com/mode, operator: In, values: [system]}
            `` | {key: kubernetes.azure.com/mode, operator: In, values: [system, user]}
            {key: karpenter.azure.com/sku-storage-ephemeralos-maxsize, operator: Gt, values: ['99']} | {key: kubernetes.io/os, operator: Exists}
            """)
    void oneLaunchSuitsThePodAndThePool(String ofPool, String ofPod) {
        String affinity = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " {nodeSelectorTerms: [{matchExpressions: [" + ofPod + "]}]}}}";
        Simulation run = Scenario.loader()
                .text("input", pool(ofPool) + deployment("web", 1, "1", affinity))
                .set("duration", "30m")
                .load()
                .simulate();

        assertEquals(1, run.nodes().size());
    }

    @Test
    void drawsAmongZonesOfEqualPrice() {
        String apart = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}";
        JsonNode plan = Run.plan(pool("") + deployment("web", 30, "1", apart), "-o", "json")
                .json();

        assertEquals(
                Set.of("eastus-1", "eastus-2", "eastus-3"),
                Set.copyOf(plan.required("nodeClaims").findValuesAsString("zone")));
    }

    @ParameterizedTest
    @CsvSource({
        "agentpool, AKS sets it itself",
        "karpenter.azure.com/sku-famly, sku-family",
        "kubernetes.azure.com/agentpool, restricted"
    })
    void refusesTheLabelsThatTheProvidersCrdDoes(String key, String words) {
        Run.plan(pool("{key: " + key + ", operator: Exists}")).assertRefused(words);
    }
}
