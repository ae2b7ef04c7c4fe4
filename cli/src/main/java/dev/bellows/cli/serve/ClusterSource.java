package dev.bellows.cli.serve;

import dev.bellows.scenarios.serve.ClusterKnowledge;
import dev.bellows.scenarios.serve.ExpanderService;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.Diagnostic;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;

/** Where a decision learns of the cluster what the autoscaler's request lacks. No method waits for the network. */
public interface ClusterSource extends AutoCloseable {
    /** Knows no more than a size, if that. */
    static ClusterSource ofSize(OptionalInt size) {
        return (service, offers) -> ClusterKnowledge.ofSize(size);
    }

    ClusterKnowledge knowledge(ExpanderService service, List<OfferedOption> offers);

    /** What is missing from the knowledge at present, or out of date. */
    default List<Diagnostic> doubts() {
        return List.of();
    }

    /** Says, with a label, what has changed about the source since the last call. */
    default void poll(BiConsumer<String, String> say) {}

    @Override
    default void close() {}
}
