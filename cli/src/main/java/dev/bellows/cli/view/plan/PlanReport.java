package dev.bellows.cli.view.plan;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.view.controller.Highlights;
import dev.bellows.cli.view.controller.NodeAutoscalerSection;
import dev.bellows.cli.view.controller.PlanSection;
import dev.bellows.cli.view.payers.PayerSection;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.Saving;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plan, and what a reader needs to know of the scenario behind it.
 *
 * @param expanders the chain, in order
 * @param otherOutcomes those of the autoscaler's random draws that were tried
 * @param payers present if they were asked for
 */
public record PlanReport(
        String scenario,
        long seed,
        List<String> expanders,
        List<NodeGroup> groups,
        PriceBasis prices,
        Plan plan,
        List<Plan> otherOutcomes,
        List<Saving> savings,
        Optional<PayerSection> payers) {
    /** The controllers' sections, in their order. */
    List<PlanSection> controllerSections() {
        return ControllerViews.collect(controller -> controller.planSections(plan));
    }

    /** Those of the node autoscalers other than the Cluster Autoscaler. */
    List<NodeAutoscalerSection> autoscalerSections() {
        return ControllerViews.collect(controller -> controller.nodeAutoscalerSections(plan));
    }

    /** What those have to say of some nodes beside their verdicts. */
    Map<String, List<String>> nodeNotes() {
        Map<String, List<String>> notes = new HashMap<>();
        autoscalerSections().forEach(section -> notes.putAll(section.nodeNotes()));
        return notes;
    }

    /** Whether the Cluster Autoscaler has a part in the plan. */
    boolean hasClusterAutoscaler() {
        return !groups.isEmpty() || autoscalerSections().isEmpty();
    }

    /** What the plan's node groups are called, such as "node group or NodePool". */
    String groupNoun() {
        return Stream.concat(
                        hasClusterAutoscaler() ? Stream.of("node group") : Stream.empty(),
                        autoscalerSections().stream().map(NodeAutoscalerSection::groupNoun))
                .collect(Collectors.joining(" or "));
    }

    /** What the controllers add to the decision. */
    Highlights highlights() {
        return Highlights.join(controllerSections().stream().map(PlanSection::highlights));
    }
}
