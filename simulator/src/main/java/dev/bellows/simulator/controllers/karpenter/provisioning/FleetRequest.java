package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The provider's request for one machine, and the cloud's answer. */
final class FleetRequest {
    private record Choice(int position, InstanceOffering offering, InstanceType type) {}

    private static final Comparator<Choice> CHEAPEST = (one, other) -> {
        int byPrice = Double.compare(one.offering.hourlyPrice(), other.offering.hourlyPrice());
        return byPrice != 0 ? byPrice : Integer.compare(one.position, other.position);
    };

    private FleetRequest() {}

    static Optional<MachineLaunch> launch(
            NewNodeClaim claim,
            InstanceTypeIndex index,
            BiPredicate<InstanceType, InstanceOffering> runOut,
            SplittableRandom random) {
        List<Choice> choices = choices(claim, index);
        while (!choices.isEmpty()) {
            Choice cheapest = Collections.min(choices, CHEAPEST);
            Choice best = claim.nodePool().template().nodeClass().drawsZone()
                    ? inAnyZone(cheapest, choices, random)
                    : cheapest;
            if (!runOut.test(best.type, best.offering)) {
                return Optional.of(new MachineLaunch(best.type, best.offering, nodeOf(claim, best, index, random)));
            }
            choices.remove(best);
        }
        return Optional.empty();
    }

    private static Choice inAnyZone(Choice cheapest, List<Choice> choices, SplittableRandom random) {
        List<Choice> equal = choices.stream()
                .filter(choice -> CHEAPEST.compare(choice, cheapest) == 0
                        && choice.offering.isSpot() == cheapest.offering.isSpot())
                .toList();
        return equal.get(random.nextInt(equal.size()));
    }

    /** The offerings that the provider passes on to the cloud. */
    private static List<Choice> choices(NewNodeClaim claim, InstanceTypeIndex index) {
        NodeClass nodeClass = claim.nodePool().template().nodeClass();
        List<Choice> choices = new ArrayList<>();
        for (InstanceType type : claim.instanceTypes()) {
            int position = index.positionOf(type);
            claim.offerings(type).forEach(offering -> choices.add(new Choice(position, offering, type)));
        }
        // With minValues the provider leaves nothing out that might be needed to meet them.
        if (claim.nodePool().template().requirements().stream()
                .allMatch(each -> each.minValues().isEmpty())) {
            keepIfAny(choices, choice -> !nodeClass.lastResortTypes().contains(choice.type.name()));
            if (nodeClass.prefersSpot()) {
                dropSpotDearerThanOnDemand(choices);
            }
        }
        if (claim.instanceTypes().size() > nodeClass.maxLaunchTypes()) {
            choices.sort(CHEAPEST);
            Set<Integer> sent = new HashSet<>();
            for (int i = 0; i < choices.size() && sent.size() < nodeClass.maxLaunchTypes(); i++) {
                sent.add(choices.get(i).position);
            }
            choices.removeIf(choice -> !sent.contains(choice.position));
        }
        if (nodeClass.prefersSpot()) {
            keepIfAny(choices, choice -> choice.offering.isSpot());
        }
        return choices;
    }

    private static void keepIfAny(List<Choice> choices, Predicate<Choice> preferred) {
        if (choices.stream().anyMatch(preferred)) {
            choices.removeIf(preferred.negate());
        }
    }

    private static void dropSpotDearerThanOnDemand(List<Choice> choices) {
        double onDemand = choices.stream()
                .filter(choice -> !choice.offering.isSpot())
                .mapToDouble(choice -> choice.offering.hourlyPrice())
                .min()
                .orElse(Double.MAX_VALUE);
        choices.removeIf(choice -> choice.offering.isSpot() && choice.offering.hourlyPrice() > onDemand);
    }

    private static NodeSpec nodeOf(
            NewNodeClaim claim, Choice choice, InstanceTypeIndex index, SplittableRandom random) {
        Map<String, String> labels = new TreeMap<>();
        claim.requirements().asMap().forEach((key, values) -> {
            // A label that the catalogue cannot tell must still meet the requirement, or the node would drift at once.
            boolean comesWithMachine = index.isWellKnown(key) && (index.describes(key) || values.isNegative());
            Optional<String> value = comesWithMachine ? values.single() : values.draw(random);
            value.ifPresent(drawn -> labels.put(key, drawn));
        });
        labels.putAll(claim.requirements()
                .allowedAmong(claim.nodePool().template().nodeClass().defaultLabels()));
        labels.putAll(choice.type.labels());
        labels.putAll(InstanceTypeIndex.labelsOf(choice.offering));
        labels.put(Labels.INSTANCE_TYPE, choice.type.name());
        return new NodeSpec(
                labels,
                claim.nodePool().template().taints(),
                choice.type.capacity(),
                choice.type.allocatable(),
                choice.offering.isSpot());
    }
}
