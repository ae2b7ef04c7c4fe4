package dev.bellows.scenarios.loader.operators;

import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.Plain.QUANTITY;
import static dev.bellows.scenarios.format.ValueShape.Plain.TEXT;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.operator.ShippedKinds;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import java.util.List;

/** Operators' kinds: the shipped ones, and those that a Scenario declares under {@code customKinds}. */
public final class OperatorsInput implements ControllerInput {
    private static final ValueShape PATHS = new ValueShape.OneOrList(NAME);
    private static final ValueShape AMOUNTS = new ValueShape.MapOf(QUANTITY);

    private static final List<ValueShape.Key> CONDITIONS = List.of(
            optional("when", PATHS, "It counts only if one of these holds: a path, or path=value"),
            optional("unless", PATHS, "It does not count if one of these holds"));

    private static final List<ValueShape.Key> CONTAINER = List.of(
            optional("resources", PATHS, "The path of the container's requests and limits"),
            optional("defaultRequests", AMOUNTS, "The requests of a container that states no resources"),
            optional("defaultLimits", AMOUNTS, "The limits of a container that states no resources"),
            optional("overrides", PATHS, "The path of requests and limits that hold over those of the template"),
            optional("baseRequests", AMOUNTS, "Requests that hold one by one, unless the object states another"));

    private static final ValueShape.Fields ROLE = fields(
                    optional("each", NAME, "The path of a list with a role in each entry, or of one optional part"),
                    optional("name", TEXT, "What follows the object's name in the workload's; {path} is filled in"),
                    optional("replicas", PATHS, "The path of the count; in a list, a last number is the default"),
                    optional("minReplicas", PATHS, "Paths of lower bounds for the count"),
                    optional("maxReplicas", PATHS, "The path of an upper bound for the count"),
                    optional("times", PATHS, "The path of what multiplies the count, such as shards"),
                    optional("idleWhen", PATHS, "It has no pods if one of these holds"),
                    optional("scalesItselfWhen", PATHS, "A dump shows its count by its pods if one of these holds"),
                    optional("otherwiseIn", NAME, "The kind that has its pods where this role does not count"),
                    optional("template", PATHS, "The path of a pod template"),
                    optional("podSpec", PATHS, "The path of a mapping with a pod's fields, such as nodeSelector"),
                    optional("podMetadata", PATHS, "The path of a mapping with the pods' labels and annotations"),
                    optional("podFields", new ValueShape.MapOf(PATHS), "Paths of single fields of the pod"),
                    optional("podLabels", new ValueShape.MapOf(TEXT), "The labels that the operator gives its pods"),
                    optional("container", NAME, "The name of the main container"),
                    optional(
                            "sidecars",
                            new ValueShape.ListOf(fields(required("name", NAME, "The container's name"))
                                    .with(CONTAINER)
                                    .with(CONDITIONS)),
                            "Containers that the operator adds"),
                    optional(
                            "antiAffinity",
                            fields(required("topologyKey", NAME, "The node label"))
                                    .with(CONDITIONS),
                            "Keeps pods with these podLabels apart"),
                    optional("spark", new ValueShape.Choice(List.of("driver", "executor")), "Sizes it as Spark does"))
            .with(CONTAINER)
            .with(CONDITIONS);

    static final ValueShape CUSTOM_KINDS = new ValueShape.ListOf(fields(
                    required("group", NAME, "Its API group"),
                    required("kind", NAME, "As its objects spell it"),
                    optional("roles", new ValueShape.ListOf(ROLE), "For a kind with several sorts of pods"),
                    optional(
                            "parent",
                            fields(required("kind", NAME, "Its kind"), required("name", NAME, "Its name, by a {path}")),
                            "The object that paths with $parent lead into"))
            .with(ROLE.keys()));

    @Override
    public List<ObjectKind> kinds() {
        return ShippedKinds.KINDS;
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of(optional("customKinds", CUSTOM_KINDS, "Where custom kinds keep their replicas and their pods"));
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new OperatorObjects(fields, workloads);
    }
}
