package dev.bellows.simulator.history;

import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One Agones Fleet under its matches.
 *
 * @param policy the type of its FleetAutoscaler's policy, if it has one
 * @param emptySeconds in which a match would have found no place
 * @param failedSyncs of its autoscaler, other than those of a Schedule that was not active
 * @param cost its pods' shares of their nodes; absent if the total cost is
 * @param scalings in order of time
 */
public record FleetHistory(
        Ref fleet,
        Optional<String> policy,
        Matches matches,
        long emptySeconds,
        Servers servers,
        long failedSyncs,
        OptionalDouble cost,
        Course course,
        List<Scaling> scalings) {
    /**
     * What became of the requests for an allocation.
     *
     * @param refused found no server; the others were allocated
     * @param cutShort lost their server while they were being played
     */
    public record Matches(long total, long refused, long cutShort) {}

    /**
     * Its game servers over the whole run.
     *
     * @param hours of those that had a node
     * @param idleHours the part of that in which they were not Allocated
     */
    public record Servers(double hours, double idleHours, int peak) {}

    /**
     * The same over time.
     *
     * @param matches with {@code refused}, a second
     * @param replicas the Fleet's {@code spec.replicas}
     * @param starting servers that are not Ready yet, with a node or without
     */
    public record Course(Curve matches, Curve refused, Curve replicas, Curve starting, Curve ready, Curve allocated) {}

    public FleetHistory {
        scalings = List.copyOf(scalings);
    }
}
