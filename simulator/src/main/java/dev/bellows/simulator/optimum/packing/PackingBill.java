package dev.bellows.simulator.optimum.packing;

import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Packing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Brings commitments and monthly caps to a packing, whose search goes by the nodes' own prices. */
final class PackingBill {
    private final Cluster cluster;
    private final BillingTerms terms;
    private final Map<String, NodeGroup> groups;

    PackingBill(Cluster cluster) {
        this.cluster = cluster;
        terms = cluster.billing();
        groups = cluster.nodeGroups().stream().collect(Collectors.toMap(NodeGroup::name, group -> group));
    }

    /**
     * The packing with what is billed for it. Where it pays for spot nodes beside an unused commitment, a packing on
     * on-demand nodes alone is tried too.
     */
    Packing cheapest(Packing packing, Function<Cluster, Packing> packer) {
        Packing best = packing;
        List<NodeGroup> onDemand = cluster.nodeGroups().stream()
                .filter(group -> !group.node().spot() && group.hourlyPrice().isPresent())
                .toList();
        if (!onDemand.isEmpty()
                && billOf(packing).commitments().filter(use -> use.unused() > 0).isPresent()
                && packing.nodes().stream()
                        .anyMatch(nodes -> groupOf(nodes).node().spot())) {
            Packing other = packer.apply(cluster.toBuilder()
                    .nodeGroups(cluster.nodeGroups().stream()
                            .map(group -> group.node().spot()
                                    ? group.toBuilder()
                                            .minSize(0)
                                            .size(0)
                                            .maxSize(0)
                                            .build()
                                    : group)
                            .toList())
                    .build());
            if (other.unplaced().equals(packing.unplaced()) && costOf(other) < costOf(packing)) {
                best = other;
            }
        }
        return new Packing(
                costOf(best),
                billOf(best).monthly().orElseThrow(),
                Math.min(costOf(best), HourlyBill.leastFor(terms, packing.lowerBound())),
                best.nodes(),
                best.unplaced(),
                best.diagnostics(),
                best.keptNodes(),
                best.hourlyKept());
    }

    private double costOf(Packing packing) {
        return billOf(packing).total().orElseThrow();
    }

    private NodeGroup groupOf(Packing.Nodes nodes) {
        return Objects.requireNonNull(groups.get(nodes.nodeGroup()));
    }

    private HourlyBill billOf(Packing packing) {
        HourlyBill bill = new HourlyBill(terms);
        cluster.nodes().stream()
                .filter(node -> node.group().isEmpty())
                .forEach(node -> bill.add(
                        OptionalDouble.of(node.hourlyPrice().orElse(0)),
                        Coverage.of(terms, Optional.empty(), node.spec().spot(), node.spec()),
                        1));
        for (Packing.Nodes nodes : packing.nodes()) {
            NodeGroup group = groupOf(nodes);
            OptionalDouble price = OptionalDouble.of(nodes.hourlyPrice());
            boolean onDemandShare = group.onDemand()
                    .filter(share -> share.hourlyPrice().equals(price))
                    .isPresent();
            bill.add(price, GroupPrices.coverage(terms, group, onDemandShare), nodes.count());
        }
        return bill;
    }
}
