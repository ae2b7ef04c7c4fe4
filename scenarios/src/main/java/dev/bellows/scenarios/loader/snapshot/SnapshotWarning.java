package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What a snapshot's record shows. */
public enum SnapshotWarning implements WarningCode {
    /** A snapshot lacks a kind or a ConfigMap that is read, because it was forbidden or was not asked for. */
    SNAPSHOT_LACKS_OBJECTS(Diagnostic.Bearing.DOUBT),
    /** A snapshot was taken by a release that dropped fields, flags or variables that this one reads. */
    SNAPSHOT_LACKS_FIELDS(Diagnostic.Bearing.DOUBT),
    /** A custom kind that is not modelled owns pods in a snapshot, and does not scale them in a simulation. */
    SNAPSHOT_OWNER_NOT_MODELLED(Diagnostic.Bearing.ASSUMPTION);

    private final Diagnostic.Bearing bearing;

    SnapshotWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
