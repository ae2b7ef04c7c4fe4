package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.agones.AgonesInput;
import dev.bellows.scenarios.controllers.karpenter.KarpenterInput;
import dev.bellows.scenarios.controllers.knative.KnativeInput;
import dev.bellows.scenarios.controllers.kueue.KueueInput;
import dev.bellows.scenarios.controllers.podautoscalers.PodAutoscalersInput;
import dev.bellows.scenarios.controllers.proportional.ProportionalInput;
import dev.bellows.scenarios.controllers.resourcequota.ResourceQuotaInput;
import dev.bellows.scenarios.controllers.rollouts.RolloutsInput;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.ScenarioFormat;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.loader.operators.OperatorsInput;
import dev.bellows.scenarios.loader.snapshot.SnapshotContents;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The controllers whose objects and Scenario keys are read. This is the only class of the module that names them. Immutable. */
public final class ControllerInputs {
    /** Their order is that of their keys in the schema, and of their errors. */
    public static final ControllerInputs ALL = new ControllerInputs(List.of(
            new RolloutsInput(), // Argo's Rollouts
            new KnativeInput(), // Services
            new AgonesInput(), // Fleets
            new OperatorsInput(), // declared kinds
            new KueueInput(), // queues of Jobs
            new ProportionalInput(), // replicas that follow the nodes
            new ResourceQuotaInput(), // what a namespace may use
            new KarpenterInput(), // NodePools
            new PodAutoscalersInput())); // HPA, VPA and MPA

    private final List<ControllerInput> controllers;
    private final ScenarioFormat format;

    private ControllerInputs(List<ControllerInput> controllers) {
        this.controllers = controllers;
        format = new ScenarioFormat(
                controllers.stream()
                        .flatMap(controller -> controller.scenarioKeys().stream())
                        .toList(),
                new ObjectKinds(
                        controllers.stream()
                                .flatMap(controller -> controller.kinds().stream())
                                .toList(),
                        this::withDefaults));
    }

    /** The {@code Scenario} document, with their keys. */
    public ScenarioFormat format() {
        return format;
    }

    /** Kubernetes' own kinds, and theirs. */
    public ObjectKinds kinds() {
        return format.kinds();
    }

    /** See {@link ControllerInput#revisionOf}. */
    public Optional<Value> revisionOf(Document object) {
        return controllers.stream()
                .flatMap(controller -> controller.revisionOf(object).stream())
                .findFirst();
    }

    private Document withDefaults(Document object) {
        Document filled = object;
        for (ControllerInput controller : controllers) {
            filled = controller.withDefaults(filled);
        }
        return filled;
    }

    /** What a snapshot of a cluster holds for their readers, and for those of Kubernetes' own kinds. */
    public SnapshotContents snapshotContents() {
        return new SnapshotContents(controllers);
    }

    /** See {@link ControllerInput#withWebhook}. */
    public ControllerInputs withWebhook(String name, String url) {
        return new ControllerInputs(controllers.stream()
                .map(controller -> controller.withWebhook(name, url))
                .toList());
    }

    /** Gives the objects a reader for each controller, and returns those. */
    public List<ControllerObjects> register(KubernetesObjects objects) {
        List<ControllerObjects> readers = new ArrayList<>();
        controllers.forEach(controller -> readers.add(objects.register(controller::newReader)));
        return readers;
    }
}
