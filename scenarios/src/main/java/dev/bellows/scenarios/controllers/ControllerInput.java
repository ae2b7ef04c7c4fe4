package dev.bellows.scenarios.controllers;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.ControllerVariables;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Optional;

/** What one controller, such as Knative or Kueue, adds to the input: its kinds, its Scenario keys and its reader. Immutable. */
public interface ControllerInput {
    /** Its kinds, so that {@code --set} and events can name them, and a misspelt one is noticed. */
    List<ObjectKind> kinds();

    /** Its keys under a Scenario's {@code spec}. */
    List<ValueShape.Key> scenarioKeys();

    /** For one of its objects whose pods are not replaced at every change of the template: the part that counts. */
    default Optional<Value> revisionOf(Document object) {
        return Optional.empty();
    }

    /** The ConfigMaps that it reads, where they usually are. A snapshot gets them if the cluster has one of its kinds. */
    default List<Ref> configMaps() {
        return List.of();
    }

    /** The variables that it reads of its own Deployment. A snapshot and {@code optimize --out} drop all others. */
    default List<ControllerVariables> variables() {
        return List.of();
    }

    /** One of its objects with the defaults that {@code --set} needs to reach into; any other object as it is. */
    default Document withDefaults(Document object) {
        return object;
    }

    /** A new reader for one load. It adds the pods that its objects make to {@code workloads}. */
    ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads);

    /**
     * This controller with an address from {@code --webhook}, if it calls webhooks.
     *
     * @throws InputException if the name or the URL is malformed, or the name has an address already
     */
    default ControllerInput withWebhook(String name, String url) {
        return this;
    }
}
