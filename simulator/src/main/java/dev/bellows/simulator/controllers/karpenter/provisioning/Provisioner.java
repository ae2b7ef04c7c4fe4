package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.PodEviction;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.model.DaemonSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Karpenter's scheduler. Keep one for a whole run: it remembers what it has worked out about pools, shapes and nodes. */
public final class Provisioner {
    private final KarpenterCluster cluster;
    private final KarpenterSettings settings;
    private final ResourceNumbers resources = new ResourceNumbers();
    private final TopologyRules topology;
    private final KarpenterPods shapes;
    private final ExistingNodes existing;
    private final Set<String> wellKnownLabels = new HashSet<>(WellKnownLabels.CORE);
    private final IdentityHashMap<NodeClass, InstanceTypeIndex> indexes = new IdentityHashMap<>();
    private List<NodePool> nodePools;
    private List<DaemonSet> daemonSets = List.of();
    private List<DaemonOverhead> daemons = List.of();
    private @Nullable PoolTemplates templates;
    private boolean claimsAsGiven;
    private long passes;

    public Provisioner(KarpenterCluster cluster, List<NodePool> nodePools, KarpenterSettings settings) {
        this.cluster = cluster;
        this.nodePools = List.copyOf(nodePools);
        this.settings = settings;
        topology = new TopologyRules(cluster.namespaceLabels());
        shapes = new KarpenterPods(resources, topology, settings.ignoresPreferences());
        existing = new ExistingNodes(cluster, resources, shapes);
    }

    /** Has it ignore pending pods whose claims have no volume yet: a plan shows one moment, while in a run they get one. */
    public void takeClaimsAsGiven() {
        claimsAsGiven = true;
    }

    /** Costs next to nothing if they are the same instances as before. */
    public void setNodePools(List<NodePool> pools) {
        if (!pools.equals(nodePools)) {
            nodePools = List.copyOf(pools);
            // A simulation makes a new node class for each change of price or availability.
            indexes.keySet()
                    .removeIf(known -> pools.stream()
                            .noneMatch(pool -> pool.template().nodeClass().equals(known)));
            cluster.markChanged();
            templates = null;
        }
    }

    /** The movable pods of deleting nodes, less those that can never be evicted; {@code second} is that of the run. */
    public List<PodsToPlace> podsOnDeletingNodes(LiveBudgets budgets, long second) {
        List<PodsToPlace> pods = new ArrayList<>();
        existing.refresh();
        existing.deleting().forEach(node -> pods.addAll(PodsToPlace.leaving(node.node)));
        pods.removeIf(each -> !PodEviction.isPossible(each.batch(), budgets, second));
        return pods;
    }

    /** One pass, which says why each pod without a place has none. It changes nothing in the cluster. */
    public PassResult schedule(List<PodsToPlace> pods, SplittableRandom random) {
        return pass(List.of(), pods, random, true);
    }

    /** One pass as if those nodes were deleting, without reasons. Their pods must be among those given. */
    public PassResult scheduleWithout(Collection<StateNode> nodes, List<PodsToPlace> pods, SplittableRandom random) {
        return pass(nodes, pods, random, false);
    }

    /** As {@link #scheduleWithout}, with reasons. */
    public PassResult explainWithout(Collection<StateNode> nodes, List<PodsToPlace> pods, SplittableRandom random) {
        return pass(nodes, pods, random, true);
    }

    private PassResult pass(
            Collection<StateNode> without, List<PodsToPlace> pods, SplittableRandom random, boolean explains) {
        if (pods.isEmpty()) {
            return new PassResult(List.of(), List.of(), List.of());
        }
        SchedulingPass.Context context =
                new SchedulingPass.Context(shapes, existing, currentTemplates(), settings, claimsAsGiven);
        existing.refresh();
        pods.forEach(each -> shapes.of(each.batch().shape()));
        topology.matchDeclared();
        try {
            without.forEach(existing::exclude);
            return new SchedulingPass(passes++, context, pods, random).run(explains);
        } finally {
            existing.undo();
        }
    }

    PoolTemplates currentTemplates() {
        if (!daemonSets.equals(cluster.daemonSets())) {
            daemonSets = cluster.daemonSets();
            daemons = daemonSets.stream()
                    .filter(set ->
                            !(settings.ignoresResourceClaims() && set.shape().usesResourceClaims()))
                    .map(set -> DaemonOverhead.of(set, resources))
                    .toList();
            existing.setDaemons(daemons);
            templates = null;
        }
        if (templates == null) {
            templates = new PoolTemplates(nodePools, this::indexOf, daemons, resources);
        }
        return templates;
    }

    private InstanceTypeIndex indexOf(NodeClass nodeClass) {
        return indexes.computeIfAbsent(nodeClass, unused -> new InstanceTypeIndex(nodeClass, wellKnownLabels));
    }
}
