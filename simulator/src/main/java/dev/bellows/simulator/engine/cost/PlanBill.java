package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The nodes that a plan's costs are about, under any node autoscaler.
 *
 * @param before the existing nodes and those on their way
 * @param addedByGroup in the order of the plan's node groups
 * @param removable the nodes that can go, less any that take their place
 */
public record PlanBill(HourlyBill before, List<HourlyBill> addedByGroup, HourlyBill removable) {
    public PlanBill {
        addedByGroup = List.copyOf(addedByGroup);
    }

    /** What can be removed is saved from the bill after the scale-ups. */
    public Plan.Cost cost() {
        HourlyBill added = added();
        HourlyBill after = before.plus(added);
        return new Plan.Cost(
                before.total(),
                after.total(),
                before.costOf(added),
                after.savingOf(removable).stream()
                        .map(saving -> Math.max(0, saving))
                        .findFirst(),
                before.commitments(),
                after.commitments());
    }

    /** The plan's node groups, each with its part of what the plan adds to the bill. */
    public List<Plan.GroupSize> charge(List<Plan.GroupSize> sizes) {
        HourlyBill added = added();
        OptionalDouble cost = before.costOf(added);
        return IntStream.range(0, sizes.size())
                .mapToObj(index -> {
                    Plan.GroupSize size = sizes.get(index);
                    return new Plan.GroupSize(
                            size.name(),
                            size.before(),
                            size.after(),
                            size.toMinSize(),
                            size.hourlyPrice(),
                            size.upcoming(),
                            added.shareOf(addedByGroup.get(index), cost));
                })
                .toList();
    }

    private HourlyBill added() {
        return addedByGroup.stream().reduce(before.withoutNodes(), HourlyBill::plus);
    }
}
