package dev.bellows.simulator.engine.controlplane;

import dev.bellows.simulator.model.PodShape;

/** Decides whether a new pod is stored, as a validating admission plug-in does. */
@FunctionalInterface
public interface PodValidator {
    /** Whether the owner may make that pod now. If not, this wakes the owner when it is worth another try. */
    boolean admits(Reconciler owner, PodShape pod);
}
