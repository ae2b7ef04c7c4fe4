package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.engine.controlplane.PodLimits;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * How many pods a controller wants.
 *
 * @param unsuspended how many a Job wants while it runs
 * @param creates false if it keeps the pods that it has and makes no more
 * @param reported how many pods its status says that it has
 * @param location the field that gives the number
 */
record DesiredReplicas(int pods, int unsuspended, boolean creates, int reported, Progress progress, Location location) {
    private static final int MAX_PER_WORKLOAD = PodLimits.MAX_PER_WORKLOAD;

    /** How far a Job has come. */
    record Progress(int succeeded, boolean finished) {
        static final Progress NONE = new Progress(0, false);
    }

    /** {@code earlier} is the count that stays if the manifest states none. */
    static DesiredReplicas ofReplicas(Value root, Optional<DesiredReplicas> earlier) {
        Value replicas = root.at("spec", "replicas");
        int pods = replicas.isPresent()
                ? replicas.intValue(0)
                : earlier.map(DesiredReplicas::pods).orElse(1);
        return of(root, replicas, pods, pods, true, count(root.at("status", "replicas")), Progress.NONE);
    }

    /** Applying a Job's manifest again does not run it again, so one without a status keeps the earlier progress. */
    static DesiredReplicas ofJob(Value root, Progress earlier, boolean hasOwnStatus) {
        Value spec = root.get("spec");
        Value status = root.get("status");
        Progress progress = hasOwnStatus ? progress(status) : earlier;
        int pods = spec.get("parallelism").optional(value -> value.intValue(0)).orElse(1);
        Value completions = spec.get("completions");
        if (completions.isPresent()) {
            pods = Math.min(pods, Math.max(0, completions.intValue(0) - progress.succeeded));
        }
        int unsuspended = progress.finished ? 0 : pods;
        pods = spec.get("suspend").booleanOr(false) ? 0 : unsuspended;
        // Without completions, the first success tells the Job that its work is running out.
        boolean creates = completions.isPresent() || progress.succeeded == 0;
        return of(root, spec.get("parallelism"), pods, unsuspended, creates, count(status.get("active")), progress);
    }

    static DesiredReplicas ofCustom(int pods, Location location) {
        return new DesiredReplicas(checked(pods, location), pods, true, 0, Progress.NONE, location);
    }

    /** The count that an operator gives this controller. */
    DesiredReplicas scaledTo(int count, Location place) {
        return new DesiredReplicas(checked(count, place), count, creates, reported, progress, place);
    }

    /** The same, with no pods for now. */
    DesiredReplicas idle() {
        return new DesiredReplicas(0, unsuspended, creates, reported, progress, location);
    }

    /** The same for a Job that is not suspended. */
    DesiredReplicas resumed() {
        return new DesiredReplicas(unsuspended, unsuspended, creates, reported, progress, location);
    }

    static String format(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static DesiredReplicas of(
            Value root, Value field, int pods, int unsuspended, boolean creates, int reported, Progress progress) {

        boolean deleting = root.at("metadata", "deletionTimestamp").isPresent();
        Location location = field.location();
        return new DesiredReplicas(
                checked(pods, location), unsuspended, creates && !deleting, reported, progress, location);
    }

    private static int checked(int pods, Location location) {
        if (pods > MAX_PER_WORKLOAD) {
            throw new InputException(
                    location,
                    format(pods) + " pods are above the limit of " + format(MAX_PER_WORKLOAD) + " for one workload");
        }
        return pods;
    }

    private static Progress progress(Value status) {
        List<String> ends = List.of("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget");
        boolean finished = status.get("completionTime").isPresent()
                || status.get("conditions").items().stream()
                        .anyMatch(
                                condition -> ends.contains(condition.get("type").textOr(""))
                                        && condition.get("status").textOr("").equalsIgnoreCase("True"));
        return new Progress(count(status.get("succeeded")), finished);
    }

    private static int count(Value value) {
        return value.isPresent() ? value.intValue(0) : 0;
    }
}
