package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.engine.cost.PriceHistory;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.ScaleUpStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** A node group as it stands: its nodes, and the target that the autoscaler has set. */
public final class LiveNodeGroup {
    private final List<LiveNode> nodes = new ArrayList<>();
    private final GroupOptions options;
    private final GroupTemplates templates;
    private final PriceHistory prices;
    private NodeGroup spec;
    private int target;
    private int starting;
    private int onDemand;
    private boolean scalingUp;
    private boolean backedOff;

    LiveNodeGroup(NodeGroup spec, GroupOptions options, DaemonSetPods daemons, NewNodes newNodes) {
        this.spec = spec;
        this.options = options;
        prices = new PriceHistory(spec);
        templates = new GroupTemplates(spec, nodes, daemons, newNodes);
    }

    /** Takes up the reported scale-up, once the input's nodes are in. */
    void resume() {
        ScaleUpStatus status = spec.scaleUp();
        target = Math.max(nodes.size(), status.target().orElse(0));
        backedOff = status.state() == ScaleUpStatus.State.BACKOFF;
        scalingUp = status.state() == ScaleUpStatus.State.IN_PROGRESS && onTheirWay() > 0;
    }

    void add(LiveNode liveNode) {
        nodes.add(liveNode);
        count(liveNode, 1);
    }

    void remove(LiveNode liveNode) {
        nodes.remove(liveNode);
        count(liveNode, -1);
        templates.remember(liveNode);
    }

    private void count(LiveNode liveNode, int sign) {
        starting += liveNode.readiness == NodeReadiness.STARTING ? sign : 0;
        onDemand += liveNode.onDemand ? sign : 0;
        scalingUp &= onTheirWay() > 0;
    }

    void nodeStarted() {
        starting--;
        scalingUp &= onTheirWay() > 0;
    }

    public NodeGroup spec() {
        return spec;
    }

    /** What events have made of the prices; {@link #spec()} keeps those of the start. */
    public PriceHistory prices() {
        return prices;
    }

    public String name() {
        return spec.name();
    }

    public GroupOptions options() {
        return options;
    }

    /** A new node as it really is, in the first zone. What the autoscaler sees is among {@link #templates()}. */
    public TemplateNode template() {
        return templates.real();
    }

    public GroupTemplates templates() {
        return templates;
    }

    /** Its registered nodes; a live view that must not be changed. */
    public List<LiveNode> nodes() {
        return nodes;
    }

    public int target() {
        return target;
    }

    /** Nodes that were asked for and have not registered. */
    public int unregistered() {
        return Math.max(0, target - nodes.size());
    }

    /** The unregistered nodes and those that are starting. */
    public int onTheirWay() {
        return unregistered() + starting;
    }

    /** Whether a scale-up of the autoscaler's own is open. Nodes that the cloud replaces by itself open none. */
    public boolean isScalingUp() {
        return scalingUp;
    }

    /** Whether the autoscaler counts on the nodes that are on their way. */
    public boolean expectsNodes() {
        return scalingUp && !backedOff;
    }

    /** The nodes that it counts on. */
    public int upcoming() {
        return expectsNodes() ? onTheirWay() : 0;
    }

    /** Whether the autoscaler leaves it alone after a failed resize. */
    public boolean isBackedOff() {
        return backedOff;
    }

    public void setBackedOff(boolean value) {
        backedOff = value;
    }

    /** How many more nodes {@code maxSize} allows. */
    public int room() {
        return Math.max(0, spec.maxSize() - target);
    }

    /** Changes the target. Growth opens a scale-up, and the group exists from then on. */
    public void resize(int delta) {
        target += delta;
        scalingUp = (scalingUp || delta > 0) && onTheirWay() > 0;
        if (delta > 0 && !spec.exists()) {
            spec = spec.toBuilder().exists(true).build();
        }
    }

    /** The prices of the next so many nodes to register. The cloud starts each in the zone that has the fewest. */
    public List<OptionalDouble> pricesOfNext(int more) {
        List<String> zones = spec.zones().isEmpty() ? List.of("") : spec.zones();
        Map<String, Integer> sizes = new HashMap<>();
        nodes.forEach(node -> sizes.merge(node.zoneName(), 1, Integer::sum));
        List<OptionalDouble> prices = new ArrayList<>();
        for (int ahead = 0; ahead < more; ahead++) {
            String zone = Collections.min(zones, Comparator.comparingInt(name -> sizes.getOrDefault(name, 0)));
            sizes.merge(zone, 1, Integer::sum);
            prices.add(GroupPrices.ofNode(spec, zone, isOnDemandAfter(ahead)));
        }
        return prices;
    }

    /** Whether the node that registers after so many more belongs to a spot group's on-demand share. */
    public boolean isOnDemandAfter(int ahead) {
        return onDemandAmongNext(ahead + 1) > onDemandAmongNext(ahead);
    }

    /** How many of the next so many nodes to register belong to a spot group's on-demand share. */
    public int onDemandAmongNext(int more) {
        int lacking = spec.onDemand()
                .map(share -> share.nodesOf(nodes.size() + more) - onDemand)
                .orElse(0);
        return Math.max(0, Math.min(more, lacking));
    }
}
