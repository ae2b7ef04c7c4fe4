package dev.bellows.simulator.expander;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a chain of expanders narrowed the options, link by link. */
public record Selection(List<Step> steps, List<String> warnings, List<String> assumptions) {
    /**
     * One link's part.
     *
     * @param scores by node group, for every option, also those that an earlier link had dropped
     * @param kept the node groups still in the running after this link
     */
    public record Step(String expander, Map<String, Score> scores, List<String> kept) {
        public Step {
            scores = Collections.unmodifiableMap(new LinkedHashMap<>(scores));
            kept = List.copyOf(kept);
        }
    }

    public Selection {
        steps = List.copyOf(steps);
        warnings = List.copyOf(warnings);
        assumptions = List.copyOf(assumptions);
        if (steps.isEmpty()) {
            throw new IllegalArgumentException("a selection has at least one step");
        }
    }

    /** A selection that assumes nothing. */
    public Selection(List<Step> steps, List<String> warnings) {
        this(steps, warnings, List.of());
    }

    /** The node groups that the last link left. */
    public List<String> tied() {
        return steps.get(steps.size() - 1).kept();
    }
}
