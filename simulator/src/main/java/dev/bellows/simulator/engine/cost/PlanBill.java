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
        PlanBill month = meanOfMonth();
        return new Plan.Cost(
                before.total(),
                after().total(),
                addedCost(),
                saving(),
                before.commitments(),
                after().commitments(),
                Plan.MonthlyCost.ofHourly(
                        month.before.total(), month.after().total(), month.addedCost(), month.saving()));
    }

    /** The plan's node groups, each with its part of what the plan adds to the bill. */
    public List<Plan.GroupSize> charge(List<Plan.GroupSize> sizes) {
        List<OptionalDouble> hourly = addedCostByGroup();
        List<OptionalDouble> meanHourly = meanOfMonth().addedCostByGroup();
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
                            hourly.get(index),
                            Plan.MonthlyCost.ofHourly(meanHourly.get(index)));
                })
                .toList();
    }

    private PlanBill meanOfMonth() {
        return new PlanBill(
                before.meanOfMonth(),
                addedByGroup.stream().map(HourlyBill::meanOfMonth).toList(),
                removable.meanOfMonth());
    }

    private List<OptionalDouble> addedCostByGroup() {
        HourlyBill added = added();
        OptionalDouble cost = before.costOf(added);
        return addedByGroup.stream().map(group -> added.shareOf(group, cost)).toList();
    }

    private OptionalDouble addedCost() {
        return before.costOf(added());
    }

    private OptionalDouble saving() {
        return after().savingOf(removable).stream()
                .map(saving -> Math.max(0, saving))
                .findFirst();
    }

    private HourlyBill after() {
        return before.plus(added());
    }

    private HourlyBill added() {
        return addedByGroup.stream().reduce(before.withoutNodes(), HourlyBill::plus);
    }
}
