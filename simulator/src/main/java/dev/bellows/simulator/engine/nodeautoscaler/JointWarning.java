package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What comes of running two node autoscalers in one cluster. */
public enum JointWarning implements WarningCode {
    /** Two node autoscalers each add nodes for the same pending pods, and the cost counts both. */
    PODS_ANSWERED_TWICE(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    JointWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
