package dev.bellows.scenarios.controllers.karpenter;

import static dev.bellows.scenarios.document.ObjectKind.Trait.CLUSTER_SCOPED;
import static dev.bellows.scenarios.document.ObjectKind.Trait.NOT_NAMED_BY_EVENTS;
import static dev.bellows.scenarios.format.ValueShape.Plain.DURATION;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.karpenter.machines.MachineInputs;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.ControllerVariables;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Karpenter's kinds, Scenario keys and reader. */
public final class KarpenterInput implements ControllerInput {
    static final String GROUP = "karpenter.sh";
    static final String NODE_AUTOSCALER = "nodeAutoscaler";
    static final String GROUPS_ONLY = "cluster-autoscaler";
    static final String POOLS_ONLY = "karpenter";
    static final ObjectKind NODE_POOL = kind("NodePool", CLUSTER_SCOPED);
    static final ObjectKind NODE_CLAIM = kind("NodeClaim", CLUSTER_SCOPED, NOT_NAMED_BY_EVENTS);
    static final ObjectKind NODE_OVERLAY = kind("NodeOverlay", CLUSTER_SCOPED, NOT_NAMED_BY_EVENTS);

    private static final ValueShape KARPENTER = fields(
            optional(
                    "settings",
                    KarpenterSettingsReader.SETTINGS,
                    "By the names of Karpenter's flags; they win over its Deployment's"),
            optional("provisionTime", DURATION, "From a NodeClaim's launch until its node is ready; 60s if left out"),
            optional(
                    "interruptionsPerHour",
                    ValueShape.Plain.AMOUNT,
                    "How often each spot node is taken away at random in a simulation"),
            optional("interruptionNotice", DURATION, "How long before that the cloud gives notice; 2m if left out"));

    @Override
    public List<ObjectKind> kinds() {
        return Stream.concat(Stream.of(NODE_POOL, NODE_CLAIM, NODE_OVERLAY), MachineInputs.KINDS.stream())
                .toList();
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of(
                optional("karpenter", KARPENTER, "Karpenter's own configuration"),
                optional(
                        NODE_AUTOSCALER,
                        new ValueShape.Choice(List.of(GROUPS_ONLY, POOLS_ONLY)),
                        "The one that runs, where the input has both node groups and NodePools; both if left out"));
    }

    @Override
    public List<ControllerVariables> variables() {
        return List.of(KarpenterSettingsReader.VARIABLES);
    }

    @Override
    public Document withDefaults(Document object) {
        return NODE_POOL.matches(object) ? NodePoolReader.withDefaults(object) : object;
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new KarpenterObjects(fields);
    }

    private static ObjectKind kind(String name, ObjectKind.Trait... traits) {
        return new ObjectKind(name, List.of(GROUP), List.of(), name, Set.of(traits));
    }
}
