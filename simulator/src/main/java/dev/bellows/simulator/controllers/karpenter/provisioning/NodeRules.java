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

    private final BitSet hosts = new BitSet();
    private int turnoverSeen;

    NodeRules(Requirements requirements, List<Toleration> tolerations) {
        this.requirements = requirements.without(Labels.HOSTNAME);
        this.tolerations = tolerations;
        hostnames = requirements.get(Labels.HOSTNAME);
    }

    boolean allowsTaintsAndHostname(PodDestination place) {
        return PodRequirements.toleratesAll(tolerations, place.taints) && place.hasHostnameIn(hostnames);
    }

    /** The {@linkplain PodDestination#host numbers} of the existing nodes that meet them at the start of a pass. */
    BitSet among(List<ExistingNodes.Turnover> turnover) {
        for (; turnoverSeen < turnover.size(); turnoverSeen++) {
            ExistingNode node = turnover.get(turnoverSeen).node();
            hosts.set(node.host, node.open && allowsTaintsAndHostname(node) && node.labels.acceptsAsNode(requirements));
        }
        return hosts;
    }
}
