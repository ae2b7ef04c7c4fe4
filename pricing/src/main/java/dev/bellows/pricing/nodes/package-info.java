/**
 * What a machine type becomes as a node of EKS, GKE or AKS: its capacity, what the service keeps back, its pod slots
 * and its labels. Start with {@link dev.bellows.pricing.nodes.ManagedNodes}.
 */
@Internal
@NullMarked
package dev.bellows.pricing.nodes;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
