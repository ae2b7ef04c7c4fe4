package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.AutoscalerStatusForm;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the ConfigMap in which the autoscaler lists every group that it manages, empty ones too, with its limits, its
 * target size and the state of its scale-up. From version 1.30 the text is YAML; before that it is laid out for people.
 * The ConfigMap is known by its usual name or, since a flag can change that, by the annotation that the autoscaler puts
 * on it.
 */
final class StatusReader {
    private static final String NAME = "cluster-autoscaler-status";
    private static final String ANNOTATION = "cluster-autoscaler.kubernetes.io/last-updated";
    private static final Pattern GROUP = Pattern.compile("(?m)^\\h*Name:\\h*(?=\\S)");
    private static final Pattern SIZES =
            Pattern.compile("cloudProviderTarget=(\\d{1,9}) \\(minSize=(\\d{1,9}), maxSize=(\\d{1,9})\\)");
    private static final Pattern LOST = Pattern.compile("longUnregistered=(\\d{1,9})");
    private static final Pattern SCALE_UP =
            Pattern.compile("ScaleUp:\\h*(\\w+).*(?:\\s*LastProbeTime:.*)?(?:\\s*LastTransitionTime:(.*))?");
    /** RFC 3339, or as Go prints a time: {@code 2026-03-02 10:00:00.5 +0000 UTC}. A time that is unset is in the year 1. */
    private static final Pattern TIME = Pattern.compile(
            "([1-9]\\d{3}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d:\\d\\d)(?:\\.\\d+)? ?(?:Z|([+-]\\d\\d):?(\\d\\d))");

    private StatusReader() {}

    static boolean recognises(Document configMap) {
        return configMap.name().equals(NAME)
                || configMap.root().find("metadata", "annotations", ANNOTATION).isPresent();
    }

    /** When the status was written. It holds no later time, but for what a cloud's error message may quote. */
    static Optional<Instant> writtenAt(Value configMap) {
        Stream<String> lines = Peek.text(configMap, "data", "status")
                .lines()
                .filter(line -> line.matches("(?i)\\h*(time:|Cluster-autoscaler status at|last\\w+Time:).*"));
        return Stream.concat(Stream.of(Peek.text(configMap, "metadata", "annotations", ANNOTATION)), lines)
                .flatMap(line -> time(line).stream())
                .max(Comparator.naturalOrder());
    }

    /** The status is only a report, so one that cannot be read stops nothing. */
    static List<FoundGroup> read(Value configMap, Warnings warnings) {
        Value status = configMap.at("data", "status");
        Location location = status.location();
        try {
            String text = status.textOr("");
            List<FoundGroup> groups =
                    AutoscalerStatusForm.isFreeText(text) ? freeText(text, location) : yaml(text, location);
            if (groups.isEmpty()) {
                warnings.add(
                        InferenceWarning.STATUS_UNUSABLE,
                        location,
                        "the autoscaler's status lists no node groups; if it was starting, save it again");
            }
            return groups;
        } catch (InputException e) {
            warnings.add(
                    InferenceWarning.STATUS_UNUSABLE,
                    location,
                    "the autoscaler's status is passed over, as it cannot be read: " + e.problem());
            return List.of();
        }
    }

    private static List<FoundGroup> yaml(String text, Location location) {
        List<FoundGroup> groups = new ArrayList<>();
        for (Value entry : Source.text("status", text).value().get("nodeGroups").items()) {
            FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.STATUS, location);
            Value health = entry.get("health");
            int lost = health.at("nodeCounts", "longUnregistered")
                    .optional(Peek::count)
                    .orElse(0);
            group.id = Optional.of(entry.get("name").text());
            group.desiredSize =
                    health.get("cloudProviderTarget").optional(target -> withoutUnregistered(target.intValue(0), lost));
            group.minSize = health.get("minSize").optional(size -> size.intValue(0));
            group.maxSize = health.get("maxSize").optional(size -> size.intValue(0));
            group.scaleUp = entry.at("scaleUp", "status")
                    .optional(state -> scaleUp(state.text(), Peek.text(entry, "scaleUp", "lastTransitionTime")));
            groups.add(group.build());
        }
        return groups;
    }

    private static List<FoundGroup> freeText(String text, Location location) {
        return GROUP.splitAsStream("\n" + text)
                .skip(1)
                .map(entry -> freeTextGroup(entry, location))
                .toList();
    }

    private static FoundGroup freeTextGroup(String entry, Location location) {
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.STATUS, location);
        group.id = entry.lines().findFirst().map(String::strip);
        Matcher sizes = SIZES.matcher(entry);
        if (sizes.find()) {
            Matcher lost = LOST.matcher(entry);
            group.desiredSize = Optional.of(withoutUnregistered(
                    Integer.parseInt(sizes.group(1)), lost.find() ? Integer.parseInt(lost.group(1)) : 0));
            group.minSize = Optional.of(Integer.parseInt(sizes.group(2)));
            group.maxSize = Optional.of(Integer.parseInt(sizes.group(3)));
        }
        Matcher scaleUp = SCALE_UP.matcher(entry);
        if (scaleUp.find()) {
            group.scaleUp = Optional.of(scaleUp(scaleUp.group(1), Objects.requireNonNullElse(scaleUp.group(2), "")));
        }
        return group.build();
    }

    /** The autoscaler no longer counts on machines that have long failed to register, and deletes them. */
    private static int withoutUnregistered(int target, int longUnregistered) {
        return Math.max(0, target - longUnregistered);
    }

    /** A group that is {@code Unhealthy} has no scale-up open; its nodes show the rest. */
    private static FoundGroup.ScaleUp scaleUp(String status, String since) {
        boolean active = status.equals(FoundGroup.ScaleUp.IN_PROGRESS) || status.equals(FoundGroup.ScaleUp.BACKOFF);
        return active
                ? new FoundGroup.ScaleUp(status, time(since))
                : new FoundGroup.ScaleUp(FoundGroup.ScaleUp.NO_ACTIVITY, Optional.empty());
    }

    private static Optional<Instant> time(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.find()) {
            return Optional.empty();
        }
        String offset = time.group(3) == null ? "Z" : time.group(3) + ":" + time.group(4);
        try {
            return Optional.of(OffsetDateTime.parse(time.group(1) + "T" + time.group(2) + offset)
                    .toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
