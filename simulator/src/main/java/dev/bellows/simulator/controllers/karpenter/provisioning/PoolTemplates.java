package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The pools as passes use them, made anew when pools, DaemonSets or the offerings change. */
final class PoolTemplates {
    private static final Comparator<NodePool> ORDER = Comparator.comparingInt(NodePool::weight)
            .thenComparing(NodePool::name)
            .reversed();

    private final List<PoolTemplate> ready = new ArrayList<>();
    private final List<NodePool> notReady = new ArrayList<>();
    private final boolean softTaints;

    PoolTemplates(
            List<NodePool> pools,
            Function<NodeClass, InstanceTypeIndex> indexOf,
            List<DaemonOverhead> daemons,
            ResourceNumbers resources) {
        // Any class's labels are well known in every pool, so all are indexed first.
        IdentityHashMap<NodePool, InstanceTypeIndex> indexes = new IdentityHashMap<>();
        pools.forEach(pool -> indexes.put(pool, indexOf.apply(pool.template().nodeClass())));
        for (NodePool pool : pools.stream().sorted(ORDER).toList()) {
            if (pool.ready()) {
                ready.add(new PoolTemplate(pool, Objects.requireNonNull(indexes.get(pool)), daemons, resources));
            } else {
                notReady.add(pool);
            }
        }
        softTaints = ready.stream().flatMap(pool -> pool.taints().stream()).anyMatch(taint -> !taint.isHard());
    }

    /** In the order in which they are tried. */
    List<PoolTemplate> ready() {
        return ready;
    }

    List<NodePool> notReady() {
        return notReady;
    }

    /** Whether any has a {@code PreferNoSchedule} taint. */
    boolean haveSoftTaints() {
        return softTaints;
    }
}
