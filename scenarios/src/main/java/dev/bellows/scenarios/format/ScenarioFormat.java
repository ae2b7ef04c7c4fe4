package dev.bellows.scenarios.format;

import static dev.bellows.scenarios.format.ValueShape.Plain.AMOUNT;
import static dev.bellows.scenarios.format.ValueShape.Plain.BOOLEAN;
import static dev.bellows.scenarios.format.ValueShape.Plain.DURATION;
import static dev.bellows.scenarios.format.ValueShape.Plain.FACTOR;
import static dev.bellows.scenarios.format.ValueShape.Plain.FLAGS;
import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.Plain.TEXT;
import static dev.bellows.scenarios.format.ValueShape.Plain.TIME;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.format.platform.AutoscalingProfile;
import dev.bellows.scenarios.format.platform.Platform;
import java.util.List;

/** Every key of the {@code Scenario} document, declared once; the controllers add theirs. A test holds the manual to it. */
public final class ScenarioFormat {
    static final String API_VERSION = "bellows.dev/v1";
    static final String KIND = "Scenario";

    /** The most nodes that {@code size} may ask for; the largest real clusters have 65,000. */
    static final int MAX_NODES = 200_000;

    private static final ValueShape TEXTS = new ValueShape.MapOf(TEXT);

    private static final ValueShape PRICING = fields(
            optional("cloud", NAME, "aws, azure or gcp for a built-in catalogue, gce, rates, or a plug-in's model"),
            optional(
                    "catalog",
                    new ValueShape.OneOrList(NAME),
                    "Catalogue files, relative to this one, or aws, azure or gcp; a later one wins, price by price"),
            optional(
                    "discount",
                    ValueShape.Plain.SHARE,
                    "The share taken off every price that the Scenario does not state"),
            optional(
                    "commitments",
                    new ValueShape.ListOf(fields(
                            required("hourly", AMOUNT, "What is paid each hour, used or not"),
                            required(
                                    "discount",
                                    ValueShape.Plain.SHARE,
                                    "The share that it takes off on-demand list prices"))),
                    "Savings plans: each covers hourly / (1 - discount) of on-demand list price, and never spot"),
            optional("region", NAME, "The region whose prices hold"),
            optional("zoneIds", TEXTS, "The ID of each AWS zone, by its name, for a catalogue that has IDs"),
            optional("options", TEXTS, "Further settings for the pricing model"),
            optional(
                    "podRates",
                    fields(
                            required("cpu", AMOUNT, "Per core-hour"),
                            required("memory", AMOUNT, "Per GiB-hour"),
                            optional("gpu", AMOUNT, "Per GPU-hour")),
                    "What pods' requests are worth"));

    private static final ValueShape PRICE_EXPANDER = fields(
            optional("notExistPenalty", FACTOR, "Multiplies the score of a group that does not exist yet"),
            optional("gpuUnfitness", FACTOR, "The suppressed unfitness of every GPU group"));

    private static final ValueShape.Fields SPEC = fields(
            optional(
                    "include",
                    new ValueShape.OneOrList(NAME),
                    "Files and folders to read first, relative to this file"),
            optional(
                    "seed",
                    new ValueShape.Whole(Long.MIN_VALUE, Long.MAX_VALUE),
                    "Settles whatever the real autoscaler leaves to chance"),
            optional("afresh", BOOLEAN, "True to start without the input's nodes, with their pods pending"),
            optional(
                    "keepNodes",
                    new ValueShape.ListOf(NAME),
                    "With afresh, the input's nodes that stay, in no group and with their pods"),
            optional("startTime", TIME, "The moment that counts as now"),
            optional(
                    "platform",
                    new ValueShape.Choice(Platform.ids()),
                    "What made the cluster, and so gives it its defaults"),
            optional(
                    "autoscalerVersion",
                    NAME,
                    "The version of the upstream autoscaler that the cluster runs, whose defaults then hold"),
            optional("autoscalingProfile", new ValueShape.Choice(AutoscalingProfile.ids()), "GKE's profile"),
            optional("nodePoolLabel", NAME, "The node label whose value names the pool, where groups are inferred"),
            optional("prefixDelegation", BOOLEAN, "What holds for the Linux groups that do not state it"),
            optional("autoscaler", FLAGS, "The Cluster Autoscaler's flags"),
            optional("priceExpander", PRICE_EXPANDER, "The price expander's two constants"),
            optional("expanderOptions", new ValueShape.MapOf(TEXTS), "For each expander by name, its options"),
            optional("pricing", PRICING, "Where prices come from"),
            optional(
                    "nodeGroups",
                    new ValueShape.ListOf(NodeGroupFormat.NODE_GROUP),
                    "What the autoscaler can add and remove"),
            optional("duration", DURATION, "How long a simulation runs"),
            optional("events", new ValueShape.ListOf(TimelineFormat.EVENT), "What happens during a simulation"),
            optional("timing", TimelineFormat.TIMING, "How long the control plane itself takes over things"),
            optional(
                    "listsUnregisteredInstances",
                    BOOLEAN,
                    "Whether the cloud lists requested instances that never become nodes"),
            optional("scheduler", TimelineFormat.SCHEDULER, "How a simulation's scheduler chooses among nodes"),
            optional(
                    "podTimes", TimelineFormat.POD_TIMES, "How long every pod of a simulation takes to start and stop"),
            optional(
                    "workloads",
                    new ValueShape.ListOf(TimelineFormat.WORKLOAD),
                    "Times and replica series of single workloads"));

    private static final ValueShape METADATA = fields(
            optional("name", TEXT, "What results call the scenario"),
            optional("namespace", TEXT, "Ignored; tools such as kustomize add it"),
            optional("labels", TEXTS, "Ignored"),
            optional("annotations", TEXTS, "Ignored"));

    private final ValueShape document;
    private final ObjectKinds kinds;

    /** The format with the controllers' keys under {@code spec}, and with their kinds. */
    public ScenarioFormat(List<ValueShape.Key> controllerKeys, ObjectKinds kinds) {
        this.kinds = kinds;
        ValueShape spec = SPEC.with(controllerKeys)
                .with(optional(
                        "traces",
                        new ValueShape.ListOf(TimelineFormat.TRACE),
                        "Recorded pods to replay in a simulation"));
        document = documentOf(KIND).with(optional("spec", spec, "The scenario"));
    }

    /** The keys that each of Bellows' own documents starts with. */
    static ValueShape.Fields documentOf(String kind) {
        return fields(
                required("apiVersion", new ValueShape.Choice(List.of(API_VERSION)), "The version of this format"),
                required("kind", new ValueShape.Choice(List.of(kind)), "Marks the document as Bellows' own"),
                optional("metadata", METADATA, "As for a Kubernetes object"));
    }

    /** For a Scenario that has no controller's key. */
    public static ScenarioFormat withoutControllers() {
        return new ScenarioFormat(List.of(), new ObjectKinds(List.of()));
    }

    /** The kinds that a Scenario and {@code --set} can name. */
    public ObjectKinds kinds() {
        return kinds;
    }

    ValueShape document() {
        return document;
    }
}
