package dev.bellows.cli.view.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.plan.PlanWarning;
import dev.bellows.simulator.engine.cluster.ClusterWarning;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostNotesTest {
    @Test
    void onlyTheBurstIsTakenOutOfTheOtherWarnings() {
        Diagnostic other = ClusterWarning.EXPANDER.of("other");

        assertEquals(List.of(other), CostNotes.others(List.of(PlanWarning.BURST_SERVED_IN_PARTS.of("burst"), other)));
    }
}
