package dev.bellows.simulator.controllers.kueue;

import dev.bellows.simulator.controllers.kueue.admission.WorkloadSpec;
import dev.bellows.simulator.engine.arrivals.ArrivalProcess;
import dev.bellows.simulator.engine.arrivals.Arrivals;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Trace;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Submits the Jobs of streams and of traces when their time comes. */
final class JobSubmissions {
    private final KueueController kueue;
    private final ControlPlane plane;
    private final Timeline timeline;

    JobSubmissions(KueueController kueue, Timeline timeline) {
        this.kueue = kueue;
        this.timeline = timeline;
        plane = kueue.plane;
    }

    void start(List<KueueSpec.JobStream> streams) {
        for (KueueSpec.JobStream stream : streams) {
            Chance chance = plane.chance().of("jobs " + stream.name());
            submitDue(stream, stream.arrivals().walk(chance, Clock.seconds(timeline.duration())), 1);
        }
        for (Trace trace : timeline.traces()) {
            List<Trace.Arrival> queued = trace.arrivals().stream()
                    .filter(arrival -> arrival.queue().isPresent())
                    .sorted(Comparator.comparing(Trace.Arrival::at))
                    .toList();
            submitDue(trace.name(), queued, 0);
        }
    }

    private void submitDue(KueueSpec.JobStream stream, ArrivalProcess.Sequence walk, long first) {
        long number = first;
        while (walk.dueSecond() <= plane.now()) {
            submit(stream.name(), number++, stream.workloadSpec(), Optional.of(Duration.ofSeconds(walk.takeSeconds())));
        }
        long next = number;
        if (walk.dueSecond() != Arrivals.NEVER) {
            plane.clock().at(walk.dueSecond(), () -> submitDue(stream, walk, next));
        }
    }

    private void submitDue(String trace, List<Trace.Arrival> arrivals, int first) {
        int index = first;
        while (index < arrivals.size() && Clock.seconds(arrivals.get(index).at()) <= plane.now()) {
            Trace.Arrival arrival = arrivals.get(index++);
            PodShape pod = arrival.shape();
            String queue = arrival.queue().orElseThrow();
            // Each queue's Jobs have a name of their own, as cost is kept by name.
            Ref name = new Ref(Ref.JOB, pod.namespace(), trace + "-" + queue);
            submit(
                    name,
                    index,
                    new WorkloadSpec(queue, pod.priority(), arrival.pods(), pod.requests(), pod),
                    arrival.runTime());
        }
        int next = index;
        if (index < arrivals.size()) {
            plane.clock().at(Clock.seconds(arrivals.get(index).at()), () -> submitDue(trace, arrivals, next));
        }
    }

    private void submit(Ref name, long number, WorkloadSpec workloadSpec, Optional<Duration> runTime) {
        Lifecycle lifecycle =
                timeline.otherPods().toBuilder().runTime(runTime.orElse(null)).build();
        Optional<KueueSpec.ManagedJob> managed = Optional.of(new KueueSpec.ManagedJob(
                name, workloadSpec, Optional.empty(), Optional.empty(), Optional.empty(), false));
        plane.wake(new QueuedJobController(
                kueue,
                new Workload(name, workloadSpec.pod(), workloadSpec.count(), Map.of(), lifecycle),
                null,
                name.qualifiedName() + "-" + number,
                () -> managed));
    }
}
