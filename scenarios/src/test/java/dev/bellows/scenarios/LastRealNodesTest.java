package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.scenarios.serve.GroupTemplate;
import dev.bellows.scenarios.serve.GroupTemplate.Origin;
import dev.bellows.scenarios.serve.LastRealNodes;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import org.junit.jupiter.api.Test;

class LastRealNodesTest {
    private static final NodeSpec BARE =
            NodeSpec.builder(Resources.of("4", "16Gi")).build();
    private static final GroupTemplate EMPTY = new GroupTemplate(BARE, Origin.PROVIDER);

    @Test
    void theGroupsUnusedForLongestAreForgotten() {
        NodeSpec spot = BARE.toBuilder()
                .label("lifecycle", "spot")
                .label("long", "x".repeat(100_000))
                .build();
        LastRealNodes nodes = new LastRealNodes();
        for (int group = 0; group < 1000; group++) {
            nodes.observe("group-" + group, new GroupTemplate(spot, Origin.REAL_NODE));
            assertEquals(Origin.REMEMBERED, nodes.complete("group-0", EMPTY).origin());
        }

        assertEquals(EMPTY, nodes.complete("group-1", EMPTY));
        assertEquals(Origin.REMEMBERED, nodes.complete("group-999", EMPTY).origin());
    }
}
