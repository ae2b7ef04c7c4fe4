package dev.bellows.scenarios.controllers.resourcequota;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.controllers.resourcequota.ResourceQuota;
import java.util.List;

/** The kind ResourceQuota, and its reader. */
public final class ResourceQuotaInput implements ControllerInput {
    static final ObjectKind KIND = ObjectKind.of(ResourceQuota.KIND, "", "quota");

    @Override
    public List<ObjectKind> kinds() {
        return List.of(KIND);
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of();
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new ResourceQuotaObjects(fields);
    }
}
