package dev.bellows.simulator.model;

import java.util.Map;

/**
 * A controller that wants a number of like pods. The cluster's {@link Pod}s that name it count towards that number:
 * missing ones become pending pods, and surplus ones go. A CronJob's {@code replicas} are the pods that a plan counts for it; a
 * simulation goes by its schedule.
 *
 * @param ordinalShapes for a StatefulSet, the pods that differ from {@code shape}, as one does whose volume is bound
 */
public record Workload(
        Ref ref, PodShape shape, int replicas, Map<Integer, PodShape> ordinalShapes, Lifecycle lifecycle) {
    /** The label by which a Deployment tells the pods of one template from those of another. */
    public static final String TEMPLATE_HASH = "pod-template-hash";

    /** The same for a StatefulSet or a DaemonSet. */
    public static final String REVISION_HASH = "controller-revision-hash";

    public Workload {
        if (replicas < 0) {
            throw new IllegalArgumentException("replicas must not be negative, got " + replicas);
        }
        ordinalShapes = Copies.sorted(ordinalShapes);
    }

    /** A workload of that kind in the shape's namespace. */
    public static Workload of(String kind, String name, PodShape shape, int replicas) {
        return new Workload(new Ref(kind, shape.namespace(), name), shape, replicas, Map.of(), Lifecycle.DEFAULT);
    }

    public static Workload deployment(String name, PodShape shape, int replicas) {
        return of(Ref.DEPLOYMENT, name, shape, replicas);
    }

    /** Whether one of its pods is of an earlier template, which a rollout has yet to replace. */
    public boolean isOutdated(Pod pod) {
        String label = switch (ref.kind()) {
            case Ref.DEPLOYMENT -> TEMPLATE_HASH;
            case Ref.STATEFUL_SET -> REVISION_HASH;
            default ->
                lifecycle.updateStrategy().map(UpdateStrategy::revisionLabel).orElse("");
        };
        String current = shape.labels().get(label);
        return current != null && !current.equals(pod.shape().labels().getOrDefault(label, current));
    }

    /** Whether it may start the pods of a new template before it stops the old ones. */
    public boolean surges() {
        return ref.kind().equals(Ref.DEPLOYMENT) || lifecycle.updateStrategy().isPresent();
    }

    public Workload withShape(PodShape value) {
        return new Workload(ref, value, replicas, ordinalShapes, lifecycle);
    }

    public Workload withOrdinalShapes(Map<Integer, PodShape> shapes) {
        return new Workload(ref, shape, replicas, shapes, lifecycle);
    }

    public Workload withLifecycle(Lifecycle value) {
        return new Workload(ref, shape, replicas, ordinalShapes, value);
    }

    public Workload withReplicas(int value) {
        return new Workload(ref, shape, value, ordinalShapes, lifecycle);
    }
}
