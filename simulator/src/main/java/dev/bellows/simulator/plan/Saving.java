package dev.bellows.simulator.plan;

import java.util.List;
import java.util.OptionalDouble;

/**
 * Fixes that together let more nodes go, as a run with them applied has shown. Savings may share nodes or free room, so
 * they do not add up.
 *
 * @param nodes those that go with the fixes and not without; in a plan, less one for each that then stays
 * @param hourlySaving beyond what scale-down saves anyway; absent if a price is not known
 * @param monthlySaving a month of that, within the monthly caps
 * @param settled whether both runs went on until no more nodes went, as Karpenter takes one step at a time; if not,
 *     they are plans
 */
public record Saving(
        List<Fix> fixes,
        List<String> nodes,
        OptionalDouble hourlySaving,
        OptionalDouble monthlySaving,
        boolean settled) {
    /**
     * One change.
     *
     * @param description what to do, in words
     * @param settings the {@code KEY=VALUE} of each {@code --set} that makes it
     */
    public record Fix(Kind kind, String description, List<String> settings) {
        public Fix {
            settings = List.copyOf(settings);
        }
    }

    /** What a fix changes. */
    public enum Kind {
        ANNOTATION,
        BUDGET,
        THRESHOLD,
        MINIMUM,
        POLICY
    }

    public Saving {
        fixes = List.copyOf(fixes);
        nodes = List.copyOf(nodes);
    }

    /** Those of all its fixes. */
    public List<String> settings() {
        return fixes.stream().flatMap(fix -> fix.settings().stream()).toList();
    }
}
