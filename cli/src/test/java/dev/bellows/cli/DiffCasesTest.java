package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What a change costs. */
class DiffCasesTest {
    private static final Path CASES =
            Path.of(System.getProperty("bellows.root"), "cli/src/test/resources/cases/changes");
    private static final String APP = "deploy/shop/web:spec.template.spec.containers[0]";

    private static Run diff(String folder, String options) {
        return diff(folder, options, "");
    }

    private static Run diff(String folder, String options, String input) {
        String[] args = Stream.of(("diff " + options).split(" "))
                .map(word -> word.endsWith(".yaml")
                        ? CASES.resolve(folder).resolve(word).toString()
                        : word)
                .toArray(String[]::new);
        return Run.of(new Environment(Map.of(), false), input, args);
    }

    private static String text(String file) throws IOException {
        return Files.readString(CASES.resolve(file));
    }

    private static double delta(Run run) {
        return run.json().requiredAt("/delta/hourlyCost").doubleValue();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "more-replicas | cluster.yaml --after after.yaml | 1.536",
                "more-replicas | cluster.yaml --after after.yaml --set hpa/shop/web:spec.minReplicas=6 | 0",
                "image-only | cluster.yaml --after after.yaml | 0",
                "image-only | cluster.yaml --after after.yaml --duration 2h | 0",
                "image-only | cluster.yaml --set " + APP + ".image=app:3 | 0",
                "image-only | cluster.yaml --set " + APP + ".resources.requests.cpu=1200m | 0",
                "image-only | cluster.yaml --set deploy/shop/web:spec.template.metadata.labels.version=v2 | 0",
                "image-only | cluster.yaml --before after.yaml | -1.152",
                "renamed | cluster.yaml -n shop --before before.yaml --after after.yaml | 0",
                "namespace-left-out | cluster.yaml -n shop --after after.yaml | 0",
                "cancels-a-scale-down | scenario.yaml cluster.yaml --set deploy/shop/web:spec.replicas=18 | 0.384",
                "cancels-a-scale-down | cluster.yaml --after scenario.yaml | -0.384"
            })
    void costs(String folder, String options, double hourly) {
        assertEquals(hourly, delta(diff(folder, options + " -o json")), hourly == 0 ? 0 : 1e-6);
    }

    @ParameterizedTest(name = "{0}: {2} exits {3}")
    @CsvSource(
            delimiter = '|',
            value = {
                "more-replicas | cluster.yaml | monthly-delta>1000 | 1",
                "more-replicas | cluster.yaml | monthly-delta>1121.28 | 0",
                "more-replicas | cluster.yaml | hourly-cost>1.9 | 1",
                "more-replicas | cluster.yaml | unschedulable | 0",
                "more-replicas | cluster.yaml --set autoscaler.max-nodes-total=5 | unschedulable | 1",
                "more-replicas | cluster.yaml --after - | monthly-delta>9999 | 2",
                "surge-has-no-room | scenario.yaml cluster.yaml | unschedulable | 1",
                "surge-has-no-room | cluster.yaml | unschedulable | 0",
                "surge-has-no-room | scenario.yaml cluster.yaml --set deploy/web:spec.strategy.rollingUpdate.maxUnavailable=1 | unschedulable | 0"
            })
    void gates(String folder, String options, String gate, int code) {
        Run run = diff(folder, options + " --after after.yaml --fail-on " + gate);
        assertEquals(code, run.code(), run.err());
    }

    @Test
    void answersInOneSentence() {
        diff("more-replicas", "cluster.yaml --after after.yaml")
                .assertSays("This change adds 1.536 an hour (1,121.28 a month), going from 2 to 10 nodes.");
    }

    @Test
    void asksForTheNamespaceOfATwin() {
        diff("namespace-left-out", "cluster.yaml --after after.yaml").assertRefused("give -n shop");
    }

    @Test
    void saysWhatARolloutTakesWhileItLasts() {
        JsonNode answer = diff("surge-has-no-room", "cluster.yaml --after after.yaml -o json")
                .json();
        assertEquals(1, answer.requiredAt("/rolloutPeak/nodes").asInt());
        assertEquals(0, answer.requiredAt("/delta/nodes").asInt());
    }

    @Test
    void namesTheQuotaThatStallsARollout() {
        String quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: '4'}}}";

        Run run = diff("surge-has-no-room", "cluster.yaml - --after after.yaml", quota);

        run.assertSays("its surge of 1 pod is not admitted");
        run.assertSays("ResourceQuota default/team allows 4 pods");
    }

    @Test
    void saysWhatTheSpareRoomIsWorth() {
        JsonNode room = diff("image-only", "cluster.yaml --set deploy/shop/web:spec.replicas=14 -o json")
                .json()
                .required("spareRoom");
        assertEquals(2200, room.requiredAt("/taken/cpuMillis").asInt());
        assertEquals(6 * 3920 - 12 * 1100, room.requiredAt("/free/cpuMillis").asInt());
        assertTrue(room.required("hourlyWorth").asDouble() > 0.05);
    }

    @Test
    void aRenameRepacksNothing() throws IOException {
        String renamed = text("image-only/after.yaml").replace("web", "frontend");
        assertEquals(0, delta(diff("image-only", "cluster.yaml --before after.yaml --after - -o json", renamed)));
    }

    @Test
    void anHpaKeepsTheRunningCount() throws IOException {
        String stale = text("namespace-left-out/after.yaml").replace("replicas: 6", "replicas: 2") + "---\n"
                + text("more-replicas/after.yaml").split("---\n", -1)[1].replace("minReplicas: 30", "minReplicas: 1");
        assertEquals(0, delta(diff("more-replicas", "cluster.yaml -n shop --after - -o json", stale)));
    }

    @Test
    void readsAPipedClusterForBothSides() throws IOException {
        Run run = diff("more-replicas", "- --after after.yaml -o json", text("more-replicas/cluster.yaml"));
        assertEquals(1.536, delta(run), 1e-6);
    }

    /** Even where the release differs from what runs. */
    @Property(tries = 12, seed = "1")
    void noChangeCostsNothing(
            @ForAll @IntRange(min = 0, max = 40) int replicas, @ForAll @IntRange(min = 100, max = 4500) int millicores)
            throws IOException {
        Path release = Files.createTempFile("release", ".yaml");
        try {
            Files.writeString(
                    release,
                    text("image-only/after.yaml")
                            .replace("replicas: 12", "replicas: " + replicas)
                            .replace("1100m", millicores + "m"));
            JsonNode answer = diff(
                            "image-only", "cluster.yaml --before " + release + " --after " + release + " -o json")
                    .json();
            assertEquals(0, answer.requiredAt("/delta/hourlyCost").doubleValue());
            assertEquals(0, answer.requiredAt("/delta/nodes").doubleValue());
            assertEquals(
                    0,
                    answer.required("workloads").size()
                            + answer.required("unschedulable").size());
        } finally {
            Files.delete(release);
        }
    }
}
