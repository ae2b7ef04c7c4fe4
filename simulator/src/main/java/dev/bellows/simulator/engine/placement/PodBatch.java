package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.model.Ref;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Some pods of one shape and one owner that nothing tells apart, or a single pod with a name of its own. */
public class PodBatch {
    /** In place of a time that is not known or has not come; times are seconds from the start of the run. */
    public static final long NEVER = Long.MAX_VALUE;

    private final Ref workload;
    private final @Nullable Ref controller;
    private final @Nullable String name;
    private final int count;
    private CompiledShape shape;
    private long createdAt = NEVER;
    private long startTime = NEVER;
    private long goneAt = NEVER;
    private @Nullable NodeState @Nullable [] hints;
    private @Nullable NodeState moveHint;

    protected PodBatch(CompiledShape shape, Ref workload, @Nullable Ref controller, @Nullable String name, int count) {
        this.shape = shape;
        this.workload = workload;
        this.controller = controller;
        this.name = name;
        this.count = count;
    }

    /** Replicas that have no names yet. */
    public static PodBatch replicas(CompiledShape shape, Ref workload, int count) {
        return new PodBatch(shape, workload, workload, null, count);
    }

    public static PodBatch single(CompiledShape shape, Ref workload, @Nullable Ref controller, String name) {
        return new PodBatch(shape, workload, controller, name, 1);
    }

    public CompiledShape shape() {
        return shape;
    }

    /** Only while the pod is on no node, or the node's totals would go wrong. */
    protected void setShape(CompiledShape value) {
        shape = value;
    }

    /** The number of pods that its controller wants, where that can differ from the number that there are. */
    public @Nullable IntSupplier scale() {
        return null;
    }

    /** The top of its chain of owners, or the pod itself. */
    public Ref workload() {
        return workload;
    }

    public @Nullable Ref controller() {
        return controller;
    }

    public int count() {
        return count;
    }

    /** {@code namespace/name} of the pod, or of the workload for pods without names. */
    public String label() {
        return workload.namespace() + "/" + (name != null ? name : workload.name());
    }

    public long createdAt() {
        return createdAt;
    }

    public void setCreatedAt(long second) {
        createdAt = second;
    }

    /** The {@code status.startTime} of a pod of the input, where {@code Pod.started} has it. */
    public long startTime() {
        return startTime;
    }

    public void setStartTime(long second) {
        startTime = second;
    }

    /** When a terminating pod's grace period ends. */
    public long goneAt() {
        return goneAt;
    }

    public void setGoneAt(long second) {
        goneAt = second;
    }

    /** The registered node that re-packing last found for the batch's {@code index}-th pod. */
    public @Nullable NodeState hint(int index) {
        return hints == null ? null : hints[index];
    }

    public void setHint(int index, @Nullable NodeState node) {
        if (hints == null && node != null) {
            hints = new NodeState[count];
        }
        if (hints != null) {
            hints[index] = node;
        }
    }

    /** The node that a trial drain last found for the pod. Pods of a larger batch cannot be told apart, so have none. */
    public @Nullable NodeState moveHint() {
        return moveHint;
    }

    public void setMoveHint(NodeState node) {
        moveHint = count == 1 ? node : null;
    }

    @Override
    public String toString() {
        return count + " x " + label();
    }
}
