package dev.bellows.simulator.model;

/**
 * The commitments' part of a cost: of an hour in a plan, and of the whole run in a simulation.
 *
 * @param paid whether they are used or not
 * @param unused the part of {@code paid} that covered no node
 */
public record CommitmentUse(double paid, double unused) {}
