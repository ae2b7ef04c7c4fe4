package dev.bellows.scenarios.controllers.podautoscalers;

import static dev.bellows.scenarios.format.ValueShape.Plain.AMOUNT;
import static dev.bellows.scenarios.format.ValueShape.Plain.BOOLEAN;
import static dev.bellows.scenarios.format.ValueShape.Plain.CPU_TIME;
import static dev.bellows.scenarios.format.ValueShape.Plain.DURATION;
import static dev.bellows.scenarios.format.ValueShape.Plain.NAME;
import static dev.bellows.scenarios.format.ValueShape.Plain.QUANTITY;
import static dev.bellows.scenarios.format.ValueShape.Plain.TEXT;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;
import static dev.bellows.scenarios.format.ValueShape.required;

import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.format.SignalFormat;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The kinds, Scenario keys and reader of the horizontal, vertical and multidimensional pod autoscalers, and of KEDA. */
public final class PodAutoscalersInput implements ControllerInput {
    static final List<ObjectKind> KINDS = List.of(
            ObjectKind.of(PodAutoscalerObjects.HPA, "autoscaling", "hpa"),
            ObjectKind.of(PodAutoscalerObjects.VPA, "autoscaling.k8s.io", "vpa"),
            ObjectKind.of(ScaledObject.KIND, "keda.sh", "so"),
            ObjectKind.of(ScaledJob.KIND, "keda.sh", "sj"),
            new ObjectKind(
                    KafkaTopics.KIND,
                    List.of("kafka.strimzi.io"),
                    List.of("kt"),
                    KafkaTopics.KIND,
                    Set.of(ObjectKind.Trait.NOT_NAMED_BY_EVENTS)),
            new ObjectKind(
                    Mpa.KIND, List.of("autoscaling.gke.io", "autoscaling.k8s.io"), List.of("mpa"), Mpa.KIND, Set.of()));

    private static final ValueShape METRIC_SOURCE = metricSource();

    private static final ValueShape.Fields CONTAINER_USAGE = fields(
            optional("cpuPerRequest", CPU_TIME, "The CPU time that a request takes, such as 20ms"),
            optional("baseCpu", QUANTITY, "The CPU in use without any request"),
            optional("baseMemory", QUANTITY, "The memory in use without any request"),
            optional("memoryPerRequest", QUANTITY, "More memory for each request a second that reaches the pod"));

    private static final ValueShape QUEUE = fields(
            optional("timePerMessage", DURATION, "How long a pod works on one message; cpuPerRequest if left out"),
            optional(
                    "concurrency",
                    new ValueShape.Whole(1, 1_000_000),
                    "How many messages a pod works on at once; 1 if left out"),
            optional("backlog", new ValueShape.Whole(0, Integer.MAX_VALUE), "The messages that wait at the start"));

    private static final ValueShape DEMAND = CONTAINER_USAGE.with(
            required("workload", NAME, "Such as deployment/web, or deployment/shop/web with its namespace"),
            optional("rate", SignalFormat.SIGNAL, "Requests a second, which the ready pods share"),
            optional("queue", QUEUE, "Makes the requests into messages that wait until a pod works them off"),
            optional(
                    "containers",
                    new ValueShape.MapOf(CONTAINER_USAGE),
                    "What containers other than the first use, by name"),
            optional(
                    "metrics",
                    new ValueShape.MapOf(METRIC_SOURCE),
                    "The values of Pods, Object and External metrics, by name"));

    private static final ValueShape POD_AUTOSCALERS = fields(
            optional("hpa", new ValueShape.MapOf(TEXT), "The controller manager's flags for HorizontalPodAutoscalers"),
            optional("vpa", new ValueShape.MapOf(TEXT), "The flags of the VPA's recommender and updater"),
            optional("metricsWindow", DURATION, "The time between two samples of a pod's use; 15s if left out"));

    @Override
    public List<ObjectKind> kinds() {
        return KINDS;
    }

    @Override
    public List<ValueShape.Key> scenarioKeys() {
        return List.of(
                optional("demand", new ValueShape.ListOf(DEMAND), "The load on workloads during a simulation"),
                optional("podAutoscalers", POD_AUTOSCALERS, "Settings of the pod autoscalers' controllers"));
    }

    @Override
    public ControllerObjects newReader(FieldReaders fields, WorkloadObjects workloads) {
        return new PodAutoscalerObjects(fields, workloads);
    }

    private static ValueShape metricSource() {
        String meaning = "Adds so much for each request a second";
        ValueShape.Key perPod = optional("perPod", BOOLEAN, "True if each pod reports the whole value, not its share");
        String queued = "Adds so much for each message in the queue";
        ValueShape.Key perMessage = optional("perMessage", AMOUNT, queued);
        return new ValueShape.OneOrList(new ValueShape.Forms(
                true,
                Stream.concat(
                                SignalFormat.FORMS.stream()
                                        .map(form ->
                                                form.with(optional("perRequest", AMOUNT, meaning), perMessage, perPod)),
                                Stream.of(
                                        fields(required("perRequest", AMOUNT, meaning), perPod),
                                        fields(required("perMessage", AMOUNT, queued), perPod)))
                        .toList()));
    }
}
