package dev.bellows.simulator.model;

import java.util.List;

/**
 * Selects the nodes that match any one of its terms. A term's {@code matchFields} are requirements on the key {@link
 * #NODE_NAME}. Kubernetes' empty term matches nothing, so it is left out, and a list of no terms matches no node.
 */
public record NodeAffinity(List<LabelSelector> terms) {
    /** The key that stands for the node's name rather than for a label. */
    public static final String NODE_NAME = "metadata.name";

    public static final NodeAffinity ANY = new NodeAffinity(List.of(LabelSelector.EVERYTHING));

    public NodeAffinity {
        terms = List.copyOf(terms);
    }
}
