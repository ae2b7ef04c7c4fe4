package dev.bellows.scenarios.controllers.kueue;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.kubernetes.field.ResourceListReader;
import dev.bellows.scenarios.timeline.NamedEntries;
import dev.bellows.scenarios.timeline.TraceShapes;
import dev.bellows.scenarios.timeline.series.ArrivalsReader;
import dev.bellows.simulator.controllers.kueue.KueueSpec;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadSpec;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the {@code jobs} and {@code kueue} of a Scenario, which docs/reference/jobs.md describes, and joins them with Kueue's objects. */
final class KueueReader {
    private static final long MAX_JOBS = 10_000_000;

    private final KueueObjects objects;
    private final ResourceListReader amounts;
    private final NamedEntries localQueues;

    KueueReader(KueueObjects objects, ResourceListReader amounts) {
        this.amounts = amounts;
        this.objects = objects;
        localQueues = new NamedEntries(objects.jobQueues(), KueueObjects.LOCAL_QUEUE);
    }

    List<KueueSpec.JobStream> streams(Value streams, ArrivalsReader arrivals) {
        Set<Ref> jobs = objects.jobs(KeptEvents.ALL).stream()
                .map(job -> job.first().job())
                .collect(Collectors.toSet());
        Map<Ref, KueueSpec.JobStream> byName = new LinkedHashMap<>();
        for (Value entry : streams.items()) {
            Ref queue = localQueues.find(entry.get("queue"));
            Ref name = new Ref(Ref.JOB, queue.namespace(), entry.get("name").text());
            KueueSpec.JobStream stream = new KueueSpec.JobStream(
                    name,
                    workloadSpec(entry, queue),
                    arrivals.read(entry.get("arrivals"), entry.get("runTime"), MAX_JOBS));
            if (byName.put(name, stream) != null || jobs.contains(name)) {
                throw entry.get("name").error("another stream or Job is named " + name.qualifiedName());
            }
        }
        return List.copyOf(byName.values());
    }

    static long seconds(Value duration, long fallback) {
        return duration.optional(time -> Clock.seconds(time.parse(Durations::parse)))
                .orElse(fallback);
    }

    private WorkloadSpec workloadSpec(Value entry, Ref queue) {
        Resources requests = amounts.ofJob(entry.get("requests"));
        PodShape pod = TraceShapes.placed(entry, requests, Resources.GPUS)
                .namespace(queue.namespace())
                .build();
        return new WorkloadSpec(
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
