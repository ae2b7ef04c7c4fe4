package dev.bellows.simulator.model;

import dev.bellows.simulator.Internal;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One live pod that exists already. Pods that a controller has yet to make are a {@link Workload}'s.
 *
 * @param controller its owner with {@code controller: true}
 * @param workload the top of its chain of owners, such as its ReplicaSet's Deployment; the pod is one of the replicas
 *     of the {@link Workload} or {@link DaemonSet} of that name, if the cluster has one
 * @param node absent while it is pending
 * @param started its {@code status.startTime}, which is read only where {@link PodShape#doNotDisrupt} has a duration
 * @param deleted its {@code deletionTimestamp} plus its grace period, if it is terminating
 */
public record Pod(
        String name,
        PodShape shape,
        Optional<Ref> controller,
        Optional<Ref> workload,
        Optional<String> node,
        boolean ready,
        Optional<Instant> created,
        Optional<Instant> started,
        Optional<Instant> deleted) {

    /** A pending pod with no owner, which is ready once it is given a node. */
    public static Builder builder(String name, PodShape shape) {
        return new Builder(name, shape);
    }

    /** The pod itself, as an object. */
    @Internal
    public Ref ref() {
        return new Ref(Ref.POD, shape.namespace(), name);
    }

    /** A bare pod is its own workload. */
    @Internal
    public Ref workloadOrSelf() {
        return workload.orElseGet(this::ref);
    }

    public Builder toBuilder() {
        return builder(name, shape)
                .controller(controller.orElse(null))
                .workload(workload.orElse(null))
                .node(node.orElse(null))
                .ready(ready)
                .created(created.orElse(null))
                .started(started.orElse(null))
                .deleted(deleted.orElse(null));
    }

    /** Collects a pod; each method replaces the component of its name. The workload defaults to the controller. */
    public static final class Builder {
        private final String name;
        private PodShape shape;
        private @Nullable Ref controller;
        private @Nullable Ref workload;
        private @Nullable String node;
        private boolean ready = true;
        private @Nullable Instant created;
        private @Nullable Instant started;
        private @Nullable Instant deleted;

        private Builder(String name, PodShape shape) {
            this.name = name;
            this.shape = shape;
        }

        public Builder shape(PodShape value) {
            shape = value;
            return this;
        }

        public Builder controller(@Nullable Ref value) {
            controller = value;
            return this;
        }

        public Builder workload(@Nullable Ref value) {
            workload = value;
            return this;
        }

        public Builder node(@Nullable String value) {
            node = value;
            return this;
        }

        public Builder ready(boolean value) {
            ready = value;
            return this;
        }

        public Builder created(@Nullable Instant value) {
            created = value;
            return this;
        }

        public Builder started(@Nullable Instant value) {
            started = value;
            return this;
        }

        public Builder deleted(@Nullable Instant value) {
            deleted = value;
            return this;
        }

        public Pod build() {
            return new Pod(
                    name,
                    shape,
                    Optional.ofNullable(controller),
                    Optional.ofNullable(workload != null ? workload : controller),
                    Optional.ofNullable(node),
                    ready,
                    Optional.ofNullable(created),
                    Optional.ofNullable(started),
                    Optional.ofNullable(deleted));
        }
    }
}
