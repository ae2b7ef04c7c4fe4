package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;

/** Collects the objects of one controller that is not Kubernetes' own. Times are seconds, and never go back. */
public interface CustomObjects {
    /** Whether the object is one of those. */
    boolean takes(Document document);

    /** Creates the object in that second, or replaces it. */
    void add(Document document, long second);

    /** Follows the last object of the input, or of an event, before workloads are settled. */
    default void settle(long second) {}

    /** What events and results call an object that it takes. */
    default String kindOf(Document document) {
        return document.kind();
    }

    /** Whether an object that it takes is in a namespace. The others are named with an empty one. */
    default boolean hasNamespace(Document document) {
        return true;
    }

    /** Deletes the object, if it is one of those. */
    void delete(Ref ref, long second);

    /** The names of those that have not been deleted, in no order. */
    List<Ref> names();

    /** The first fault of each object that a cluster would refuse. A simulation raises the first, and a plan warns. */
    default Map<Ref, InputException> faults() {
        return Map.of();
    }
}
