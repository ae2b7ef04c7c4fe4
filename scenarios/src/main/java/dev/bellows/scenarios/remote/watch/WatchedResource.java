package dev.bellows.scenarios.remote.watch;

import dev.bellows.scenarios.input.InputException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Keeps what matters of each object of one resource, like client-go's reflector. A list takes effect only when it is
 * whole, so a failure leaves the last state as it was.
 */
final class WatchedResource<T> {
    private static final int GONE = 410;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration MAX_PAUSE = Duration.ofSeconds(30);

    /** Older than this is stale even if no request has failed, as while a list crawls. */
    private static final Duration MAX_AGE = Duration.ofMinutes(2);

    /**
     * The objects at one moment.
     *
     * @param count with those that could not be read
     */
    record Contents<T>(List<T> objects, int count) {}

    /** What is kept of the objects, by namespace and name. */
    private final class Store {
        final Map<String, T> objects = new HashMap<>();
        final TreeMap<String, String> unreadable = new TreeMap<>();

        void put(JsonNode object) {
            String key = keyOf(object);
            try {
                set(key, reader.apply(object.toString()).orElse(null), null);
            } catch (InputException e) {
                set(key, null, key.replaceFirst("^/", "") + ": " + (e.field() + " " + e.problem()).strip());
            }
        }

        void set(String key, @Nullable T value, @Nullable String fault) {
            synchronized (WatchedResource.this) {
                T old = value == null ? objects.remove(key) : objects.put(key, value);
                String oldFault = fault == null ? unreadable.remove(key) : unreadable.put(key, fault);
                if (this == store && !(Objects.equals(old, value) && Objects.equals(oldFault, fault))) {
                    onChange.run();
                }
            }
        }
    }

    private final String resource;
    private final ResourceFeed feed;
    private final Function<String, Optional<T>> reader;
    private final LongSupplier nanoTime;
    private final Runnable onChange;

    private @Nullable Store store;
    private volatile OptionalLong confirmedAt = OptionalLong.empty();
    private volatile Optional<String> failure = Optional.empty();

    // Only the following thread uses these. The version is empty when a list is due.
    private String version = "";
    private Duration pause = FIRST_PAUSE;

    WatchedResource(
            String resource,
            ResourceFeed feed,
            Function<String, Optional<T>> reader,
            LongSupplier nanoTime,
            Runnable onChange) {
        this.resource = resource;
        this.feed = feed;
        this.reader = reader;
        this.nanoTime = nanoTime;
        this.onChange = onChange;
    }

    /** Follows the resource until the thread is interrupted. */
    void follow() throws InterruptedException {
        while (true) {
            Thread.sleep(step().toMillis());
        }
    }

    /** Lists if that is due, watches once, and says how long to wait before the next step. */
    Duration step() throws InterruptedException {
        try {
            if (version.isEmpty()) {
                list();
            }
            feed.watch(version, () -> failure = Optional.empty(), this::apply);
            if (!version.isEmpty()) {
                confirm();
            }
            pause = FIRST_PAUSE;
            return pause;
        } catch (RuntimeException e) {
            // A server that comes back may have been restored from a backup, whose versions mean something else.
            version = "";
            failure = Optional.of(Objects.requireNonNullElseGet(e.getMessage(), e::toString));
            Duration wait = pause;
            pause = Duration.ofSeconds(Math.min(2 * pause.toSeconds(), MAX_PAUSE.toSeconds()));
            return wait;
        }
    }

    private void list() {
        Store listed = new Store();
        version = feed.list(listed::put);
        synchronized (this) {
            store = listed;
        }
        confirm();
        onChange.run();
    }

    private void apply(JsonNode event) {
        JsonNode object = event.path("object");
        Store current = Objects.requireNonNull(store);
        switch (event.path("type").asString("")) {
            case "ADDED", "MODIFIED" -> current.put(object);
            case "DELETED" -> current.set(keyOf(object), null, null);
            case "BOOKMARK" -> {}
            default -> {
                if (object.path("code").asInt(0) != GONE) {
                    throw new IllegalStateException(
                            "the watch failed: " + object.path("message").asString("the answer is no event"));
                }
                version = "";
                return;
            }
        }
        version = object.path("metadata").path("resourceVersion").asString("");
        confirm();
    }

    private void confirm() {
        confirmedAt = OptionalLong.of(nanoTime.getAsLong());
    }

    private static String keyOf(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        return metadata.path("namespace").asString("") + "/"
                + metadata.path("name").asString("");
    }

    /** Absent before the first whole list. */
    synchronized Optional<Contents<T>> contents() {
        return Optional.ofNullable(store)
                .map(kept -> new Contents<>(
                        List.copyOf(kept.objects.values()), kept.objects.size() + kept.unreadable.size()));
    }

    synchronized WatchStatus status() {
        OptionalLong at = confirmedAt;
        Optional<Duration> age = at.isPresent()
                ? Optional.of(Duration.ofNanos(nanoTime.getAsLong() - at.getAsLong()))
                : Optional.empty();
        return new WatchStatus(
                resource,
                age,
                failure.or(
                        () -> age.filter(old -> old.compareTo(MAX_AGE) > 0).map(old -> "no newer state has arrived")),
                Optional.ofNullable(store)
                        .map(kept -> kept.unreadable.firstEntry())
                        .map(Map.Entry::getValue));
    }
}
