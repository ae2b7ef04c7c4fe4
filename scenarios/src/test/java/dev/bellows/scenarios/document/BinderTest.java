package dev.bellows.scenarios.document;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    @Test
    void bindsScalarsAsKubernetesReadsThem() {
        PodSpec spec = Read.root("""
                hostNetwork: yes
                priority: 1e3
                nodeSelector: {version: 1.10, gone: null}
                futureField: {a: [1, true]}
                tolerations: [null]
                volumes: [{name: v, configMap: {name: c, defaultMode: 0555}}]
                containers:
                - args: [--port, 80, null]
                  resources: {requests: {memory: 129e6, cpu: 0.10, example.com/x: 0x10, example.com/y: 5 cores}}
                  livenessProbe: {httpGet: {port: 8080}}
                  readinessProbe: {httpGet: {port: http}}
                """).bind(PodSpec.class);

        assertTrue(spec.getHostNetwork());
        assertEquals(1000, spec.getPriority());
        assertEquals(Map.of("version", "1.10"), spec.getNodeSelector());
        assertEquals(Set.of("futureField"), spec.getAdditionalProperties().keySet());
        assertNull(spec.getTolerations().get(0).getKey());
        assertEquals(365, spec.getVolumes().get(0).getConfigMap().getDefaultMode());
        Container container = spec.getContainers().get(0);
        assertEquals(List.of("--port", "80", ""), container.getArgs());
        assertEquals(
                "{memory=129e6, cpu=0.10, example.com/x=16, example.com/y=5 cores}",
                container.getResources().getRequests().toString());
        assertEquals(8080, container.getLivenessProbe().getHttpGet().getPort().getIntVal());
        assertEquals(
                "http", container.getReadinessProbe().getHttpGet().getPort().getStrVal());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            priority: high                                    | spec.priority                             | expected a whole number, found "high"
            priority: 1.5                                     | spec.priority                             | expected a whole number, found 1.5
            priority: 3000000000                              | spec.priority                             | must be at most 2147483647, found 3000000000
            hostNetwork: "true"                               | spec.hostNetwork                          | expected true or false, found "true"; remove the quotes
            nodeName: [a]                                     | spec.nodeName                             | expected text, found a list
            containers: {name: a}                             | spec.containers                           | expected a list, found a mapping
            containers: app                                   | spec.containers                           | expected a list, found "app"
            containers: [app]                                 | spec.containers[0]                        | expected a mapping, found "app"
            containers: [{args: x}]                           | spec.containers[0].args                   | expected a list, found "x"
            containers: [{args: [a, {b: c}]}]                 | spec.containers[0].args[1]                | expected text, found a mapping
            containers: [{resources: {limits: {a.io/b: []}}}] | spec.containers[0].resources.limits[a.io/b] | expected a quantity, found a list
            nodeSelector: [a]                                 | spec.nodeSelector                         | expected a mapping, found a list
            nodeSelector: a=b                                 | spec.nodeSelector                         | expected a mapping, found "a=b"
            """)
    void typeErrorsComeBackLocated(String entry, String field, String problem) {
        Value spec =
                Read.root("kind: Pod\nmetadata: {name: p}\nspec:\n  " + entry).get("spec");

        InputException e = assertThrows(InputException.class, () -> spec.bind(PodSpec.class));

        assertEquals("in.yaml:4: Pod p: " + field + ": " + problem, e.getMessage());
    }
}
