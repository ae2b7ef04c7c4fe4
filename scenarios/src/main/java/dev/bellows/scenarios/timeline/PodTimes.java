package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.workload.WorkloadOrigin;
import dev.bellows.scenarios.timeline.series.TimelineWarning;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Puts the times of {@code podTimes} and {@code workloads} into the workloads' lifecycles. */
final class PodTimes {
    private static final Duration USUAL_GRACE = Duration.ofSeconds(30);

    private final Value forAll;
    private final Warnings warnings;
    private final IdentityHashMap<Workload, WorkloadOrigin> origins = new IdentityHashMap<>();
    private final Map<Ref, Duration> annotatedRunTimes = new HashMap<>();
    private final Map<Ref, List<Value>> entries = new HashMap<>();

    PodTimes(Value forAll, Warnings warnings) {
        this.forAll = forAll;
        this.warnings = warnings;
    }

    /** Takes note of one version of a workload, for {@link #timed}. */
    void note(Workload workload, WorkloadOrigin origin) {
        origins.put(workload, origin);
        workload.lifecycle().runTime().ifPresent(time -> annotatedRunTimes.putIfAbsent(workload.ref(), time));
    }

    /** Takes an entry of {@code workloads}. Of several for one workload, the last that states a time wins. */
    void add(Value entry, ObjectNames names) {
        Ref ref = names.workloadOf(names.find(entry.get("name")));
        if (List.of(Ref.DAEMON_SET, Ref.POD, Ref.DISRUPTION_BUDGET).contains(ref.kind())) {
            throw entry.get("name").error("a " + ref.kind() + " has no times of its own; podTimes holds for all pods");
        }
        // A custom kind that makes Jobs is named after them.
        if (entry.get("runTime").isPresent() && !ref.kind().endsWith(Ref.JOB)) {
            throw entry.get("runTime").error("only the pods of a Job or a CronJob finish");
        }
        for (Ref workload : names.workloadsOf(ref)) {
            entries.computeIfAbsent(workload, unused -> new ArrayList<>()).add(0, entry);
        }
    }

    /** Of the pods that belong to no workload. */
    Lifecycle others() {
        return withTimes(Lifecycle.DEFAULT, List.of(forAll), USUAL_GRACE).build();
    }

    List<Workload> timed(List<Workload> workloads) {
        return workloads.stream().map(this::timed).toList();
    }

    private Workload timed(Workload workload) {
        WorkloadOrigin origin = Objects.requireNonNull(origins.get(workload));
        Optional<Ref> cronJob = origin.owner().filter(owner -> owner.kind().equals(Ref.CRON_JOB));
        List<Value> stated = new ArrayList<>(entries.getOrDefault(workload.ref(), List.of()));
        cronJob.ifPresent(owner -> stated.addAll(entries.getOrDefault(owner, List.of())));
        stated.add(forAll);
        Lifecycle own = workload.lifecycle();
        Optional<Duration> runTime =
                first(stated, "runTime").or(own::runTime).or(() -> cronJob.map(annotatedRunTimes::get));
        int pods = own.cron().map(Lifecycle.Cron::parallelism).orElse(workload.replicas());
        if (runTime.isEmpty() && finishes(workload.ref()) && pods > 0) {
            warnings.add(
                    TimelineWarning.JOB_WITHOUT_RUN_TIME,
                    origin.location(),
                    "has no run time, so its pods never finish; give it a runTime under the Scenario's workloads, or"
                            + " the annotation bellows.dev/run-time");
        }
        return workload.withLifecycle(withTimes(own, stated, origin.gracePeriod())
                .runTime(runTime.orElse(null))
                .build());
    }

    private static Lifecycle.Builder withTimes(Lifecycle lifecycle, List<Value> stated, Duration grace) {
        Duration termination = first(stated, "termination").orElse(Duration.ZERO);
        return lifecycle.toBuilder()
                .startup(first(stated, "startup").orElse(Duration.ZERO))
                .termination(termination.compareTo(grace) < 0 ? termination : grace);
    }

    private static Optional<Duration> first(List<Value> stated, String key) {
        return stated.stream()
                .map(entry -> entry.get(key))
                .filter(Value::isPresent)
                .findFirst()
                .map(value -> value.parse(Durations::parse));
    }

    private static boolean finishes(Ref ref) {
        return ref.kind().equals(Ref.JOB) || ref.kind().equals(Ref.CRON_JOB);
    }
}
