package dev.bellows.simulator.decision;

import dev.bellows.simulator.Internal;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Who pays a cost. The payers and the three other parts add up to the total.
 *
 * @param payers the largest first, and equal ones in order of name
 * @param unlabelled the part of the pods that lack the label; 0 unless it goes by one
 * @param idle room that no pod requests, and nodes on their way
 * @param unusedCommitment what is paid for commitments that no node uses
 */
public record CostSplit(
        CostBy by, double total, Map<String, Double> payers, double unlabelled, double idle, double unusedCommitment) {

    public CostSplit {
        Map<String, Double> ordered = new LinkedHashMap<>();
        payers.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .forEach(payer -> ordered.put(payer.getKey(), payer.getValue()));
        payers = Collections.unmodifiableMap(ordered);
    }

    /** By how much each part exceeds that of an earlier split of the same kind, with the payers of both. */
    public CostSplit minus(CostSplit earlier) {
        Map<String, Double> changes = new TreeMap<>(payers);
        earlier.payers.forEach((name, cost) -> changes.merge(name, -cost, Double::sum));
        changes.replaceAll((name, change) -> withoutRounding(change));
        return new CostSplit(
                by,
                withoutRounding(total - earlier.total),
                changes,
                withoutRounding(unlabelled - earlier.unlabelled),
                withoutRounding(idle - earlier.idle),
                withoutRounding(unusedCommitment - earlier.unusedCommitment));
    }

    /** The same amounts, added in another order, differ by a little. */
    private double withoutRounding(double change) {
        return Math.abs(change) <= 1e-12 * Math.abs(total) ? 0 : change;
    }

    /** The mean of one or more splits of one kind, with every amount divided by {@code hours}. */
    @Internal
    public static CostSplit meanPerHour(List<CostSplit> splits, double hours) {
        double divisor = splits.size() * hours;
        Map<String, Double> payers = new TreeMap<>();
        splits.forEach(split -> split.payers.forEach((name, cost) -> payers.merge(name, cost / divisor, Double::sum)));
        return new CostSplit(
                splits.get(0).by,
                sum(splits, CostSplit::total) / divisor,
                payers,
                sum(splits, CostSplit::unlabelled) / divisor,
                sum(splits, CostSplit::idle) / divisor,
                sum(splits, CostSplit::unusedCommitment) / divisor);
    }

    private static double sum(List<CostSplit> splits, ToDoubleFunction<CostSplit> part) {
        return splits.stream().mapToDouble(part).sum();
    }
}
