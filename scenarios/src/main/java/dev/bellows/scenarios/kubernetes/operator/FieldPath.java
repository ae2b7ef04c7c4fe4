package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A path of a declaration, such as {@code spec.nodeSets} or {@code $.metadata.labels[strimzi.io/cluster]}. */
record FieldPath(Start start, List<String> steps) {
    private static final Pattern STEP = Pattern.compile("\\.([\\w-]+)|\\[([^\\[\\]]*[^\\[\\]\\d*][^\\[\\]]*)]");

    /** What a path starts from. */
    enum Start {
        /** The role's entry of a list, or the object where there is no list. */
        ENTRY,
        OBJECT,
        PARENT
    }

    /** Throws {@link IllegalArgumentException} for a text that is no path. */
    static FieldPath parse(String text) {
        Start start = text.startsWith("$parent.") ? Start.PARENT : text.startsWith("$.") ? Start.OBJECT : Start.ENTRY;
        String dotted = start != Start.ENTRY || text.startsWith(".") ? text.substring(text.indexOf('.')) : "." + text;
        Matcher step = STEP.matcher(dotted);
        List<String> steps = new ArrayList<>();
        for (int at = 0; at < dotted.length(); at = step.end()) {
            if (!step.region(at, dotted.length()).lookingAt()) {
                throw new IllegalArgumentException("expected a path such as spec.replicas, found \"" + text
                        + "\"; for the entries of a list, give the list as each");
            }
            steps.add(step.group(1) == null ? step.group(2) : step.group(1));
        }
        return new FieldPath(start, List.copyOf(steps));
    }

    Value in(Value from) {
        return from.at(steps.toArray(String[]::new));
    }
}
