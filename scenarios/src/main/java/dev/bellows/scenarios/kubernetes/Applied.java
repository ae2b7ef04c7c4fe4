package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.kubernetes.workload.Workloads;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Ref;
import java.util.List;

/**
 * What manifests that are applied to a running cluster come to.
 *
 * @param keepReplicas the workloads that state no replicas
 */
public record Applied(Workloads.Result objects, List<Ref> keepReplicas, List<DisruptionBudget> budgets) {}
