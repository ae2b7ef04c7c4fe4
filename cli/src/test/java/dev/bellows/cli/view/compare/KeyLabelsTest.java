package dev.bellows.cli.view.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyLabelsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            autoscaler.expander autoscaler.scale-down-utilization-threshold | expander scale-down-utilization-threshold
            nodeGroups[a].maxSize nodeGroups[b].maxSize timing              | nodeGroups[a].maxSize nodeGroups[b].maxSize timing
            hpa/a/b:spec.up.window hpa/a/b:spec.down.window                 | up.window down.window
            deploy/a/b:spec.replicas deploy/a/c:spec.replicas               | deploy/a/b:spec.replicas deploy/a/c:spec.replicas
            nodeGroups[a].labels[example.com/tier]                          | labels[example.com/tier]
            """)
    void columnsBearTheirKeysNames(String keys, String labels) {
        assertEquals(labels, String.join(" ", KeyLabels.of(List.of(keys.split(" ", -1)))));
    }
}
