package dev.bellows.simulator.kueue;

/**
 * An entry is evicted to make room for another.
 *
 * @param reason in Kueue's words, such as {@code InCohortReclamation}
 */
public record Preemption(Entry victim, Entry by, String reason) {}
