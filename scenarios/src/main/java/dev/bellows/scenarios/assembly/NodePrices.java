package dev.bellows.scenarios.assembly;

import dev.bellows.pricing.PricingModel;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/** Prices each dumped node that is not what its group would add next: another instance type, or bought another way. */
final class NodePrices {
    /**
     * With one of these a node says how it was bought, also when that is on demand. GKE and AKS mark every spot node of
     * their pools, so there the pool's label is enough.
     */
    private static final List<String> PURCHASE_LABELS = List.of(
            "eks.amazonaws.com/capacityType",
            "karpenter.sh/capacity-type",
            "node-lifecycle",
            "cloud.google.com/gke-nodepool",
            "kubernetes.azure.com/agentpool",
            "agentpool");

    private final PricingModel model;
    private final Warnings warnings;

    NodePrices(PricingModel model, Warnings warnings) {
        this.model = model;
        this.warnings = warnings;
    }

    Node priced(Node node, GroupSpec spec, NodeGroup group) {
        Map<String, String> labels = node.spec().labels();
        boolean spot = node.spec().spot()
                || (spec.field("spot").booleanOr(false)
                        && PURCHASE_LABELS.stream().noneMatch(labels::containsKey));
        String type = labels.get(Labels.INSTANCE_TYPE);
        boolean differs = spot != group.node().spot()
                || (type != null && !type.equals(group.node().labels().get(Labels.INSTANCE_TYPE)));
        if (!differs || spec.field("hourlyPrice").isPresent()) {
            return node;
        }
        OptionalDouble price =
                model.nodePrice(node.spec().toBuilder().spot(spot).build());
        if (price.isPresent()) {
            return node.toBuilder()
                    .hourlyPrice(OptionalDouble.of(price.getAsDouble() * (1 - spec.discount())))
                    .build();
        }
        if (model.nodePrice(group.template()).isPresent()) {
            warnings.add(
                    "no price is known for the " + (spot ? "spot " : "") + Objects.requireNonNullElse(type, "untyped")
                            + " nodes of " + group.name() + ", so they count at the price of that group's new nodes");
        }
        return node;
    }
}
