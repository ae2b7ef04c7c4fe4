package dev.bellows.scenarios.loader.replay;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedPod;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.ReplicaChanges;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.engine.controlplane.PodLimits;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a history's workloads and pods into the pods at the start, events and traces. The other inputs show what each
 * workload is like; the history says how many of its pods there were, and what they requested.
 */
final class RecordedDemand {
    private static final String KNATIVE_SUFFIX = "-deployment";

    /** Every other rollout adds this label, so that each has a new template, and there are only two of them. */
    private static final String ROLLED_LABEL = "bellows.dev/rolled";

    /** The input's workloads and pods' owners that the history stands in for, or that did not run in its span. */
    final Set<Ref> replaced = new HashSet<>();

    final List<Ref> unknown = new ArrayList<>();
    final List<Ref> withoutRequests = new ArrayList<>();
    final List<Ref> unrecorded = new ArrayList<>();

    private final ClusterHistory history;
    private final ObjectEdits edits;
    private final Cluster input;
    private final Timeline stated;
    private final Map<Ref, Workload> templates = new LinkedHashMap<>();
    private final List<Workload> workloads = new ArrayList<>();
    private final List<Pod> pods = new ArrayList<>();
    private final Map<String, List<Trace.Arrival>> arrivals = new TreeMap<>();

    /** Millions of events fall on a few thousand moments, so only those are sorted. */
    private final Map<Duration, List<Event>> eventsByMoment = new HashMap<>();

    private final Map<Long, Duration> moments = new HashMap<>();

    RecordedDemand(
            ClusterHistory history,
            ObjectEdits edits,
            Cluster input,
            Timeline stated,
            ReplacedControllers controllers) {
        this.history = history;
        this.edits = edits;
        this.input = input;
        this.stated = stated;
        collectTemplates();
        history.workloads().stream()
                .filter(recorded -> !edits.isRemoved(recorded.ref()))
                .forEach(recorded -> add(recorded, controllers));
        addPods();
        addUnrecorded();
    }

    /** Whether the history shows the pods that belong to no recorded workload, if there were any. */
    boolean showsOtherPods() {
        return !history.pods().isEmpty() || history.missing().stream().noneMatch(MissingSeries::hidesDemand);
    }

    /** The pods exist already, as they did, so that the controllers' rate limits do not hold them back. */
    Cluster cluster() {
        return RecordedPlacement.of(
                input.toBuilder().workloads(workloads).pods(pods).build(), history.placement());
    }

    Timeline.Builder timeline(List<Event> losses) {
        losses.forEach(this::addEvent);
        stated.events().forEach(event -> unlessReplaced(event).ifPresent(this::addEvent));
        List<Event> all = new ArrayList<>();
        new TreeMap<>(eventsByMoment).values().forEach(all::addAll);
        List<Trace> traces = new ArrayList<>(stated.traces());
        traces.removeIf(trace -> arrivals.containsKey(trace.name()));
        arrivals.forEach((name, list) -> traces.add(new Trace(name, list)));
        return stated.toBuilder().events(all).traces(traces);
    }

    private void collectTemplates() {
        input.workloads().forEach(workload -> templates.put(workload.ref(), workload));
        for (Event event : stated.events()) {
            if (event instanceof Event.Apply apply) {
                apply.workloads().forEach(workload -> templates.putIfAbsent(workload.ref(), workload));
            }
        }
        input.pods().forEach(pod -> templates.computeIfAbsent(ownerOf(pod), owner -> plain(owner, pod.shape())));
        for (Trace trace : stated.traces()) {
            trace.arrivals()
                    .forEach(arrival -> templates.computeIfAbsent(
                            new Ref(Ref.JOB, arrival.shape().namespace(), trace.name()),
                            job -> plain(job, arrival.shape())));
        }
    }

    private Workload plain(Ref ref, PodShape shape) {
        return new Workload(ref, shape, 0, Map.of(), stated.otherPods());
    }

    static Ref ownerOf(Pod pod) {
        return pod.workload().orElseGet(() -> new Ref(Ref.POD, pod.shape().namespace(), pod.name()));
    }

