package dev.bellows.scenarios.format;

import static dev.bellows.scenarios.format.ValueShape.Plain.BOOLEAN;
import static dev.bellows.scenarios.format.ValueShape.Plain.DURATION;
import static dev.bellows.scenarios.format.ValueShape.Plain.FACTOR;
import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.Plain.TEXT;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import java.util.List;

/** The parts of {@link ScenarioFormat} that only a simulation reads. */
public final class TimelineFormat {
    private static final ValueShape.Key GROUP = required("nodeGroup", NAME, "The name of a node group or a NodePool");
    private static final ValueShape.Key INSTANCE_TYPES =
            optional("instanceTypes", new ValueShape.OneOrList(NAME), "Of a NodePool: only these; all if left out");
    private static final ValueShape.Key CAPACITY_TYPES =
            optional("capacityTypes", new ValueShape.OneOrList(NAME), "Of a NodePool: only spot, or only on-demand");
    private static final ValueShape.Key LASTING =
            optional("for", DURATION, "How long it lasts; to the end if left out");

    static final ValueShape EVENT = fields(
            required("at", DURATION, "From the start of the simulation"),
            optional(
                    "scale",
                    fields(
                            required(
                                    "workload",
                                    NAME,
                                    "Such as deployment/web, or deployment/shop/web with its namespace"),
                            required(
                                    "replicas",
                                    new ValueShape.Whole(0, 1_000_000),
                                    "How many pods it wants from now on")),
                    "Sets a workload's replicas, or a Job's parallelism"),
            optional(
                    "outOfCapacity",
                    fields(
                            GROUP,
                            INSTANCE_TYPES,
                            optional(
                                    "zones",
                                    new ValueShape.OneOrList(NAME),
                                    "Of a NodePool: only these; all if left out"),
                            CAPACITY_TYPES,
                            LASTING,
                            optional("silent", BOOLEAN, "True if requests are accepted and no nodes come")),
                    "The cloud has no machines for a group"),
            optional(
                    "interrupt",
                    fields(
                            GROUP,
                            optional("nodes", new ValueShape.Whole(0, Integer.MAX_VALUE), "How many; 1 if left out"),
                            optional(
                                    "notice",
                                    DURATION,
                                    "For how long they are drained first; the group's interruptionNotice if left out")),
                    "Takes nodes of a group away"),
            optional(
                    "zoneOutage",
                    fields(required("zone", NAME, "The zone's name"), LASTING),
                    "Takes away every node of a zone, which gives no new ones"),
            optional(
                    "price",
                    fields(
                            GROUP,
                            optional("zone", NAME, "One of the group's zones; all if left out"),
                            INSTANCE_TYPES,
                            CAPACITY_TYPES,
                            optional(
                                    "hourlyPrice",
                                    ValueShape.Plain.AMOUNT,
                                    "The new price of one node; it takes no discount"),
                            optional("factor", FACTOR, "In place of hourlyPrice: multiplies the price in force")),
                    "Changes what a group's nodes cost from now on"),
            optional(
                    "apply",
                    new ValueShape.OneOrList(NAME),
                    "Files and folders of manifests to apply, relative to this file"),
            optional(
                    "delete",
                    new ValueShape.OneOrList(NAME),
                    "Objects to delete, by their manifests or by such names as job/import"));

    static final ValueShape TIMING = new ValueShape.Either(
            new ValueShape.Choice(List.of("live", "instant")),
            fields(
                    optional("podsPerSecond", FACTOR, "The rate at which each workload controller makes pods"),
                    optional(
                            "podBurst",
                            new ValueShape.Whole(1, Integer.MAX_VALUE),
                            "How many it makes at once after a pause"),
                    optional("loop", DURATION, "How long a loop of the Cluster Autoscaler takes"),
                    optional(
                            "nodeArrivalSpread",
                            DURATION,
                            "The nodes that boot within so long turn ready as one wave, one after another")));

    static final ValueShape SCHEDULER = fields(optional(
            "scoring",
            new ValueShape.Choice(List.of("least-allocated", "most-allocated")),
            "Whether it spreads pods out or packs them"));

    private static final ValueShape.Key STARTUP =
            optional("startup", DURATION, "From getting a node until a pod is ready");
    private static final ValueShape.Key TERMINATION =
            optional("termination", DURATION, "From a pod's deletion until it is gone; at most its grace period");

