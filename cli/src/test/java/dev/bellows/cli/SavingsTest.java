package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A plan lists all that holds each node, and each saving comes true with the options that it prints. */
class SavingsTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final String CASES = "cli/src/test/resources/cases/changes/";
    private static final double PRICE = 0.768;

    @Test
    void fourPodsHoldOneNodeAndOnlyAllFourFixesFreeIt() {
        CaseAnswer answer = CaseAnswer.of("changes/every-blocker", "plan input.yaml");
        JsonNode node = answer.all("nodes").findFirst().orElseThrow();
        assertEquals(
                List.of("LocalStorageRequested", "NotEnoughPdb", "NotSafeToEvictAnnotation", "UnmovableKubeSystemPod"),
                texts(node.get("blockers"), "verdict").stream().sorted().toList());
        assertEquals(PRICE, node.get("hourlyPrice").asDouble());
        assertEquals(PRICE, answer.number("/savings/0/hourlySaving"), 1e-9);
        assertEquals(4, answer.json().at("/savings/0/fixes").size());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            running pods | annotation budget |
            a bare pod | annotation budget | Pod/shop/cache-5d8f7c9b6-0:metadata.ownerReferences=null
            a count of pods that must stay | annotation budget | pdb/shop/ledger:spec.maxUnavailable=null pdb/shop/ledger:spec.minAvailable=3
            a share of pods that must stay | annotation budget | pdb/shop/ledger:spec.maxUnavailable=null pdb/shop/ledger:spec.minAvailable=100%
            a stated status | annotation budget | pdb/shop/ledger:status.disruptionsAllowed=0
            a minimum | annotation budget minimum | nodeGroups[0].minSize=2
            a threshold | annotation budget threshold | autoscaler.scale-down-utilization-threshold=0.01
            a group's own threshold | annotation budget threshold | nodeGroups[0].autoscaler.scale-down-utilization-threshold=0.01
            an annotated node | annotation budget | Node/n1:metadata.annotations[cluster-autoscaler.kubernetes.io/scale-down-disabled]="true"
            """)
    void theOptionsOfASavingGiveThatSaving(String name, String kinds, String settings) throws IOException {
        String input = read(CASES + "every-blocker/input.yaml");
        List<String> given = settings == null ? List.of() : List.of(settings.split(" "));
        JsonNode savings = assertComeTrue(input, given);
        assertTrue(
                savings.valueStream()
                        .anyMatch(saving ->
                                saving.get("nodes").get(0).asString().equals("n1")
                                        && kinds.equals(String.join(
                                                " ",
                                                texts(saving.get("fixes"), "kind").stream()
                                                        .distinct()
                                                        .sorted()
                                                        .toList()))),
                savings::toString);
    }

    @Test
    void podsThatAreOnlyInAManifestAreFixedInItsTemplate() throws IOException {
        String input = Stream.of(read(CASES + "every-blocker/input.yaml").split("---\n"))
                .filter(object -> !object.contains("name: cache-5d8f7c9b6-0"))
                .collect(Collectors.joining("---\n"));
        assertTrue(
                assertComeTrue(input, List.of()).toString().contains("Deployment/shop/cache:spec.template.metadata"));
    }

    @Test
    void aBudgetsStatusGivesWayToItsFix() throws IOException {
        String input = read(CASES + "every-blocker/input.yaml") + "status: {disruptionsAllowed: 0}\n";
        assertTrue(assertComeTrue(input, List.of()).toString().contains("pdb/shop/ledger"));
    }

    @Test
    void theSavingsOfADumpComeTrue() throws IOException {
        assertComeTrue(read("scenarios/examples/eks/cluster.json"), List.of());
    }

    @Test
    void aNodeThatGoesInAnothersPlaceIsNotCountedAsFreed() throws IOException {
        String input = read("scenarios/examples/eks/cluster.json") + "\n---\n"
                + read("scenarios/examples/eks/thumbnailer.yaml");
        for (JsonNode saving : assertComeTrue(input, List.of())) {
            assertEquals(
                    0.384 * saving.get("nodes").size(),
                    saving.get("hourlySaving").asDouble(),
                    1e-9);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a pod's annotation | Pod/shop/web-1:metadata.annotations[karpenter.sh/do-not-disrupt]="true"
            a node's annotation | Node/n1:metadata.annotations[karpenter.sh/do-not-disrupt]="true"
            a pod's budget | pdb/shop/web:spec.maxUnavailable=0
            a pool's budget | nodepool/apps:spec.disruption.budgets[0].nodes="0"
            a policy | nodepool/apps:spec.disruption.consolidationPolicy=WhenEmpty
            no consolidation | nodepool/apps:spec.disruption.consolidateAfter=Never
            """)
    void karpentersSavingsComeTrue(String name, String setting) throws IOException {
        assertComeTrue(read(CASES + "held-under-karpenter/input.yaml"), List.of(setting));
    }

    @Test
    void aFixThatFreesNothingIsNotOffered() throws IOException {
        JsonNode plan = plan(
                read(CASES + "every-blocker/input.yaml"),
                List.of("Pod/shop/big-5d8f7c9b6-0:spec.containers[0].resources.requests.cpu=15800m"));
        assertTrue(plan.get("savings").isEmpty());
    }

    @Test
    void theTextQuotesEachOptionForAShellOnOneLine() throws IOException {
        String text = Run.plan(read(CASES + "every-blocker/input.yaml")).out();
        assertTrue(
                text.contains("--set 'Pod/shop/cache-5d8f7c9b6-0:metadata.annotations"
                        + "[cluster-autoscaler.kubernetes.io/safe-to-evict]=\"true\"'"),
                text);
    }

    private static JsonNode assertComeTrue(String input, List<String> given) {
        JsonNode before = plan(input, given);
        JsonNode savings = before.get("savings");
        assertFalse(savings.isEmpty());
        double previous = Double.MAX_VALUE;
        for (JsonNode saving : savings) {
            JsonNode after = plan(
                    input,
                    Stream.concat(
                                    given.stream(),
                                    saving.get("set").valueStream().map(JsonNode::asString))
                            .toList());
            double promised = saving.get("hourlySaving").asDouble();
            assertEquals(promised, removable(after) - removable(before), 1e-6, saving::toString);
            assertTrue(promised <= previous);
            previous = promised;
        }
        return savings;
    }

    private static double removable(JsonNode plan) {
        return plan.at("/cost/hourlyRemovable").asDouble();
    }

    private static JsonNode plan(String input, List<String> settings) {
        List<String> options = new ArrayList<>(List.of("-o", "json"));
        settings.forEach(setting -> options.addAll(List.of("--set", setting)));
        return Run.plan(input, options.toArray(String[]::new)).json();
    }

    private static List<String> texts(JsonNode list, String field) {
        return list.valueStream().map(item -> item.get(field).asString()).toList();
    }

    private static String read(String path) throws IOException {
        return Files.readString(ROOT.resolve(path));
    }
}
