package dev.bellows.scenarios.timeline;

import dev.bellows.pricing.PodRates;
import dev.bellows.scenarios.document.Overrides;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.timeline.series.ArrivalsReader;
import dev.bellows.scenarios.timeline.series.SharedClock;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Reads the keys of a Scenario that say what happens over time, but for those of the controllers. Their turn comes
 * between the events, which may bring their objects, and the traces, which may name them.
 */
public final class TimelineReader {
    private final ScenarioSpec spec;
    private final KubernetesObjects objects;
    private final Warnings warnings;
    private final Optional<Duration> duration;
    private final Duration end;
    private final SharedClock dates;
    private final PodTimes times;
    private final EventManifests manifests;
    private final List<Event> events;
    private final Cluster cluster;

    /**
     * Reads the duration, the events and the pod times.
     *
     * @param objects those that the cluster came from, by which later manifests are read
     */
    public TimelineReader(
            ScenarioSpec spec,
            Cluster start,
            KubernetesObjects objects,
            List<NodePoolEvents> autoscalers,
            Overrides overrides,
            SharedClock dates) {
        this.dates = dates;
        this.spec = spec;
        this.objects = objects;
        warnings = objects.simulationWarnings();
        duration = spec.field("duration")
                .optional(length -> length.parse(
                        text -> Timeline.builder(Durations.parse(text)).build().duration()));
        end = duration.orElse(Timeline.LONGEST);
        dates.warnOfLateFiles(end, warnings);
        times = new PodTimes(spec.field("podTimes"), warnings);
        manifests = new EventManifests(start, objects, overrides, times, warnings);
        List<Event> stated = new ArrayList<>(
                new EventReader(start, autoscalers, manifests, warnings).read(spec.field("events"), end));
        // Read after the events, as an entry may name a workload that one of them applies.
        Map<Ref, Value> series = new LinkedHashMap<>();
        for (Value entry : spec.field("workloads").items()) {
            times.add(entry, manifests.ever());
            if (entry.get("replicas").isPresent()) {
                series.put(manifests.ever().findScalable(entry.get("name")), entry.get("replicas"));
            }
        }
        series.forEach((workload, source) -> stated.addAll(SeriesReader.read(source, workload, end, dates, warnings)));
        stated.sort(Comparator.comparing(Event::at));
        events = PartEvents.resolve(stated, manifests.parts());
        cluster = start.toBuilder().workloads(times.timed(start.workloads())).build();
        events.replaceAll(event -> event instanceof Event.Apply apply ? timed(apply, times) : event);
    }

    /** The cluster, with the pod times in its workloads. */
    public Cluster cluster() {
        return cluster;
    }

    /** Whether an event applies or deletes objects, be it after the end. */
    public boolean changesObjects() {
        return spec.field("events").items().stream()
                .anyMatch(event ->
                        event.get("apply").isPresent() || event.get("delete").isPresent());
    }

    /** What the controllers read their keys against. */
    public TimelineContext context(ClassLoader plugins) {
        ArrivalsReader arrivals = new ArrivalsReader(cluster.now(), end, dates, warnings);
        return new TimelineContext(
                spec, manifests.ever(), manifests.workloads(), cluster.now(), end, dates, arrivals, plugins, warnings);
    }

    /**
     * Reads the other keys. The timeline has no controllers yet, and is absent without a {@code duration}.
     *
     * @param jobQueues those to which a trace can submit Jobs
     * @param rates the scenario's, by which a node's price is divided among its resources
     */
    public Optional<Timeline.Builder> timeline(List<Ref> jobQueues, Optional<PodRates> rates) {
        NamedEntries queues = new NamedEntries(jobQueues, "LocalQueue");
        Timeline.Builder timeline = Timeline.builder(end)
                .events(events)
                .traces(traces(spec.field("traces"), objects.namespaceOr(""), queues))
                .scoring(scoring(spec.field("scheduler", "scoring")))
                .interruptionsPerHour(interruptions(spec.field("nodeGroups")))
                .timing(TimingReader.read(spec.field("timing")))
                .listsUnregisteredInstances(
                        spec.field("listsUnregisteredInstances").booleanOr(false))
                .otherPods(times.others())
                .weights(weights(rates));
        return duration.map(stated -> timeline);
    }

    private static Event timed(Event.Apply apply, PodTimes times) {
        return new Event.Apply(
                apply.at(),
                times.timed(apply.workloads()),
                apply.keepReplicas(),
                apply.daemonSets(),
                apply.pods(),
                apply.budgets());
    }

    private List<Trace> traces(Value entries, String namespace, NamedEntries queues) {
        Map<String, Trace> traces = new LinkedHashMap<>();
        for (Value entry : entries.items()) {
            Value name = entry.get("name");
            if (traces.containsKey(name.text())) {
                throw name.error("two traces are named " + name.text());
            }
            traces.put(name.text(), new TraceReader(entry, namespace, queues, dates).read(end, warnings));
        }
        return List.copyOf(traces.values());
    }

    private static Timeline.Scoring scoring(Value scoring) {
        return scoring.textOr("").equals("most-allocated")
                ? Timeline.Scoring.MOST_ALLOCATED
                : Timeline.Scoring.LEAST_ALLOCATED;
    }

    private static Map<String, Double> interruptions(Value groups) {
        Map<String, Double> rates = new TreeMap<>();
        for (Value group : groups.items()) {
            group.get("interruptionsPerHour")
                    .optional(Value::doubleValue)
                    .filter(rate -> rate > 0)
                    .ifPresent(rate -> rates.put(group.get("name").text(), rate));
        }
        return rates;
    }

    /** Rates that leave GPUs out say nothing of their worth, so they keep their default worth in cores. */
    public static Timeline.Weights weights(Optional<PodRates> rates) {
        Timeline.Weights usual = Timeline.Weights.DEFAULT;
        return rates.filter(own -> own.cpu() > 0 && own.memory() > 0)
                .map(own -> new Timeline.Weights(
                        own.cpu(), own.memory(), own.gpu() > 0 ? own.gpu() : usual.gpu() / usual.cpu() * own.cpu()))
                .orElse(usual);
    }
}
