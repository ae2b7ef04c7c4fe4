package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.ControllerVariables;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.loader.snapshot.ApiKind;
import dev.bellows.scenarios.loader.snapshot.ConfigMapName;
import dev.bellows.scenarios.loader.snapshot.SnapshotContents;
import dev.bellows.scenarios.loader.snapshot.SnapshotWriter;
import dev.bellows.simulator.timeline.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a snapshot keeps, and what later commands make of its record. */
class SnapshotRecordTest {
    static final String NODE = """
            apiVersion: v1
            kind: Node
            metadata: {name: n1, labels: {eks.amazonaws.com/nodegroup: general, node.kubernetes.io/instance-type: m6i.xlarge}}
            status: {capacity: {cpu: 4, memory: 16Gi, pods: 58}, conditions: [{type: Ready, status: 'True'}]}
            """;

    private static final String WEB = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers: [{name: web, image: 'web:1', env: [{name: PASSWORD, value: LEAK}], resources: {requests: {cpu: 1}}}]
            """;

    private static final String DUMP = NODE + "---\n" + WEB;
    private static final ApiKind BUDGET = new ApiKind("policy", "PodDisruptionBudget");

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(strings = {"private-values", "private-values-of-other-kinds"})
    void keepsNoPrivateValue(String folder) throws IOException {
        Path cases = Path.of(System.getProperty("bellows.root"), "cli/src/test/resources/cases/advice");
        String snapshot =
                SnapshotFiles.of(Files.readString(cases.resolve(folder).resolve("input.yaml")));
        assertFalse(snapshot.contains("LEAK"), snapshot);
    }

    @Test
    void aWholeSnapshotLacksNothing() {
        Run run = Run.plan(SnapshotFiles.of(DUMP), "--fail-on", "unschedulable");
        assertEquals(0, run.code(), run.err());
        assertFalse(run.err().contains("snapshot"), run.err());
    }

    @Test
    void aKindThatIsNotServedIsNotMissed() {
        assertFalse(Run.plan(withoutBudgets(writer -> {})).err().contains("snapshot"));
    }

    @ParameterizedTest
    @CsvSource({"forbidden, listing was forbidden", "served, the cluster serves", "undiscovered, discovery failed"})
    void aMissingKindStopsAGate(String cause, String words) {
        String snapshot = withoutBudgets(writer -> {
            switch (cause) {
                case "forbidden" -> writer.forbidden(BUDGET);
                case "served" -> writer.served(BUDGET);
                default -> writer.undiscovered(BUDGET.group());
            }
        });
        assertDoubted(snapshot, "lacks PodDisruptionBudget.policy");
        assertDoubted(snapshot, words);
    }

    @Test
    void oneDumpedObjectDoesNotStandForItsKind() {
        String budget =
                "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b, uid: u}, spec: {minAvailable: 1}}";
        assertDoubted(withoutBudgets(writer -> writer.forbidden(BUDGET)) + budget, "lacks PodDisruptionBudget");
    }

    @Test
    void whatOptimizeWritesLacksTheSame() {
        Run run = Run.of(
                new Environment(Map.of(), false),
                withoutBudgets(writer -> writer.forbidden(BUDGET)),
                "optimize - --effort 1 --out -".split(" "));
        assertDoubted(run.out(), "lacks PodDisruptionBudget");
    }

    @Test
    void aForbiddenConfigMapStopsAGate() {
        String snapshot = SnapshotFiles.of(
                DUMP, SnapshotFiles.CONTENTS, writer -> writer.configMaps().forEach(writer::forbidden));
        assertDoubted(snapshot, "ConfigMap kube-system/cluster-autoscaler-status");
    }

    /** Each row makes the record that of a release which read less. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "helm.sh/hook",        | ''                             | Annotations.helm.sh/hook
            "AWS_REGION",          | ''                             | the variable AWS_REGION
            "flagsLeftOut":[]      | "flagsLeftOut":["expander"]    | --expander
            "amazon-vpc-cni",      | ''                             | ConfigMap kube-system/amazon-vpc-cni
            "kept":{               | "kept":{"Renamed":["key"],     | Renamed.*
            """)
    void whatAnEarlierReleaseDroppedStopsAGate(String now, String then, String words) {
        String annotated = DUMP.replace("{name: web}", "{name: web, annotations: {a: b}}");
        assertDoubted(SnapshotFiles.of(annotated).replace(now, then), words);
    }

    @Test
    void aFieldIsMissedOnlyIfTheClusterHadIt() {
        String earlier = SnapshotFiles.of(DUMP).replace("\"tolerations\",", "");
        assertFalse(Run.plan(earlier).err().contains("snapshot"));
        assertDoubted(earlier.replace("\"PodSpec\":[]", "\"PodSpec\":[\"tolerations\"]"), "PodSpec.tolerations");
    }

    @Test
    void aSnapshotCutAnywhereIsRefused() {
        String snapshot = SnapshotFiles.of(DUMP).strip();
        int start = snapshot.indexOf("SnapshotStart\"}") + "SnapshotStart\"}".length();
        for (int end = start; end < snapshot.length(); end += end < 1000 ? 37 : 701) {
            Run run = Run.plan(snapshot.substring(0, end));
            assertEquals(2, run.code());
            assertTrue(run.err().contains("snapshot was cut short"), run.err());
        }
        String withoutEnd = snapshot.substring(0, snapshot.lastIndexOf(",\n")) + "]}";
        assertTrue(Run.plan(withoutEnd).err().contains("snapshot was cut short"));
    }

    @Test
    void aLaterFormatIsRefusedButALaterKeyIsNot() {
        String snapshot = SnapshotFiles.of(DUMP);
        Run later = Run.plan(snapshot.replace("snapshot.bellows.dev/v1", "snapshot.bellows.dev/v2"));
        assertEquals(2, later.code());
        assertTrue(later.err().contains("upgrade Bellows"), later.err());
        assertEquals(
                0,
                Run.plan(snapshot.replace("\"whole\"", "\"later\":1,\"whole\"")).code());
    }

    @Test
    void anEmptyPipeIsNamed() {
        Run run = Run.plan("");
        assertEquals(2, run.code());
        assertTrue(run.err().contains("is empty") && !run.err().contains("node"), run.err());
    }

    @ParameterizedTest
    @CsvSource({"web:1, web:1, true", "web:1, web:2, false", "cpu: 1, cpu: 2, false", "PASSWORD, TOKEN, false"})
    void aManifestRollsOutOnlyIfItDiffers(String before, String after, boolean same) throws IOException {
        Files.writeString(home.resolve("release.yaml"), WEB.replace(before, after));
        Path scenario = Files.writeString(home.resolve("scenario.yaml"), """
                {apiVersion: bellows.dev/v1, kind: Scenario, spec: {duration: 10m, events: [{at: 5m, apply: release.yaml}]}}
                """);
        Scenario loaded =
                Scenario.load(scenario, Files.writeString(home.resolve("cluster.json"), SnapshotFiles.of(DUMP)));
        Event.Apply release =
                (Event.Apply) loaded.timeline().orElseThrow().events().get(0);
        assertEquals(
                same,
                loaded.cluster()
                        .workloads()
                        .get(0)
                        .shape()
                        .equals(release.workloads().get(0).shape()));
    }

    @Test
    void aMisspeltFieldInAManifestIsStillFound() {
        Run run = Run.plan(SnapshotFiles.of(DUMP) + "---\n" + WEB + "      nodeSelecter: {team: shop}\n");
        assertTrue(run.err().contains("did you mean nodeSelector"), run.err());
    }

    @Test
    void theConfigMapsAreWhereTheAutoscalerLooks() {
        String dump = WEB.replace(
                "image: 'web:1'", "image: cluster-autoscaler, args: [--namespace=ops, --status-config-map-name=state]");
        SnapshotFiles.of(
                dump,
                SnapshotFiles.CONTENTS,
                writer -> assertEquals(
                        "[ops/state, ops/cluster-autoscaler-priority-expander]",
                        writer.configMaps().toString()));
    }

    @ParameterizedTest
    @CsvSource({"kueue, kueue-manager-config", "knative-serving, config-autoscaler"})
    void aControllersConfigMapsAreWhereItRuns(String application, String configMap) {
        String dump = WEB.replace(
                "{name: web}", "{name: web, namespace: ops, labels: {app.kubernetes.io/name: " + application + "}}");
        SnapshotFiles.of(dump, SnapshotFiles.CONTENTS, writer -> {
            SnapshotFiles.CONTENTS.kinds().forEach(writer::listed);
            assertTrue(writer.configMaps().contains(new ConfigMapName("ops", configMap)));
        });
    }

    @Test
    void namesTheCustomKindsThatOwnPods() {
        String dump = WEB.replace(
                "{name: web}",
                "{name: web, ownerReferences: [{apiVersion: example.com/v1, kind: Shop, name: s, controller: true}]}");
        SnapshotFiles.of(
                dump,
                SnapshotFiles.CONTENTS,
                writer -> assertEquals(List.of(new ApiKind("example.com", "Shop")), writer.unmodelledOwners()));
    }

    @ParameterizedTest
    @CsvSource({"web, true", "other, false"})
    void aControllerNamesTheVariablesOfItsOwnDeployment(String application, boolean kept) {
        ControllerInput controller = new ControllerInput() {
            @Override
            public List<ObjectKind> kinds() {
                return List.of();
            }

            @Override
            public List<ValueShape.Key> scenarioKeys() {
                return List.of();
            }

            @Override
            public List<ControllerVariables> variables() {
                return List.of(new ControllerVariables(application, List.of("PASSWORD")));
            }

            @Override
            public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
                throw new UnsupportedOperationException();
            }
        };
        assertEquals(
                kept,
                SnapshotFiles.of(WEB, new SnapshotContents(List.of(controller)), writer -> {})
                        .contains("LEAK"));
    }

    private static String withoutBudgets(Consumer<SnapshotWriter> instead) {
        return SnapshotFiles.of(DUMP, SnapshotFiles.CONTENTS, writer -> {
            SnapshotFiles.CONTENTS.kinds().stream()
                    .filter(kind -> !kind.equals(BUDGET))
                    .forEach(writer::listed);
            writer.configMaps().forEach(writer::fetched);
            instead.accept(writer);
        });
    }

    private static void assertDoubted(String snapshot, String words) {
        Run run = Run.plan(snapshot, "--fail-on", "unschedulable");
        assertNotEquals(0, run.code(), run.err());
        assertTrue(run.err().replaceAll("\\s+", " ").contains(words), run.err());
    }
}