    /** The input's workload of that name, or the one that makes such objects and names them after itself. */
    private Optional<Workload> templateOf(Ref ref) {
        String name = ref.name();
        String stem = name.substring(0, Math.max(0, name.lastIndexOf('-')));
        List<String> makers = switch (ref.kind()) {
            case Ref.JOB -> List.of(Ref.CRON_JOB, ScaledJob.KIND);
            case Ref.REPLICA_SET -> List.of("Rollout");
            case Ref.DEPLOYMENT -> name.endsWith(KNATIVE_SUFFIX) ? List.of(KnativeService.REVISION_KIND) : List.of();
            default -> List.of();
        };
        Optional<Workload> found = Stream.concat(
                        Stream.of(ref), makers.stream().map(kind -> new Ref(kind, ref.namespace(), stem)))
                .filter(templates::containsKey)
                .findFirst()
                .map(templates::get);
        replaced.add(ref);
        found.ifPresent(template -> replaced.add(template.ref()));
        return found;
    }

    private void add(RecordedWorkload recorded, ReplacedControllers controllers) {
        Ref ref = recorded.ref();
        Optional<Workload> known = templateOf(ref);
        ReplicaChanges changes = recorded.replicas();
        if (known.isEmpty() && IntStream.range(0, changes.size()).anyMatch(index -> changes.count(index) > 0)) {
            (recorded.requests().isEmpty() ? withoutRequests : unknown).add(ref);
        }
        Workload template = known.orElseGet(() -> plain(ref, bare(ref)));
        boolean fixed = edits.changesReplicas(ref) && !controllers.scales(ref);
        IntUnaryOperator replicas = fixed ? count -> template.replicas() : controllers.changedBounds(ref);
        Workload current = sized(
                ref,
                template,
                recorded.requests().stream()
                        .findFirst()
                        .map(RequestChange::requests)
                        .orElse(Resources.NONE));
        start(current.withReplicas(replicas.applyAsInt(changes.at(0))));
        long end = stated.duration().toSeconds();
        for (RequestChange change : recorded.requests()) {
            Workload next = sized(ref, template, change.requests());
            // Other kinds do not surge, or have their surge in their recorded replicas.
            if (change.at() > 0
                    && ref.kind().equals(Ref.DEPLOYMENT)
                    && next.shape().equals(current.shape())) {
                next = next.withShape(rolled(next.shape()));
            }
            if (change.at() < end && !next.shape().equals(current.shape())) {
                addEvent(new Event.Apply(
                        moment(change.at()), List.of(next), List.of(ref), List.of(), List.of(), List.of()));
                current = next;
            }
        }
        for (int index = 0; !fixed && index < changes.size() && changes.second(index) < end; index++) {
            if (changes.second(index) > 0) {
                addEvent(
                        new Event.Scale(moment(changes.second(index)), ref, replicas.applyAsInt(changes.count(index))));
            }
        }
    }

    private static PodShape rolled(PodShape shape) {
        Map<String, String> labels = new TreeMap<>(shape.labels());
        labels.put(ROLLED_LABEL, "true");
        return shape.toBuilder().labels(labels).build();
    }

    private void addEvent(Event event) {
        eventsByMoment.computeIfAbsent(event.at(), unseen -> new ArrayList<>()).add(event);
    }

    private Duration moment(long second) {
        return moments.computeIfAbsent(second, Duration::ofSeconds);
    }

    private static PodShape bare(Ref owner) {
        return PodShape.builder(Resources.NONE).namespace(owner.namespace()).build();
    }

    private Workload sized(Ref ref, Workload template, Resources requests) {
        Map<Integer, PodShape> ordinals = new TreeMap<>(template.ordinalShapes());
        ordinals.replaceAll((ordinal, shape) -> sized(template.ref(), shape, requests));
        return new Workload(ref, sized(template.ref(), template.shape(), requests), 0, ordinals, template.lifecycle());
    }

    /** What the user has changed holds throughout, and the record decides the rest. */
    private PodShape sized(Ref template, PodShape shape, Resources recorded) {
        Map<String, Long> followed = new HashMap<>(recorded.asMap());
        followed.keySet().removeIf(resource -> edits.changesRequest(template, resource));
        Resources requests = shape.requests()
                .overriddenBy(Resources.of(followed))
                .max(shape.containers().least());
        return requests.equals(shape.requests())
                ? shape
                : shape.toBuilder().requests(requests).build();
    }

    private void start(Workload workload) {
        if ((long) pods.size() + workload.replicas() > PodLimits.MAX_IN_ALL) {
            throw new InputException(
                    Location.NOWHERE,
                    String.format(
                            Locale.ROOT,
                            "with the replicas of %s, the history starts above the limit of %,d pods in all",
                            workload.ref(),
                            PodLimits.MAX_IN_ALL));
        }
        workloads.add(workload);
        for (int index = 0; index < workload.replicas(); index++) {
            int ordinal = workload.lifecycle().firstOrdinal() + index;
            pods.add(Pod.builder(
                            workload.ref().name() + "-" + ordinal,
                            workload.ordinalShapes().getOrDefault(ordinal, workload.shape()))
                    .controller(workload.ref())
                    .build());
        }
    }

