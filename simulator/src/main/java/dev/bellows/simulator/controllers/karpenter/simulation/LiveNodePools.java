package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.engine.cloud.NodeOwner;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.history.Change;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The NodePools of a run, as events create, change and delete them. */
final class LiveNodePools {
    private final KarpenterSpec spec;
    private final NodeClaimLifecycle lifecycle;
    private final Map<String, CloudNodePool> byName = new TreeMap<>();

    LiveNodePools(NodeAutoscaler.Context context, KarpenterSpec spec, NodeClaimLifecycle lifecycle) {
        this.spec = spec;
        this.lifecycle = lifecycle;
        ControlPlane plane = context.plane();
        List<String> groups =
                plane.cluster().groups().stream().map(LiveNodeGroup::name).toList();
        Set<String> names = new TreeSet<>();
        spec.nodePools().forEach(versions -> names.add(versions.first().name()));
        spec.nodeClaims().forEach(claim -> names.add(claim.nodePool()));
        for (String name : names) {
            CloudNodePool pool =
                    new CloudNodePool(NodeOwner.nameOfPool(name, groups), plane, spec.settings(), lifecycle);
            byName.put(name, pool);
            context.cloud().addOwner(pool);
        }
        spec.nodePoolsAt(0).forEach(pool -> named(pool.name()).setStated(pool));
        for (ObjectVersions<NodePool> versions : spec.nodePools()) {
            Stream.concat(versions.bySecond().keySet().stream(), Stream.of(versions.until()))
                    .filter(second -> second > 0 && second != Long.MAX_VALUE)
                    .forEach(second -> plane.clock()
                            .at(second, () -> update(versions.first().name(), second)));
        }
    }

    private void update(String name, long second) {
        CloudNodePool pool = named(name);
        NodePool stated = spec.nodePoolsAt(second).stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElse(null);
        pool.setStated(stated);
        lifecycle.offeringsChanged(pool);
        if (stated == null) {
            deleteClaimsOf(pool);
        }
    }

    /** A pool owns its NodeClaims, so Kubernetes deletes them all with it, whatever its budgets. */
    private void deleteClaimsOf(CloudNodePool pool) {
        for (LiveNodeClaim claim : List.copyOf(lifecycle.all())) {
            if (claim.pool.equals(pool)) {
                lifecycle.delete(claim, new LiveNodeClaim.Removal(Change.Reason.DRAINED, "its NodePool was deleted"));
            }
        }
    }

    /** Takes up the deletions of the first second, which no timer can. */
    void start() {
        spec.nodePools().stream()
                .filter(versions -> versions.until() == 0)
                .forEach(versions -> update(versions.first().name(), 0));
    }

    CloudNodePool named(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    /** In order of name, with those that are gone or yet to come. */
    Collection<CloudNodePool> all() {
        return byName.values();
    }

    /** Those that exist, as Karpenter now sees them. */
    List<NodePool> current() {
        return all().stream().flatMap(pool -> pool.current().stream()).toList();
    }
}
