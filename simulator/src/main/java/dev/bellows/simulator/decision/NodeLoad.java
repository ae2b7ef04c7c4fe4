package dev.bellows.simulator.decision;

import java.util.Optional;

/**
 * How full one node is once the pending pods are placed as the autoscaler last pictured them.
 *
 * @param name absent for a node that the plan adds
 * @param cpuShare requested over allocatable
 */
public record NodeLoad(
        Optional<String> name, Optional<String> nodeGroup, int pods, double cpuShare, double memoryShare) {}
