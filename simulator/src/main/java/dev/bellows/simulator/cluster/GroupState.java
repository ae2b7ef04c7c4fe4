package dev.bellows.simulator.cluster;

import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.List;

/** A node group as it stands: its nodes, and the target that the autoscaler has set. */
public final class GroupState {
    final List<Member> members = new ArrayList<>();
    private NodeGroup spec;
    private Template template;
    private int target;
    private boolean backedOff;

    GroupState(NodeGroup spec, Template template) {
        this.spec = spec;
        this.template = template;
    }

    public NodeGroup spec() {
        return spec;
    }

    public String name() {
        return spec.name();
    }

    public Template template() {
        return template;
    }

    void setTemplate(Template value) {
        template = value;
    }

    /** Its registered nodes; a live view that must not be changed. */
    public List<Member> members() {
        return members;
    }

    public int target() {
        return target;
    }

    /** Nodes that were asked for and have not registered. */
    public int upcoming() {
        return Math.max(0, target - members.size());
    }

    /** Whether the autoscaler leaves it alone after a failed resize, and expects none of its upcoming nodes. */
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

    /** Changes the target. A group that grows exists from then on. */
    public void resize(int delta) {
        target += delta;
        if (delta > 0 && !spec.exists()) {
            spec = spec.toBuilder().exists(true).build();
        }
    }
}
