package dev.bellows.simulator.decision;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A cost with the pods that are charged for it, before it is said who counts as their payer.
 *
 * @param total absent if a node has no price
 */
@Internal
public record PodCharges(OptionalDouble total, List<Charge> charges, double unusedCommitment) {
    /** Those of a cost that is not known. */
    public static final PodCharges UNKNOWN = new PodCharges(OptionalDouble.empty(), List.of(), 0);

    /** What the pods of one workload that have the same labels cost. */
    public record Charge(Ref workload, Map<String, String> labels, double cost) {}

    public PodCharges {
        charges = List.copyOf(charges);
    }

    /** Absent if the total is. */
    public Optional<CostSplit> by(CostBy by) {
        if (total.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Double> payers = new HashMap<>();
        double unlabelled = 0;
        double charged = 0;
        for (Charge charge : charges) {
            Optional<String> payer = by.payerOf(charge.workload(), charge.labels());
            payer.ifPresent(name -> payers.merge(name, charge.cost(), Double::sum));
            unlabelled += payer.isEmpty() ? charge.cost() : 0;
            charged += charge.cost();
        }
        double idle = Math.max(0, total.getAsDouble() - unusedCommitment - charged);
        return Optional.of(new CostSplit(by, total.getAsDouble(), payers, unlabelled, idle, unusedCommitment));
    }
}
