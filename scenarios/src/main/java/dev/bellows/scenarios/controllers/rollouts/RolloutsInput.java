package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.model.Ref;
import java.util.List;

/** Argo's Rollout kind, and its reader. */
public final class RolloutsInput implements ControllerInput {
    static final ObjectKind ROLLOUT = ObjectKind.of(Ref.ROLLOUT, "argoproj.io", "ro", ObjectKind.Trait.SCALABLE);

    @Override
    public List<ObjectKind> kinds() {
        return List.of(ROLLOUT);
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of();
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new RolloutObjects(fields, workloads);
    }
}
