package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.AssumedClaim;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a pod asks of a node's labels and taints as Karpenter does. */
final class PodRequirements {
    private static final List<Requirements> ANYWHERE = List.of(Requirements.NONE);
    private static final List<String> CAPACITY_TYPES =
            List.of(KarpenterLabels.ON_DEMAND, KarpenterLabels.SPOT, "reserved");

    private PodRequirements() {}

    /** Its node selector with each of its required terms; at least one. */
    static List<Requirements> terms(PodShape pod) {
        Requirements selector = Requirements.ofLabels(pod.nodeSelector());
        List<Requirements> terms = new ArrayList<>();
        pod.nodeAffinity().terms().forEach(term -> terms.add(selector.and(of(term))));
        return terms.isEmpty() ? List.of(selector) : terms;
    }

    /** Karpenter does not read a term's {@code matchFields}. */
    static Requirements of(LabelSelector term) {
        return term.requirements().isEmpty()
                ? Requirements.NONE
                : Requirements.of(term).without(NodeAffinity.NODE_NAME);
    }

    /** The ways to reach all the volumes, in order; none if there is no way. */
    static List<Requirements> volumeAlternatives(List<BoundVolume> volumes) {
        List<Requirements> ways = ANYWHERE;
        for (BoundVolume volume : volumes) {
            if (!volume.selectsNodes()) {
                continue;
            }
            Set<Requirements> combined = new LinkedHashSet<>();
            for (Requirements way : ways) {
                for (LabelSelector term : volume.nodeAffinity().terms()) {
                    // Karpenter takes it that a pod leaves a local volume behind, and so disregards its hostname.
                    Requirements reach = of(term).without(Labels.HOSTNAME);
                    if (way.overlaps(reach)) {
                        combined.add(way.and(reach));
                    }
                }
            }
            ways = List.copyOf(combined);
        }
        return ways;
    }

    static boolean tolerates(List<Toleration> tolerations, Taint taint) {
        for (int i = 0; i < tolerations.size(); i++) {
            if (tolerations.get(i).tolerates(taint)) {
                return true;
            }
        }
        return false;
    }

    static boolean toleratesAll(List<Toleration> tolerations, List<Taint> taints) {
        for (int i = 0; i < taints.size(); i++) {
            if (!tolerates(tolerations, taints.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Why Karpenter does not even try to place a pending pod, if it does not. */
    static Optional<Misfit> whyIgnored(KarpenterPod pod, PodVariant whole, boolean claimsAsGiven) {
        Optional<AssumedClaim> claim = pod.shape.spec().assumedClaim();
        if (claimsAsGiven && claim.isPresent()) {
            return Optional.of(new Misfit.IgnoredPod("it has " + claim.get()));
        }
        if (whole.nodeRules.requirements.get(KarpenterLabels.NODE_POOL).isEmpty()) {
            return Optional.of(new Misfit.IgnoredPod("it asks for a node without " + KarpenterLabels.NODE_POOL));
        }
        List<Requirement> asked = new ArrayList<>(
                LabelSelector.of(pod.shape.spec().nodeSelector()).requirements());
        pod.shape.spec().nodeAffinity().terms().forEach(term -> asked.addAll(term.requirements()));
        for (Requirement requirement : asked) {
            String objection = objectionTo(requirement);
            if (objection != null) {
                return Optional.of(new Misfit.IgnoredPod(objection));
            }
        }
        for (BoundVolume volume : pod.shape.volumes()) {
            if (volume.nodeAffinity().terms().isEmpty()) {
                return Optional.of(new Misfit.IgnoredPod(new Misfit.VolumeElsewhere(volume).describe()));
            }
        }
        return Optional.empty();
    }

    private static @Nullable String objectionTo(Requirement requirement) {
        String key = requirement.key();
        if (key.equals(NodeAffinity.NODE_NAME)) {
            return "its node affinity uses matchFields";
        }
        if (key.equals(KarpenterLabels.CAPACITY_TYPE)) {
            return requirement.values().isEmpty() || !Collections.disjoint(requirement.values(), CAPACITY_TYPES)
                    ? null
                    : "it asks for " + requirement + ", and the capacity types are "
                            + String.join(", ", CAPACITY_TYPES);
        }
        boolean reserved =
                key.startsWith("karpenter.sh/") || key.contains(".karpenter.sh/") || key.equals(Labels.HOSTNAME);
        return reserved && !WellKnownLabels.CORE.contains(key)
                ? "it selects nodes by the restricted label " + key
                : null;
    }
}
