package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.CpuTimes;
import dev.bellows.scenarios.timeline.ObjectNames;
import dev.bellows.scenarios.timeline.series.SignalReader;
import dev.bellows.scenarios.timeline.series.TimelineWarning;
import dev.bellows.simulator.engine.demand.QueueDemand;
import dev.bellows.simulator.engine.demand.SumSignal;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads the {@code demand} of a Scenario, which docs/reference/demand.md describes. */
final class DemandReader {
    private static final List<String> KINDS = List.of(
            Ref.DEPLOYMENT,
            Ref.ROLLOUT,
            Ref.REPLICA_SET,
            Ref.REPLICATION_CONTROLLER,
            Ref.STATEFUL_SET,
            QueueDemand.SCALED_JOB);
    private static final List<String> USES = List.of("cpuPerRequest", "baseCpu", "baseMemory", "memoryPerRequest");

    private static final double MAX_CPU_SECONDS = 3600;
    private static final long MAX_CPU_MILLIS = 10_000_000;
    private static final long MAX_BYTES = 1L << 46;
    private static final double MAX_PER_REQUEST = 1e9;
    private static final double MIN_MESSAGE_SECONDS = 1e-6;
    private static final Duration MAX_MESSAGE_TIME = Duration.ofDays(30);

    private final SignalReader signals;
    private final Warnings warnings;

    private DemandReader(SignalReader signals, Warnings warnings) {
        this.signals = signals;
        this.warnings = warnings;
    }

    /**
     * The entries in their order.
     *
     * @param containersOf the names of a workload's containers, its first one first
     */
    static List<WorkloadDemand> read(
            Value entries,
            ObjectNames names,
            Function<Ref, List<String>> containersOf,
            SignalReader signals,
            Warnings warnings) {
        DemandReader reader = new DemandReader(signals, warnings);
        Map<Ref, WorkloadDemand> demands = new LinkedHashMap<>();
        Set<Ref> seen = new HashSet<>();
        for (Value entry : entries.items()) {
            Value name = entry.get("workload");
            Ref named = names.find(name);
            Ref workload = names.isOperated(named) ? names.findScalable(name) : names.workloadOf(named);
            if (!KINDS.contains(workload.kind()) && !names.isOperated(named)) {
                throw name.error(
                        "a " + workload.kind()
                                + " takes no demand; name a Deployment, Rollout, ReplicaSet, ReplicationController or StatefulSet");
            }
            if (!seen.add(named)) {
                throw name.error(named + " has an entry already; to add up rates, list them under one rate");
            }
            demands.merge(workload, reader.demand(entry, workload, containersOf.apply(workload)), DemandReader::joined);
        }
        return List.copyOf(demands.values());
    }

    /** The ReplicaSets of a Rollout may each have an entry. Their rates add up; for the rest, the first one holds. */
    private static WorkloadDemand joined(WorkloadDemand first, WorkloadDemand second) {
        Map<String, WorkloadDemand.MetricSource> metrics = new TreeMap<>(second.metrics());
        metrics.putAll(first.metrics());
        return new WorkloadDemand(
                first.workload(),
                new SumSignal(List.of(first.rate(), second.rate())),
                first.containers().isEmpty() ? second.containers() : first.containers(),
                metrics,
                first.queue().or(second::queue));
    }

    private WorkloadDemand demand(Value entry, Ref workload, List<String> containers) {
        Optional<QueueDemand> queue = entry.get("queue").optional(found -> queue(found, entry));
        Map<String, WorkloadDemand.MetricSource> metricSources = new TreeMap<>();
        for (Value metric : entry.get("metrics").entries()) {
            metricSources.put(
                    metric.key(), metricSource(metric.required(), workload + " " + metric.key(), queue.isPresent()));
        }
        return new WorkloadDemand(
                workload,
                signals.rate(entry.get("rate"), workload.toString()),
                usages(entry, workload, containers),
                metricSources,
                queue);
    }

    private static QueueDemand queue(Value queue, Value entry) {
        Value time = queue.get("timePerMessage");
        Value cpu = entry.get("cpuPerRequest");
        double seconds = time.isPresent()
                ? time.parse(text -> {
                    Duration parsed = Durations.parse(text);
                    return (double) parsed.toSeconds() + parsed.toNanosPart() / 1e9;
                })
                : cpu.optional(value -> value.parseNumber(CpuTimes::seconds)).orElse(0.0);
        if (seconds < MIN_MESSAGE_SECONDS || seconds > (double) MAX_MESSAGE_TIME.toSeconds()) {
            throw time.isPresent()
                    ? time.expected("from 1us to " + MAX_MESSAGE_TIME.toDays() + "d")
                    : time.error("is required; say how long a pod works on one message, such as 2s");
        }

        return new QueueDemand(
                Duration.ofNanos(Math.round(seconds * 1e9)),
                queue.get("concurrency").optional(Value::intValue).orElse(1),
                queue.get("backlog").optional(Value::intValue).orElse(0));
    }

