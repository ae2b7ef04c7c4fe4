package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An inferred Scenario, and what was assumed for it.
 *
 * @param scenario the document, with its comments
 * @param notes about the input as a whole
 * @param groupDiagnostics about the inferred groups, and so moot if they are all replaced
 * @param groupsWithAssumedLimits the groups whose limits are assumed
 * @param added the groups of {@code --node-group}
 */
public record InferredDraft(
        MappingBuilder scenario,
        List<Diagnostic> notes,
        List<Diagnostic> groupDiagnostics,
        List<String> groupsWithAssumedLimits,
        List<String> added) {
    private static final String NAME = "the inferred scenario";
    private static final Pattern GROUP = Pattern.compile("spec\\.nodeGroups\\[(\\d+)].*");

    /** The text of the notes about the inferred groups. */
    public List<String> groupNotes() {
        return Diagnostic.messages(groupDiagnostics);
    }

    public Document document() {
        return scenario.document();
    }

    /** The whole Scenario that was made of this one and the user's settings, as commented YAML. */
    public String textOf(Document whole) {
        return YamlWriter.write(whole, scenario);
    }

    static MappingBuilder newMapping() {
        return new MappingBuilder(NAME);
    }

    /** The assumptions that still hold in the Scenario that was made of this, after the user's own settings. */
    public List<Diagnostic> warnings(ScenarioSpec spec) {
        List<Diagnostic> warnings = new ArrayList<>(notes);
        List<Value> groups = spec.field("nodeGroups").items();
        if (groups.isEmpty()
                || groups.stream()
                        .anyMatch(group -> isInferred(group.get("name").location()))) {
            warnings.addAll(groupDiagnostics);
        }
        List<String> noMaximum = assumed(groups, "maxSize");
        List<String> noMinimum = assumed(groups, "minSize");
        if (!noMaximum.isEmpty() || !noMinimum.isEmpty()) {
            String limits = noMaximum.equals(noMinimum)
                    ? "minSize 0 and maxSize " + NodeGroup.DEFAULT_MAX_SIZE + " or more for "
                            + NameLists.abbreviate(noMaximum)
                    : Stream.of(
                                    noMinimum.isEmpty() ? "" : "minSize 0 for " + NameLists.abbreviate(noMinimum),
                                    noMaximum.isEmpty()
                                            ? ""
                                            : "maxSize " + NodeGroup.DEFAULT_MAX_SIZE + " or more for "
                                                    + NameLists.abbreviate(noMaximum))
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining(", and "));
            String command = spec.platform().limitsCommand();
            warnings.add(InferenceWarning.GROUP_LIMITS_ASSUMED.of("nodes do not tell their group's limits; assumed: "
                    + limits + ". Add the output of " + command + ", or --set 'nodeGroups[NAME].maxSize=N'"));
        }
        return warnings;
    }

    /** A reader's warning without its place in this document, which the user of {@code plan} never sees. */
    public static Diagnostic withoutPlace(Diagnostic warning) {
        return warning.place().file().equals(NAME)
                ? new Diagnostic(warning.code(), warning.bearing(), Place.NOWHERE, warning.text())
                : warning;
    }

    /** A reader's error, blamed on {@code --node-group} if it is about such a group of the whole Scenario. */
    public InputException relocated(InputException fault, Document whole) {
        if (!isInferred(fault.location())) {
            return fault;
        }
        Matcher group = GROUP.matcher(fault.field());
        String name = group.matches()
                ? whole.root()
                        .at("spec", "nodeGroups")
                        .get(Integer.parseInt(group.group(1)))
                        .get("name")
                        .textOr("")
                : "";
        Location place = group.matches() && added.contains(name)
                ? Location.of("--node-group " + name, 0)
                : new Location(NAME, 0, name.isEmpty() ? "" : "node group " + name, fault.field());
        return new InputException(place, fault.problem(), fault);
    }

    private List<String> assumed(List<Value> groups, String key) {
        return groups.stream()
                .filter(group ->
                        group.get(key).isPresent() && isInferred(group.get(key).location()))
                .map(group -> group.get("name").text())
                .filter(groupsWithAssumedLimits::contains)
                .toList();
    }

    /** The place, or none if it is in the inferred document. */
    public static Location visible(Location place) {
        return isInferred(place) ? Location.NOWHERE : place;
    }

    private static boolean isInferred(Location place) {
        return place.file().equals(NAME);
    }
}
