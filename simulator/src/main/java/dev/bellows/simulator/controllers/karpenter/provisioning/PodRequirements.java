package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads what a pod asks of a node's labels and taints as Karpenter does. */
public final class PodRequirements {
    private static final List<Requirements> ANYWHERE = List.of(Requirements.NONE);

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

    /** Relaxing can make a pod tolerate the others. */
    public static boolean toleratesHardTaints(PodShape pod, List<Taint> taints) {
        for (Taint taint : taints) {
            if (taint.isHard() && !taint.isToleratedBy(pod.tolerations())) {
                return false;
            }
        }
        return true;
    }

    static boolean toleratesAll(List<Toleration> tolerations, List<Taint> taints) {
        for (int i = 0; i < taints.size(); i++) {
            if (!taints.get(i).isToleratedBy(tolerations)) {
                return false;
            }
        }
        return true;
    }
}
