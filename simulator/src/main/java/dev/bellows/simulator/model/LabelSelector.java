package dev.bellows.simulator.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Selects what meets all its requirements. */
public record LabelSelector(List<Requirement> requirements) {
    /** Kubernetes' empty selector, {@code {}}. */
    public static final LabelSelector EVERYTHING = new LabelSelector(List.of());

    /** Kubernetes' absent selector. */
    public static final LabelSelector NOTHING =
            new LabelSelector(List.of(new Requirement("", Requirement.Operator.IN, List.of())));

    public LabelSelector {
        requirements = List.copyOf(requirements);
    }

    /** Selects what has all these labels. */
    public static LabelSelector of(Map<String, String> labels) {
        return new LabelSelector(Copies.sorted(labels).entrySet().stream()
                .map(label -> Requirement.equal(label.getKey(), label.getValue()))
                .toList());
    }

    public LabelSelector and(LabelSelector other) {
        return new LabelSelector(Stream.concat(requirements.stream(), other.requirements.stream())
                .toList());
    }

    public boolean matches(Map<String, String> labels) {
        for (Requirement requirement : requirements) {
            if (!requirement.accepts(labels.get(requirement.key()))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return equals(NOTHING)
                ? "<none>"
                : requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
