package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.scenarios.document.Value;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the newest time in the input, which is the best guess at when a dump was taken. */
public final class Timestamps {
    private static final int CANONICAL_LENGTH = "2026-01-05T00:00:00Z".length();

    private @Nullable Instant newest;
    private String newestText = "";

    Timestamps() {}

    public Optional<Instant> newest() {
        return Optional.ofNullable(newest);
    }

    /** For an object of any kind, so that what is not a time is no error here. */
    public void noteCreation(Value root) {
        Value metadata = root.get("metadata");
        if (metadata.isMapping()) {
            note(metadata.get("creationTimestamp"));
        }
    }

    public void noteConditions(Value status) {
        for (Value condition : status.get("conditions").items()) {
            note(condition.get("lastTransitionTime"));
            note(condition.get("lastHeartbeatTime"));
        }
    }

    public void note(Instant time) {
        if (newest == null || time.isAfter(newest)) {
            newest = time;
            newestText = time.truncatedTo(ChronoUnit.SECONDS).toString();
        }
    }

    private void note(Value value) {
        if (!value.isPresent() || value.isMapping() || value.isList()) {
            return;
        }
        // A dump has a million of these. In the API server's one format they sort as text, so few need parsing.
        String text = value.text();
        if (text.length() != CANONICAL_LENGTH || text.compareTo(newestText) > 0) {
            parse(text).ifPresent(this::note);
        }
    }

    private static Optional<Instant> parse(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException notATime) {
            return Optional.empty();
        }
    }
}
