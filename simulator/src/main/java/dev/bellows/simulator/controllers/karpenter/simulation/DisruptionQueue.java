package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.engine.controlplane.Clock;
import java.util.ArrayList;
import java.util.List;

/** The commands that are being carried out: their nodes are closed at once, and deleted when the replacements are ready. */
final class DisruptionQueue {
    /** After so long a command is given up, and its nodes take pods again. */
    private static final long TIMEOUT_SECONDS = 600;

    private record Command(
            List<LiveNodeClaim> nodes,
            List<LiveNodeClaim> replacements,
            LiveNodeClaim.Removal removal,
            long deadline) {}

    private final Clock clock;
    private final NodeClaimLifecycle lifecycle;
    private final List<Command> commands = new ArrayList<>();

    DisruptionQueue(Clock clock, NodeClaimLifecycle lifecycle) {
        this.clock = clock;
        this.lifecycle = lifecycle;
    }

    void add(List<LiveNodeClaim> nodes, List<LiveNodeClaim> replacements, LiveNodeClaim.Removal removal) {
        nodes.forEach(node -> lifecycle.markForDeletion(node, removal));
        Command command = new Command(nodes, replacements, removal, clock.now() + TIMEOUT_SECONDS);
        if (!finish(command)) {
            commands.add(command);
        }
    }

    void tick() {
        commands.removeIf(this::finish);
    }

    long nextTickMillis() {
        return commands.isEmpty() ? Clock.NEVER : Clock.millisOf(commands.get(0).deadline());
    }

    /** Whether the command is over, one way or the other. */
    private boolean finish(Command command) {
        if (clock.now() >= command.deadline()
                || command.replacements().stream().anyMatch(claim -> claim.gone && !claim.state.isInitialized())) {
            command.nodes().forEach(lifecycle::unmark);
            return true;
        }
        if (command.replacements().stream().allMatch(claim -> claim.state.isInitialized())) {
            command.nodes().forEach(node -> lifecycle.delete(node, command.removal()));
            return true;
        }
        return false;
    }
}
