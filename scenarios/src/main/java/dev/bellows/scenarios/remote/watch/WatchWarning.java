package dev.bellows.scenarios.remote.watch;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What a server lacks of the cluster that it watches. */
public enum WatchWarning implements WarningCode {
    /** The server has not yet been able to list the cluster's nodes, DaemonSets or pods, and decides without them. */
    CLUSTER_STATE_MISSING(Diagnostic.Bearing.DOUBT),
    /** The server has lost track of the cluster's nodes, DaemonSets or pods, and decides by their last state. */
    CLUSTER_STATE_STALE(Diagnostic.Bearing.DOUBT),
    /** An object of the watched cluster cannot be read, and its requests are left out. */
    CLUSTER_OBJECT_UNREADABLE(Diagnostic.Bearing.DOUBT);

    private final Diagnostic.Bearing bearing;

    WatchWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
