package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.payers.PayerChanges;
import dev.bellows.cli.view.plan.MissingPrices;
import dev.bellows.cli.view.text.Money;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.scenarios.study.CostDiff;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.simulator.decision.CostBy;
import java.util.Optional;
import java.util.OptionalDouble;

/** What a change costs, with what its views say of the input. {@code seed} is the first one. */
public record DiffReport(String scenario, long seed, PriceBasis prices, CostDiff diff, Optional<CostBy> costBy) {
    /** Present if they were asked for. */
    public Optional<PayerChanges> payers() {
        return costBy.map(by -> new PayerChanges(
                by,
                diff.before().payers(),
                diff.after().payers(),
                hoursBilled(diff.before()),
                hoursBilled(diff.after())));
    }

    public OptionalDouble hourlyDelta() {
        return diff.hourlyDelta().stream().mapToDouble(Estimate::mean).findFirst();
    }

    public double nodesDelta() {
        return diff.after().nodes() - diff.before().nodes();
    }

    /** A month of the spare room that is taken, which is a share of the cluster's bill. */
    public OptionalDouble monthlyWorth(CostDiff.SpareRoom room) {
        return room.hourlyWorth().stream()
                .map(worth -> worth * hoursBilled(diff.after()))
                .findFirst();
    }

    private static double hoursBilled(CostDiff.Side side) {
        return Money.hoursBilled(side.hourlyCost(), side.monthlyCost());
    }

    /** Why the cost is unknown, as a clause. */
    public String unpriced() {
        return MissingPrices.describe((diff.after().hourlyCost().isEmpty() ? diff.after() : diff.before()).plan());
    }

    /** What the things that grow are called. */
    public String groupNoun() {
        int groups = diff.after().plan().nodeGroups().size();
        return diff.after()
                        .plan()
                        .karpenter()
                        .filter(pools -> pools.nodePools().size() == groups)
                        .isPresent()
                ? "NodePool"
                : "node group";
    }
}
