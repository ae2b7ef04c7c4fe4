package dev.bellows.simulator.model;

import java.util.Map;

/**
 * The node that the autoscaler's cloud provider builds for a group, which is all that the autoscaler knows of it until
 * the group has had a node.
 *
 * @param labelTag how the key of a tag begins that gives this node a label; empty where tags give none
 * @param resourceTag likewise, for a resource
 * @param advice where the provider reads no tags, what to do instead, by resource or under {@link #LABELS}; the amount
 *     or the label ends the sentence
 */
public record ProviderTemplate(NodeSpec node, String labelTag, String resourceTag, Map<String, String> advice) {
    /** The key of the advice on a missing label. */
    public static final String LABELS = "labels";

    public ProviderTemplate {
        advice = Map.copyOf(advice);
    }

    /** That of a provider that reads tags. */
    public ProviderTemplate(NodeSpec node, String labelTag, String resourceTag) {
        this(node, labelTag, resourceTag, Map.of());
    }
}
