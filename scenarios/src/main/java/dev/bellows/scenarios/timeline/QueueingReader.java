package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.Amounts;
import dev.bellows.scenarios.kubernetes.kueue.KueueObjects;
import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.drivers.Queueing;
import dev.bellows.simulator.kueue.Claim;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the {@code jobs} and {@code kueue} of a Scenario, which docs/jobs.md describes, and joins them with Kueue's objects. */
final class QueueingReader {
    private static final long MOST_JOBS = 10_000_000;

    private final KueueObjects objects;
    private final Amounts amounts;
    private final NamedEntries localQueues;

    QueueingReader(KueueObjects objects, Amounts amounts) {
        this.amounts = amounts;
        this.objects = objects;
        localQueues = new NamedEntries(
                objects.setup().bySecond().values().stream()
                        .flatMap(setup -> setup.localQueues().stream())
                        .map(queue -> new Ref("LocalQueue", queue.namespace(), queue.name()))
                        .distinct()
                        .toList(),
                "LocalQueue");
    }

    /** Every LocalQueue that there ever is. */
    NamedEntries localQueues() {
        return localQueues;
    }

    Queueing read(Value streams, Value settings, VisitsReader visits) {
        Map<Ref, Queueing.JobStream> byName = new LinkedHashMap<>();
        for (Value entry : streams.items()) {
            Ref queue = localQueues.find(entry.get("queue"));
            Ref name = new Ref(Ref.JOB, queue.namespace(), entry.get("name").text());
            Queueing.JobStream stream = new Queueing.JobStream(
                    name, claim(entry, queue), visits.read(entry.get("arrivals"), entry.get("runTime"), MOST_JOBS));
            if (byName.put(name, stream) != null
                    || objects.jobs().stream().anyMatch(job -> job.first().job().equals(name))) {
                throw entry.get("name").error("another stream or Job is named " + name.qualifiedName());
            }
        }
        return new Queueing(
                objects.setup(),
                objects.jobs(),
                List.copyOf(byName.values()),
                settings.get("podsReadyTimeout")
                        .optional(time -> Clock.seconds(time.parse(Durations::parse)))
                        .orElse(Queueing.PODS_READY_SECONDS));
    }

    private Claim claim(Value entry, Ref queue) {
        Resources requests = amounts.ofJob(entry.get("requests"));
        PodShape pod = TraceShapes.placed(entry, requests, Resources.GPUS)
                .namespace(queue.namespace())
                .build();
        return new Claim(
                queue.name(),
                priority(entry),
                entry.get("pods").optional(Value::intValue).orElse(1),
                requests,
                pod);
    }

    private int priority(Value entry) {
        Value named = entry.get("priorityClass");
        if (!named.isPresent()) {
            return entry.get("priority").optional(Value::intValue).orElse(0);
        }
        if (entry.get("priority").isPresent()) {
            throw named.error("cannot be set together with priority");
        }
        return objects.priorityOf(named.text())
                .orElseThrow(
                        () -> named.error("there is no WorkloadPriorityClass " + named.text() + "; add its manifest"));
    }
}
