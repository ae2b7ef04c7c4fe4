package dev.bellows.scenarios.controllers.knative;

import static dev.bellows.scenarios.format.ValueShape.Plain.AMOUNT;
import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.ArrivalsFormat;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knative's kinds, Scenario keys and reader. */
public final class KnativeInput implements ControllerInput {
    static final String GROUP = "serving.knative.dev";

    private static final ValueShape TRAFFIC = fields(
            required("service", NAME, "A Knative Service's name, or NAMESPACE/NAME"),
            required("arrivals", ArrivalsFormat.ARRIVALS, "When its requests come"),
            optional("serviceTime", ArrivalsFormat.LENGTHS, "How long a pod works on each"),
            optional(
                    "peakSensitivity",
                    AMOUNT,
                    "Not Knative's: from 0 to 1, how much peak concurrency counts against the average"));

    @Override
    public List<ObjectKind> kinds() {
        return List.of(new ObjectKind(
                "Service",
                List.of(GROUP),
                List.of("ksvc", "kservice", "knativeservice"),
                KnativeService.KIND,
                Set.of()));
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of(optional("traffic", new ValueShape.ListOf(TRAFFIC), "The requests for Knative Services"));
    }

    @Override
    public Optional<Value> revisionOf(Document object) {
        return object.group().equals(GROUP)
                ? Optional.of(RevisionKey.withoutLimits(object.root().at("spec", "template")))
                : Optional.empty();
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new KnativeObjects(fields, workloads);
    }

    @Override
    public List<Ref> configMaps() {
        return ConfigMaps.usual();
    }
}