    private void addPods() {
        Map<Ref, Map<Resources, PodShape>> shapes = new HashMap<>();
        for (RecordedPod pod : history.pods()) {
            Ref owner = pod.owner();
            if (edits.isRemoved(owner) || pod.from() >= stated.duration().toSeconds()) {
                continue;
            }
            PodShape shape = shapes.computeIfAbsent(owner, unseen -> new HashMap<>())
                    .computeIfAbsent(pod.requests(), requests -> shapeOf(owner, requests));
            if (pod.from() == 0
                    && pod.to() == history.seconds()
                    && history.placement().containsKey(owner)) {
                addStanding(owner, shape);
                continue;
            }
            Optional<Duration> runTime = pod.to() < history.seconds()
                    ? Optional.of(moment(Math.max(1, pod.to() - pod.from())))
                    : Optional.empty();
            arrivals.computeIfAbsent(owner.name(), unseen -> new ArrayList<>())
                    .add(new Trace.Arrival(moment(pod.from()), shape, runTime));
        }
    }

    /** A pod that outlasts the span, such as an operator's database, is there from the start, and so can be on its node. */
    private void addStanding(Ref owner, PodShape shape) {
        pods.add(
                owner.kind().equals(Ref.POD)
                        ? Pod.builder(owner.name(), shape).build()
                        : Pod.builder(owner.name() + "-" + pods.size(), shape)
                                .controller(owner)
                                .build());
    }

    private PodShape shapeOf(Ref owner, Resources requests) {
        Workload template = templateOf(owner).orElseGet(() -> plain(owner, bare(owner)));
        PodShape shape = sized(template.ref(), template.shape(), requests);
        // A trace's pods have a Job, and the Cluster Autoscaler does not evict a pod that has no controller.
        return owner.kind().equals(Ref.POD) && shape.safeToEvict() == PodShape.SafeToEvict.UNSTATED
                ? shape.toBuilder().safeToEvict(PodShape.SafeToEvict.NO).build()
                : shape;
    }

    private void addUnrecorded() {
        boolean showsOtherPods = showsOtherPods();
        boolean showsGameServers =
                history.pods().stream().anyMatch(pod -> pod.owner().kind().equals("GameServer"));
        Set<Ref> listed = new HashSet<>();
        for (Workload workload : input.workloads()) {
            Ref ref = workload.ref();
            listed.add(ref);
            boolean runsOnce = List.of(Ref.JOB, Ref.CRON_JOB, ScaledJob.KIND).contains(ref.kind());
            if (edits.isCreatedSince(ref, history.end())
                    || (runsOnce && showsOtherPods && edits.isDumped(ref))
                    || (showsGameServers && ref.kind().equals("Fleet"))) {
                replaced.add(ref);
            } else if (!replaced.contains(ref)) {
                workloads.add(workload);
                if (workload.replicas() > 0) {
                    unrecorded.add(ref);
                }
            }
        }
        for (Pod pod : input.pods()) {
            Ref owner = ownerOf(pod);
            boolean wouldBeRecorded =
                    !listed.contains(owner) && showsOtherPods && pod.created().isPresent();
            if (!replaced.contains(owner) && !wouldBeRecorded) {
                pods.add(pod.toBuilder().created(null).started(null).build());
            }
        }
    }

    /** A Scenario's event, less what it does to the workloads that follow the record. */
    private Optional<Event> unlessReplaced(Event event) {
        if (event instanceof Event.Apply apply) {
            return Optional.of(new Event.Apply(
                    apply.at(),
                    apply.workloads().stream()
                            .filter(workload -> !replaced.contains(workload.ref()))
                            .toList(),
                    apply.keepReplicas(),
                    apply.daemonSets(),
                    apply.pods().stream()
                            .filter(pod -> !replaced.contains(ownerOf(pod)))
                            .toList(),
                    apply.budgets()));
        }
        if (event instanceof Event.Delete delete) {
            return Optional.of(new Event.Delete(
                    delete.at(),
                    delete.objects().stream()
                            .filter(ref -> !replaced.contains(ref))
                            .toList()));
        }
        return event instanceof Event.Scale scale && replaced.contains(scale.workload())
                ? Optional.empty()
                : Optional.of(event);
    }
}
