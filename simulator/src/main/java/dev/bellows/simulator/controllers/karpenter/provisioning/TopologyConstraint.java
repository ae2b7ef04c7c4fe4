package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.decision.Misfit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A topology rule as it binds one pod. */
final class TopologyConstraint {
    final TopologyRule rule;

    /** 1 if the pod selects itself. */
    private final int self;

    /** The domains within the pod's strict requirements; null for all. */
    private final @Nullable ValueSet podDomains;

    private final int maxSkew;
    private final int minDomains;
    private final IntArrayList found = new IntArrayList();

    /** The lowest and the highest count among the pod's domains, as of {@link #prepare}. */
    private int lowest;

    private int highest;

    TopologyConstraint(TopologyRule rule, KarpenterPod pod, Requirements strict) {
        this(rule, pod, strict, Integer.MAX_VALUE, 1);
    }

    TopologyConstraint(TopologyRule rule, KarpenterPod pod, Requirements strict, int maxSkew, int minDomains) {
        this.rule = rule;
        this.maxSkew = maxSkew;
        this.minDomains = minDomains;
        self = pod.selectedBy.contains(rule.selector) ? 1 : 0;
        podDomains = strict.has(rule.key.name) ? strict.get(rule.key.name) : null;
    }

    /** Works out what is the same for every place, before a pod tries them. */
    void prepare() {
        int domains = 0;
        lowest = Integer.MAX_VALUE;
        highest = 0;
        for (int domain = rule.domains.nextSetBit(0); domain >= 0; domain = rule.domains.nextSetBit(domain + 1)) {
            if (podAllows(domain)) {
                domains++;
                lowest = Math.min(lowest, rule.countIn(domain));
                highest = Math.max(highest, rule.countIn(domain));
            }
        }
        lowest = domains < minDomains ? 0 : lowest;
    }

    private boolean podAllows(int domain) {
        return podDomains == null || podDomains.has(rule.key.valueOf(domain));
    }

    /** For a rule over hostnames. */
    boolean allowsHost(PodDestination place) {
        int count = rule.countOn(place);
        return switch (rule.kind) {
            case SPREAD -> count + self <= maxSkew;
            case AFFINITY -> count > 0 || (self == 1 && rule.countsNothing());
            case ANTI_AFFINITY, REVERSE_ANTI_AFFINITY -> count == 0;
        };
    }

    /** For any other rule: the domains that it gives to a place, or null if there is none. */
    @Nullable
    Requirements domainsFor(PlaceRequirements place, Draws draws) {
        int[] open = place.domains(rule.key).allowed();
        found.elementsCount = 0;
        if (rule.kind == TopologyRule.Kind.SPREAD) {
            return emptiest(open, draws);
        }
        boolean first = rule.kind == TopologyRule.Kind.AFFINITY && self == 1 && highest == 0;
        boolean wantsOccupied = rule.kind == TopologyRule.Kind.AFFINITY && !first;
        for (int domain : open) {
            if (rule.domains.get(domain) && podAllows(domain) && (rule.countIn(domain) > 0) == wantsOccupied) {
                found.add(domain);
            }
        }
        if (found.isEmpty()) {
            return null;
        }
        return first ? rule.key.in(draws.oneOf(found)) : rule.key.in(found);
    }

    private @Nullable Requirements emptiest(int[] open, Draws draws) {
        int fewest = Integer.MAX_VALUE;
        for (int domain : open) {
            int count = rule.countIn(domain);
            if (count <= fewest && rule.domains.get(domain)) {
                found.elementsCount = count < fewest ? 0 : found.elementsCount;
                fewest = count;
                found.add(domain);
            }
        }
        return found.isEmpty() || fewest + self - lowest > maxSkew ? null : rule.key.in(draws.oneOf(found));
    }

    /** Why it gives a new NodeClaim with those requirements no domain. */
    Misfit misfit(PlaceRequirements place) {
        String key = rule.key.name;
        int fewest = Arrays.stream(place.domains(rule.key).allowed())
                .filter(rule.domains::get)
                .map(rule::countIn)
                .min()
                .orElse(-1);
        if (fewest < 0 && !rule.key.isHostname) {
            return new Misfit.NoTopologyKey(key);
        }
        return switch (rule.kind) {
            case SPREAD -> new Misfit.TooSkewed(key, fewest + self - lowest, maxSkew);
            case AFFINITY -> new Misfit.NoCompanion(key, rule.selector.spec.labels());
            case ANTI_AFFINITY, REVERSE_ANTI_AFFINITY -> new Misfit.Repelled(key, Math.max(1, fewest));
        };
    }
}
