package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The groups and registered nodes of a run. Whoever runs it puts the pods on the nodes, then calls {@link #addMissingDaemonPods}. */
public final class LiveCluster {
    /** The taint of a node that the autoscaler is deleting. */
    public static final Taint TO_BE_DELETED = new Taint(Taint.TO_BE_DELETED, "", Taint.Effect.NO_SCHEDULE);

    /** Removes a pod from its node for the sake of a workload's pod, at once or in its own time. */
    public interface Preemptor {
        void preempt(PodBatch victim, LiveNode node, Ref by);
    }

    private final ClusterState state;
    private final DaemonSetPods daemons;
    private final LiveBudgets budgets;
    private final NewNodes newNodes;
    private final GroupOptions defaults;
    private final Instant start;
    private final BillingTerms billing;
    private final int priorityCutoff;

    private final List<LiveNodeGroup> groups = new ArrayList<>();
    private final Map<String, LiveNodeGroup> groupsByName = new HashMap<>();
    private final Map<String, LiveNode> liveNodes = new LinkedHashMap<>();

    public LiveCluster(Cluster cluster, AutoscalerSettings settings) {
        start = cluster.now();
        billing = cluster.billing();
        priorityCutoff = settings.get(Flag.EXPENDABLE_PODS_PRIORITY_CUTOFF);
        defaults = GroupOptions.of(settings);
        state = new ClusterState(
                cluster.namespaceLabels(), cluster.volumeLimits(), settings.get(Flag.ENABLE_CSI_NODE_AWARE_SCHEDULING));
        state.declare(shapesOf(cluster));
        daemons = new DaemonSetPods(state, cluster.daemonSets(), settings);
        budgets = new LiveBudgets(cluster.budgets());
        TransientTaints taints = new TransientTaints(settings);
        newNodes = new NewNodes(state, taints, cluster.nodes());

        for (NodeGroup spec : cluster.nodeGroups()) {
            LiveNodeGroup group = new LiveNodeGroup(spec, defaults.overriddenBy(spec.options()), daemons, newNodes);
            groups.add(group);
            groupsByName.put(spec.name(), group);
        }
        new InitialNodes(cluster, state, settings, taints, newNodes)
                .register(groupsByName)
                .forEach(liveNode -> liveNodes.put(liveNode.name(), liveNode));
        groups.forEach(LiveNodeGroup::resume);
    }

    public BillingTerms billing() {
        return billing;
    }

    private static List<PodShape> shapesOf(Cluster cluster) {
        List<PodShape> shapes = new ArrayList<>();
        cluster.pods().forEach(pod -> shapes.add(pod.shape()));
        for (Workload workload : cluster.workloads()) {
            shapes.add(workload.shape());
            shapes.addAll(workload.ordinalShapes().values());
        }
        for (DaemonSet set : cluster.daemonSets()) {
            shapes.add(set.shape());
            shapes.add(set.undefaulted());
        }
        return shapes;
    }

    /** Adds a ready node. Its group's target, if it has a group, stays as it is. */
    public LiveNode register(Node node) {
        LiveNodeGroup group = node.group().map(groupsByName::get).orElse(null);
        LiveNode liveNode = new LiveNode(node, state.register(node.name(), node.spec()), group);
        liveNodes.put(node.name(), liveNode);
        if (group != null) {
            liveNode.onDemand = group.onDemandAmongNext(1) == 1;
            group.add(liveNode);
        }
        return liveNode;
    }

    /** A node that was starting has become ready. */
    public void finishStarting(LiveNode liveNode) {
        liveNode.readiness = NodeReadiness.READY;
        liveNode.updateOpen();
        Optional.ofNullable(liveNode.group()).ifPresent(LiveNodeGroup::nodeStarted);
    }

    public void unregister(LiveNode liveNode) {
        state.unregister(liveNode.state());
        liveNodes.remove(liveNode.name());
        Optional.ofNullable(liveNode.group()).ifPresent(group -> group.remove(liveNode));
    }

    /** A node of the group as it arrives in one of the group's zones. */
    public NodeSpec newNode(LiveNodeGroup group, int zone) {
        return newNodes.of(group.spec(), zone);
    }

    /** A new node that is in no group, with the DaemonSet pods that it would run. */
    public TemplateNode templateOf(NodeSpec node) {
        return daemons.asTheyRun(state.kind(node));
    }

    /** One pod of the input, not yet placed. */
    public PodBatch batchOf(Pod pod) {
        CompiledShape shape =
                pod.deleted().isPresent() ? state.terminatingShape(pod.shape()) : state.shape(pod.shape());
        Ref workload = pod.workloadOrSelf();
        PodBatch batch = PodBatch.single(shape, workload, pod.controller().orElse(null), pod.name());
        pod.created().ifPresent(time -> batch.setCreatedAt(time.getEpochSecond() - start.getEpochSecond()));
        pod.started().ifPresent(time -> batch.setStartTime(time.getEpochSecond() - start.getEpochSecond()));
        pod.deleted().ifPresent(time -> batch.setGoneAt(time.getEpochSecond() - start.getEpochSecond()));
        return batch;
    }

    /**
     * Gives each node the DaemonSet pods that it lacks, and each group that has a node a template copied from it.
     *
     * @param place puts one pod on a node
     * @return a warning for each DaemonSet that finds no room on some nodes
     */
    public List<Diagnostic> addMissingDaemonPods(BiConsumer<PodBatch, LiveNode> place, Preemptor preemptor) {
        Map<Ref, Integer> withoutRoom = new LinkedHashMap<>();
        for (LiveNode liveNode : liveNodes.values()) {
            LiveNodeGroup group = liveNode.group();
            boolean own = group != null && isOwnName(group, liveNode.name());
            addDaemons(liveNode, own, place, preemptor).forEach(set -> withoutRoom.merge(set, 1, Integer::sum));
        }
        groups.forEach(group -> group.templates().refresh());
        List<Diagnostic> warnings = new ArrayList<>();
        withoutRoom.forEach((set, nodes) -> warnings.add(
                ClusterWarning.DAEMONSET_DOES_NOT_FIT.of("DaemonSet " + set.qualifiedName() + " does not fit on "
                        + nodes + " of the existing nodes; the autoscaler adds no nodes for DaemonSet pods")));
        return warnings;
    }

    /**
     * Gives one node the DaemonSet pods that it lacks.
     *
     * @param first whether they come before its other pods, as on a new node; otherwise one that does not fit
     *     preempts if it can, and waits until there is room
     * @return the DaemonSets that can make no room
     */
    public List<Ref> addDaemons(
            LiveNode liveNode, boolean first, BiConsumer<PodBatch, LiveNode> place, Preemptor preemptor) {
        List<Ref> withoutRoom = new ArrayList<>();
        for (PodBatch pod : liveNode.isBeingDeleted() ? List.<PodBatch>of() : daemons.missingOn(liveNode.state())) {
            if (!first && !SchedulerFilters.hasRoom(pod.shape(), liveNode.state())) {
                PodPreemption room = PodPreemption.on(this, liveNode, pod.shape());
                if (room == null) {
                    withoutRoom.add(pod.workload());
                } else {
                    room.victims().forEach(victim -> preemptor.preempt(victim, liveNode, pod.workload()));
                }
            }
            if (first || SchedulerFilters.hasRoom(pod.shape(), liveNode.state())) {
                place.accept(pod, liveNode);
            }
        }
        return withoutRoom;
    }

    /** Changes the DaemonSets. The groups' templates follow when they are refreshed. */
    public void replaceDaemonSets(List<DaemonSet> sets) {
        daemons.replace(sets);
    }

    private static boolean isOwnName(LiveNodeGroup group, String name) {
        String prefix = group.name() + "-";
        return name.startsWith(prefix) && name.chars().skip(prefix.length()).allMatch(Character::isDigit);
    }

    /** Draws each group's template for the loop of that moment. */
    public void drawTemplates(Chance chance, long moment) {
        groups.forEach(group -> group.templates().draw(chance, moment));
    }

    /** The options of the node's group, or the flags. */
    public GroupOptions optionsOf(LiveNode liveNode) {
        LiveNodeGroup group = liveNode.group();
        return group == null ? defaults : group.options();
    }

    public ClusterState state() {
        return state;
    }

    public LiveBudgets budgets() {
        return budgets;
    }

    /** In the input's order. */
    public List<LiveNodeGroup> groups() {
        return groups;
    }

    /** The registered nodes in order of registration; a live view that must not be changed. */
    public Collection<LiveNode> liveNodes() {
        return liveNodes.values();
    }

    public @Nullable LiveNode liveNode(String name) {
        return liveNodes.get(name);
    }

    /** Whether the autoscaler ignores pods of this shape, running or pending. */
    public boolean isExpendable(CompiledShape shape) {
        return shape.spec().priority() < priorityCutoff;
    }

    /**
     * Opens a fork that holds the cluster as the autoscaler sees it at the start of a loop: without expendable pods,
     * and with a template for each upcoming node.
     *
     * @return each registered node, or the template in its place, and then each group's unregistered upcoming nodes
     */
    public List<NodeState> forkAutoscalerView() {
        state.fork();
        List<NodeState> nodes = new ArrayList<>(liveNodes.size());
        for (LiveNode liveNode : liveNodes.values()) {
            if (liveNode.isUpcoming()) {
                state.hide(liveNode.state());
                nodes.add(Objects.requireNonNull(liveNode.group())
                        .templates()
                        .drawn()
                        .addTo(state));
            } else {
                dropExpendablePods(liveNode.state());
                nodes.add(liveNode.state());
            }
        }
        for (LiveNodeGroup group : groups) {
            for (int i = group.expectsNodes() ? group.unregistered() : 0; i > 0; i--) {
                nodes.add(group.templates().drawn().addTo(state));
            }
        }
        return nodes;
    }

    private void dropExpendablePods(NodeState node) {
        for (int i = node.lowestPriority() < priorityCutoff ? node.pods().size() - 1 : -1; i >= 0; i--) {
            PodBatch pod = node.pods().get(i);
            if (isExpendable(pod.shape())) {
                state.evict(pod, node);
            }
        }
    }
}
