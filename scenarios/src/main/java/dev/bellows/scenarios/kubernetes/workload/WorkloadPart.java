package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.simulator.model.Ref;

/**
 * A controller of the input that a custom workload stands for, such as a Rollout's ReplicaSet.
 *
 * @param replicas the part's own
 */
public record WorkloadPart(Ref whole, int replicas) {}
