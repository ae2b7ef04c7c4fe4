package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries places for one variant of a pod, under the rules that bind it in one pass. */
final class PodAttempt {
    final KarpenterPod pod;
    final PodVariant variant;
    final List<Requirements> volumeAlternatives;
    final TopologyConstraint[] overHosts;
    final TopologyConstraint[] overDomains;

    /** No existing node before this one has both room for it and the labels that it asks for. */
    int firstNode;

    private final Draws draws;

    PodAttempt(QueuedPods pods, PodVariant variant, List<TopologyConstraint> constraints, Draws draws) {
        pod = pods.pod;
        volumeAlternatives = pods.volumeAlternatives;
        this.variant = variant;
        this.draws = draws;
        overHosts = only(constraints, true);
        overDomains = only(constraints, false);
    }

    private static TopologyConstraint[] only(List<TopologyConstraint> constraints, boolean hostnames) {
        List<TopologyConstraint> kept = new ArrayList<>(constraints);
        kept.removeIf(constraint -> constraint.rule.key.isHostname != hostnames);
        return kept.toArray(new TopologyConstraint[0]);
    }

    /** To be called whenever pods have been placed since the last try. */
    void prepare() {
        for (TopologyConstraint constraint : overDomains) {
            constraint.prepare();
        }
    }

    /** Puts the pod in the place if that passes every step. */
    boolean tryPlace(PodDestination place, int position) {
        for (TopologyConstraint constraint : overHosts) {
            if (!constraint.allowsHost(place)) {
                return false;
            }
        }
        PlaceRequirements own = place.requirements.with(variant.nodeRules.requirements);
        if (own == null || !variant.nodeRules.allowsTaintsAndHostname(place) || place.clash(pod.ports) != null) {
            return false;
        }
        for (int i = 0; i < volumeAlternatives.size(); i++) {
            PlaceRequirements withVolumes = own.with(volumeAlternatives.get(i));
            PlaceRequirements narrowed = withVolumes == null ? null : withTopology(withVolumes);
            if (narrowed != null && place.holds(pod, narrowed)) {
                place.add(pod, position, narrowed);
                return true;
            }
        }
        return false;
    }

    /** Each rule is judged without the domains that the others give. */
    private @Nullable PlaceRequirements withTopology(PlaceRequirements judged) {
        PlaceRequirements narrowed = judged;
        for (int i = 0; i < overDomains.length && narrowed != null; i++) {
            Requirements domains = overDomains[i].domainsFor(judged, draws);
            narrowed = domains == null ? null : narrowed.with(domains);
        }
        return narrowed;
    }
}
