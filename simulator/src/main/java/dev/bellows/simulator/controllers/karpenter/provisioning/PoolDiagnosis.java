package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Goes through the steps that a new NodeClaim of one pool has failed for a pod, to say which ruled out every machine. */
final class PoolDiagnosis {
    private final PoolTemplate pool;
    private final InstanceTypeIndex index;
    private final PoolUsage usage;
    private final PodAttempt attempt;
    private final Draws draws;

    PoolDiagnosis(PoolTemplate pool, PoolUsage usage, PodAttempt attempt, Draws draws) {
        this.pool = pool;
        this.usage = usage;
        this.attempt = attempt;
        this.draws = draws;
        index = pool.index;
    }

    /** At least one; {@code number} is that of the NodeClaim that would be opened next. */
    List<Misfit> misfits(int number, boolean bestEffortMinValues) {
        OpenNodeClaim claim = new OpenNodeClaim(number, pool, pool.options.clone(), bestEffortMinValues);
        NodeRules rules = attempt.variant.nodeRules;
        Set<Misfit> found = new LinkedHashSet<>();
        for (Taint taint : pool.taints()) {
            if (!taint.isToleratedBy(rules.tolerations)) {
                found.add(new Misfit.Untolerated(taint));
            }
        }
        Optional.ofNullable(claim.clash(attempt.pod.ports)).ifPresent(port -> found.add(new Misfit.PortTaken(port)));
        if (!claim.hasHostnameIn(rules.hostnames)) {
            found.add(new Misfit.OutsidePool(
                    Labels.HOSTNAME, rules.hostnames.describe(Labels.HOSTNAME), Optional.of("a new hostname")));
        }
        for (TopologyConstraint constraint : attempt.overHosts) {
            if (!constraint.allowsHost(claim)) {
                found.add(constraint.misfit(pool.requirements));
            }
        }
        PlaceRequirements own = pool.requirements.with(rules.requirements);
        if (own == null) {
            found.addAll(refusals(pool.requirements, rules.requirements));
        } else if (found.isEmpty()) {
            found.addAll(withVolumes(own, bestEffortMinValues));
        }
        return found.isEmpty() ? List.of(new Misfit.NoDomainDrawn()) : List.copyOf(found);
    }

    private static List<Misfit> refusals(PlaceRequirements place, Requirements wanted) {
        List<Misfit> found = new ArrayList<>();
        Requirements own = place.requirements();
        wanted.asMap().forEach((key, values) -> {
            if (place.refusedKey(Requirements.of(key, values)).isPresent()) {
                Optional<String> allowed =
                        own.has(key) ? Optional.of(own.get(key).describe(key)) : Optional.empty();
                found.add(new Misfit.OutsidePool(key, values.describe(key), allowed));
            }
        });
        return found;
    }

    private List<Misfit> withVolumes(PlaceRequirements own, boolean bestEffortMinValues) {
        List<Misfit> found = new ArrayList<>();
        boolean reached = false;
        for (Requirements alternative : attempt.volumeAlternatives) {
            PlaceRequirements narrowed = own.with(alternative);
            if (narrowed != null) {
                reached = true;
                withTopology(narrowed, bestEffortMinValues).ifPresent(found::add);
            }
        }
        if (!reached) {
            attempt.pod.shape.volumes().stream()
                    .filter(BoundVolume::selectsNodes)
                    .forEach(volume -> found.add(new Misfit.VolumeElsewhere(volume)));
        }
        return found;
    }

    private Optional<Misfit> withTopology(PlaceRequirements judged, boolean bestEffortMinValues) {
        Optional<Misfit> anywhere = amongMachines(judged.requirements(), bestEffortMinValues);
        if (anywhere.isPresent()) {
            return anywhere;
        }
        PlaceRequirements narrowed = judged;
        for (TopologyConstraint constraint : attempt.overDomains) {
            Requirements domains = constraint.domainsFor(judged, draws);
            if (domains == null) {
                return Optional.of(constraint.misfit(judged));
            }
            PlaceRequirements next = narrowed.with(domains);
            if (next == null) {
                String key = constraint.rule.key.name;
                return Optional.of(
                        judged.with(domains) == null ? new Misfit.NoTopologyKey(key) : new Misfit.NoDomainDrawn());
            }
            narrowed = next;
        }
        return amongMachines(narrowed.requirements(), bestEffortMinValues);
    }

    private Optional<Misfit> amongMachines(Requirements requirements, boolean bestEffortMinValues) {
        long[] left = index.all();
        return unmatchedRequirement(requirements, left)
                .or(() -> missingOffering(requirements, left))
                .or(() -> shortage(left))
                .or(() -> usage.keepWithinLimits(left, index))
                .or(() -> bestEffortMinValues ? Optional.empty() : index.unmetMinValues(left, pool.minValues));
    }

    /** One requirement that no type meets or, failing that, those that rule out the types between them. */
    private Optional<Misfit> unmatchedRequirement(Requirements requirements, long[] left) {
        List<String> narrowing = new ArrayList<>();
        for (Map.Entry<String, ValueSet> each : requirements.asMap().entrySet()) {
            long[] meeting = index.overlapping(each.getKey(), each.getValue());
            String text = each.getValue().describe(each.getKey());
            if (TypeSets.isEmpty(meeting)) {
                return Optional.of(
                        new Misfit.NoInstanceType(TypeSets.isEmpty(index.all()) ? List.of() : List.of(text)));
            }
            long[] before = left.clone();
            TypeSets.intersect(left, meeting, left);
            if (!Arrays.equals(before, left)) {
                narrowing.add(text);
            }
        }
        return TypeSets.isEmpty(left) ? Optional.of(new Misfit.NoInstanceType(narrowing)) : Optional.empty();
    }

    private Optional<Misfit> missingOffering(Requirements requirements, long[] left) {
        if (TypeSets.intersect(left, index.launchable(requirements), left)) {
            return Optional.empty();
        }
        return Optional.of(new Misfit.NoOffering(Stream.of(Labels.ZONE, KarpenterLabels.CAPACITY_TYPE)
                .filter(requirements::has)
                .map(key -> requirements.get(key).describe(key))
                .toList()));
    }

    /** A resource that no type has enough of or, failing that, one that those with enough of the others lack. */
    private Optional<Misfit> shortage(long[] left) {
        long[] total = attempt.pod.requests.addTo(pool.overhead.clone(), 1);
        long[] all = left.clone();
        for (boolean together : new boolean[] {false, true}) {
            for (int resource = 0; resource < total.length; resource++) {
                AmountIndex amounts = pool.allocatable(resource);
                long[] among = together ? left.clone() : all;
                if (!TypeSets.intersect(among, amounts.atLeast(total[resource]), together ? left : index.none())) {
                    long daemons = ResourceNumbers.amount(pool.overhead, resource);
                    return Optional.of(new Misfit.NoTypeLargeEnough(
                            pool.resourceName(resource),
                            total[resource] - daemons,
                            daemons,
                            amounts.largestAmong(among),
                            together));
                }
            }
        }
        return Optional.empty();
    }
}
