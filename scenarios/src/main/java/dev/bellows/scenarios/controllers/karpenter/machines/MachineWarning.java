package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What is taken for granted, or left out, when Karpenter's machines come from a catalogue. */
public enum MachineWarning implements WarningCode {
    /** EC2 Fleet weighs spare capacity too, and Bellows launches the cheapest offering. */
    FLEET_CHOICE_ASSUMED(Diagnostic.Bearing.ASSUMPTION),
    /** A NodePool's node class is not in the input, so its machines have the provider's defaults. */
    NODE_CLASS_ASSUMED(Diagnostic.Bearing.ASSUMPTION),
    /** Nothing names the region in which Karpenter launches, so the cloud's usual one is taken. */
    LAUNCH_REGION_ASSUMED(Diagnostic.Bearing.ASSUMPTION),
    /** A node class has no subnets in its status, so its zones are taken from the region or from the running nodes. */
    LAUNCH_ZONES_ASSUMED(Diagnostic.Bearing.ASSUMPTION),
    /** The fee that EKS Auto Mode adds to each machine's price is taken to be the same share for all. */
    AUTO_MODE_FEE_ASSUMED(Diagnostic.Bearing.ASSUMPTION),
    /** A node class's Windows machines have the prices of Linux, by which Karpenter chooses them. */
    WINDOWS_LICENCE_LEFT_OUT(Diagnostic.Bearing.DOUBT),
    /** A field of a node class bears on its machines and is not modelled, or looks like a misspelling of one that is. */
    NODE_CLASS_FIELD_IGNORED(Diagnostic.Bearing.DOUBT);

    private final Diagnostic.Bearing bearing;

    MachineWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
