package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.history.NodePurchase;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.timeline.OfferingFilter;
import java.util.List;

/** Names an offering, whatever it costs and whether or not it is available. */
record OfferingKey(String instanceType, String zone, String capacityType) {
    static OfferingKey of(InstanceType type, InstanceOffering offering) {
        return new OfferingKey(type.name(), offering.zone(), offering.capacityType());
    }

    static OfferingKey of(NodeSpec node) {
        return new OfferingKey(
                node.labels().getOrDefault(Labels.INSTANCE_TYPE, "unknown"),
                Offering.zoneOf(node),
                node.labels()
                        .getOrDefault(
                                KarpenterLabels.CAPACITY_TYPE,
                                node.spot() ? KarpenterLabels.SPOT : KarpenterLabels.ON_DEMAND));
    }

    boolean isIn(OfferingFilter filter) {
        return filter.matches(instanceType, zone, capacityType);
    }

    /** This offering and no other. */
    OfferingFilter alone() {
        return new OfferingFilter(List.of(instanceType), List.of(zone), List.of(capacityType));
    }

    /** What the provider learns when that shortage fails this offering: a whole zone or capacity type, or else only this. */
    OfferingFilter learnedFrom(OfferingFilter shortage) {
        return shortage.instanceTypes().isEmpty()
                ? new OfferingFilter(
                        List.of(),
                        shortage.zones().isEmpty() ? List.of() : List.of(zone),
                        shortage.capacityTypes().isEmpty() ? List.of() : List.of(capacityType))
                : alone();
    }

    NodePurchase purchase() {
        return new NodePurchase(instanceType, capacityType);
    }
}
