package dev.bellows.simulator.controllers.clusterautoscaler.scaleup;

import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeRing;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.RequestGrades;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The autoscaler's bin-packing estimate of how many nodes of one group some pending pods need. One use only. */
final class BinpackingEstimator {
    /** So many new nodes would hold these pods. */
    record Estimate(int nodeCount, List<ScaleUpOption.Pods> pods) {}

    private final ClusterState state;
    private final LiveNodeGroup group;
    private final List<NodeState> existing;
    private final int maxNodes;
    private final SplittableRandom random;
    private final List<EquivalenceGroup> largestFirst;
    private final NodeRing opened;

    /** The nodes that received a pod, by id. */
    private final BitSet used = new BitSet();

    private boolean refused;

    /**
     * Prepares an estimate.
     *
     * @param pods each of which fits a new node; ties in size keep this order
     * @param grades of at least those pods
     * @param existing the registered and upcoming nodes, in the ring's order
     */
    BinpackingEstimator(
            ClusterState state,
            LiveNodeGroup group,
            List<EquivalenceGroup> pods,
            RequestGrades grades,
            List<NodeState> existing,
            int maxNodes,
            SplittableRandom random) {
        this.state = state;
        this.group = group;
        this.existing = existing;
        this.maxNodes = maxNodes;
        this.random = random;
        Resources allocatable = group.templates().drawn().kind().spec().allocatable();
        largestFirst = LargestFirstOrder.sort(pods, allocatable);
        opened = new NodeRing(List.of(), grades);
    }

    /** The estimate, which may hold no pods. The cluster is left as it was. */
    Estimate estimate() {
        state.fork();
        List<ScaleUpOption.Pods> placed = new ArrayList<>();
        for (EquivalenceGroup like : largestFirst) {
            int count = fillOpenedNodes(like);
            while (!refused && count < like.count() && placeOnLastOrNewNode(like.sample())) {
                count++;
                count += fillLastNode(like.sample(), like.count() - count);
            }
            if (count > 0) {
                placed.add(like.pods().withCount(count));
            }
        }
        state.revert();
        return new Estimate(used.cardinality(), placed);
    }

    private int fillOpenedNodes(EquivalenceGroup like) {
        int count = 0;
        while (count < like.count() && place(like.sample(), opened.find(like.shape(), random))) {
            count++;
        }
        return count;
    }

    /** Once a plain pod has gone to the last node, its likes follow for as long as there is room, so all go at once. */
    private int fillLastNode(PodBatch pod, int limit) {
        if (!pod.shape().isPlain()) {
            return 0;
        }
        NodeState last = opened.get(opened.size() - 1);
        int count = SchedulerFilters.roomFor(pod.shape(), last, limit);
        state.place(pod, last, count);
        return count;
    }

    private boolean placeOnLastOrNewNode(PodBatch pod) {
        CompiledShape shape = pod.shape();
        if (opened.size() > 0) {
            NodeState last = opened.get(opened.size() - 1);
            if (SchedulerFilters.passes(shape, last)) {
                return place(pod, last);
            }
            if (spreadsOverHosts(shape)
                    && SchedulerFilters.failsFirstOnSkew(shape, last)
                    && place(pod, anyNodeButLast(shape))) {
                return true;
            }
            if (!used.get(last.id())) {
                // A node that is still empty refused the pod, and so would another.
                return false;
            }
        }
        if (opened.size() >= maxNodes) {
            refused = true;
            return false;
        }
        NodeState fresh = group.templates().drawn().addTo(state);
        opened.add(fresh);
        return SchedulerFilters.passes(shape, fresh) && place(pod, fresh);
    }

    private static boolean spreadsOverHosts(CompiledShape shape) {
        for (SpreadConstraint constraint : shape.spec().spread()) {
            if (constraint.topologyKey().equals(Labels.HOSTNAME)) {
                return true;
            }
        }
        return false;
    }

    /** Existing nodes take part here, and count in the estimate if they get a pod: a quirk of upstream's. */
    private @Nullable NodeState anyNodeButLast(CompiledShape shape) {
        int size = existing.size() + opened.size() - 1;
        int start = size == 0 ? 0 : random.nextInt(size);
        for (int step = 0; step < size; step++) {
            int index = (start + step) % size;
            NodeState node = index < existing.size() ? existing.get(index) : opened.get(index - existing.size());
            if (SchedulerFilters.passes(shape, node)) {
                return node;
            }
        }
        return null;
    }

    private boolean place(PodBatch pod, @Nullable NodeState node) {
        if (node == null) {
            return false;
        }
        state.place(pod, node);
        used.set(node.id());
        return true;
    }
}
