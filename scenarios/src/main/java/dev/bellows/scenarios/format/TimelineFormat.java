package dev.bellows.scenarios.format;

import static dev.bellows.scenarios.format.Shape.Plain.BOOLEAN;
import static dev.bellows.scenarios.format.Shape.Plain.DURATION;
import static dev.bellows.scenarios.format.Shape.Plain.NAME;
import static dev.bellows.scenarios.format.Shape.fields;
import static dev.bellows.scenarios.format.Shape.optional;
import static dev.bellows.scenarios.format.Shape.required;

import java.util.List;

/** The parts of {@link ScenarioFormat} that only a simulation reads. */
final class TimelineFormat {
    private static final Shape.Key GROUP = required("nodeGroup", NAME, "The group's name");
    private static final Shape.Key LASTING = optional("for", DURATION, "How long it lasts; to the end if left out");

    static final Shape EVENT = fields(
            required("at", DURATION, "From the start of the simulation"),
            optional(
                    "scale",
                    fields(
                            required(
                                    "workload",
                                    NAME,
                                    "Such as deployment/web, or deployment/shop/web with its namespace"),
                            required("replicas", new Shape.Whole(0, 1_000_000), "How many pods it wants from now on")),
                    "Sets a workload's replicas, or a Job's parallelism"),
            optional(
                    "outOfCapacity",
                    fields(
                            GROUP,
                            LASTING,
                            optional("silent", BOOLEAN, "True if requests are accepted and no nodes come")),
                    "The cloud has no machines for a group"),
            optional(
                    "interrupt",
                    fields(GROUP, optional("nodes", new Shape.Whole(0, Integer.MAX_VALUE), "How many; 1 if left out")),
                    "Takes nodes of a group away at once"),
            optional(
                    "zoneOutage",
                    fields(required("zone", NAME, "The zone's name"), LASTING),
                    "Takes away every node of a zone, which gives no new ones"));

    static final Shape SCHEDULER = fields(optional(
            "scoring",
            new Shape.Choice(List.of("least-allocated", "most-allocated")),
            "Whether it spreads pods out or packs them"));

    private TimelineFormat() {}
}
