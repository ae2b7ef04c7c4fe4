package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.simulator.model.Ref;
import java.util.Optional;
import java.util.Set;

/** How the pods of one kind of {@link CustomWorkload} are recognised and counted. */
public interface CustomWorkloadKind {
    /** As in its {@link Ref}. */
    String kind();

    /** The label by which its pods name it, as the objects in between are seldom in a dump; empty if none does. */
    default String ownerLabel() {
        return "";
    }

    /**
     * The kinds of Kubernetes' own controllers through which it makes its pods. It stands for those that name it as
     * their owner, and their pods count as its own.
     */
    default Set<String> ownedKinds() {
        return Set.of();
    }

    /** Whether a pod without that label, whose controller is {@code podOwner}, belongs to the workload. */
    default boolean owns(Ref workload, Ref podOwner) {
        return false;
    }

    /** The label that tells its pods of one template from those of another, if it has one. */
    default Optional<String> revisionLabel() {
        return Optional.empty();
    }

    /** Whether its replicas are only a lower bound, so that a plan keeps all the pods that it has. */
    default boolean keepsRunningPods() {
        return false;
    }
}
