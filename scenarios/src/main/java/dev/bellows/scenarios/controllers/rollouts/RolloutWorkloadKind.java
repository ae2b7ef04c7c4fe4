package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.scenarios.kubernetes.workload.CustomWorkloadKind;
import dev.bellows.simulator.controllers.rollouts.RolloutStrategy;
import dev.bellows.simulator.model.Ref;
import java.util.Optional;
import java.util.Set;

/** A Rollout makes its pods through ReplicaSets, as a Deployment does. */
final class RolloutWorkloadKind implements CustomWorkloadKind {
    @Override
    public String kind() {
        return Ref.ROLLOUT;
    }

    @Override
    public Set<String> ownedKinds() {
        return Set.of(Ref.REPLICA_SET);
    }

    @Override
    public Optional<String> revisionLabel() {
        return Optional.of(RolloutStrategy.TEMPLATE_HASH);
    }
}
