package dev.bellows.simulator.cluster;

import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.Collection;
import java.util.Optional;

/** Whether so many nodes are unready that the autoscaler stands back. */
public final class Health {
    private final int tolerated;
    private final double share;
    private final boolean fromZero;

    public Health(AutoscalerSettings settings) {
        tolerated = settings.get(Flag.OK_TOTAL_UNREADY_COUNT);
        share = settings.get(Flag.MAX_TOTAL_UNREADY_PERCENTAGE) / 100;
        fromZero = settings.get(Flag.SCALE_UP_FROM_ZERO);
    }

    /** Why the autoscaler does nothing at all, if that is so. */
    public Optional<Misfit> halt(LiveCluster cluster) {
        if (!fromZero && unready(cluster.members()) == cluster.members().size()) {
            return Optional.of(new Misfit.EmptyCluster());
        }
        return judge(cluster.members(), true);
    }

    /** Why the group must not grow, if that is so. */
    public Optional<Misfit> of(GroupState group) {
        return judge(group.members(), false);
    }

    private Optional<Misfit> judge(Collection<Member> nodes, boolean wholeCluster) {
        int unready = unready(nodes);
        boolean sick = unready > tolerated && unready > share * nodes.size();
        return sick ? Optional.of(new Misfit.Unhealthy(wholeCluster, unready, nodes.size())) : Optional.empty();
    }

    private static int unready(Collection<Member> nodes) {
        int unready = 0;
        for (Member member : nodes) {
            unready += member.node().ready() ? 0 : 1;
        }
        return unready;
    }
}
