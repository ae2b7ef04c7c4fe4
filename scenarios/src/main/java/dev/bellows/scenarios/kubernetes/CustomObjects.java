package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Collects the objects of one controller. They come in batches: first the input, at {@link ObjectStore#INPUT}, and then
 * the manifests of each event, at its second. The methods are in the order in which a batch calls them.
 */
public interface CustomObjects {
    /** Sees every object, of whatever kind. */
    default void observe(Document document) {}

    /** A Node without the fields that this controller has read of it, and that would otherwise be warned of. */
    default Document withoutOwnFields(Document node) {
        return node;
    }

    /** Whether the object is one of this controller's. */
    boolean takes(Document document);

    /** Creates an object that it takes, or replaces it. */
    void add(Document document, long second);

    /** Sees a Job or CronJob, once the workloads have it. */
    default void observeJob(Ref ref, ObjectIdentity id, Value root, long second) {}

    /** For an object of a kind that is not read: the one of this controller's for which it was made, if any. */
    default Optional<Ref> ownerOf(Document document) {
        return Optional.empty();
    }

    /** Follows the last object of a batch, before its workloads are resolved. */
    default void finishBatch(Batch batch) {}

    /** The workloads whose new pods get their requests from this controller, whatever their running pods have. */
    default Set<Ref> resizedWorkloads() {
        return Set.of();
    }

    /** Sees the workloads of a batch, once they are resolved. */
    default void observeWorkloads(List<Workload> workloads, long second) {}

    /** Whether a workload of the last batch is this controller's, and keeps the replicas that it has. */
    default boolean keepsReplicas(Ref workload) {
        return false;
    }

    /** The kinds that it reads because the Scenario says so. */
    default List<ObjectKind> declaredKinds() {
        return List.of();
    }

    /** The workloads that a name stands for, where an object is not simply the workload of its own name. */
    default Map<Ref, List<Ref>> workloadsByName() {
        return Map.of();
    }

    /** Deletes the object, if it is one of this controller's. */
    void delete(Ref ref, long second);

    /** The names of those that have not been deleted, in no order. */
    List<Ref> names();

    /** The first fault of each object that a cluster would refuse. A simulation stops at one; a plan leaves its object out. */
    Map<Ref, InputException> faults();

    /**
     * What else is known at the end of a batch.
     *
     * @param budgets the batch's PodDisruptionBudgets, to which a controller may add its own
     */
    record Batch(long second, Map<String, Map<String, String>> namespaceLabels, Map<Ref, DisruptionBudget> budgets) {}
}
