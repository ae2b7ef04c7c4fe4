package dev.bellows.simulator.history;

/**
 * What a node of a NodePool was bought as.
 *
 * @param capacityType {@code on-demand} or {@code spot}
 */
public record NodePurchase(String instanceType, String capacityType) {}
