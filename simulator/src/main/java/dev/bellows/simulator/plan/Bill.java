package dev.bellows.simulator.plan;

import dev.bellows.simulator.cluster.LiveCluster;
import dev.bellows.simulator.decision.NodeVerdict;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;

/** Adds up hourly prices. One node without a price makes the sum unknown rather than too low. */
final class Bill {
    private double sum;
    private boolean known;

    private Bill(boolean known) {
        this.known = known;
    }

    static Plan.Cost of(LiveCluster cluster, List<NodeVerdict> verdicts) {
        // Where nothing at all has a price, even an empty sum says nothing.
        boolean priced = cluster.groups().stream()
                        .anyMatch(group -> group.spec().hourlyPrice().isPresent())
                || cluster.members().stream()
                        .anyMatch(member -> member.hourlyPrice().isPresent());
        Bill before = new Bill(priced);
        Bill added = new Bill(priced);
        Bill removable = new Bill(priced);
        cluster.members().forEach(member -> before.add(member.hourlyPrice(), 1));
        cluster.groups().forEach(group -> added.add(group.spec().hourlyPrice(), group.upcoming()));
        for (NodeVerdict verdict : verdicts) {
            removable.add(
                    Objects.requireNonNull(cluster.member(verdict.name())).hourlyPrice(), verdict.removable() ? 1 : 0);
        }
        Bill after = new Bill(priced);
        after.add(before.total(), 1);
        after.add(added.total(), 1);
        return new Plan.Cost(before.total(), after.total(), added.total(), removable.total());
    }

    private void add(OptionalDouble price, int nodes) {
        known &= price.isPresent() || nodes == 0;
        sum += price.orElse(0) * nodes;
    }

    private OptionalDouble total() {
        return known ? OptionalDouble.of(sum) : OptionalDouble.empty();
    }
}
