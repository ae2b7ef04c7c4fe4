package dev.bellows.scenarios.format;

import static dev.bellows.scenarios.format.ValueShape.Plain.AMOUNT;
import static dev.bellows.scenarios.format.ValueShape.Plain.BOOLEAN;
import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.Plain.RESOURCES;
import static dev.bellows.scenarios.format.ValueShape.Plain.TEXT;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import dev.bellows.scenarios.document.Document;
import java.util.List;

/** Every key of the {@code InstanceTypes} document, which lists machines for an autoscaler that chooses among types. */
public final class InstanceTypesFormat {
    static final String KIND = "InstanceTypes";

    private static final ValueShape LABELS = new ValueShape.MapOf(TEXT);

    private static final ValueShape OFFERING = fields(
            required("zone", NAME, "Where it is on offer"),
            optional("capacityType", new ValueShape.Choice(List.of("on-demand", "spot")), "on-demand if left out"),
            required("hourlyPrice", AMOUNT, "Of one machine"),
            optional("available", BOOLEAN, "False if none can be launched"),
            optional("labels", LABELS, "Further labels of its nodes"));

    private static final ValueShape TYPE = fields(
            required("name", NAME, "Its nodes' instance-type label"),
            required("capacity", RESOURCES, "With 110 pods if it leaves them out"),
            optional("allocatable", RESOURCES, "A resource left out equals its capacity"),
            optional("labels", LABELS, "Of its nodes, which are linux and amd64 unless these differ"),
            required("offerings", new ValueShape.ListOf(OFFERING), "The ways to buy it"));

    public static final ValueShape DOCUMENT = ScenarioFormat.documentOf(KIND)
            .with(required(
                    "spec",
                    fields(required("types", new ValueShape.ListOf(TYPE), "Of equal prices, the first is launched")),
                    "The machines"));

    private InstanceTypesFormat() {}

    /** Whether the object is meant as one, even if its version or the case of its kind is wrong. */
    public static boolean matches(Document document) {
        return (document.kind().equalsIgnoreCase(KIND) || document.kind().equals("InstanceType"))
                && document.apiVersion().startsWith(ScenarioSpec.API_VERSION_PREFIX);
    }
}
