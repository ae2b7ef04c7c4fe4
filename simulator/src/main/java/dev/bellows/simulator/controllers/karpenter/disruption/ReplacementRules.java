package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.TrialBlocker;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.model.Labels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/** Narrows the NodeClaim of a trial to the instance types that would make it worth replacing some nodes. */
final class ReplacementRules {
    /** With fewer, the cloud's pick might itself be replaced at once, and so on down to the least reliable type. */
    static final int MIN_SPOT_TO_SPOT_TYPES = 15;

    /** The claim as it would be launched, or else why there is none. */
    record Narrowed(Optional<NewNodeClaim> claim, Optional<TrialBlocker> blocker) {
        static Narrowed to(NewNodeClaim claim) {
            return new Narrowed(Optional.of(claim), Optional.empty());
        }

        static Narrowed refused(TrialBlocker blocker) {
            return new Narrowed(Optional.empty(), Optional.of(blocker));
        }
    }

    private ReplacementRules() {}

    /** Absent unless all their prices are known. */
    static OptionalDouble priceOf(List<ObservedNode> nodes) {
        double sum = 0;
        for (ObservedNode node : nodes) {
            OptionalDouble price = node.membership().hourlyPrice();
            if (price.isEmpty()) {
                return price;
            }
            sum += price.getAsDouble();
        }
        return OptionalDouble.of(sum);
    }

    /** Whether the replacement needs the feature gate. */
    static boolean isSpotToSpot(List<ObservedNode> nodes, NewNodeClaim claim) {
        return mayBeSpot(claim) && nodes.stream().allMatch(ObservedNode::isSpot);
    }

    private static boolean mayBeSpot(NewNodeClaim claim) {
        return claim.requirements().get(KarpenterLabels.CAPACITY_TYPE).has(KarpenterLabels.SPOT);
    }

    /** As if the feature gate were on. */
    static Narrowed narrow(List<ObservedNode> nodes, NewNodeClaim tried) {
        if (priceOf(nodes).isEmpty()) {
            return Narrowed.refused(new TrialBlocker.UnknownPrice());
        }
        double price = priceOf(nodes).getAsDouble();
        boolean spotToSpot = isSpotToSpot(nodes, tried);
        // The price was judged by the spot offerings, so a dearer on-demand node must not be launched in their place.
        NewNodeClaim held =
                mayBeSpot(tried) ? tried.requiring(KarpenterLabels.CAPACITY_TYPE, KarpenterLabels.SPOT) : tried;
        NewNodeClaim judged = spotToSpot ? held : tried;
        NewNodeClaim cheaper = held.withInstanceTypes(typesBelow(judged, price));
        if (nodes.size() > 1) {
            cheaper = cheaper.withInstanceTypes(typesBelow(cheaper, priceOfSameType(nodes, cheaper)));
        }
        List<InstanceType> types = cheaper.instanceTypes();
        if (types.isEmpty()) {
            return Narrowed.refused(noCheaperType(judged, price));
        }
        OptionalInt needed = cheaper.typesNeededForMinValues();
        if (needed.isEmpty()) {
            return Narrowed.refused(new TrialBlocker.TooFewForMinValues(
                    price, types.size(), tried.nodePool().name()));
        }
        if (spotToSpot && nodes.size() == 1) {
            return types.size() < MIN_SPOT_TO_SPOT_TYPES
                    ? Narrowed.refused(new TrialBlocker.TooFewSpotTypes(price, types.size(), MIN_SPOT_TO_SPOT_TYPES))
                    : Narrowed.to(cheaper.withInstanceTypes(
                            types.subList(0, Math.max(MIN_SPOT_TO_SPOT_TYPES, needed.getAsInt()))));
        }
        return types.stream().allMatch(type -> held.offerings(type).isEmpty())
                ? Narrowed.refused(
                        new TrialBlocker.NoSpotOffering(tried.nodePool().name()))
                : Narrowed.to(cheaper);
    }

    private static List<InstanceType> typesBelow(NewNodeClaim claim, double price) {
        List<InstanceType> below = new ArrayList<>();
        Map<InstanceType, InstanceOffering> dearest = claim.dearestOfferings();
        for (InstanceType type : claim.instanceTypes()) {
            InstanceOffering worst = dearest.get(type);
            if (worst != null && worst.hourlyPrice() < price) {
                below.add(type);
            }
        }
        return below;
    }

    /** Launching the type of one of the nodes would be no better than keeping that node and deleting the others. */
    private static double priceOfSameType(List<ObservedNode> nodes, NewNodeClaim claim) {
        Set<String> options = new HashSet<>();
        claim.instanceTypes().forEach(type -> options.add(type.name()));
        return nodes.stream()
                .filter(node -> options.contains(node.node().spec().labels().get(Labels.INSTANCE_TYPE)))
                .mapToDouble(node -> node.membership().hourlyPrice().orElseThrow())
                .min()
                .orElse(Double.MAX_VALUE);
    }

    private static TrialBlocker noCheaperType(NewNodeClaim claim, double price) {
        Map<InstanceType, InstanceOffering> dearest = claim.dearestOfferings();
        String nearest = "";
        InstanceOffering best = null;
        for (InstanceType type : claim.instanceTypes()) {
            InstanceOffering worst = dearest.get(type);
            if (worst != null && (best == null || worst.hourlyPrice() < best.hourlyPrice())) {
                nearest = type.name();
                best = worst;
            }
        }
        int pods = claim.pods().stream().mapToInt(PodsToPlace::count).sum();
        return best == null
                ? new TrialBlocker.NoSpotOffering(claim.nodePool().name())
                : new TrialBlocker.NoCheaperType(price, pods, nearest, best.capacityType(), best.hourlyPrice());
    }
}
