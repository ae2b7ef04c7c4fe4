package dev.bellows.scenarios.remote.watch;

import dev.bellows.simulator.Diagnostic;
import java.time.Duration;
import java.util.Optional;

/**
 * How the following of one resource stands.
 *
 * @param resource as a ClusterRole names it, such as {@code pods}
 * @param age since the API server last confirmed what is kept; absent before the first whole list
 * @param failure why it is not being followed now
 * @param unreadable why one of its objects is left out, if any is
 */
public record WatchStatus(
        String resource, Optional<Duration> age, Optional<String> failure, Optional<String> unreadable) {
    /** Why a decision at this moment may be wrong. */
    public Optional<Diagnostic> doubt() {
        String subject = "the cluster's " + resource;
        if (age.isEmpty()) {
            return Optional.of(WatchWarning.CLUSTER_STATE_MISSING.of(
                    subject + " are not known: " + failure.orElse("they are still being listed")));
        }
        return failure.map(why -> WatchWarning.CLUSTER_STATE_STALE.of(
                        subject + " are as they were " + age.get().toSeconds() + "s ago: " + why))
                .or(() -> unreadable.map(why ->
                        WatchWarning.CLUSTER_OBJECT_UNREADABLE.of("one of " + subject + " is left out: " + why)));
    }
}
