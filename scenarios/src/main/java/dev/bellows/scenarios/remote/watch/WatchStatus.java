package dev.bellows.scenarios.remote.watch;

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
        String resource, Optional<Duration> age, Optional<String> failure, Optional<String> unreadable) {}
