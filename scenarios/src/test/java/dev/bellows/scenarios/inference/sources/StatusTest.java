package dev.bellows.scenarios.inference.sources;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatusTest {
    private static final String NAME = "name: cluster-autoscaler-status";
    private static final String YAML = """
            time: 2026-01-05 09:30:00.123456789 +0000 UTC
            autoscalerStatus: Running
            clusterWide:
              health: {status: Healthy}
            nodeGroups:
            - name: web
              health: {status: Healthy, cloudProviderTarget: 3, minSize: 1, maxSize: 9}
            - name: zones/a/instanceGroups/gpu-grp
              health: {cloudProviderTarget: 0, minSize: 0, maxSize: 4}
            """;
    private static final String FREE_TEXT = """
            Cluster-autoscaler status at 2023-01-05 09:30:00.123456789 +0000 UTC:
            Cluster-wide:
              Health:      Healthy (ready=3 unready=0 notStarted=0 longNotStarted=0 registered=3 longUnregistered=0)

            NodeGroups:
              Name:        web
              Health:      Healthy (ready=3 unready=0 (resourceUnready=0) cloudProviderTarget=3 (minSize=1, maxSize=9))
                           LastProbeTime:      2023-01-05 09:30:00 +0000 UTC m=+1.5
              ScaleUp:     NoActivity (ready=3 cloudProviderTarget=3)

              Name:        zones/a/instanceGroups/gpu-grp
              Health:      Healthy (ready=0 unready=0 cloudProviderTarget=0 (minSize=0, maxSize=4))
            """;
    private static final String SIZES = "web 1..3..9, zones/a/instanceGroups/gpu-grp 0..0..4";

    private static String configMap(String metadata, String status) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {" + metadata + "}\ndata:\n  status: |+\n"
                + status.indent(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {YAML, FREE_TEXT})
    void readsBothForms(String status) {
        Found found = Found.in(configMap(NAME, status).replace("\n", "\r\n"));
        assertEquals(SIZES, found.sizes());
        assertEquals(List.of(false), found.usedUp());
        found.assertWarns("");
    }

    @Test
    void underAnotherNameItIsKnownByItsAnnotation() {
        String annotation = ", annotations: {cluster-autoscaler.kubernetes.io/last-updated: today}";
        assertEquals("", Found.in(configMap("name: other", YAML)).sizes());
        assertEquals(
                SIZES, Found.in(configMap("name: other" + annotation, YAML)).sizes());
    }

    @Test
    void aLaterStatusReplacesAnEarlierOne() {
        assertEquals(
                SIZES,
                Found.in(configMap(NAME, YAML.replace("web", "gone")), configMap(NAME, FREE_TEXT))
                        .sizes());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            autoscalerStatus: Initializing                    | lists no node groups
            Cluster-autoscaler status at 2023: Initializing   | lists no node groups
            nodeGroups: [{name: a, health: {maxSize: many}}]  | cannot be read
            nodeGroups: [                                     | cannot be read
            """)
    void aStatusWithoutGroupsOnlyWarns(String status, String warning) {
        Found found = Found.in(configMap(NAME, status));
        assertEquals("", found.sizes());
        found.assertWarns(warning);
    }
}