    private WorkloadDemand.MetricSource metricSource(Value metric, String name, boolean queued) {
        double perMessage = 0;
        double perRequest = 0;
        Optional<Boolean> perPod = Optional.empty();
        for (Value part : metric.itemsOrSelf()) {
            if (!part.isMapping()) {
                continue;
            }
            perRequest += part.get("perRequest").optional(Value::doubleValue).orElse(0.0);
            if (perRequest > MAX_PER_REQUEST) {
                throw part.get("perRequest").error("is more than the limit of " + (long) MAX_PER_REQUEST);
            }
            if (part.get("perMessage").isPresent() && !queued) {
                throw part.get("perMessage")
                        .error("needs a queue; add one to this demand, such as queue: {timePerMessage: 2s}");
            }
            perMessage += part.get("perMessage").optional(Value::doubleValue).orElse(0.0);
            Optional<Boolean> own = part.get("perPod").optional(Value::booleanValue);
            if (own.isPresent() && perPod.isPresent() && !own.equals(perPod)) {
                throw part.get("perPod").error("holds for the whole metric, and an earlier part says otherwise");
            }
            perPod = own.isPresent() ? own : perPod;
        }
        return new WorkloadDemand.MetricSource(
                signals.level(metric, name), perRequest, perMessage, perPod.orElse(false));
    }

    private List<WorkloadDemand.ContainerUsage> usages(Value entry, Ref workload, List<String> containers) {
        List<WorkloadDemand.ContainerUsage> usages = new ArrayList<>();
        boolean ofFirst = USES.stream().anyMatch(key -> entry.get(key).isPresent());
        if (ofFirst) {
            usages.add(containerUsage(Optional.empty(), entry));
        }
        for (Value container : entry.get("containers").entries()) {
            int index = containers.indexOf(container.key());
            if (index < 0) {
                throw container.error(workload + " has no container " + container.key()
                        + Suggestions.hint(container.key(), containers));
            }
            if (index == 0 && ofFirst) {
                throw container.error(
                        "is the first container, which the keys beside containers describe; state its use in one place");
            }
            usages.add(containerUsage(Optional.of(container.key()), container));
        }
        return usages;
    }

    private WorkloadDemand.ContainerUsage containerUsage(Optional<String> container, Value use) {
        return new WorkloadDemand.ContainerUsage(
                container,
                use.get("baseCpu").optional(DemandReader::millis).orElse(0L),
                use.get("cpuPerRequest").optional(this::cpuSeconds).orElse(0.0),
                (long) Math.ceil(use.get("baseMemory").optional(this::bytes).orElse(0.0)),
                use.get("memoryPerRequest").optional(this::bytes).orElse(0.0));
    }

    private static long millis(Value cpu) {
        long millis = cpu.parseNumber(text -> Quantities.parse(Resources.CPU, text));
        if (millis > MAX_CPU_MILLIS) {
            throw cpu.error("is more than the limit of " + MAX_CPU_MILLIS / 1000 + " cores; 100m is a tenth of one");
        }
        return millis;
    }

    private double cpuSeconds(Value time) {
        double seconds = time.parseNumber(CpuTimes::seconds);
        if (seconds > MAX_CPU_SECONDS) {
            throw time.error("is more than the limit of " + (long) MAX_CPU_SECONDS + "s");
        }
        if (seconds >= 1 && time.text().matches("[\\d.]+")) {
            warnings.add(
                    TimelineWarning.NUMBER_WITHOUT_UNIT,
                    time.location(),
                    "has no unit, so it counts as seconds; write " + time.text() + "s or " + time.text() + "ms");
        }
        return seconds;
    }

    private double bytes(Value memory) {
        double bytes = memory.parseNumber(text -> Quantities.exact(Resources.MEMORY, text))
                .doubleValue();
        if (bytes > 0 && memory.text().endsWith("m")) {
            throw memory.error("m means thousandths of a byte; write Mi or M");
        }
        if (bytes > MAX_BYTES) {
            throw memory.error("is more than the limit of " + Quantities.format(Resources.MEMORY, MAX_BYTES));
        }
        if (bytes > 0 && bytes < 1 << 16 && memory.key().equals("baseMemory") && memory.isNumber()) {
            warnings.add(
                    TimelineWarning.NUMBER_WITHOUT_UNIT,
                    memory.location(),
                    "has no unit, so it counts as bytes; did you mean " + memory.text() + "Mi?");
        }
        return bytes;
    }
}
