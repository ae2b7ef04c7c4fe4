package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Taint;
import java.util.List;

/**
 * What one DaemonSet takes of the nodes that it runs on.
 *
 * @param terms its node selector with each of its required terms
 */
record DaemonOverhead(PodShape pod, ResourceNumbers.Requests requests, List<Requirements> terms) {
    static DaemonOverhead of(DaemonSet set, ResourceNumbers resources) {
        return new DaemonOverhead(set.shape(), resources.requestsOf(set.shape()), PodRequirements.terms(set.shape()));
    }

    boolean runsOn(ExistingNode node) {
        Requirements first = terms.get(0);
        if (!PodRequirements.toleratesHardTaints(pod, node.taints)) {
            return false;
        }
        return first.has(Labels.HOSTNAME)
                ? node.hasHostnameIn(first.get(Labels.HOSTNAME))
                        && node.labels.requirements().accepts(first.without(Labels.HOSTNAME))
                : node.labels.acceptsAsNode(first);
    }

    /** Whether it might run on some node of a pool. */
    boolean runsOn(List<Taint> taints, PlaceRequirements pool) {
        return PodRequirements.toleratesHardTaints(pod, taints)
                && terms.stream().anyMatch(term -> pool.refusedKey(term).isEmpty());
    }
}
