package dev.bellows.simulator.scaledown;

import dev.bellows.simulator.cluster.ClusterLimits;
import dev.bellows.simulator.cluster.GroupState;
import dev.bellows.simulator.cluster.Member;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Lets unneeded nodes go one by one, for as long as their groups and the cluster stay at or above their minimums. */
public final class Minimums {
    private final ClusterLimits.Totals totals;
    private final Map<GroupState, Integer> taken = new HashMap<>();

    public Minimums(ClusterLimits.Totals totals) {
        this.totals = totals;
    }

    /** Counts the node as gone, or names the minimum that keeps it. */
    public Optional<String> take(Member member) {
        GroupState group = Objects.requireNonNull(member.group());
        if (group.target() - taken.getOrDefault(group, 0) <= group.spec().minSize()) {
            return Optional.of("its group's minSize of " + group.spec().minSize());
        }
        Optional<String> flag = totals.minimumHolding(member.state().kind());
        if (flag.isEmpty()) {
            taken.merge(group, 1, Integer::sum);
            totals.add(member.state().kind(), -1);
        }
        return flag.map(name -> "the minimum of " + name);
    }
}
