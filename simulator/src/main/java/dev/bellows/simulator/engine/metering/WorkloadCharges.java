package dev.bellows.simulator.engine.metering;

import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What pods have used of their nodes' prices. Only the run's end tells how much of that commitments covered. */
final class WorkloadCharges {
    private record Charges(Map<String, Double> byNamespace, Map<Ref, Double> byWorkload) {}

    private final Map<Coverage, Charges> byCoverage = new TreeMap<>();

    void add(Coverage coverage, String namespace, Ref workload, double cost) {
        Charges charges = byCoverage.computeIfAbsent(coverage, unused -> new Charges(new TreeMap<>(), new HashMap<>()));
        charges.byNamespace().merge(namespace, cost, Double::sum);
        charges.byWorkload().merge(workload, cost, Double::sum);
    }

    Map<String, Double> byNamespace(RunBill bill) {
        Map<String, Double> costs = new TreeMap<>();
        byCoverage.forEach((coverage, charges) -> charges.byNamespace()
                .forEach((namespace, cost) -> costs.merge(namespace, cost * bill.factorOf(coverage), Double::sum)));
        return costs;
    }

    double ofWorkload(Ref workload, RunBill bill) {
        return byCoverage.entrySet().stream()
                .mapToDouble(
                        one -> one.getValue().byWorkload().getOrDefault(workload, 0.0) * bill.factorOf(one.getKey()))
                .sum();
    }
}
