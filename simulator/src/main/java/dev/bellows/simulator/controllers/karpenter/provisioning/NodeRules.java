package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Toleration;
import java.util.BitSet;
import java.util.List;

/** What some pods ask of a place's labels and taints. Equal ones are one instance. */
final class NodeRules {
    /** But for the hostname. */
    final Requirements requirements;

    final ValueSet hostnames;
    final List<Toleration> tolerations;

    /** By the numbers of the existing nodes that have been asked about. */
    private final BitSet allowed = new BitSet();

    private final BitSet refused = new BitSet();

    NodeRules(Requirements requirements, List<Toleration> tolerations) {
        this.requirements = requirements.without(Labels.HOSTNAME);
        this.tolerations = tolerations;
        hostnames = requirements.get(Labels.HOSTNAME);
    }

    boolean allowsTaintsAndHostname(PodDestination place) {
        return PodRequirements.toleratesAll(tolerations, place.taints) && place.hasHostnameIn(hostnames);
    }

    /** Whether the node meets them at the start of a pass. */
    boolean allow(ExistingNode node) {
        if (!allowed.get(node.host) && !refused.get(node.host)) {
            boolean meets = allowsTaintsAndHostname(node) && node.labels.acceptsAsNode(requirements);
            (meets ? allowed : refused).set(node.host);
        }
        return allowed.get(node.host);
    }

    /** Answers without a look at the node, and so only if {@link #allow} has had one. */
    boolean areKnownToRefuse(int host) {
        return refused.get(host);
    }
}
