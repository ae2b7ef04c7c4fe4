package dev.bellows.scenarios.format;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What a server finds in its scenario. */
public enum ServeWarning implements WarningCode {
    /** The scenario names a node group that the autoscaler does not have. */
    SERVED_GROUP_UNKNOWN(Diagnostic.Bearing.FINDING),
    /** No real node of an empty group has been seen and nothing says whether it is spot, so it is priced on demand. */
    SERVED_NODE_UNSEEN(Diagnostic.Bearing.DOUBT),
    /** An empty group is priced by the labels of its last real node, which its template lacks. */
    SERVED_NODE_REMEMBERED(Diagnostic.Bearing.ASSUMPTION),
    /** The server runs the price expander without knowing the number of nodes, on which its choice depends. */
    SERVED_SIZE_UNKNOWN(Diagnostic.Bearing.DOUBT),
    /** The scenario names no expander, so the server runs the default one. */
    SERVED_EXPANDER_UNSTATED(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    ServeWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
