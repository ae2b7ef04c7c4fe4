package dev.bellows.scenarios.controllers.kueue;

import static dev.bellows.scenarios.document.ObjectKind.Trait.CLUSTER_SCOPED;
import static dev.bellows.scenarios.format.ValueShape.Plain.DURATION;
import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.Plain.RESOURCES;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ArrivalsFormat;
import dev.bellows.scenarios.format.TimelineFormat;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.model.Ref;
import java.util.List;

/** Kueue's kinds, Scenario keys and reader. */
public final class KueueInput implements ControllerInput {
    static final List<ObjectKind> KINDS = List.of(
            ObjectKind.of(KueueObjects.FLAVOR, KueueObjects.GROUP, "rf", CLUSTER_SCOPED),
            ObjectKind.of(KueueObjects.COHORT, KueueObjects.GROUP, "co", CLUSTER_SCOPED),
            ObjectKind.of(KueueObjects.CLUSTER_QUEUE, KueueObjects.GROUP, "cq", CLUSTER_SCOPED),
            ObjectKind.of(KueueObjects.LOCAL_QUEUE, KueueObjects.GROUP, "lq"),
            ObjectKind.of(KueueObjects.PRIORITY, KueueObjects.GROUP, "wpc", CLUSTER_SCOPED));

    private static final ValueShape JOBS = fields(
                    required("name", NAME, "What results call its Jobs"),
                    required("queue", NAME, "A LocalQueue's name, or NAMESPACE/NAME"),
                    required("arrivals", ArrivalsFormat.ARRIVALS, "When its Jobs are submitted"),
                    optional("runTime", ArrivalsFormat.LENGTHS, "How long each Job's pods run"),
                    required("requests", RESOURCES, "Of each pod"),
                    optional("pods", new ValueShape.Whole(1, 100_000), "Of each Job; 1 if left out"),
                    optional(
                            "priority",
                            new ValueShape.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE),
                            "Of its workloads, not of their pods"),
                    optional("priorityClass", NAME, "A WorkloadPriorityClass, in place of priority"))
            .with(TimelineFormat.PLACEMENT);

    private static final ValueShape KUEUE = fields(optional(
            "podsReadyTimeout",
            DURATION,
            "How long an admitted Job's pods may take to be ready; 30m if left out, 0s for ever"));

    @Override
    public List<ObjectKind> kinds() {
        return KINDS;
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of(
                optional("jobs", new ValueShape.ListOf(JOBS), "Streams of Jobs for Kueue"),
                optional("kueue", KUEUE, "Kueue's own configuration"));
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new KueueObjects(fields, workloads);
    }

    @Override
    public List<Ref> configMaps() {
        return List.of(KueueConfiguration.CONFIG_MAP);
    }
}
