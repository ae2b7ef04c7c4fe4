package dev.bellows.simulator.history;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One node, paid for from {@code requestedAt} up to but not including {@code endedAt}.
 *
 * @param readyAt equal to {@code endedAt} if it was still on its way at the end
 * @param endedAt its deletion, or the end of the simulation
 * @param hourlyPrice the mean over its life, if an event changed it
 * @param cpuShare requested over allocatable, averaged over the time that it was registered
 */
public record NodeLife(
        String name,
        Optional<String> nodeGroup,
        long requestedAt,
        long readyAt,
        long endedAt,
        OptionalDouble hourlyPrice,
        double cpuShare,
        double memoryShare) {}
