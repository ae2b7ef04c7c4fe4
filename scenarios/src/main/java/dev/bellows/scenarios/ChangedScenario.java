package dev.bellows.scenarios;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Ref;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A cluster without and with a change, which {@code Study.diff} compares. In {@code after}, pods whose new template
 * still fits where they run stay there.
 */
public final class ChangedScenario {
    private final Scenario before;
    private final Scenario after;
    private final Set<Ref> newTemplates;

    ChangedScenario(Scenario before, Scenario after, Set<Ref> newTemplates, Map<Ref, Ref> newNames) {
        // On both sides, as either may lack the pods of a DaemonSet that does not change.
        UnaryOperator<Scenario> withDaemonPods = ChangedDaemonSets.areAny(before.cluster(), after.cluster())
                ? ChangedDaemonSets::started
                : UnaryOperator.identity();
        this.before = withDaemonPods.apply(before);
        this.after = ReplacedPods.startedInPlace(before, withDaemonPods.apply(after), newNames);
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
