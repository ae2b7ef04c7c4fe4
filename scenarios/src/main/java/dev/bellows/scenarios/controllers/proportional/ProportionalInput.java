package dev.bellows.scenarios.controllers.proportional;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import java.util.List;

/** The cluster-proportional-autoscaler's reader. It has no kinds or keys of its own. */
public final class ProportionalInput implements ControllerInput {
    @Override
    public List<ObjectKind> kinds() {
        return List.of();
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of();
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new ProportionalObjects(fields);
    }
}
