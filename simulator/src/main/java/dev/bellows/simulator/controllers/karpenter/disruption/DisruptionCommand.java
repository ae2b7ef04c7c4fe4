package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import java.util.List;
import java.util.Optional;

/**
 * Nodes to remove, and what to launch first.
 *
 * @param replacements with the pods that the trial put on them; only drift can have more than one
 * @param moves the pods that the trial put on existing nodes. Here and in the replacements, pending pods and those of
 *     deleting nodes are among them.
 * @param drift why the node is drifted, in words, if that is the reason
 */
public record DisruptionCommand(
        DisruptionMethod method,
        List<StateNode> nodes,
        List<NewNodeClaim> replacements,
        List<PassResult.Nomination> moves,
        Optional<String> drift) {
    public DisruptionCommand {
        nodes = List.copyOf(nodes);
        replacements = List.copyOf(replacements);
        moves = List.copyOf(moves);
    }

    public DisruptionReason reason() {
        return method.reason();
    }

    /** Whether Karpenter waits, and checks that it still holds, before carrying it out. */
    public boolean needsConfirmation() {
        return method != DisruptionMethod.DRIFT;
    }
}
