package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.model.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How a NodeClaim stands to one version of its NodePool.
 *
 * @param known whether Karpenter can tell its instance type, zone and capacity type, without which it does not consolidate
 * @param hourlyPrice of its offering
 * @param mismatch how it differs from what the pool would launch now, in words
 * @param unlisted whether the cloud no longer lists its offering
 */
record PoolMembership(
        NodePool pool, boolean known, OptionalDouble hourlyPrice, Optional<String> mismatch, boolean unlisted) {
    /** Karpenter leaves a younger NodeClaim alone, as its list of instance types may lag. */
    private static final Duration UNLISTED_AFTER = Duration.ofHours(1);

    static PoolMembership of(StateNode node, NodeClaim claim, NodePool pool) {
        NodeClass nodeClass = pool.template().nodeClass();
        Map<String, String> labels = node.spec().labels();
        String name = labels.get(Labels.INSTANCE_TYPE);
        String zone = labels.get(Labels.ZONE);
        String capacityType = labels.get(KarpenterLabels.CAPACITY_TYPE);
        Optional<InstanceType> type = nodeClass.instanceTypes().stream()
                .filter(each -> each.name().equals(name))
                .findFirst();
        OptionalDouble listed = type.stream()
                .flatMap(each -> each.offerings().stream())
                .filter(offering -> (zone == null || offering.zone().equals(zone))
                        && (capacityType == null || offering.capacityType().equals(capacityType)))
                .mapToDouble(InstanceOffering::hourlyPrice)
                .min();
        boolean complete = nodeClass.listsEveryType();
        return new PoolMembership(
                pool,
                name != null && zone != null && capacityType != null && (type.isPresent() || !complete),
                listed.isPresent() || complete ? listed : claim.hourlyPrice(),
                mismatch(claim, pool),
                listed.isEmpty() && complete);
    }

    private static Optional<String> mismatch(NodeClaim claim, NodePool pool) {
        if (claim.nodePoolHash().isPresent() && pool.hash().isPresent()) {
            NodePool.Hash own = claim.nodePoolHash().get();
            if (own.version().equals(pool.hash().get().version())
                    && !own.value().equals(pool.hash().get().value())) {
                return Optional.of("the template of NodePool " + pool.name() + " has changed since its launch");
            }
        }
        Requirements wanted = Requirements.of(pool.template().requirements());
        Requirements labels = Requirements.ofLabels(claim.spec().labels());
        return labels.refusedKey(wanted, key -> false)
                .map(key -> "NodePool " + pool.name() + " requires "
                        + wanted.get(key).describe(key) + ", and it has "
                        + (labels.has(key) ? labels.get(key).describe(key) : "no such label"));
    }

    /** Why the claim is drifted at that time, in words. */
    Optional<String> drift(NodeClaim claim, Instant now) {
        if (mismatch.isPresent()) {
            return mismatch;
        }
        if (unlisted && !now.isBefore(unlistedFrom(claim))) {
            return Optional.of("its instance type is no longer offered in its zone and capacity type");
        }
        return claim.times().drifted().map(since -> "its NodeClaim has the condition Drifted");
    }

    /** The first second at which an offering that is not listed makes the claim drift. */
    static Instant unlistedFrom(NodeClaim claim) {
        return claim.times().created().plus(UNLISTED_AFTER).plusSeconds(1);
    }
}
