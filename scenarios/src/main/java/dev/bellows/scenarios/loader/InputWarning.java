package dev.bellows.scenarios.loader;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What comes up as the files are read and put together. */
public enum InputWarning implements WarningCode {
    /** A file, a folder or a pipe holds no objects. */
    INPUT_EMPTY(Diagnostic.Bearing.DOUBT),
    /** A file of {@code --after} lies in a folder that is read as the cluster, so both sides have it. */
    CHANGE_ON_BOTH_SIDES(Diagnostic.Bearing.DOUBT),
    /** A workload that a change adds is taken for one that it deletes. */
    WORKLOAD_TAKEN_AS_RENAMED(Diagnostic.Bearing.ASSUMPTION),
    /** A manifest of a change may differ from a snapshot's object in what the snapshot lacks. */
    ROLLOUT_NOT_SEEN(Diagnostic.Bearing.ASSUMPTION),
    /** A change gives a node group another machine, which its present nodes do not get. */
    NODES_KEEP_THEIR_MACHINE(Diagnostic.Bearing.FINDING),
    /** A document in a folder is no Kubernetes object, and is passed over. */
    DOCUMENT_WITHOUT_KIND(Diagnostic.Bearing.FINDING),
    /** A file in a folder is not read at the start, because an event applies it. */
    FILE_WAITS_FOR_EVENT(Diagnostic.Bearing.ASSUMPTION),
    /** {@code init} infers anew, and leaves out what a Scenario in the input states. */
    SCENARIO_NOT_CARRIED_OVER(Diagnostic.Bearing.FINDING),
    /** The priority expander's ConfigMap is not where the autoscaler looks for it. */
    PRIORITIES_IN_OTHER_NAMESPACE(Diagnostic.Bearing.FINDING),
    /** A Node has no capacity, and is left out. */
    NODE_WITHOUT_CAPACITY(Diagnostic.Bearing.DOUBT),
    /** A node is in no node group, and so is not autoscaled. */
    NODE_IN_NO_GROUP(Diagnostic.Bearing.FINDING),
    /** A pod's node is not in the input. */
    NODE_MISSING(Diagnostic.Bearing.DOUBT);

    private final Diagnostic.Bearing bearing;

    InputWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
