package dev.bellows.scenarios.inference.sources;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What is assumed or left in doubt about the pools of Hetzner, DigitalOcean, Cluster API and other clouds. */
public enum PoolWarning implements WarningCode {
    /** A size or capacity annotation of a Cluster API, OpenShift or Rancher group cannot be read. */
    MACHINE_ANNOTATION_INVALID(Diagnostic.Bearing.DOUBT),
    /** No node has the label that {@code nodePoolLabel} names. */
    POOL_LABEL_ON_NO_NODE(Diagnostic.Bearing.DOUBT),
    /** The input does not give the labels and taints of an empty Hetzner pool, so it is taken to have none. */
    POOL_LABELS_ASSUMED(Diagnostic.Bearing.ASSUMPTION),
    /** No node shows what an empty DigitalOcean pool's nodes keep back for the system, so nothing is reserved. */
    POOL_RESERVES_ASSUMED(Diagnostic.Bearing.ASSUMPTION);

    private final Diagnostic.Bearing bearing;

    PoolWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
