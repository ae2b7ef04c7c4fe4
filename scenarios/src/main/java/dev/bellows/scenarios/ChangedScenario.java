package dev.bellows.scenarios;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Ref;
import java.util.Set;

/**
 * A cluster without and with a change, which {@code Study.diff} compares. In {@code after}, pods whose new template
 * still fits where they run stay there.
 */
public final class ChangedScenario {
    private final Scenario before;
    private final Scenario after;
    private final Set<Ref> newTemplates;

    ChangedScenario(Scenario before, Scenario after, Set<Ref> newTemplates) {
        this.before = before;
        this.after = ReplacedPods.startedInPlace(before, after);
        this.newTemplates = Set.copyOf(newTemplates);
    }

    public Scenario before() {
        return before;
    }

    public Scenario after() {
        return after;
    }

    /** Whether the change gives an existing workload another pod template, if only by a new image. */
    @Internal
    public boolean hasNewTemplate(Ref workload) {
        return newTemplates.contains(workload);
    }
}
