package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the ConfigMap in which the autoscaler lists every group that it manages, empty ones too, with its limits and
 * target size. From version 1.30 the text is YAML; before that it is laid out for people. The ConfigMap is known by its
 * usual name or, since a flag can change that, by the annotation that the autoscaler puts on it.
 */
final class StatusReader {
    private static final String NAME = "cluster-autoscaler-status";
    private static final String ANNOTATION = "cluster-autoscaler.kubernetes.io/last-updated";

    private static final Pattern FREE_TEXT =
            Pattern.compile("(?m)^\\h*(Cluster-autoscaler status at|Cluster-wide:|NodeGroups:)");
    private static final Pattern GROUP = Pattern.compile("(?m)^\\h*Name:\\h*(\\S.*)\\R(.*)");
    private static final Pattern SIZES =
            Pattern.compile("cloudProviderTarget=(\\d{1,9}) \\(minSize=(\\d{1,9}), maxSize=(\\d{1,9})\\)");

    private StatusReader() {}

    static boolean recognises(Document configMap) {
        return configMap.name().equals(NAME)
                || Peek.at(configMap.root(), "metadata", "annotations", ANNOTATION)
                        .isPresent();
    }

    /** The status is only a report, so one that cannot be read stops nothing. */
    static List<FoundGroup> read(Value configMap, Warnings warnings) {
        Value status = configMap.at("data", "status");
        Location location = status.location();
        try {
            String text = status.textOr("");
            List<FoundGroup> groups = FREE_TEXT.matcher(text).find() ? freeText(text, location) : yaml(text, location);
            if (groups.isEmpty()) {
                warnings.add(
                        location, "the autoscaler's status lists no node groups; if it was starting, save it again");
            }
            return groups;
        } catch (InputException e) {
            warnings.add(location, "the autoscaler's status is passed over, as it cannot be read: " + e.problem());
            return List.of();
        }
    }

    private static List<FoundGroup> yaml(String text, Location location) {
        List<FoundGroup> groups = new ArrayList<>();
        for (Value entry : Source.text("status", text).value().get("nodeGroups").items()) {
            Draft group = new Draft(FoundGroup.Origin.STATUS, location);
            group.id = Optional.of(entry.get("name").text());
            group.desiredSize = entry.at("health", "cloudProviderTarget").optional(size -> size.intValue(0));
            group.minSize = entry.at("health", "minSize").optional(size -> size.intValue(0));
            group.maxSize = entry.at("health", "maxSize").optional(size -> size.intValue(0));
            groups.add(group.build());
        }
        return groups;
    }

    private static List<FoundGroup> freeText(String text, Location location) {
        List<FoundGroup> groups = new ArrayList<>();
        Matcher entry = GROUP.matcher(text);
        while (entry.find()) {
            Draft group = new Draft(FoundGroup.Origin.STATUS, location);
            group.id = Optional.of(entry.group(1).strip());
            Matcher sizes = SIZES.matcher(entry.group(2));
            if (sizes.find()) {
                group.desiredSize = Optional.of(Integer.parseInt(sizes.group(1)));
                group.minSize = Optional.of(Integer.parseInt(sizes.group(2)));
                group.maxSize = Optional.of(Integer.parseInt(sizes.group(3)));
            }
            groups.add(group.build());
        }
        return groups;
    }
}