    static final ValueShape POD_TIMES = fields(STARTUP, TERMINATION);

    static final ValueShape TIME_UNIT = new ValueShape.Choice(List.of("ns", "us", "ms", "s", "m", "h", "d"));
    private static final ValueShape.Key CSV = required("csv", NAME, "The file, relative to this one");
    static final ValueShape.Key TIME_SCALE =
            optional("timeScale", FACTOR, "Multiplies the file's times: 0.1 replays it ten times as fast");
    static final ValueShape.Key SKIP = optional("skip", DURATION, "How much of the file's own time to pass over");

    private static final ValueShape.Key VALUE_SCALE = optional("valueScale", FACTOR, "Multiplies the values");

    static final ValueShape.Fields CSV_SERIES = fields(
            CSV,
            required("time", NAME, "The column of times"),
            required("value", NAME, "The column of values"),
            optional("timeUnit", TIME_UNIT, "Of times that are plain numbers; s if left out"),
            TIME_SCALE,
            SKIP,
            VALUE_SCALE);

    static final ValueShape.Fields PROMETHEUS_SERIES = fields(
            required("prometheus", NAME, "A saved answer of /api/v1/query_range, relative to this file"),
            optional("labels", new ValueShape.MapOf(TEXT), "Picks the series that have these labels"),
            optional("sum", BOOLEAN, "True to add up several series"),
            TIME_SCALE,
            SKIP,
            VALUE_SCALE);

    private static final ValueShape SERIES = new ValueShape.Forms(false, List.of(CSV_SERIES, PROMETHEUS_SERIES));

    static final ValueShape WORKLOAD = fields(
            required("name", NAME, "Such as deployment/web"),
            STARTUP,
            TERMINATION,
            optional("runTime", DURATION, "How long each pod of a Job or a CronJob runs once it is ready"),
            optional("replicas", SERIES, "Replica counts over time, from a file; they are rounded up"));

    private static final ValueShape COLUMNS = fields(
            required("start", NAME, "When the pod is created"),
            optional("end", NAME, "When it finishes"),
            optional("duration", NAME, "How long it runs, in place of end"),
            optional("cpu", NAME, "Its request of CPU"),
            optional("memory", NAME, "Its request of memory"),
            optional("gpu", NAME, "Its number of GPUs"),
            optional("namespace", NAME, "Its namespace"),
            optional("priority", NAME, "Its priority"),
            optional("queue", NAME, "Its LocalQueue"),
            optional("pods", NAME, "How many such pods come together, as one Job"));

    private static final ValueShape UNITS = fields(
            optional("time", TIME_UNIT, "s if left out"),
            optional("cpu", new ValueShape.Choice(List.of("cores", "millicores")), "cores if left out"),
            optional(
                    "memory",
                    new ValueShape.Choice(List.of("bytes", "KiB", "MiB", "GiB", "MB", "GB")),
                    "bytes if left out"));

    /** The keys that say where generated pods may run. */
    public static final List<ValueShape.Key> PLACEMENT = List.of(
            optional("labels", new ValueShape.MapOf(TEXT), "The pods' labels"),
            optional("nodeSelector", new ValueShape.MapOf(TEXT), "The labels that their nodes must have"),
            optional("tolerates", new ValueShape.OneOrList(NAME), "The keys of the taints that they tolerate"));

    static final ValueShape TRACE = fields(
                    required("name", NAME, "What results call its pods"),
                    CSV,
                    required("columns", COLUMNS, "The names of the file's columns"),
                    optional("units", UNITS, "Of the file's plain numbers"),
                    TIME_SCALE,
                    optional("runTimeScale", FACTOR, "Multiplies the pods' run times; timeScale if left out"),
                    SKIP,
                    optional("namespace", NAME, "Of the pods whose row gives none"),
                    optional(
                            "priority",
                            new ValueShape.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE),
                            "Of the pods whose row gives none"),
                    optional("queue", NAME, "The LocalQueue of the rows that name none"),
                    optional("gpuResource", NAME, "What the gpu column requests; nvidia.com/gpu if left out"))
            .with(PLACEMENT);

    private TimelineFormat() {}
}
